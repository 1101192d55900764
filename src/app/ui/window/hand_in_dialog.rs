//! The dialog that asks for the learner's name, and shows which answers they are handing in.

use bevy_egui::egui::{Button, Grid, Key, Label, RichText, TextEdit, Ui, vec2};

use super::context::AppWindow;
use super::file_picker::Purpose;
use super::widgets::faint;
use crate::app::session::Command;
use crate::figure::ColorRole;
use crate::scene::limits;

/// Returns whether the dialog is finished.
pub fn show(ui: &mut Ui, window: &mut AppWindow, name: &mut String) -> bool {
    ui.heading(window.say("hand-in-title"));
    ui.label(faint(window.say("hand-in-about")));
    ui.add_space(6.0);
    let has_left = questions(ui, window);
    ui.add_space(8.0);
    let is_entered = ui.horizontal(|ui| name_field(ui, window, name)).inner;
    ui.add_space(8.0);

    let has_name = !name.trim().is_empty();
    let buttons = ui.horizontal(|ui| {
        let size = vec2(96.0, 26.0);
        let save = Button::new(window.say("hand-in-save")).selected(has_name).min_size(size);
        let save = ui.add_enabled(has_name, save).on_hover_text(window.say("tip-hand-in"));
        let cancel = ui.add(Button::new(window.say("cancel")).min_size(size));
        (save.clicked(), cancel.on_hover_text(window.say("tip-button-cancel")).clicked())
    });
    let (is_saved, is_cancelled) = buttons.inner;
    if has_name && (is_saved || is_entered) {
        window.preferences.name = name.trim().to_owned();
        window.pick_file(Purpose::HandIn(name.trim().to_owned()));
        return true;
    }
    has_left || is_cancelled
}

/// Returns whether Enter was pressed in the field.
fn name_field(ui: &mut Ui, window: &AppWindow, name: &mut String) -> bool {
    let label = ui.label(window.say("hand-in-name"));
    let field =
        TextEdit::singleline(name).char_limit(limits::NAME_CHARS).desired_width(f32::INFINITY);
    let field = ui.add(field).labelled_by(label.id).on_hover_text(window.say("tip-hand-in-name"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    is_entered
}

/// A row for each question. Returns whether the learner has gone to one of them.
fn questions(ui: &mut Ui, window: &mut AppWindow) -> bool {
    let session = window.session;
    let mut has_left = false;
    Grid::new("questions").num_columns(3).spacing([14.0, 4.0]).show(ui, |ui| {
        for question in session.answers.questions() {
            let Some(step) = session.file.document.steps.get(question.step) else { continue };
            let title = format!("{}.  {}", question.step + 1, step.title.get(window.language));
            let button = Button::new(title).right_text("").truncate();
            let button = ui.add_sized([280.0, 24.0], button);
            if button.on_hover_text(window.say("tip-hand-in-step")).clicked() {
                window.send(Command::GoToStep(question.step));
                has_left = true;
            }
            ui.label(faint(window.language.label("question", question.kind)));
            let status = session.status_of(question);
            let color_role = if status.is_done() { ColorRole::Negative } else { ColorRole::Hit };
            let text = RichText::new(window.language.label("status", status));
            ui.add(Label::new(text.color(window.color_role(color_role))).extend());
            ui.end_row();
        }
    });
    has_left
}
