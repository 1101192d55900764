//! The 3D view's share of the window: orbiting, picking and dragging.
//!
//! It takes input as one egui widget, so whatever a panel or a popup takes never reaches the
//! camera.

use bevy_egui::egui::{
    self, Align, CursorIcon, Layout, PointerButton, Rect, Response, Sense, Ui, UiBuilder, Vec2,
    vec2,
};

use super::actions::Action;
use super::context::Window;
use super::notices;
use crate::app::session::Command;
use crate::app::session::preferences::Fold;
use crate::app::ui::convert::from_pos;
use crate::app::ui::overlay;
use crate::app::view::drag::Drag;
use crate::app::view::handles;
use crate::app::view::picking;
use crate::scene::Camera;

const DEGREES_PER_POINT: f64 = 0.35;

pub fn show(ui: &mut Ui, rect: Rect, window: &mut Window) {
    interact(ui, rect, window);
    let framings = rect.shrink(8.0).with_max_y(rect.min.y + 31.0);
    let id = ui.id().with("covered");
    // The buttons go on top of the labels, so the labels avoid where they were in the last frame.
    overlay::paint(ui, rect, ui.data(|data| data.get_temp(id)).unwrap_or_default(), window);
    let mut row = ui.new_child(
        UiBuilder::new().max_rect(framings).layout(Layout::right_to_left(Align::Center)),
    );
    for action in [Action::FaceOn, Action::EdgeOn, Action::CloseUp, Action::Whole] {
        let is_offered = action == Action::CloseUp
            || window.preferences.is_open(Fold::Tools)
            || window.is_on(action) == Some(true);
        if action == Action::Whole || (is_offered && !window.explanation.is_diagram()) {
            window.button(&mut row, action);
        }
    }
    let covered = vec![row.min_rect(), notices::show(ui, rect, None, window)];
    if ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default::<Vec<Rect>>(id), covered.clone())
    }) != covered
    {
        ui.ctx().request_repaint();
    }
}

pub fn interact(ui: &Ui, rect: Rect, window: &mut Window) {
    let response = ui.interact(rect, ui.id().with("space"), Sense::CLICK | Sense::DRAG);
    let lens = window.picture.lens();
    let selected = window.session.selected;
    let under = |at: egui::Pos2| {
        handles::under(from_pos(at), &window.pointer.handles, &window.explanation, &lens, selected)
    };
    let hovered = if response.dragged() { None } else { response.hover_pos().and_then(under) };
    if response.drag_started_by(PointerButton::Primary)
        && !window.session.playback.is_playing
        && let Some(at) = ui.input(|input| input.pointer.press_origin())
        && let Some(handle) = under(at)
        && let Some(sketch) = &window.picture.sketch
    {
        let form = window.explanation.setup.scene.bodies[handle.body].form.clone();
        window.pointer.drag = Some((
            Drag { handle, form, grabbed_at: from_pos(at) },
            (sketch.stretch, sketch.is_detailed),
        ));
    }
    if std::mem::replace(&mut window.pointer.hovered, hovered) != hovered {
        ui.ctx().request_repaint();
    }
    if hovered.is_some() || window.pointer.drag.is_some() {
        ui.ctx().set_cursor_icon(if hovered.is_some() {
            CursorIcon::Grab
        } else {
            CursorIcon::Grabbing
        });
    }
    if window.pointer.drag.is_some() {
        return drag_handle(ui, &response, window);
    }
    if response.clicked()
        && let Some(at) = response.interact_pointer_pos()
    {
        let body = hovered.map(|handle| handle.body).or_else(|| {
            picking::pick(from_pos(at), &window.explanation, &lens).map(|picked| picked.body)
        });
        window.commands.push(Command::Select(body));
    }
    move_camera(ui, &response, window);
}

fn drag_handle(ui: &Ui, response: &Response, window: &mut Window) {
    let snap = window.preferences.snap != ui.input(|input| input.modifiers.command);
    let Some(((drag, _), pointer)) =
        window.pointer.drag.as_ref().zip(ui.ctx().pointer_latest_pos())
    else {
        return window.pointer.drag = None;
    };
    let old = &*window.picture.view_state.scene;
    // Passing through a shape that makes no sense just leaves the last good one.
    if let Some(scene) = drag.scene_at(old, from_pos(pointer), &window.picture.lens(), snap)
        && scene != *old
        && scene.check().is_ok()
    {
        window.page.commands.push(Command::Edit(scene, Some(response.id.value())));
    }
    if !response.dragged() {
        window.pointer.drag = None;
    }
}

/// Dragging orbits. With Shift, or another button, it pans. Scrolling or pinching zooms, and
/// scrolling with Shift pans.
fn move_camera(ui: &Ui, response: &Response, window: &mut Window) {
    let (is_shifted, scroll, pinch) =
        ui.input(|input| (input.modifiers.shift, input.smooth_scroll_delta, input.zoom_delta()));
    let (scroll, pinch) =
        if response.contains_pointer() { (scroll, pinch) } else { (Vec2::ZERO, 1.0) };
    let is_orbit = response.dragged_by(PointerButton::Primary) && !is_shifted;
    let (orbit, pan) = if is_orbit {
        (response.drag_delta(), Vec2::ZERO)
    } else {
        (Vec2::ZERO, response.drag_delta())
    };
    let (pan, zoom) = if is_shifted {
        (pan + scroll, pinch)
    } else {
        (pan + vec2(scroll.x, 0.0), pinch * (scroll.y / 300.0).exp())
    };
    if orbit != Vec2::ZERO || pan != Vec2::ZERO || zoom != 1.0 {
        window.steer(orbit, pan, zoom);
    }
}

impl Window<'_> {
    /// Orbits and pans by so many points, and zooms by a factor.
    pub fn steer(&mut self, orbit: Vec2, pan: Vec2, zoom: f32) {
        let lens = self.picture.lens();
        let mut camera = self.view().camera;
        if orbit != Vec2::ZERO {
            let [yaw, pitch] = camera.angles.unwrap_or([lens.eye.yaw, lens.eye.pitch]);
            camera.angles = Some([
                (yaw - DEGREES_PER_POINT * f64::from(orbit.x)) % 360.0,
                (pitch + DEGREES_PER_POINT * f64::from(orbit.y)).clamp(-90.0, 90.0),
            ]);
        }
        camera.pan += lens.unit() * (f64::from(pan.y) * lens.up - f64::from(pan.x) * lens.right);
        camera.zoom = (camera.zoom * f64::from(zoom)).clamp(Camera::ZOOM.0, Camera::ZOOM.1);
        self.commands.push(Command::MoveCamera(camera));
    }
}
