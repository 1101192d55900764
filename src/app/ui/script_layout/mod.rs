//! Lays out and paints a learner's script: colored and numbered, with each line's values beside it
//! and each error under it. The editor and the read-only card both use it.

mod notes;
mod paint;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align, Color32, FontId, Galley, Pos2, Ui};

use crate::app::ui::page::Page;
use crate::explain::SteppedScript;
use crate::figure::{ColorRole, Symbol};
use crate::script::tokens::{self, TokenKind};

/// The width of a character of the monospace font, in ems.
pub const CHAR_WIDTH: f32 = 0.602;
/// In ems.
pub const ROW_HEIGHT: f32 = 1.42;

pub struct ScriptLayout {
    /// The room for the lines' numbers.
    pub gutter: f32,
    /// The room for the text.
    pub width: f32,
    em: f32,
    /// How many lines of the code come before the text.
    skipped: usize,
    notes: BTreeMap<usize, Vec<Note>>,
    /// The height that is kept free under a line, for notes that do not fit beside it.
    room: BTreeMap<usize, f32>,
    /// What each name stands for, and its color.
    symbols: BTreeMap<String, (Symbol, ColorRole)>,
    /// The line that has just run, while the code is being stepped.
    pub current: Option<usize>,
}

/// A text beside or under a line of code.
struct Note {
    galley: Arc<Galley>,
    kind: NoteKind,
    is_beside: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum NoteKind {
    Values,
    Hint,
    /// An error, with the tick in which it happened if that is not the one on show.
    Fault(Option<u32>),
}

/// The rows of one line, from the galley's corner. `end` is where its last row's text ends, and
/// that row's top.
struct LineExtent {
    top: f32,
    end: Pos2,
}

impl ScriptLayout {
    /// `text` is the code from line `skipped + 1` on.
    pub fn new(ui: &Ui, page: &Page, text: &str, skipped: usize, em: f32) -> Self {
        let digits = (skipped + text.lines().count() + 1).to_string().len().max(2);
        let gutter = (CHAR_WIDTH * em * (digits as f32 + 1.0)).round();
        let width = ui.available_width() - gutter;
        let stepping = SteppedScript::of(&page.explanation);
        let mut layout = Self {
            gutter,
            width,
            em,
            skipped,
            notes: BTreeMap::new(),
            room: BTreeMap::new(),
            symbols: symbols_by_name(page, stepping.as_ref()),
            current: None,
        };
        layout.add_notes(ui, page, text, stepping);
        layout
    }

    pub fn layout(&self, ui: &Ui, page: &Page, text: &str) -> Arc<Galley> {
        let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
        job.wrap.max_width = self.width;
        let mut line = self.skipped + 1;
        let plain = TextFormat {
            font_id: FontId::monospace(self.em),
            line_height: Some(self.row_height()),
            valign: Align::TOP,
            ..TextFormat::default()
        };
        job.append("", 0.0, plain.clone());
        for token in tokens::all(text) {
            let format =
                TextFormat { color: self.color_of(token.kind, token.text, page), ..plain.clone() };
            let mut start = token.bytes.start;
            for (offset, letter) in token.text.char_indices() {
                let at = token.bytes.start + offset;
                let end = token.bytes.start + offset + letter.len_utf8();
                // A row is as tall as its tallest letter, so a line's last letter makes the room
                // under it.
                let is_last =
                    letter != '\n' && text[end..].chars().next().is_none_or(|next| next == '\n');
                let is_blank_line = letter == '\n' && (at == 0 || text[..at].ends_with('\n'));
                if (is_last || is_blank_line)
                    && let Some(room) = self.room.get(&line).filter(|room| **room > 0.0)
                {
                    job.append(&text[start..at], 0.0, format.clone());
                    job.append(
                        &text[at..end],
                        0.0,
                        TextFormat {
                            line_height: Some(self.row_height() + room),
                            ..format.clone()
                        },
                    );
                    start = end;
                }
                line += usize::from(letter == '\n');
            }
            job.append(&text[start..token.bytes.end], 0.0, format);
        }
        ui.painter().layout_job(job)
    }

    fn row_height(&self) -> f32 {
        (ROW_HEIGHT * self.em).round()
    }

    /// The bright colors are kept for what is in the picture.
    fn color_of(&self, sort: TokenKind, text: &str, page: &Page) -> Color32 {
        let tinted = |color_role: ColorRole| {
            page.color_role(ColorRole::Text).lerp_to_gamma(page.color_role(color_role), 0.55)
        };
        match sort {
            TokenKind::Comment => page.color_role(ColorRole::Faint),
            TokenKind::Keyword => tinted(ColorRole::W),
            TokenKind::Number | TokenKind::Text => tinted(ColorRole::U),
            _ => {
                let color_role =
                    self.symbols.get(text).map_or(ColorRole::Text, |(_, color_role)| *color_role);
                page.color_role(page.explanation.own_color_role(color_role))
            }
        }
    }

    fn lines(&self, galley: &Galley) -> BTreeMap<usize, LineExtent> {
        let lines = galley.rows.split_inclusive(|row| row.ends_with_newline);
        let line = |rows: &[bevy_egui::egui::epaint::text::PlacedRow]| LineExtent {
            top: rows[0].pos.y,
            end: rows[rows.len() - 1].rect().right_top(),
        };
        (self.skipped + 1..).zip(lines.map(line)).collect()
    }
}

/// The symbol and color of each of the script's names that stands for something in the picture.
fn symbols_by_name(
    page: &Page,
    stepping: Option<&SteppedScript>,
) -> BTreeMap<String, (Symbol, ColorRole)> {
    let mut symbols = BTreeMap::new();
    let Ok(script) = page.explanation.simulation.stepped_code().script() else { return symbols };
    for name in &script.names {
        let found = match (stepping, Symbol::in_code(name)) {
            (Some(stepping), _) => stepping.look_of(name),
            (None, Some(symbol @ (Symbol::P0 | Symbol::V | Symbol::N))) => {
                Some((symbol, symbol.color_role()))
            }
            (None, _) => None,
        };
        if let Some(found) = found {
            symbols.insert(name.clone(), found);
        }
    }
    symbols
}

/// The largest font size, in quarter points, at which `columns` characters fit across a card.
pub fn fitting_em(ui: &Ui, columns: usize, scale: f32) -> f32 {
    let widest = ui.available_width() / (CHAR_WIDTH * columns as f32);
    (13.0 * scale).min((widest * 4.0).floor() / 4.0)
}
