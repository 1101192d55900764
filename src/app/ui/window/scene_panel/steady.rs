//! Keeps the same bodies in the panel while they are being edited. An edit may change which pair
//! collides next, and the next click would then land in another body's field.

use std::sync::Arc;

use bevy_egui::egui::{Id, Ui};

use crate::app::session::Command;
use crate::app::ui::window::context::AppWindow;
use crate::scene::Scene;

/// What the panel showed in the last pass. egui keeps this between frames.
#[derive(Clone)]
struct Shown {
    bodies: [usize; 2],
    subject: Subject,
    scene: Arc<Scene>,
    /// Whether there has been an edit since the user last went to another moment.
    is_edited: bool,
}

/// When any of this changes, the panel starts afresh.
#[derive(Clone, PartialEq)]
struct Subject {
    file: String,
    step: Option<usize>,
    body_count: usize,
    pair: Vec<String>,
}

/// The two bodies to show: the `explained` ones, unless the user is at work on two others.
pub fn bodies(ui: &Ui, window: &AppWindow, explained: [usize; 2]) -> [usize; 2] {
    let session = window.session;
    let scene = session.view_state.scene.clone();
    let subject = Subject {
        file: session.file.name().to_string(),
        step: session.lesson.step,
        body_count: scene.bodies.len(),
        pair: session.view_state.view.pair.clone(),
    };
    let id = Id::new("shown bodies");
    let last = ui.data(|data| data.get_temp::<Shown>(id)).filter(|last| last.subject == subject);
    let mut shown = Shown { bodies: explained, subject, scene, is_edited: false };
    if let Some(last) = last {
        let moves_on =
            |command: &Command| matches!(command, Command::Seek(_) | Command::TogglePlay);
        let is_new_edit = !Arc::ptr_eq(&last.scene, &shown.scene);
        shown.is_edited = (last.is_edited || is_new_edit) && !window.commands.iter().any(moves_on);
        let is_in_use = ui.rect_contains_pointer(ui.max_rect()) || window.keyboard.is_typing;
        if shown.is_edited || (session.playback.is_playing && is_in_use) {
            shown.bodies = last.bodies;
        }
    }
    let bodies = shown.bodies;
    ui.data_mut(|data| data.insert_temp(id, shown));
    bodies
}
