//! Captions: Markdown with mathematics, flowed into lines.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy_egui::egui::{Color32, FontId, Galley, Painter, Pos2, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::math::{Math, baseline};
use super::page::Page;
use crate::figure::Ink;
use crate::figure::symbols;
use crate::scene::Document;
use crate::scene::fact::fill_placeholders;
use crate::text::{Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Text { text: String, is_strong: bool },
    Code(String),
    Math(String),
    Break,
}

/// Links and HTML have no effect: they stay the text that they are.
pub fn spans(markdown: &str) -> Vec<Span> {
    let (mut spans, mut emphasis, mut number) = (Vec::new(), 0, None);
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH) {
        let plain = |text: &str| Span::Text { text: text.replace('\n', " "), is_strong: emphasis > 0 };
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => spans.push(plain(&text)),
            Event::SoftBreak => spans.push(plain(" ")),
            Event::Start(Tag::List(first)) => number = first,
            Event::Start(Tag::Item) => {
                spans.push(plain(&number.map_or("• ".to_owned(), |number| format!("{number}. "))));
                number = number.map(|number| number + 1);
            }
            Event::Code(code) => spans.push(Span::Code(code.to_string())),
            Event::InlineMath(tex) => spans.push(Span::Math(symbols(&tex))),
            Event::DisplayMath(tex) => {
                spans.extend([Span::Break, Span::Math(format!(r"\displaystyle {}", symbols(&tex))), Span::Break])
            }
            Event::Start(Tag::Strong | Tag::Emphasis | Tag::Heading { .. }) => emphasis += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => emphasis -= 1,
            Event::End(TagEnd::Heading(_)) => {
                emphasis -= 1;
                spans.push(Span::Break);
            }
            Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock) => {
                spans.push(Span::Break)
            }
            _ => {}
        }
    }
    spans
}

