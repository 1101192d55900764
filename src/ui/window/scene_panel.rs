//! The scene: method and response, each body's numbers, and what to show.

use bevy_egui::egui::{self, Align, Button, ComboBox, Id, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::actions::Action;
use super::context::{Window, toggle};
use super::field::{self, Field};
use super::widgets::{self, Icon};
use crate::collision::response::Response;
use crate::figure::Ink;
use crate::figure::number::round_step;
use crate::keyword::Keyword;
use crate::methods;
use crate::scene::node::{Data, Node};
use crate::scene::value::{Record, Value};
use crate::scene::{Body, Kind, Overlay, Scene, limits};
use crate::session::Command;
use crate::text::msg;
use crate::ui::convert::color;

const LABEL: f32 = 70.0;
const CELL: f32 = 50.0;
const ROW: f32 = 3.0 * CELL + 6.0;
/// With more bodies than this, only those in question are opened out.
const FEW: usize = 2;
const MOST_LISTED: usize = 300;

pub fn show(ui: &mut Ui, window: &mut Window) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let (draft, is_whole) = (window.session.draft(), window.view().controls.is_empty());
        settings(ui, window, draft);
        let subject = &window.subject;
        let explained =
            subject.pair.map(|pair| [subject.setup.spheres[pair.sphere].body, pair.target.body(subject.setup)]);
        let in_question =
            subject.shapes.map(|shapes| shapes.map(|party| party.body(subject.setup))).or(explained).unwrap_or([0, 1]);
        let blamed =
            window.session.rejected.as_ref().and_then(|rejected| rejected.faults.iter().find_map(|(body, _)| *body));
        for (index, body) in draft.bodies.iter().enumerate() {
            let is_open = draft.bodies.len() <= FEW
                || window
                    .session
                    .selected
                    .or(blamed)
                    .map_or(in_question.contains(&index), |chosen| chosen == index || index == in_question[0]);
            let is_named = || {
                window.view().controls.iter().any(|control| {
                    *control == body.name || control.rsplit_once('.').is_some_and(|(name, _)| name == body.name)
                })
            };
            if if is_whole { is_open } else { is_named() } {
                ui.push_id(index, |ui| body_section(ui, window, draft, index));
            }
        }
        if is_whole {
            ui.add_space(5.0);
            ui.horizontal(|ui| {
                ui.menu_button(window.say("add"), |ui| add_menu(ui, window));
                body_list(ui, window, draft);
            });
            overlays(ui, window);
        }
    });
    window.keyboard.wants_focus = None;
}

