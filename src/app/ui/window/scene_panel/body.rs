//! One body's part of the scene panel.

use bevy_egui::egui::{Button, RichText, TextEdit, Ui, vec2};

use super::actions::Action;
use super::context::Window;
use super::field;
use super::rows::{
    LABEL, ROW, cell_id, field_for, gesture, label_of, labelled, objection, value_rows,
};
use super::widgets::{self, Icon};
use crate::app::session::{Command, turning};
use crate::app::ui::convert::color;
use crate::figure::Ink;
use crate::geometry::Shape;
use crate::scene::value::HasFields;
use crate::scene::{Body, BodyKind, Form, Scene, limits};

pub fn show(ui: &mut Ui, window: &mut Window, draft: &Scene, index: usize) {
    let mut body: Body = draft.bodies[index].clone();
    let kind = body.form.kind();
    let name = body.name.clone();
    ui.add_space(6.0);
    let typing = ui.horizontal(|ui| heading(ui, window, &mut body, index)).inner;
    objection(ui, window, Some(index), "name");
    // The first screen stays plain: a mass or a wall's velocity shows once it is set, or is asked
    // for.
    let is_asked_for =
        window.session.selected == Some(index)
            || window.view().controls.iter().any(|control| {
                control.strip_prefix(&name).is_some_and(|rest| rest.starts_with('.'))
            })
            || window.explanation.properties.own_key == body.unset_key();
    let hidden = body.unset_key().filter(|&key| !is_asked_for && !is_being_edited(ui, key));
    for field in
        body.fields().into_iter().filter(|field| field.key != "name" && Some(field.key) != hidden)
    {
        let key = field.key;
        if !window.view().allows(&name, key) {
            continue;
        }
        let is_another_chosen = window.session.selected.is_some_and(|selected| {
            selected != index && draft.bodies[selected].form.kind() == kind
        });
        if window.keyboard.wants_focus == Some(key) && !is_another_chosen {
            ui.memory_mut(|memory| memory.request_focus(cell_id(ui, key, 0, 0)));
            window.keyboard.wants_focus = None;
        }
        value_rows(ui, window, label_of(window, Some(kind), key), key, field.value);
        objection(ui, window, Some(index), key);
    }
    if matches!(kind, BodyKind::Quad | BodyKind::Triangle)
        && window.view().allows(&name, "rotation")
    {
        tilt(ui, window, &mut body.form);
    }
    if body != draft.bodies[index] {
        let mut scene = draft.clone();
        scene.bodies[index] = body;
        window.commands.push(Command::Edit(scene, typing.or(gesture(ui))));
    }
}

/// A row must not vanish under the pointer as its number passes through the default.
fn is_being_edited(ui: &Ui, key: &str) -> bool {
    let busy = [ui.ctx().dragged_id(), ui.memory(|memory| memory.focused())];
    (0..3).any(|column| busy.contains(&Some(cell_id(ui, key, 0, column))))
}

/// Its kind and name. The name can be edited once it is selected. Returns the gesture, if it is
/// being typed.
fn heading(ui: &mut Ui, window: &mut Window, body: &mut Body, index: usize) -> Option<u64> {
    let kind = body.form.kind();
    let is_selected = window.session.selected == Some(index);
    let ink = window.ink(if matches!(kind, BodyKind::Sphere | BodyKind::Crowd) {
        Ink::Sphere
    } else {
        Ink::Wall
    });
    let title = Button::new(RichText::new(window.language.label("kind", kind)).color(ink))
        .right_text("")
        .selected(is_selected)
        .frame_when_inactive(is_selected);
    ui.spacing_mut().button_padding.x = 2.0;
    if ui.add_sized([LABEL, 21.0], title).on_hover_text(window.say("select-body")).clicked() {
        window.commands.push(Command::Select((!is_selected).then_some(index)));
    }
    let id = ui.id().with("name");
    let mut called = window.called(&body.name);
    if !is_selected {
        ui.add(bevy_egui::egui::Label::new(called).truncate());
        return None;
    }
    // It reads as in the picture, but what gets edited is the name in the file.
    let is_edited = ui.memory(|memory| memory.has_focus(id));
    let editor = TextEdit::singleline(if is_edited { &mut body.name } else { &mut called })
        .id(id)
        .char_limit(limits::NAME_CHARS)
        .background_color(color(window.palette.card))
        .margin(vec2(6.0, 0.0));
    let response =
        ui.add_sized([ROW - 24.0, 21.0], editor).on_hover_text(window.tip(Action::Rename));
    if window.keyboard.wants_focus == Some("name") {
        response.request_focus();
        field::select_all(ui, id, &body.name);
    }
    if response.lost_focus() {
        window.commands.push(Command::EndGesture);
    }
    window.icon_button(ui, Icon::Cross, Action::Delete, vec2(21.0, 21.0));
    response.changed().then(|| response.id.value())
}

/// A flat wall's normal as two angles, and a button that reverses it.
fn tilt(ui: &mut Ui, window: &Window, form: &mut Form) {
    let Some(Shape::Flat(flat)) = form.shape().filter(|_| form.validate().is_ok()) else { return };
    let mut angles = turning::tilt(&flat);
    let ids = [0, 1].map(|column| cell_id(ui, "tilt", 0, column));
    labelled(ui, label_of(window, None, "tilt"), |ui| {
        for (angle, id) in angles.iter_mut().zip(ids) {
            field_for(window, "tilt", id, 50.0).show(ui, angle);
        }
        ui.spacing_mut().button_padding.x = 2.0;
        if ui
            .add_sized([50.0, 21.0], Button::new(window.say("flip")))
            .on_hover_text(window.tip(Action::Flip))
            .clicked()
        {
            turning::flip(form);
        }
        false
    });
    if let Some(cause) = ids.into_iter().find_map(|id| field::Field::refusal(ui, id)) {
        widgets::error(ui, window.tell(&cause));
    }
    if angles != turning::tilt(&flat) {
        turning::set_tilt(form, &flat, [angles[0].clamp(-90.0, 90.0), angles[1] % 360.0]);
    }
}
