//! The teacher's editor, along the bottom: the steps, the current one's words, and what it asks of
//! the learner.

mod facts;
mod kind;
mod steps;
mod thumbnail;
mod visible;
mod words;

use bevy_egui::egui::{Align, Layout, Ui, UiBuilder, vec2};

use super::actions::Action;
use super::context::Window;
use super::widgets::Icon;
use crate::app::session::{Command, StepEdit};
pub use words::preview;

pub const HEIGHT: f32 = 204.0;

pub fn show(ui: &mut Ui, window: &mut Window) {
    ui.horizontal(|ui| tools(ui, window));
    let Some(stored) = window.session.current_step() else { return };
    let mut lesson = window.session.file.document.title.clone();
    let mut step = stored.clone();
    let whole = ui.available_rect_before_wrap();
    let (left, rest) = whole
        .split_left_right_at_x(whole.min.x + if whole.width() > 1_100.0 { 258.0 } else { 176.0 });
    let (middle, right) = rest.split_left_right_at_x(rest.max.x - 366.0);
    let mut part = |name: &str, rect| ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect));
    steps::show(&mut part("steps", left), window);
    let typing = words::show(
        &mut part("words", middle.shrink2(vec2(8.0, 0.0))),
        window,
        &mut lesson,
        &mut step,
    );
    kind::show(&mut part("kind", right), window, &mut step);
    if step != *stored || lesson != window.session.file.document.title {
        let gesture =
            typing.or(ui.ctx().dragged_id()).map(|id| id.with(window.session.lesson.step).value());
        window.commands.push(Command::EditSteps(StepEdit::Set {
            lesson,
            step: Box::new(step),
            gesture,
        }));
    }
}

fn tools(ui: &mut Ui, window: &mut Window) {
    let session = window.session;
    window.button(ui, Action::AddStep);
    if let Some(stored) = session.current_step() {
        if ui
            .button(window.say("step-update"))
            .on_hover_text(window.say("step-update-hint"))
            .clicked()
        {
            window
                .page
                .commands
                .push(Command::EditSteps(StepEdit::Update(window.camera_to_save())));
        }
        let mut step = stored.clone();
        visible::menu(ui, window, &mut step);
        if step != *stored {
            let lesson = session.file.document.title.clone();
            let gesture = ui.ctx().dragged_id().map(|id| id.value());
            window.commands.push(Command::EditSteps(StepEdit::Set {
                lesson,
                step: Box::new(step),
                gesture,
            }));
        }
        if ui
            .button(window.say("step-remove"))
            .on_hover_text(window.say("tip-step-remove"))
            .clicked()
        {
            window.commands.push(Command::EditSteps(StepEdit::Remove));
        }
        window.button(ui, Action::Spread);
    } else {
        ui.weak(window.say("no-steps-yet"));
    }
    if session.file.document.meshes().any(|file| file.carried.is_none())
        && ui
            .button(window.say("carry-meshes"))
            .on_hover_text(window.say("tip-carry-meshes"))
            .clicked()
    {
        window.commands.push(Command::EditSteps(StepEdit::EmbedMeshes));
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        window.icon_button(ui, Icon::Cross, Action::Author, vec2(21.0, 21.0));
        window.button(ui, Action::Save);
    });
}
