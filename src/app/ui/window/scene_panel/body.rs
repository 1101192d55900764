//! The scene panel's rows for one body: a sphere's start, velocity and radius, or a wall's origin,
//! edges and tilt.

use bevy_egui::egui::{Button, Label, RichText, TextEdit, Ui, vec2};

use crate::app::session::preferences::Fold;
use crate::app::session::{Command, Gesture, turning};
use crate::app::ui::convert::color;
use crate::app::ui::window::actions::Action;
use crate::app::ui::window::context::AppWindow;
use crate::app::ui::window::number_field::select_all;
use crate::app::ui::window::number_rows::{
    LABEL_WIDTH, ROW_WIDTH, cell_id, drag_gesture, edit_value, field_for, label_of, labelled,
    show_rejection, show_typing_error,
};
use crate::app::ui::window::widgets::Icon;
use crate::geometry::Shape;
use crate::scene::value::HasFields;
use crate::scene::{Body, BodyKind, Form, Scene, limits};

/// Shows a row for each key of the body at `index`, such as `velocity` or `origin`. The rows edit
/// a copy of the body. If the copy changes, the scene with that copy is sent as [`Command::Edit`].
pub fn edit_body(ui: &mut Ui, window: &mut AppWindow, draft: &Scene, index: usize) {
    let original = &draft.bodies[index];
    let mut body = original.clone();
    let kind = body.form.kind();
    ui.add_space(6.0);
    let renaming = ui.horizontal(|ui| edit_name(ui, window, &mut body, index)).inner;
    show_rejection(ui, window, Some(index), "name");

    let hidden = hidden_key(ui, window, original, index);
    // `fields` lists the same keys that the body has in a scene file.
    for field in body.fields() {
        let key = field.key;
        let is_hidden = Some(key) == hidden || is_folded_away(window, index, key);
        if key == "name" || is_hidden || !window.view().allows(&original.name, key) {
            continue;
        }
        focus_if_wanted(ui, window, draft, index, key);
        edit_value(ui, window, label_of(window, Some(kind), key), key, field.value);
        show_rejection(ui, window, Some(index), key);
    }
    let is_flat = matches!(kind, BodyKind::Quad | BodyKind::Triangle);
    if is_flat && window.view().allows(&original.name, "rotation") {
        edit_tilt(ui, window, &mut body.form);
    }

    if body != *original {
        let mut scene = draft.clone();
        scene.bodies[index] = body;
        window.send(Command::Edit(scene, renaming.or(drag_gesture(ui))));
    }
}

/// Whether the key waits under "All numbers". The first screen starts with only the sphere's
/// velocity and the wall's place, but a selected body shows everything.
fn is_folded_away(window: &AppWindow, index: usize, key: &str) -> bool {
    let session = window.session;
    let is_secondary = match session.draft().bodies[index].form.kind() {
        BodyKind::Sphere => matches!(key, "position" | "radius"),
        BodyKind::Quad => matches!(key, "u" | "w" | "s" | "t"),
        _ => false,
    };
    is_secondary
        && session.is_first_scene()
        && session.selected != Some(index)
        && !window.preferences.is_open(Fold::Numbers)
}

/// The key to leave out so that the first screen stays plain: a sphere's mass or a wall's velocity,
/// while it has its default value and nothing asks for it.
fn hidden_key(ui: &Ui, window: &AppWindow, body: &Body, index: usize) -> Option<&'static str> {
    let key = body.unset_key()?;
    let is_selected = window.session.selected == Some(index);
    let has_named_controls =
        window.view().controls.iter().any(|control| {
            control.strip_prefix(&body.name).is_some_and(|rest| rest.starts_with('.'))
        });
    let is_explained = window.explanation.properties.own_key == Some(key);
    // A row must not vanish under the pointer as its number passes through the default.
    let in_use = [ui.ctx().dragged_id(), ui.memory(|memory| memory.focused())];
    let is_being_edited = (0..3).any(|column| in_use.contains(&Some(cell_id(ui, key, 0, column))));
    let is_shown = is_selected || has_named_controls || is_explained || is_being_edited;
    if is_shown { None } else { Some(key) }
}

