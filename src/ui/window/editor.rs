//! The teacher's editor: the list of steps, and the current step's words.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, Button, Id, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::actions::Action;
use super::context::Window;
use super::widgets::Icon;
use crate::explain::Answer;
use crate::figure::Ink;
use crate::keyword::Keyword;
use crate::scene::fact::{Fact, Quantity, check_placeholders};
use crate::scene::limits;
use crate::session::{Command, StepEdit};

pub fn show(ui: &mut Ui, window: &mut Window) {
    let (session, language) = (window.session, window.language);
    ui.horizontal(|ui| {
        window.button(ui, Action::AddStep);
        ui.add_enabled_ui(session.step.is_some(), |ui| {
            if ui.button(window.say("step-update")).on_hover_text(window.say("step-update-hint")).clicked() {
                window.page.commands.push(Command::EditSteps(StepEdit::Update(window.camera_to_save())));
            }
            if ui.button(window.say("step-remove")).on_hover_text(window.say("tip-step-remove")).clicked() {
                window.commands.push(Command::EditSteps(StepEdit::Remove));
            }
        });
        window.button(ui, Action::Spread);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            window.icon_button(ui, Icon::Cross, Action::Author, vec2(21.0, 21.0))
        });
    });
    let Some(step) = session.current_step() else { return drop(ui.weak(window.say("no-steps-yet"))) };
    list_of_steps(ui, window);
    let mut lesson = session.document.title.clone();
    let mut title = step.title.clone();
    let mut caption = step.caption.clone();
    let mut responses = Vec::new();
    ui.columns(2, |columns| {
        for (ui, (words, hint)) in columns.iter_mut().zip([(&mut lesson, "lesson-title"), (&mut title, "step-title")]) {
            responses.push(
                ui.add(
                    TextEdit::singleline(words.get_mut(language))
                        .hint_text(window.say(hint))
                        .char_limit(200)
                        .desired_width(f32::INFINITY),
                )
                .on_hover_text(window.say(hint)),
            );
        }
    });
    ScrollArea::vertical().max_height(62.0).show(ui, |ui| {
        let field = TextEdit::multiline(caption.get_mut(language))
            .hint_text(window.say("step-caption"))
            .char_limit(limits::TEXT_CHARS);
        responses.push(
            ui.add(field.id(Id::new("caption")).desired_rows(3).desired_width(f32::INFINITY))
                .on_hover_text(window.say("tip-caption")),
        );
    });
    if window.keyboard.wants_caption && step.caption.is_empty() {
        responses[2].request_focus();
        window.keyboard.wants_caption = false;
    }
    ui.horizontal(|ui| {
        if insert_fact(ui, window, caption.get_mut(language)) {
            responses[2].mark_changed();
        }
        let (text, ink) = match check_placeholders(caption.get(language)) {
            Ok(()) => (window.say("caption-help"), Ink::Faint),
            Err(cause) => (window.tell(&cause), Ink::Positive),
        };
        ui.add(Label::new(RichText::new(text).small().color(window.ink(ink))).truncate());
    });
    if let Some(changed) = responses.iter().find(|response| response.changed()) {
        let gesture = changed.id.with(session.step).value();
        window.commands.push(Command::EditSteps(StepEdit::Text { lesson, title, caption, gesture }));
    }
}

/// A click goes to a step, and dropping one on another moves it there.
fn list_of_steps(ui: &mut Ui, window: &mut Window) {
    let session = window.session;
    ScrollArea::horizontal().id_salt("steps").show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, step) in session.document.steps.iter().enumerate() {
                let title: String = step.title.get(window.language).chars().take(12).collect();
                let button =
                    Button::new(format!("{} {title}", index + 1).trim_end()).selected(session.step == Some(index));
                let response = ui.add(button.sense(Sense::click_and_drag()).min_size(vec2(28.0, 21.0)));
                let response = response.on_hover_text(window.say("tip-step"));
                response.dnd_set_drag_payload(index);
                if let Some(from) = response.dnd_hover_payload::<usize>().filter(|from| **from != index) {
                    let x = if *from < index { response.rect.max.x + 2.0 } else { response.rect.min.x - 2.0 };
                    ui.painter().vline(x, response.rect.y_range(), (3.0, window.ink(Ink::Hit)));
                }
                if let Some(from) = response.dnd_release_payload::<usize>() {
                    window.commands.push(Command::EditSteps(StepEdit::Move { from: *from, to: index }));
                } else if response.clicked() {
                    window.commands.push(Command::GoToStep(index));
                }
            }
        })
    });
}

/// Offers each fact that has a value here, and puts the chosen one into the caption at the cursor.
fn insert_fact(ui: &mut Ui, window: &Window, caption: &mut String) -> bool {
    let mut chosen = None;
    let menu = ui.menu_button(window.say("insert-fact"), |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for fact in Quantity::ALL.iter().map(|&quantity| Fact { quantity, ..Fact::default() }) {
                if window.subject.answer(fact) != Answer::Nothing {
                    let value = RichText::new(window.subject.wording(fact, window.language)).weak();
                    let button = Button::new(fact.to_string()).right_text(value).min_size(vec2(280.0, 0.0));
                    if ui.add(button).on_hover_text(window.say("tip-insert-fact")).clicked() {
                        chosen = Some(format!("{{{{{fact}}}}}"));
                    }
                }
            }
        })
    });
    menu.response.on_hover_text(window.say("tip-insert-fact"));
    let Some(name) = chosen.filter(|name| caption.chars().count() + name.len() <= limits::TEXT_CHARS) else {
        return false;
    };
    let id = Id::new("caption");
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let cursor =
        state.cursor.char_range().map_or(usize::MAX, |range| range.primary.index.into()).min(caption.chars().count());
    caption.insert_str(caption.char_indices().nth(cursor).map_or(caption.len(), |(at, _)| at), &name);
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor + name.len()))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
    true
}
