//! Converts between egui's colors and positions and those of the 3D view.

use bevy_egui::egui::{self, Color32, Pos2, Rect};
use glam::DVec2;

use crate::app::session::Viewport;
use crate::app::view::palette::Rgb;

pub fn color([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn to_pos(at: DVec2) -> Pos2 {
    egui::pos2(at.x as f32, at.y as f32)
}

pub fn from_pos(at: Pos2) -> DVec2 {
    DVec2::new(at.x.into(), at.y.into())
}

pub fn viewport(context: &egui::Context, rect: Rect) -> Viewport {
    Viewport {
        center: from_pos(rect.center()),
        size: from_pos(rect.size().to_pos2()),
        pixels_per_point: context.pixels_per_point(),
    }
}

/// A `Ui` that covers the screen, under any popups.
pub fn screen(context: &egui::Context) -> egui::Ui {
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "screen".into(), builder)
}
