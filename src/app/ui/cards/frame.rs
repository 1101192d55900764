//! The rounded frame of a card.

use bevy_egui::egui::{Frame, Rect, Ui, vec2};

use crate::app::ui::convert::color;
use crate::app::ui::page::Page;

pub fn card(
    ui: &mut Ui,
    page: &mut Page,
    scale: f32,
    contents: impl FnOnce(&mut Ui, &mut Page),
) -> Rect {
    Frame::new()
        .fill(color(page.palette.card))
        .corner_radius(7.0)
        .inner_margin(vec2(9.0, 6.0 * scale))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 0.0;
            contents(ui, page);
        })
        .response
        .rect
}
