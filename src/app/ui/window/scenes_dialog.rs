//! The dialog that shows the built-in scenes, by group.

use bevy_egui::egui::{Ui, Vec2, vec2};

use super::context::AppWindow;
use super::gallery::{self, Tile, TileGroup};
use super::messages::Next;
use super::thumbnail::Pictured;
use crate::app::session::Opening;
use crate::scene::builtin::{self, SCENE_GROUPS};

const PICTURE: Vec2 = vec2(113.0, 82.0);

/// Returns whether to close.
pub fn show(ui: &mut Ui, window: &mut AppWindow) -> bool {
    let is_closed = gallery::heading(ui, window, &window.say("menu-scenes"), "");
    let open = window.session.file.saved.builtin;
    let open_scene = open.filter(|_| window.session.lesson.step.is_none());
    let default = open_scene.unwrap_or(builtin::ALL[0].name);
    let mut groups = Vec::new();
    for (group, names) in SCENE_GROUPS {
        let mut tiles = Vec::new();
        for (scene, outline) in builtin::outlines().filter(|(scene, _)| names.contains(&scene.name))
        {
            tiles.push(Tile {
                pictured: Pictured::Builtin(scene),
                title: outline.title.get(window.language).to_owned(),
                status: None,
                tip: format!("oneframe {}", scene.name),
                is_open: open == Some(scene.name),
                is_default: scene.name == default,
            });
        }
        groups.push(TileGroup { heading: window.say(&format!("scenes-{group}")), tiles });
    }
    let Some(Pictured::Builtin(scene)) = gallery::show(ui, window, &groups, PICTURE) else {
        return is_closed;
    };
    window.leave_for(Next::Open(Opening::Builtin(scene.name)));
    true
}
