//! Labelled rows of number fields, which can edit the value of any key of a scene.

use bevy_egui::egui::{self, Align, Button, Id, Layout, RichText, Ui, vec2};

use super::context::AppWindow;
use super::number_field::NumberField;
use super::widgets;
use crate::app::session::Gesture;
use crate::explain::changes::field_name;
use crate::figure::ColorRole;
use crate::figure::number::round_step;
use crate::scene::node::{Data, Node};
use crate::scene::value::FieldValue;
use crate::scene::{BodyKind, limits};
use crate::text::msg;

pub const LABEL_WIDTH: f32 = 70.0;
const CELL_WIDTH: f32 = 50.0;
/// The width of a vector's three fields.
pub const ROW_WIDTH: f32 = 3.0 * CELL_WIDTH + 6.0;
const MAX_POINTS: usize = 60;

/// The translated label of a key. `kind` is the kind of the key's body, or `None` for a setting.
pub fn label_of(window: &AppWindow, kind: Option<BodyKind>, key: &str) -> RichText {
    let color_role = match key {
        "u" | "s" => ColorRole::U,
        "w" | "t" | "gravity" => ColorRole::W,
        _ => ColorRole::Faint,
    };
    RichText::new(window.tell(&field_name(kind, key))).color(window.color_role(color_role))
}

/// A field for one of a key's numbers, with a step that suits the key and the view.
pub fn field_for(window: &AppWindow, key: &str, id: Id, width: f32) -> NumberField {
    let step = match key {
        "restitution" => 0.05,
        "gravity" => 0.01,
        "n" | "plane" | "mass" => 0.1,
        "ticks" | "rotation" | "tilt" | "count" | "seed" => 1.0,
        _ if window.preferences.snap => 1.0,
        "velocity" | "u" | "w" | "radius" | "speed" | "thickness" | "scale" | "turns" => 0.1,
        _ => round_step(window.picture.view_state.eye.radius / 100.0),
    };
    let tip = window.tell(&msg!("tip-number", what = msg!(format!("tip-field-{key}"))));
    NumberField { id, width, step, tip }
}

/// The nearest number to `x` that `value` can store, such as a whole one for a count. Whether the
/// number makes sense is left to the scene's check.
pub fn storable(x: f64, value: &dyn FieldValue) -> f64 {
    if value.schema()["type"] == "integer" {
        f64::from(x.round() as u32)
    } else {
        x.clamp(-limits::QUERY_COORDINATE, limits::QUERY_COORDINATE)
    }
}

/// A row with a label of fixed width, so that the rows line up.
pub fn labelled<R>(ui: &mut Ui, label: RichText, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let size = vec2(LABEL_WIDTH, 21.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(egui::Label::new(label.size(12.5)).truncate());
        });
        contents(ui)
    });
    row.inner
}

/// If the session rejected the value of a key, such as a negative radius, says why.
pub fn show_rejection(ui: &mut Ui, window: &AppWindow, body: Option<usize>, key: &str) {
    if let Some(rejected) = &window.session.rejected
        && let Some(invalid) = rejected.fault(body, key)
    {
        widgets::error(ui, window.tell(&msg!("not-applied", cause = invalid.cause.clone())));
    }
}

/// If one of the fields holds text that is not a number, says why.
pub fn show_typing_error(ui: &mut Ui, window: &AppWindow, fields: &[Id]) {
    if let Some(cause) = fields.iter().find_map(|&id| NumberField::typing_error(ui, id)) {
        widgets::error(ui, window.tell(&cause));
    }
}

/// The drag in progress, if any. Edits that share a gesture make one undo step.
pub fn drag_gesture(ui: &Ui) -> Option<Gesture> {
    ui.ctx().dragged_id().map(|id| id.value())
}

pub fn cell_id(ui: &Ui, key: &str, row: usize, column: usize) -> Id {
    ui.id().with((key, row, column))
}

/// One row of number fields. `row` tells apart the rows of a key that has several. Returns whether
/// a number changed.
pub fn number_row(
    ui: &mut Ui,
    window: &AppWindow,
    label: RichText,
    key: &str,
    row: usize,
    values: &mut [f64],
) -> bool {
    let ids: Vec<Id> = (0..values.len()).map(|column| cell_id(ui, key, row, column)).collect();
    let mut changed = false;
    labelled(ui, label, |ui| {
        for (value, &id) in values.iter_mut().zip(&ids) {
            changed |= field_for(window, key, id, CELL_WIDTH).show(ui, value);
        }
    });
    show_typing_error(ui, window, &ids);
    changed
}

/// Edits the value of a key: one row for a number or a vector, and a row for each point of a list.
/// The value is edited in the form that it has in a file, so no key needs an editor of its own.
pub fn edit_value(
    ui: &mut Ui,
    window: &AppWindow,
    label: RichText,
    key: &str,
    value: &mut dyn FieldValue,
) {
    let mut data = value.write();
    let schema = value.schema();
    let edit_row = |ui: &mut Ui, label: RichText, row: usize, data: &mut Data| {
        let cells = numbers_in(data);
        let mut typed: Vec<f64> = cells.iter().map(|cell| **cell).collect();
        number_row(ui, window, label, key, row, &mut typed);
        for (cell, x) in cells.into_iter().zip(typed) {
            *cell = storable(x, &*value);
        }
    };
    match &mut data {
        Data::Text(path) => {
            let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let name = egui::Label::new(file_name).truncate();
            labelled(ui, label, |ui| ui.add(name).on_hover_text(&*path));
        }
        Data::List(points) if schema["items"]["type"] == "array" => {
            for (row, point) in points.iter_mut().enumerate().take(MAX_POINTS) {
                let label = if row == 0 { label.clone() } else { RichText::new("") };
                edit_row(ui, label, row, &mut point.data);
            }
            if schema["maxItems"].is_null() {
                labelled(ui, RichText::new(""), |ui| add_or_remove_point(ui, window, points));
            }
        }
        other => edit_row(ui, label, 0, other),
    }
    if data != value.write() {
        // Reading cannot fail, since every number went through `storable`.
        _ = value.read(&data);
    }
}

/// Every number in a value, however deep in lists.
pub fn numbers_in(data: &mut Data) -> Vec<&mut f64> {
    match data {
        Data::Number(x) => vec![x],
        Data::List(items) => items.iter_mut().flat_map(|item| numbers_in(&mut item.data)).collect(),
        _ => Vec::new(),
    }
}

/// The buttons under a hull's points. A new point is the last one, mirrored through the origin.
fn add_or_remove_point(ui: &mut Ui, window: &AppWindow, points: &mut Vec<Node>) {
    let can_remove = points.len() > 1;
    if window.text_button(ui, "add-point", "tip-add-point")
        && let Some(mut point) = points.last().cloned()
    {
        for x in numbers_in(&mut point.data) {
            *x = -*x;
        }
        points.push(point);
    }
    let remove = ui.add_enabled(can_remove, Button::new(window.say("remove-point")));
    if remove.on_hover_text(window.say("tip-remove-point")).clicked() {
        points.pop();
    }
}
