//! The scene: method and response, each body's numbers, and what to show.

use std::any::Any;

use bevy_egui::egui::{self, Align, Button, ComboBox, Id, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::Window;
use super::actions::Action;
use super::field::{self, Field};
use super::widgets::{self, Icon};
use crate::explain::Ink;
use crate::explain::number::round_step;
use crate::geometry::DVec3;
use crate::keyword::Keyword;
use crate::scene::value::Record;
use crate::scene::{Body, Kind, Overlay, Scene, limits};
use crate::session::Command;
use crate::text::msg;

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
        let in_question = subject
            .convex
            .as_ref()
            .map(|walk| walk.parties.map(|party| party.body(subject.setup)))
            .or(explained)
            .unwrap_or([0, 1]);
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
    window.desk.wants_focus = None;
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
    let is_convex = window.subject.convex.is_some();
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
    if window.view().offers("broad_phase") && (window.subject.setup.spheres.len() > 4 || window.subject.sweep.is_some())
    {
        labelled(ui, label("broad_phase"), |ui| {
            widgets::choice(ui, "phase", &mut edited.broad_phase, ROW, |phase| language.label("phase", phase))
        });
    }
    for (key, value, step) in
        [("restitution", &mut edited.restitution as &mut dyn Any, 0.05), ("ticks", &mut edited.ticks, 1.0)]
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
            .background_color(super::color(window.palette.card));
        let response = ui.add_sized([if is_selected { ROW - 24.0 } else { ROW }, 21.0], editor.margin(vec2(6.0, 0.0)));
        typing = response.changed().then(|| response.id.value());
        if is_selected && window.desk.wants_focus == Some("name") {
            response.request_focus();
            field::select_all(ui, id, &name);
        }
        window.commands.extend(response.lost_focus().then_some(Command::EndGesture));
        if is_selected {
            window.icon_button(ui, Icon::Cross, Action::Delete, vec2(21.0, 21.0));
        }
    });
    objection(ui, window, Some(index), "name");
    let length = if window.desk.preferences.snap { 1.0 } else { round_step(window.stage.shot.eye.radius / 100.0) };
    for field in body.form.fields() {
        let (key, value): (_, &mut dyn Any) = (field.key, field.value);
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
                if window.desk.preferences.snap { 1.0 } else { 0.1 }
            }
            _ => length,
        };
        if window.desk.wants_focus == Some(key)
            && window
                .session
                .selected
                .is_none_or(|selected| selected == index || draft.bodies[selected].form.kind() != kind)
        {
            ui.memory_mut(|memory| memory.request_focus(cell_id(ui, key, 0, 0)));
            window.desk.wants_focus = None;
        }
        value_rows(ui, window, RichText::new(text).color(window.ink(ink)), key, value, step);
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
        values
            .iter_mut()
            .zip(&ids)
            .fold(false, |changed, (value, &id)| Field { id, width: CELL, step }.show(ui, value) | changed)
    });
    ids.into_iter()
        .find_map(|id| Field::refusal(ui, id))
        .into_iter()
        .for_each(|cause| widgets::error(ui, window.tell(&cause)));
    changed
}

/// The editor for whatever kind of value a key holds.
fn value_rows(ui: &mut Ui, window: &Window, label: RichText, key: &str, value: &mut dyn Any, step: f64) {
    let points = |ui: &mut Ui, points: &mut [DVec3]| {
        for (row, point) in points.iter_mut().enumerate().take(MOST_LISTED / 5) {
            numbers(
                ui,
                window,
                if row == 0 { label.clone() } else { RichText::new("") },
                (key, row),
                point.as_mut(),
                step,
            );
        }
    };
    if let Some(point) = value.downcast_mut::<DVec3>() {
        points(ui, std::slice::from_mut(point));
    } else if let Some(corners) = value.downcast_mut::<[DVec3; 3]>() {
        points(ui, corners);
    } else if let Some(list) = value.downcast_mut::<Vec<DVec3>>() {
        points(ui, list);
        labelled(ui, RichText::new(""), |ui| {
            if ui.button(window.say("add-point")).clicked() {
                list.push(list.last().map_or(DVec3::ZERO, |last| -*last));
            }
            if ui.add_enabled(list.len() > 1, Button::new(window.say("remove-point"))).clicked() {
                list.pop();
            }
            false
        });
    } else if let Some(range) = value.downcast_mut::<[f64; 2]>() {
        numbers(ui, window, label, (key, 0), range, step);
    } else if let Some(number) = value.downcast_mut::<f64>() {
        numbers(ui, window, label, (key, 0), std::slice::from_mut(number), step);
    } else if let Some(count) = value.downcast_mut::<u32>() {
        let mut number = [f64::from(*count)];
        numbers(ui, window, label, (key, 0), &mut number, step);
        *count = number[0].round() as u32;
    } else if let Some(path) = value.downcast_ref::<String>() {
        labelled(ui, label, |ui| {
            ui.add(egui::Label::new(path.rsplit(['/', '\\']).next().unwrap_or(path)).truncate())
                .on_hover_text(path)
                .changed()
        });
    }
}

pub fn add_menu(ui: &mut Ui, window: &mut Window) -> bool {
    let chosen = Kind::ALL
        .iter()
        .copied()
        .fold(None, |chosen, kind| ui.button(window.language.label("kind", kind)).clicked().then_some(kind).or(chosen));
    match chosen {
        Some(Kind::Mesh) => window.perform(ui.ctx(), Action::ImportMesh),
        Some(kind) => window.commands.push(Command::Add(kind)),
        None => {}
    }
    chosen.is_some()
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
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 19.0);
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

pub fn toggle<T: Ord>(set: &mut Vec<T>, item: T) {
    if set.contains(&item) {
        set.retain(|other| *other != item);
    } else {
        set.push(item);
        set.sort();
    }
}
