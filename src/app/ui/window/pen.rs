//! The lecturer's pen. While it is on, dragging in the 3D view draws.

use bevy_egui::egui::{CursorIcon, Event, PointerButton, Pos2, Response, Ui};

use super::context::AppWindow;
use crate::app::session::Command;
use crate::app::ui::convert::from_pos;
use crate::app::view::picking;
use crate::explain::PenPoint;
use crate::geometry::DVec3;

/// The pointer must move this far, in points, for a line to get another corner.
const MIN_MOVE: f32 = 2.0;

/// The line that is being drawn. egui keeps this between frames.
#[derive(Clone, Copy)]
struct Line {
    /// Every point of the line is as far from the camera as this one.
    depth_of: DVec3,
    end: Pos2,
}

/// Draws with the main button. Returns whether the pointer is busy with that.
///
/// A line is kept in the scene's coordinates, since a film has a layout of its own. It follows the
/// pointer's events one by one, so a slow frame cuts no corners.
pub fn draw(ui: &Ui, view: &Response, window: &mut AppWindow) -> bool {
    if view.hovered() {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    let id = view.id.with("pen");
    let projector = window.picture.projector();
    let mut line: Option<Line> = ui.data(|data| data.get_temp(id));
    let was_drawing = line.is_some();
    // A press may be meant for a button or a menu that lies over the view.
    let is_on_view = view.hovered() || view.is_pointer_button_down_on() || view.drag_stopped();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, pressed, button: PointerButton::Primary, .. } => {
                line = None;
                if pressed && is_on_view && view.rect.contains(pos) {
                    // A line round a body is at that body's depth, and stays with it as the camera
                    // moves.
                    let body = picking::pick(from_pos(pos), &window.explanation, &projector);
                    let depth_of = body.map_or(projector.eye.target, |body| body.point);
                    line = Some(Line { depth_of, end: pos });
                    let at = projector.unproject(from_pos(pos), depth_of);
                    window.send(Command::Draw(PenPoint { at, starts_a_line: true }));
                }
            }
            Event::PointerMoved(pos) => {
                if let Some(line) = &mut line
                    && line.end.distance(pos) >= MIN_MOVE
                {
                    line.end = pos;
                    let at = projector.unproject(from_pos(pos), line.depth_of);
                    window.send(Command::Draw(PenPoint { at, starts_a_line: false }));
                }
            }
            _ => {}
        }
    }
    let is_down = ui.input(|input| input.pointer.primary_down());
    ui.data_mut(|data| match line {
        Some(line) if is_down => _ = data.insert_temp(id, line),
        _ => data.remove::<Line>(id),
    });
    was_drawing || line.is_some()
}
