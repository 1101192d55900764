//! A step's words, in both languages side by side. The caption above previews whichever is being
//! written.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, Button, Id, Label, Layout, RichText, ScrollArea, TextEdit, Ui};

use super::facts;
use crate::app::ui::rich;
use crate::app::ui::window::context::Window;
use crate::explain::Caption;
use crate::figure::Ink;
use crate::scene::fact::check_placeholders;
use crate::scene::{LessonStep, limits};
use crate::text::keyword::Keyword;
use crate::text::{Language, Words, msg};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Tab {
    #[default]
    Caption,
    /// 0 is the step's `hint`, and the others are its `hints`.
    Hint(usize),
    Reveal,
}

impl Tab {
    fn all(step: &LessonStep) -> Vec<Self> {
        let hints = if step.is_to_be_solved() { step.hints.len() + 1 } else { 0 };
        let has_reveal =
            step.is_to_be_solved() || step.ask.is_some() || step.walk || !step.reveal.is_empty();
        std::iter::once(Self::Caption)
            .chain((0..hints).map(Self::Hint))
            .chain(has_reveal.then_some(Self::Reveal))
            .collect()
    }

    fn words(self, step: &mut LessonStep) -> &mut Words {
        match self {
            Self::Caption => &mut step.caption,
            Self::Hint(0) => &mut step.hint,
            Self::Hint(number) => &mut step.hints[number - 1],
            Self::Reveal => &mut step.reveal,
        }
    }

    fn key(self) -> &'static str {
        match self {
            Self::Caption => "step-caption",
            Self::Hint(_) => "step-hint",
            Self::Reveal => "step-reveal",
        }
    }
}

/// What is being written.
fn place(ui: &Ui, window: &Window, step: &LessonStep) -> (Tab, Language) {
    let kept: Option<(Option<usize>, Tab, Language)> =
        ui.data(|data| data.get_temp(Id::new("words")));
    match kept {
        Some((index, tab, language))
            if index == window.session.lesson.step && Tab::all(step).contains(&tab) =>
        {
            (tab, language)
        }
        _ => (Tab::Caption, window.language),
    }
}

/// While the editor is open, the words that it shows, and their language.
pub fn preview(ui: &Ui, window: &Window) -> Option<(Caption, Language)> {
    let mut step =
        window.session.current_step().filter(|_| window.session.lesson.is_authoring)?.clone();
    let (tab, language) = place(ui, window, &step);
    let mut paragraphs = vec![step.caption.clone()];
    paragraphs.extend((tab != Tab::Caption).then(|| tab.words(&mut step).clone()));
    Some((Caption { title: step.title, paragraphs }, language))
}

/// Returns the field that is being typed in.
pub fn show(
    ui: &mut Ui,
    window: &mut Window,
    lesson: &mut Words,
    step: &mut LessonStep,
) -> Option<Id> {
    let before = place(ui, window, step);
    let (mut tab, mut writing) = before;
    let mut typing = None;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (ui, &language) in columns.iter_mut().zip(Language::ALL) {
            ui.columns(2, |halves| {
                for (ui, (words, key)) in halves
                    .iter_mut()
                    .zip([(&mut *lesson, "lesson-title"), (&mut step.title, "step-title")])
                {
                    let hint = window.tell(&msg!(
                        "in-language",
                        what = msg!(key),
                        language = msg!(format!("language-{}", language.name()))
                    ));
                    let field = TextEdit::singleline(words.get_mut(language))
                        .hint_text(&hint)
                        .char_limit(200);
                    let response = ui.add(field.desired_width(f32::INFINITY)).on_hover_text(hint);
                    if response.has_focus() {
                        writing = language;
                        typing = Some(response.id);
                    }
                }
            });
        }
    });
    ui.horizontal(|ui| {
        tabs(ui, window, step, &mut tab);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            insert_fact(ui, window, (tab, writing), step)
        });
    });
    let height = ui.available_height() - 20.0;
    ui.columns(2, |columns| {
        for (ui, &language) in columns.iter_mut().zip(Language::ALL) {
            let id = Id::new((window.session.lesson.step, tab, language));
            let text = tab.words(step).get_mut(language);
            let is_empty = text.is_empty();
            let field =
                TextEdit::multiline(text).id(id).char_limit(limits::TEXT_CHARS).desired_rows(5);
            let field = field
                .hint_text(window.language.label("language", language))
                .desired_width(f32::INFINITY);
            let area = ScrollArea::vertical()
                .id_salt(language)
                .max_height(height)
                .min_scrolled_height(height);
            let response =
                area.show(ui, |ui| ui.add(field).on_hover_text(window.say("tip-caption"))).inner;
            if window.keyboard.wants_caption && is_empty && language == window.language {
                response.request_focus();
                window.keyboard.wants_caption = false;
            }
            if response.has_focus() {
                writing = language;
                typing = Some(id);
            }
        }
    });
    let text = tab.words(step).get(writing);
    let (remark, ink) =
        match check_placeholders(text).err().or_else(|| rich::faults_in(text).into_iter().next()) {
            None => (window.say("caption-help"), Ink::Faint),
            Some(cause) => (window.tell(&cause), Ink::Positive),
        };
    ui.add(Label::new(RichText::new(remark).small().color(window.ink(ink))).truncate());
    if (tab, writing) != before {
        ui.data_mut(|data| {
            _ = data.insert_temp(Id::new("words"), (window.session.lesson.step, tab, writing))
        });
        ui.ctx().request_repaint();
    }
    typing
}

fn tabs(ui: &mut Ui, window: &Window, step: &mut LessonStep, current: &mut Tab) {
    let all = Tab::all(step);
    ui.spacing_mut().item_spacing.x = 3.0;
    for &tab in &all {
        let label = match tab {
            Tab::Hint(number) if number > 0 => (number + 1).to_string(),
            _ => window.say(tab.key()),
        };
        if ui
            .add(Button::new(label).selected(tab == *current))
            .on_hover_text(window.say(&format!("tip-{}", tab.key())))
            .clicked()
        {
            *current = tab;
        }
        let is_last_hint = tab == Tab::Hint(step.hints.len()) && step.hints.len() < limits::HINTS;
        if is_last_hint
            && !tab.words(step).is_empty()
            && ui.button("+").on_hover_text(window.say("tip-add-hint")).clicked()
        {
            step.hints.push(Words::default());
            *current = Tab::Hint(step.hints.len());
        }
    }
    // A last hint that has been emptied goes once it is left.
    if *current != Tab::Hint(step.hints.len()) {
        step.hints.pop_if(|hint| hint.is_empty());
    }
}

/// Puts the chosen fact into the text, at the cursor.
fn insert_fact(
    ui: &mut Ui,
    window: &Window,
    (tab, language): (Tab, Language),
    step: &mut LessonStep,
) {
    let Some(fact) = facts::menu(ui, window, (window.say("insert-fact"), "tip-insert-fact"), false)
    else {
        return;
    };
    let name = format!("{{{{{fact}}}}}");
    let text = tab.words(step).get_mut(language);
    let id = Id::new((window.session.lesson.step, tab, language));
    if text.chars().count() + name.len() > limits::TEXT_CHARS {
        return;
    }
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let cursor = state
        .cursor
        .char_range()
        .map_or(usize::MAX, |range| range.primary.index.into())
        .min(text.chars().count());
    text.insert_str(text.char_indices().nth(cursor).map_or(text.len(), |(at, _)| at), &name);
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor + name.len()))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