fn labelled(ui: &mut Ui, label: RichText, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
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
fn objection(ui: &mut Ui, window: &Window, body: Option<usize>, key: &str) {
    if let Some(invalid) = window.session.rejected.as_ref().and_then(|rejected| rejected.fault(body, key)) {
        widgets::error(ui, window.tell(&msg!("not-applied", cause = invalid.cause.clone())));
    }
}

fn gesture(ui: &Ui) -> Option<u64> {
    ui.ctx().dragged_id().map(|id| id.value())
}

fn settings(ui: &mut Ui, window: &mut Window, draft: &Scene) {
    let (mut edited, language) = (Scene { bodies: Vec::new(), ..*draft }, window.language);
    let label = |key: &str| RichText::new(language.say(&format!("field-{key}"))).weak();
    let is_convex = window.subject.shapes.is_some();
    if window.view().offers("method") && !is_convex {
        labelled(ui, label("method"), |ui| {
            widgets::choice(ui, "method", &mut edited.method, ROW, |method| method.name().to_owned())
        });
    }
    if window.view().offers("response") && !is_convex {
        labelled(ui, label("response"), |ui| {
            widgets::segments(ui, &mut edited.response, ROW, |response| language.label("response", response))
        });
    }
    let is_snapshot = draft.method.kind() == methods::Kind::Snapshot && draft.response == Response::Bounce;
    if window.view().offers("check_approach") && is_snapshot && !is_convex {
        let text = RichText::new(window.say("field-check_approach")).size(12.5);
        ui.checkbox(&mut edited.check_approach, text).on_hover_text(window.say("check-approach-tip"));
    }
    if window.view().offers("broad_phase") && (window.subject.setup.spheres.len() > 4 || window.subject.is_crowd()) {
        labelled(ui, label("broad_phase"), |ui| {
            widgets::choice(ui, "phase", &mut edited.broad_phase, ROW, |phase| language.label("phase", phase))
        });
    }
    for (key, value, step) in
        [("restitution", &mut edited.restitution as &mut dyn Value, 0.05), ("ticks", &mut edited.ticks, 1.0)]
    {
        if window.view().offers(key) && !is_convex {
            value_rows(ui, window, label(key), key, value, step);
            objection(ui, window, None, key);
        }
    }
    if edited != (Scene { bodies: Vec::new(), ..*draft }) {
        // A drag stops at the end of the range, where a typed number would be refused.
        let restitution = if gesture(ui).is_some() { edited.restitution.clamp(0.0, 1.0) } else { edited.restitution };
        window.commands.push(Command::Edit(Scene { bodies: draft.bodies.clone(), restitution, ..edited }, gesture(ui)));
    }
}

fn body_section(ui: &mut Ui, window: &mut Window, draft: &Scene, index: usize) {
    let mut body: Body = draft.bodies[index].clone();
    let (kind, is_selected, name) = (body.form.kind(), window.session.selected == Some(index), body.name.clone());
    let mut typing = None;
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let ink = window.ink(if matches!(kind, Kind::Sphere | Kind::Crowd) { Ink::Sphere } else { Ink::Wall });
        let title = Button::new(RichText::new(window.language.label("kind", kind)).color(ink))
            .right_text("")
            .selected(is_selected)
            .frame_when_inactive(is_selected);
        ui.spacing_mut().button_padding.x = 2.0;
        if ui.add_sized([LABEL, 21.0], title).on_hover_text(window.say("select-body")).clicked() {
            window.commands.push(Command::Select((!is_selected).then_some(index)));
        }
        // It reads as in the picture, but what gets edited is the name in the file.
        let (id, mut called) = (ui.id().with("name"), window.called(&name));
        let is_edited = ui.memory(|memory| memory.has_focus(id));
        let editor = TextEdit::singleline(if is_edited { &mut body.name } else { &mut called })
            .id(id)
            .char_limit(limits::NAME_CHARS)
            .background_color(color(window.palette.card));
        let response = ui.add_sized([if is_selected { ROW - 24.0 } else { ROW }, 21.0], editor.margin(vec2(6.0, 0.0)));
        typing = response.changed().then(|| response.id.value());
        if is_selected && window.keyboard.wants_focus == Some("name") {
            response.request_focus();
            field::select_all(ui, id, &name);
        }
        if response.lost_focus() {
            window.commands.push(Command::EndGesture);
        }
        if is_selected {
            window.icon_button(ui, Icon::Cross, Action::Delete, vec2(21.0, 21.0));
        }
    });
    objection(ui, window, Some(index), "name");
    let length = if window.preferences.snap { 1.0 } else { round_step(window.picture.shot.eye.radius / 100.0) };
    for field in body.form.fields() {
        let key = field.key;
        if !window.view().allows(&name, key) {
            continue;
        }
        let text = window.say(&if (kind, key) == (Kind::Sphere, "position") {
            "field-start".to_owned()
        } else {
            format!("field-{key}")
        });
        let ink = match key {
            "u" | "s" => Ink::U,
            "w" | "t" => Ink::W,
            _ => Ink::Faint,
        };
        let step = match key {
            "rotation" | "count" | "seed" => 1.0,
            "velocity" | "u" | "w" | "radius" | "speed" | "thickness" | "scale" | "turns" => {
                if window.preferences.snap { 1.0 } else { 0.1 }
            }
            _ => length,
        };
        if window.keyboard.wants_focus == Some(key)
            && window
                .session
                .selected
                .is_none_or(|selected| selected == index || draft.bodies[selected].form.kind() != kind)
        {
            ui.memory_mut(|memory| memory.request_focus(cell_id(ui, key, 0, 0)));
            window.keyboard.wants_focus = None;
        }
        value_rows(ui, window, RichText::new(text).color(window.ink(ink)), key, field.value, step);
        objection(ui, window, Some(index), key);
    }
    if body != draft.bodies[index] {
        let mut scene = draft.clone();
        scene.bodies[index] = body;
        window.commands.push(Command::Edit(scene, typing.or(gesture(ui))));
    }
}

fn cell_id(ui: &Ui, key: &str, row: usize, column: usize) -> Id {
    ui.id().with((key, row, column))
}

