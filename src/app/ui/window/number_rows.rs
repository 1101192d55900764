//! Rows of number fields, for any key of any record.

use bevy_egui::egui::{self, Align, Button, Id, Layout, RichText, Ui, vec2};

use super::context::Window;
use super::field::Field;
use super::widgets;
use crate::figure::Ink;
use crate::figure::number::round_step;
use crate::scene::node::{Data, Node};
use crate::scene::value::FieldValue;
use crate::scene::{BodyKind, limits};
use crate::text::msg;

pub const LABEL: f32 = 70.0;
const CELL: f32 = 50.0;
pub const ROW: f32 = 3.0 * CELL + 6.0;
const MOST_POINTS: usize = 60;

/// What a key is called. `kind` is that of its body, if it has one.
pub fn label_of(window: &Window, kind: Option<BodyKind>, key: &str) -> RichText {
    let name = match (kind, key) {
        (Some(BodyKind::Sphere), "position") => "start",
        (Some(kind), "velocity") if kind != BodyKind::Sphere => "wall-velocity",
        _ => key,
    };
    let ink = match key {
        "u" | "s" => Ink::U,
        "w" | "t" | "gravity" => Ink::W,
        _ => Ink::Faint,
    };
    RichText::new(window.say(&format!("field-{name}"))).color(window.ink(ink))
}

/// A field for one of a key's numbers, with a step that suits the key and the view.
pub fn field_for(window: &Window, key: &str, id: Id, width: f32) -> Field {
    let step = match key {
        "restitution" => 0.05,
        "gravity" => 0.01,
        "n" | "plane" | "mass" => 0.1,
        "ticks" | "rotation" | "tilt" | "count" | "seed" => 1.0,
        _ if window.preferences.snap => 1.0,
        "velocity" | "u" | "w" | "radius" | "speed" | "thickness" | "scale" | "turns" => 0.1,
        _ => round_step(window.picture.view_state.eye.radius / 100.0),
    };
    Field {
        id,
        width,
        step,
        tip: window.tell(&msg!("tip-number", what = msg!(format!("tip-field-{key}")))),
    }
}

/// What a file can hold of a typed number. The scene's check judges it.
pub fn storable(x: f64, value: &dyn FieldValue) -> f64 {
    if value.schema()["type"] == "integer" {
        f64::from(x.round() as u32)
    } else {
        x.clamp(-limits::QUERY_COORDINATE, limits::QUERY_COORDINATE)
    }
}

pub fn labelled(ui: &mut Ui, label: RichText, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(LABEL, 21.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(LABEL);
            ui.add(egui::Label::new(label.size(12.5)).truncate());
        });
        contents(ui)
    });
    row.inner
}

/// Explains, beside its field, a value that makes no sense.
pub fn objection(ui: &mut Ui, window: &Window, body: Option<usize>, key: &str) {
    if let Some(invalid) =
        window.session.rejected.as_ref().and_then(|rejected| rejected.fault(body, key))
    {
        widgets::error(ui, window.tell(&msg!("not-applied", cause = invalid.cause.clone())));
    }
}

pub fn gesture(ui: &Ui) -> Option<u64> {
    ui.ctx().dragged_id().map(|id| id.value())
}

pub fn cell_id(ui: &Ui, key: &str, row: usize, column: usize) -> Id {
    ui.id().with((key, row, column))
}

/// One row of numbers, and under it the reason if one of them was mistyped.
pub fn numbers(
    ui: &mut Ui,
    window: &Window,
    label: RichText,
    (key, row): (&str, usize),
    values: &mut [f64],
) -> bool {
    let ids: Vec<Id> = (0..values.len()).map(|column| cell_id(ui, key, row, column)).collect();
    let changed = labelled(ui, label, |ui| {
        let mut changed = false;
        for (value, &id) in values.iter_mut().zip(&ids) {
            changed |= field_for(window, key, id, CELL).show(ui, value);
        }
        changed
    });
    if let Some(cause) = ids.into_iter().find_map(|id| Field::refusal(ui, id)) {
        widgets::error(ui, window.tell(&cause));
    }
    changed
}

/// Edits a value in the form in which a file holds it, so any key of any record gets its editor.
pub fn value_rows(
    ui: &mut Ui,
    window: &Window,
    label: RichText,
    key: &str,
    value: &mut dyn FieldValue,
) {
    let mut data = value.write();
    let schema = value.schema();
    let number_row = |ui: &mut Ui, label: RichText, row: usize, mut cells: Vec<&mut f64>| {
        let mut typed: Vec<f64> = cells.iter().map(|cell| **cell).collect();
        numbers(ui, window, label, (key, row), &mut typed);
        for (cell, x) in cells.iter_mut().zip(typed) {
            **cell = storable(x, &*value);
        }
    };
    match &mut data {
        Data::Text(path) => {
            let name = egui::Label::new(path.rsplit(['/', '\\']).next().unwrap_or(path)).truncate();
            labelled(ui, label, |ui| ui.add(name).on_hover_text(&*path).changed());
        }
        Data::List(points) if schema["items"]["type"] == "array" => {
            for (row, point) in points.iter_mut().enumerate().take(MOST_POINTS) {
                number_row(
                    ui,
                    if row == 0 { label.clone() } else { RichText::new("") },
                    row,
                    numbers_in(&mut point.data),
                );
            }
            if schema["maxItems"].is_null() {
                labelled(ui, RichText::new(""), |ui| add_or_remove_point(ui, window, points));
            }
        }
        other => number_row(ui, label, 0, numbers_in(other)),
    }
    if data != value.write() {
        // The numbers were kept to what a file can hold, so they always read. The scene's check
        // judges them.
        _ = value.read(&data);
    }
}

pub fn numbers_in(data: &mut Data) -> Vec<&mut f64> {
    match data {
        Data::Number(x) => vec![x],
        Data::List(items) => items.iter_mut().flat_map(|item| numbers_in(&mut item.data)).collect(),
        _ => Vec::new(),
    }
}

/// A new point lies opposite the last. Returns whether the list changed.
fn add_or_remove_point(ui: &mut Ui, window: &Window, points: &mut Vec<Node>) -> bool {
    let count = points.len();
    if ui.button(window.say("add-point")).on_hover_text(window.say("tip-add-point")).clicked()
        && let Some(mut point) = points.last().cloned()
    {
        for x in numbers_in(&mut point.data) {
            *x = -*x;
        }
        points.push(point);
    }
    if ui
        .add_enabled(count > 1, Button::new(window.say("remove-point")))
        .on_hover_text(window.say("tip-remove-point"))
        .clicked()
    {
        points.pop();
    }
    points.len() != count
}
