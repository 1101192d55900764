//! The arrows that steer the walker on a touch screen, which may have no keyboard.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, Stroke, Ui, Vec2, vec2};

use super::context::AppWindow;
use crate::app::ui::convert::color;
use crate::figure::ColorRole;
use crate::geometry::DVec3;

/// The side of one button, which is large enough for a finger.
const SIDE: f32 = 48.0;

/// Returns the direction that is pressed, as (right, up, away). A finger may slide between buttons.
pub fn show(ui: &mut Ui, window: &AppWindow) -> DVec3 {
    let floats = !window.explanation.setup.scene.has_gravity();
    let columns = if floats { 4.0 } else { 3.0 };
    let (pad, response) =
        ui.allocate_exact_size(SIDE * vec2(columns, 3.0), Sense::click_and_drag());
    let finger = response.interact_pointer_pos();
    let text_color = window.color_role(ColorRole::Text);
    let mut pressed = DVec3::ZERO;
    for (cell, direction) in buttons(floats) {
        let button = Rect::from_min_size(pad.min + SIDE * cell, Vec2::splat(SIDE));
        let mut fill = window.palette.control;
        if finger.is_some_and(|finger| button.contains(finger)) {
            pressed = direction;
            fill = window.palette.chosen;
        }
        let painter = ui.painter();
        painter.rect_filled(button.shrink(2.0), 6.0, color(fill));
        if direction.y == 0.0 {
            let arrow = 0.45 * SIDE * vec2(direction.x as f32, -direction.z as f32).normalized();
            painter.arrow(button.center() - arrow / 2.0, arrow, Stroke::new(2.0, text_color));
        } else {
            let word = window.say(if direction.y > 0.0 { "steer-up" } else { "steer-down" });
            let font = FontId::proportional(14.0);
            painter.text(button.center(), Align2::CENTER_CENTER, word, font, text_color);
        }
    }
    pressed
}

/// Each button's column and row, and its direction.
fn buttons(floats: bool) -> Vec<(Vec2, DVec3)> {
    let mut all = Vec::new();
    for right in [-1.0, 0.0, 1.0] {
        for away in [-1.0, 0.0, 1.0] {
            all.push((vec2(1.0 + right, 1.0 - away), DVec3::new(right.into(), 0.0, away.into())));
        }
    }
    all.retain(|&(_, direction)| direction != DVec3::ZERO);
    if floats {
        all.extend([(vec2(3.0, 0.0), DVec3::Y), (vec2(3.0, 2.0), DVec3::NEG_Y)]);
    }
    all
}