/// A caption as plain lines, for subtitles.
pub fn plain(markdown: &str) -> String {
    let text = |span: Span| match span {
        Span::Text { text, .. } | Span::Code(text) => text,
        Span::Math(tex) => Math::spelled(&tex),
        Span::Break => "\n".to_owned(),
    };
    let whole: String = spans(markdown).into_iter().map(text).collect();
    whole.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

enum Piece {
    Text(Arc<Galley>, bool),
    Math(Math),
}

/// A word, a Japanese character or a formula: the unit that is not broken across lines.
struct Atom {
    piece: Piece,
    width: f32,
    ascent: f32,
    descent: f32,
    /// A line may not start with it.
    clings: bool,
}

pub struct Flow {
    placed: Vec<(Pos2, Piece)>,
    em: f32,
    pub height: f32,
}

/// Mathematics looks smaller than sans-serif text of the same size.
const MATH_SIZE: f32 = 1.12;

impl Flow {
    pub fn new(painter: &Painter, page: &Page, spans: &[Span], width: f32, em: f32) -> Self {
        let mut flow = Self { placed: Vec::new(), em, height: 0.0 };
        for paragraph in spans.split(|span| *span == Span::Break).filter(|paragraph| !paragraph.is_empty()) {
            let mut atoms = atoms(painter, page, paragraph, em);
            while !atoms.is_empty() {
                let ends = atoms
                    .iter()
                    .scan(0.0, |end: &mut f32, atom| Some(std::mem::replace(end, *end + atom.width) + atom.width));
                let fitting = ends.take_while(|&end| end <= width).count().max(1);
                let count = (1..=fitting)
                    .rev()
                    .find(|&count| atoms.get(count).is_none_or(|next| !next.clings))
                    .unwrap_or(fitting);
                flow.add_line(atoms.drain(..count).collect());
            }
        }
        flow
    }

    fn add_line(&mut self, atoms: Vec<Atom>) {
        let ascent = atoms.iter().map(|atom| atom.ascent).fold(1.05 * self.em, f32::max);
        let (mut x, base) = (0.0, (self.height + ascent).round());
        self.height = base + atoms.iter().map(|atom| atom.descent).fold(0.42 * self.em, f32::max);
        for atom in atoms {
            let top = base - if let Piece::Text(galley, _) = &atom.piece { baseline(galley) } else { atom.ascent };
            self.placed.push((Pos2::new(x, top), atom.piece));
            x += atom.width;
        }
    }

    pub fn paint(&self, painter: &Painter, corner: Pos2, page: &mut Page) {
        for (at, piece) in &self.placed {
            let at = corner + at.to_vec2();
            match piece {
                Piece::Math(math) => math.paint(painter, at, MATH_SIZE * self.em, page.ink(Ink::Text), page),
                Piece::Text(galley, is_strong) => {
                    // The font has one weight, so bold is struck twice.
                    for shift in 0..=u8::from(*is_strong) {
                        painter.galley(
                            at + vec2(f32::from(shift) * (0.04 * self.em).max(1.0 / painter.pixels_per_point()), 0.0),
                            galley.clone(),
                            Color32::PLACEHOLDER,
                        );
                    }
                }
            }
        }
    }
}

fn atoms(painter: &Painter, page: &Page, spans: &[Span], em: f32) -> Vec<Atom> {
    let (mut atoms, mut before) = (Vec::new(), "");
    let text = |word: &str, font: FontId, ink: Ink, is_strong: bool, clings: bool| {
        let galley = painter.layout_no_wrap(word.to_owned(), font, page.ink(ink));
        Atom { width: galley.size().x, ascent: 0.0, descent: 0.0, clings, piece: Piece::Text(galley, is_strong) }
    };
    for span in spans {
        match span {
            Span::Text { text: whole, is_strong } => {
                for word in words(whole) {
                    let clings = stay_together(std::mem::replace(&mut before, word), word);
                    atoms.push(text(word, FontId::proportional(em), Ink::Text, *is_strong, clings));
                }
            }
            Span::Code(code) => atoms.push(text(
                code,
                FontId::monospace(0.92 * em),
                Ink::Wall,
                false,
                stay_together(std::mem::take(&mut before), ""),
            )),
            Span::Math(tex) => atoms.push(match Math::inline(tex) {
                Some(math) => {
                    let (size, ascent) = (math.size(MATH_SIZE * em), math.ascent(MATH_SIZE * em));
                    Atom {
                        width: size.x,
                        ascent,
                        descent: size.y - ascent + 0.1 * em,
                        clings: stay_together(std::mem::take(&mut before), ""),
                        piece: Piece::Math(math),
                    }
                }
                None => text(&format!("${tex}$"), FontId::monospace(0.92 * em), Ink::Positive, false, false),
            }),
            Span::Break => {}
        }
    }
    atoms
}

/// Whether a line had better not break between two words. A formula counts as an empty word.
pub fn stay_together(before: &str, after: &str) -> bool {
    let (last, first) = (before.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or('a'));
    let ends_in_digit_and = |gap: &str| before.strip_suffix(gap).is_some_and(|rest| rest.ends_with(char::is_numeric));
    let both_in = |script: RangeInclusive<char>| script.contains(&last) && script.contains(&first);
    let is_punctuated = "(「『（".contains(last) || " =≈,.;:!?)、。，」』）？！".contains(first);
    let is_in_a_value = before.ends_with("= ") || before.ends_with("≈ ") || ends_in_digit_and(", ");
    // Japanese has no spaces, so it breaks between phrases: kana endings stay on their word, and a counter on its number.
    let is_in_a_phrase = (('ぁ'..='ゖ').contains(&first) && !"、。？！".contains(last))
        || both_in('ァ'..='ー')
        || both_in('一'..='鿿')
        || (first >= '\u{3000}' && ends_in_digit_and(" "));
    is_punctuated || is_in_a_value || is_in_a_phrase
}

/// English can break after a space, and Japanese, if it must, between any two characters.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_wide = |c: char| c >= '\u{3000}';
        let first = rest.chars().next()?;
        let mut ends = rest
            .char_indices()
            .zip(rest.chars().skip(1))
            .filter(|&((_, c), next)| is_wide(first) || is_wide(next) || (c == ' ' && next != ' '));
        let (word, after) = rest.split_at(ends.next().map_or(rest.len(), |((at, c), _)| at + c.len_utf8()));
        rest = after;
        Some(word)
    })
}

/// A warning for each formula in a lesson that cannot be set, and so would be shown as it is written.
pub fn faults(document: &Document) -> Vec<Message> {
    let mut faults = Vec::new();
    for (index, step) in document.steps.iter().enumerate() {
        for words in step.texts() {
            let causes = [&words.english, &words.japanese].into_iter().flat_map(|text| faults_in(text));
            faults.extend(causes.map(|cause| msg!("in-step", step = index + 1, cause = cause)));
        }
    }
    faults.dedup();
    faults
}

pub fn faults_in(text: &str) -> Vec<Message> {
    let mut faults = Vec::new();
    for span in spans(&fill_placeholders(text, |_| "0".to_owned())) {
        if let Span::Math(tex) = span
            && Math::inline(&tex).is_none()
        {
            faults.push(msg!("review-tex", text = tex.chars().take(40).collect::<String>()));
        }
    }
    faults
}
