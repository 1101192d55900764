//! The map in the window, with the controls that choose its two numbers.

use bevy_egui::egui::{ComboBox, Id, Ui};

use super::context::Window;
use super::field::Field;
use crate::app::ui::cards;
use crate::explain::map_axes::{axis_around, map_axes};
use crate::figure::number::round_step;
use crate::scene::{Panel, limits, number_ref};

pub fn show(ui: &mut Ui, window: &mut Window, scale: f32, height: f32) {
    let scene = &window.picture.view_state.scene;
    let view = window.view();
    if !view.has(Panel::Map) {
        return;
    }
    cards::map::show(ui, window, scale, height);
    let Some(before) = map_axes(scene, view).filter(|_| view.controls.is_empty()) else { return };
    let mut axes = before.clone();
    for (side, name) in ["→", "↑"].into_iter().enumerate() {
        let axis = &mut axes[side];
        ui.horizontal(|ui| {
            ui.label(name);
            let list = ComboBox::from_id_salt(("map axis", side))
                .width(170.0)
                .height(400.0)
                .truncate()
                .selected_text(&axis.path);
            let list = list.show_ui(ui, |ui| {
                for path in number_ref::paths(scene)
                    .into_iter()
                    .filter(|path| *path != before[1 - side].path)
                {
                    if ui.selectable_label(path == axis.path, &path).clicked() {
                        *axis = axis_around(scene, path);
                    }
                }
            });
            list.response.on_hover_text(window.say("tip-map-axis"));
            let step = round_step(((axis.high - axis.low).abs() / 100.0).max(1e-9));
            for (end, x) in [&mut axis.low, &mut axis.high].into_iter().enumerate() {
                Field {
                    id: Id::new(("map range", side, end)),
                    width: 62.0,
                    step,
                    tip: window.say("tip-map-range"),
                }
                .show(ui, x);
                *x = x.clamp(-limits::COORDINATE, limits::COORDINATE);
            }
        });
    }
    if axes != before {
        window.show(|view| view.map = axes.into());
    }
}