/// One row of numbers, and under it the reason if one of them was mistyped.
pub fn numbers(
    ui: &mut Ui,
    window: &Window,
    label: RichText,
    (key, row): (&str, usize),
    values: &mut [f64],
    step: f64,
) -> bool {
    let ids: Vec<Id> = (0..values.len()).map(|column| cell_id(ui, key, row, column)).collect();
    let changed = labelled(ui, label, |ui| {
        let mut changed = false;
        for (value, &id) in values.iter_mut().zip(&ids) {
            changed |= Field { id, width: CELL, step }.show(ui, value);
        }
        changed
    });
    if let Some(cause) = ids.into_iter().find_map(|id| Field::refusal(ui, id)) {
        widgets::error(ui, window.tell(&cause));
    }
    changed
}

/// Edits a value in the form in which a file holds it, so any key of any record gets its editor.
fn value_rows(ui: &mut Ui, window: &Window, label: RichText, key: &str, value: &mut dyn Value, step: f64) {
    let (mut data, schema) = (value.write(), value.schema());
    let number_row = |ui: &mut Ui, label: RichText, row: usize, mut cells: Vec<&mut f64>| {
        let mut typed: Vec<f64> = cells.iter().map(|cell| **cell).collect();
        numbers(ui, window, label, (key, row), &mut typed, step);
        for (cell, x) in cells.iter_mut().zip(typed) {
            **cell = if schema["type"] == "integer" {
                f64::from(x.round() as u32)
            } else {
                x.clamp(-limits::QUERY_COORDINATE, limits::QUERY_COORDINATE)
            };
        }
    };
    match &mut data {
        Data::Text(path) => {
            let name = egui::Label::new(path.rsplit(['/', '\\']).next().unwrap_or(path)).truncate();
            labelled(ui, label, |ui| ui.add(name).on_hover_text(&*path).changed());
        }
        Data::List(points) if schema["items"]["type"] == "array" => {
            for (row, point) in points.iter_mut().enumerate().take(MOST_LISTED / 5) {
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
        // The numbers were kept to what a file can hold, so they always read. The scene's check judges them.
        _ = value.read(&data);
    }
}

fn numbers_in(data: &mut Data) -> Vec<&mut f64> {
    match data {
        Data::Number(x) => vec![x],
        Data::List(items) => items.iter_mut().flat_map(|item| numbers_in(&mut item.data)).collect(),
        _ => Vec::new(),
    }
}

/// A new point lies opposite the last. Returns whether the list changed.
fn add_or_remove_point(ui: &mut Ui, window: &Window, points: &mut Vec<Node>) -> bool {
    let count = points.len();
    if ui.button(window.say("add-point")).clicked()
        && let Some(mut point) = points.last().cloned()
    {
        for x in numbers_in(&mut point.data) {
            *x = -*x;
        }
        points.push(point);
    }
    if ui.add_enabled(count > 1, Button::new(window.say("remove-point"))).clicked() {
        points.pop();
    }
    points.len() != count
}

pub fn add_menu(ui: &mut Ui, window: &mut Window) -> bool {
    let mut is_chosen = false;
    for &kind in Kind::ALL {
        if ui.button(window.language.label("kind", kind)).clicked() {
            is_chosen = true;
            match kind {
                Kind::Mesh => window.perform(ui.ctx(), Action::ImportMesh),
                _ => window.commands.push(Command::Add(kind)),
            }
        }
    }
    is_chosen
}

fn body_list(ui: &mut Ui, window: &mut Window, draft: &Scene) {
    if draft.bodies.len() <= FEW {
        return;
    }
    let title = window.tell(&msg!("body-list", count = draft.bodies.len()));
    ComboBox::from_id_salt("bodies").width(ui.available_width() - 4.0).selected_text(title).show_ui(ui, |ui| {
        for (index, body) in draft.bodies.iter().enumerate().take(MOST_LISTED) {
            if ui.selectable_label(window.session.selected == Some(index), window.called(&body.name)).clicked() {
                window.commands.push(Command::Select(Some(index)));
            }
        }
    });
}

fn overlays(ui: &mut Ui, window: &mut Window) {
    ui.add_space(4.0);
    ui.label(RichText::new(window.say("show")).size(12.5).weak());
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 19.0;
    ui.columns(2, |columns| {
        for (index, &overlay) in Overlay::ALL.iter().enumerate() {
            let label = RichText::new(window.language.label("overlay", overlay)).size(12.5);
            let ui = &mut columns[2 * index / Overlay::ALL.len()];
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if ui
                .checkbox(&mut window.view().shows(overlay), label)
                .on_hover_text(super::keys::overlay_keys(index))
                .changed()
            {
                window.show(|view| toggle(&mut view.show, overlay));
            }
        }
    });
}
