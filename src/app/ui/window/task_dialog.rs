//! The dialog of "Start empty", in which a learner chooses the task to write a function for.

use bevy_egui::egui::{Button, Grid, Ui};

use super::context::AppWindow;
use crate::geometry::{Piece, Solid};
use crate::scene::Setup;
use crate::script::{Mover, TargetKind, Task};

const BUTTON_WIDTH: f32 = 118.0;
const GAP: f32 = 8.0;
/// The width of the column that names each row, with the dialog's margins.
const LABEL_WIDTH: f32 = 200.0;

/// Shows a row for each thing that can move (a segment, a ray, a sphere, a swept sphere), with a
/// button for each shape that it can be tested against. Returns whether a task was chosen.
pub fn show(ui: &mut Ui, window: &mut AppWindow) -> bool {
    let targets = targets_in(window.explanation.setup);
    let language = window.language;
    ui.heading(window.say("tasks-title"));
    ui.label(window.say(if targets.is_empty() { "tasks-none" } else { "tasks-help" }));
    ui.add_space(6.0);
    let mut chosen = None;
    Grid::new("tasks").spacing([GAP, GAP]).show(ui, |ui| {
        if targets.is_empty() {
            return;
        }
        for mover in Mover::PLAIN {
            ui.label(language.label("mover", mover));
            for &target in &targets {
                let task = Task { mover, target };
                let about_mover = language.label("code-about", mover);
                let about_target = language.label("code-about", target);
                let button = ui.add_sized([BUTTON_WIDTH, 24.0], Button::new(task.name()));
                if button.on_hover_text(format!("{about_mover}\n{about_target}")).clicked() {
                    chosen = Some(task);
                }
            }
            ui.end_row();
        }
    });
    if let Some(task) = chosen {
        window.begin_code(&task.empty_function(language));
    }
    chosen.is_some()
}

pub fn width(window: &AppWindow) -> f32 {
    let columns = targets_in(window.explanation.setup).len().max(2);
    LABEL_WIDTH + (BUTTON_WIDTH + GAP) * columns as f32
}

/// The kinds of target that the scene contains. A second sphere counts as a ball.
pub fn targets_in(setup: &Setup) -> Vec<TargetKind> {
    let ball = setup.spheres.get(1).map(|sphere| Solid::ball(sphere.position, sphere.radius));
    let is_in_scene = |target: &TargetKind| {
        setup.walls.iter().any(|wall| target.fits(&wall.shape))
            || ball.as_ref().is_some_and(|ball| target.fits_piece(Piece::Solid(ball)))
    };
    TargetKind::PLAIN.into_iter().filter(is_in_scene).collect()
}
