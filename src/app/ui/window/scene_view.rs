//! The pointer in the 3D view: moving the camera, selecting bodies and dragging handles.
//!
//! The view takes its input as one egui widget, so a click on a panel or a popup never reaches the
//! camera.

use bevy_egui::egui::{
    self, Align, CursorIcon, Layout, PointerButton, Rect, Response, Sense, Ui, UiBuilder, Vec2,
    vec2,
};

use super::actions::Action;
use super::context::AppWindow;
use super::{notices, pen, widgets};
use crate::app::session::Command;
use crate::app::session::preferences::Fold;
use crate::app::ui::convert::from_pos;
use crate::app::ui::overlay;
use crate::app::view::drag::Drag;
use crate::app::view::{handles, picking};
use crate::scene::Camera;

const DEGREES_PER_POINT: f64 = 0.35;

/// Takes the pointer's input, and lays the labels, the camera's buttons and the notices over the
/// view.
pub fn show(ui: &mut Ui, rect: Rect, window: &mut AppWindow) {
    interact(ui, rect, window);
    // Buttons and notices are drawn after the labels, so the labels avoid the places that those
    // covered in the last frame.
    let id = ui.id().with("covered");
    overlay::paint(ui, rect, ui.data(|data| data.get_temp(id)).unwrap_or_default(), window);
    let covered = vec![camera_buttons(ui, rect, window), notices::show(ui, rect, None, window)];
    if widgets::remember(ui.ctx(), id, covered.clone()).unwrap_or_default() != covered {
        ui.ctx().request_repaint();
    }
}

/// Returns the area that the buttons cover.
fn camera_buttons(ui: &mut Ui, view: Rect, window: &mut AppWindow) -> Rect {
    let top = view.shrink(8.0).with_max_y(view.min.y + 31.0);
    let mut row =
        ui.new_child(UiBuilder::new().max_rect(top).layout(Layout::right_to_left(Align::Center)));
    if !window.explanation.is_diagram() {
        for action in [Action::FaceOn, Action::EdgeOn] {
            if window.preferences.is_open(Fold::Tools) || window.is_on(action) {
                window.action_button(&mut row, action);
            }
        }
        window.action_button(&mut row, Action::CloseUp);
    }
    window.action_button(&mut row, Action::Whole);
    // What is switched on from a menu has a button for as long as it is on.
    for action in [Action::KeepFlight, Action::Pen] {
        if window.is_on(action) {
            window.action_button(&mut row, action);
        }
    }
    if window.can(Action::Erase) {
        window.action_button(&mut row, Action::Erase);
    }
    row.min_rect()
}

/// A drag that starts on a handle edits the scene, any other drag moves the camera, and a click
/// selects a body.
pub fn interact(ui: &Ui, rect: Rect, window: &mut AppWindow) {
    let response = ui.interact(rect, ui.id().with("space"), Sense::CLICK | Sense::DRAG);
    if window.modes.has_pen {
        if !pen::draw(ui, &response, window) {
            drag_or_scroll_camera(ui, &response, window);
        }
        return;
    }
    let projector = window.picture.projector();
    let selected = window.session.selected;
    let handle_at = |at: egui::Pos2| {
        handles::under(
            from_pos(at),
            &window.pointer.handles,
            &window.explanation,
            &projector,
            selected,
        )
    };
    let hovered = if response.dragged() { None } else { response.hover_pos().and_then(handle_at) };
    if response.drag_started_by(PointerButton::Primary)
        && !window.session.playback.is_playing
        && let Some(at) = ui.input(|input| input.pointer.press_origin())
        && let Some(handle) = handle_at(at)
        && let Some(sketch) = &window.picture.sketch
    {
        let form = window.explanation.setup.scene.bodies[handle.body].form.clone();
        let drag = Drag { handle, form, grabbed_at: from_pos(at) };
        window.pointer.drag = Some((drag, (sketch.stretch, sketch.is_detailed)));
    }
    if window.pointer.hovered != hovered {
        window.pointer.hovered = hovered;
        ui.ctx().request_repaint();
    }
    if hovered.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    } else if window.pointer.drag.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    if window.pointer.drag.is_some() {
        drag_handle(ui, &response, window);
        return;
    }
    if response.clicked()
        && let Some(at) = response.interact_pointer_pos()
    {
        let body = match hovered {
            Some(handle) => Some(handle.body),
            None => picking::pick(from_pos(at), &window.explanation, &projector)
                .map(|picked| picked.body),
        };
        window.send(Command::Select(body));
    }
    drag_or_scroll_camera(ui, &response, window);
}

fn drag_handle(ui: &Ui, response: &Response, window: &mut AppWindow) {
    // Holding Ctrl reverses the preference.
    let snap = window.preferences.snap != ui.input(|input| input.modifiers.command);
    let (Some((drag, _)), Some(pointer)) = (&window.pointer.drag, ui.ctx().pointer_latest_pos())
    else {
        window.pointer.drag = None;
        return;
    };
    let old = &*window.picture.view_state.scene;
    // While a drag passes through an invalid shape, the last valid one stays.
    if let Some(scene) = drag.scene_at(old, from_pos(pointer), &window.picture.projector(), snap)
        && scene != *old
        && scene.check().is_ok()
    {
        window.send(Command::Edit(scene, Some(response.id.value())));
    }
    if !response.dragged() {
        window.pointer.drag = None;
    }
}

/// Dragging orbits, or pans with Shift or another button. Pinching zooms. Scrolling zooms, or pans
/// with Shift.
fn drag_or_scroll_camera(ui: &Ui, response: &Response, window: &mut AppWindow) {
    let is_shifted = ui.input(|input| input.modifiers.shift);
    let mut orbit = Vec2::ZERO;
    let mut pan = Vec2::ZERO;
    let mut zoom = 1.0;
    if response.dragged_by(PointerButton::Primary) && !is_shifted {
        orbit = response.drag_delta();
    } else {
        pan = response.drag_delta();
    }
    if response.contains_pointer() {
        let scroll = ui.input(|input| input.smooth_scroll_delta);
        zoom = ui.input(|input| input.zoom_delta());
        if is_shifted {
            pan += scroll;
        } else {
            pan += vec2(scroll.x, 0.0);
            zoom *= (scroll.y / 300.0).exp();
        }
    }
    if orbit != Vec2::ZERO || pan != Vec2::ZERO || zoom != 1.0 {
        move_camera(window, orbit, pan, zoom);
    }
}

/// Orbits and pans by distances on the screen, in egui's points, and zooms by a factor.
pub fn move_camera(window: &mut AppWindow, orbit: Vec2, pan: Vec2, zoom: f32) {
    let projector = window.picture.projector();
    let mut camera = window.view().camera;
    if orbit != Vec2::ZERO {
        let [yaw, pitch] = camera.angles.unwrap_or([projector.eye.yaw, projector.eye.pitch]);
        camera.angles = Some([
            (yaw - DEGREES_PER_POINT * f64::from(orbit.x)) % 360.0,
            (pitch + DEGREES_PER_POINT * f64::from(orbit.y)).clamp(-90.0, 90.0),
        ]);
    }
    camera.pan +=
        projector.unit() * (f64::from(pan.y) * projector.up - f64::from(pan.x) * projector.right);
    camera.zoom = (camera.zoom * f64::from(zoom)).clamp(Camera::ZOOM.0, Camera::ZOOM.1);
    window.send(Command::MoveCamera(camera));
}