/// Puts the cursor in a key's first number if a shortcut has asked for that key, as V does for the
/// velocity. Of several bodies of one kind, the selected one gets the cursor.
fn focus_if_wanted(ui: &Ui, window: &mut AppWindow, draft: &Scene, index: usize, key: &str) {
    let kind_of = |index: usize| draft.bodies[index].form.kind();
    let is_another_selected = window
        .session
        .selected
        .is_some_and(|selected| selected != index && kind_of(selected) == kind_of(index));
    if window.keyboard.wants_focus == Some(key) && !is_another_selected {
        ui.memory_mut(|memory| memory.request_focus(cell_id(ui, key, 0, 0)));
        window.keyboard.wants_focus = None;
    }
}

/// The body's kind, which selects it, and its name, which can be edited once it is selected.
/// Returns a gesture if the name was typed in, so that a renaming is one undo step.
fn edit_name(
    ui: &mut Ui,
    window: &mut AppWindow,
    body: &mut Body,
    index: usize,
) -> Option<Gesture> {
    let kind = body.form.kind();
    let is_selected = window.session.selected == Some(index);
    let color_role = window.explanation.color_role_of_scene_body(index);
    let label =
        RichText::new(window.language.label("kind", kind)).color(window.color_role(color_role));
    let button =
        Button::new(label).right_text("").selected(is_selected).frame_when_inactive(is_selected);
    ui.spacing_mut().button_padding.x = 2.0;
    let button = ui.add_sized([LABEL_WIDTH, 21.0], button);
    if button.on_hover_text(window.say("select-body")).clicked() {
        window.send(Command::Select(if is_selected { None } else { Some(index) }));
    }
    let id = ui.id().with("name");
    let mut translated = window.called(&body.name);
    if !is_selected {
        ui.add(
            Label::new(RichText::new(translated).color(window.color_role(color_role))).truncate(),
        );
        return None;
    }
    // The field shows the translated name, but what gets edited is the name in the file.
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let editor = TextEdit::singleline(if has_focus { &mut body.name } else { &mut translated })
        .id(id)
        .char_limit(limits::NAME_CHARS)
        .background_color(color(window.palette.card))
        .margin(vec2(6.0, 0.0));
    let response =
        ui.add_sized([ROW_WIDTH - 24.0, 21.0], editor).on_hover_text(window.tip(Action::Rename));
    if window.keyboard.wants_focus == Some("name") {
        response.request_focus();
        select_all(ui, id, &body.name);
    }
    if response.lost_focus() {
        window.send(Command::EndGesture);
    }
    window.icon_button(ui, Icon::Cross, Action::Delete, vec2(21.0, 21.0));
    response.changed().then(|| response.id.value())
}

/// A flat wall's normal as two angles, and a button that reverses it.
fn edit_tilt(ui: &mut Ui, window: &AppWindow, form: &mut Form) {
    let Some(Shape::Flat(flat)) = form.shape() else { return };
    if form.validate().is_err() {
        return;
    }
    // Several pairs of angles give one normal, so the pair that was typed is shown while it holds.
    // The pair before it is kept too, as an edit takes a frame to arrive.
    let memory = ui.id().with("typed tilts");
    let typed: Vec<[f64; 2]> = ui.data(|data| data.get_temp(memory)).unwrap_or_default();
    let typed = typed.into_iter().find(|&angles| turning::has_tilt(&flat, angles));
    let before = typed.unwrap_or_else(|| turning::tilt(&flat));
    let mut angles = before;
    let ids = [0, 1].map(|column| cell_id(ui, "tilt", 0, column));
    labelled(ui, label_of(window, None, "tilt"), |ui| {
        for (angle, id) in angles.iter_mut().zip(ids) {
            field_for(window, "tilt", id, 50.0).show(ui, angle);
        }
        ui.spacing_mut().button_padding.x = 2.0;
        let flip = ui.add_sized([50.0, 21.0], Button::new(window.say("flip")));
        if flip.on_hover_text(window.tip(Action::Flip)).clicked() {
            turning::flip(form);
        }
    });
    show_typing_error(ui, window, &ids);
    if angles != before {
        let wanted = angles.map(|degrees| degrees % 360.0);
        match typed {
            Some(typed) => turning::change_tilt(form, &flat, typed, wanted),
            None => turning::set_tilt(form, &flat, wanted),
        }
        ui.data_mut(|data| data.insert_temp(memory, vec![wanted, before]));
    }
}
