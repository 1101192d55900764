//! The failure map in the window, with the controls that choose its two axes.

use bevy_egui::egui::{ComboBox, Id, Ui};

use super::context::AppWindow;
use super::number_field::NumberField;
use crate::app::ui::cards;
use crate::explain::map_axes::{axis_around, map_axes};
use crate::figure::number::round_step;
use crate::scene::{Panel, limits, number_ref};

pub fn show(ui: &mut Ui, window: &mut AppWindow, scale: f32, height: f32) {
    let scene = &window.picture.view_state.scene;
    let view = window.view();
    if !view.has(Panel::Map) {
        return;
    }
    cards::map::show(ui, window, scale, height);
    if window.has_limited_controls() {
        return;
    }
    let Some(before) = map_axes(scene, view) else { return };
    let mut axes = before.clone();
    for (side, arrow) in ["→", "↑"].into_iter().enumerate() {
        let axis = &mut axes[side];
        let other_path = &before[1 - side].path;
        ui.horizontal(|ui| {
            ui.label(arrow);
            let list = ComboBox::from_id_salt(("map axis", side))
                .width(170.0)
                .height(400.0)
                .truncate()
                .selected_text(&axis.path);
            let list = list.show_ui(ui, |ui| {
                for path in number_ref::paths(scene) {
                    if path == *other_path {
                        continue;
                    }
                    if ui.selectable_label(path == axis.path, &path).clicked() {
                        *axis = axis_around(scene, path);
                    }
                }
            });
            list.response.on_hover_text(window.say("tip-map-axis"));
            let step = round_step(((axis.high - axis.low).abs() / 100.0).max(1e-9));
            for (end, x) in [&mut axis.low, &mut axis.high].into_iter().enumerate() {
                let id = Id::new(("map range", side, end));
                NumberField { id, width: 62.0, step, tip: window.say("tip-map-range") }.show(ui, x);
                *x = x.clamp(-limits::COORDINATE, limits::COORDINATE);
            }
        });
    }
    if axes != before {
        window.show(|view| view.map = axes.into());
    }
}
