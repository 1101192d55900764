//! What dragging a handle does to the scene.

use glam::{DMat3, DVec2};

use super::handles::{Grip, Handle};
use crate::app::session::edits::{self, to_grid};
use crate::app::session::turning;
use crate::figure::eye::Lens;
use crate::figure::number::round_step;
use crate::geometry::{DVec3, unit};
use crate::scene::{Form, Scene};

/// Within this many degrees of pointing the opposite way, a dragged normal is flipped exactly.
const NEARLY_OPPOSITE: f64 = 6.0;

/// A drag in progress. Each position of the pointer is worked out from how things were at its
/// start.
pub struct Drag {
    pub handle: Handle,
    pub form: Form,
    pub grabbed_at: DVec2,
}

impl Drag {
    /// The scene with the handle under the pointer. `snap` keeps to whole numbers, and turns to 15
    /// degrees.
    pub fn scene_at(
        &self,
        scene: &Scene,
        pointer: DVec2,
        lens: &Lens,
        snap: bool,
    ) -> Option<Scene> {
        let mut scene = scene.clone();
        let body = scene.bodies.get_mut(self.handle.body)?;
        let Grip::Drive { is_gravity, tail, stretch } = self.handle.grip else {
            body.form = self.form_at(pointer, lens, snap)?;
            return Some(scene);
        };
        // Gravity is seldom a whole number.
        let vector = to_grid(
            (self.target(pointer, lens)? - tail) / stretch,
            self.grid(lens, stretch, snap && !is_gravity),
        );
        *(if is_gravity { &mut scene.gravity } else { &mut body.velocity }) = vector;
        Some(scene)
    }

    /// Where the handle has been dragged to, with its body back at its start.
    fn target(&self, pointer: DVec2, lens: &Lens) -> Option<DVec3> {
        let Handle { at, offset, .. } = self.handle;
        Some(lens.unproject(lens.project(at)? + pointer - self.grabbed_at, at) - offset)
    }

    /// Finer than a pixel, more digits would only be noise.
    fn grid(&self, lens: &Lens, shrink: f64, snap: bool) -> f64 {
        if snap {
            1.0
        } else {
            10.0_f64.powf((lens.unit_at(self.handle.at) / shrink).log10().floor())
        }
    }

    pub fn form_at(&self, pointer: DVec2, lens: &Lens, snap: bool) -> Option<Form> {
        let Handle { at, offset, .. } = self.handle;
        let mut form = self.form.clone();
        let from = at - offset;
        let eye = lens.position - offset;
        let center = lens.project(at)?;
        let to = self.target(pointer, lens)?;
        let grid = |shrink: f64| self.grid(lens, shrink, snap);
        let tidy = |p: DVec3, shrink: f64| to_grid(p, grid(shrink));
        match (self.handle.grip, &mut form) {
            (Grip::Center { time }, Form::Sphere { position, velocity, .. }) => {
                *position = tidy(to - time * *velocity, 1.0)
            }
            (Grip::Tip { time, stretch }, Form::Sphere { position, velocity, .. }) => {
                let center = *position + time * *velocity;
                *velocity = tidy((to - center) / stretch, stretch);
                *position = to_grid(center - time * *velocity, grid(stretch));
            }
            (Grip::Edge { is_u, stretch }, Form::Quad { origin, u, w, .. }) => {
                *(if is_u { u } else { w }) = tidy((to - *origin) / stretch, stretch)
            }
            (Grip::Point(index), form) => **edits::points_mut(form).get_mut(index)? = tidy(to, 1.0),
            (Grip::Normal { base }, form) => match swing(from - base, to - base, lens, snap)? {
                Some(by) => turning::turn(form, by, base, grid(1.0)),
                None => turning::flip(form),
            },
            (Grip::Turn(axis), form) => {
                let swept = (pointer - center)
                    .try_normalize()?
                    .angle_to((self.grabbed_at - center).try_normalize()?);
                let degrees = swept.to_degrees() * (eye - from)[axis].signum();
                let step = if snap { 15.0 } else { 1.0 };
                let by =
                    crate::geometry::rotation(DVec3::AXES[axis] * (degrees / step).round() * step);
                turning::turn(form, by, from, grid(1.0));
            }
            (Grip::Move(axis), form) => {
                let pivot = *edits::points_mut(form)[0];
                let by = match axis {
                    None => tidy(pivot + to - from, 1.0) - pivot,
                    Some(axis) => {
                        let way = DVec3::AXES[axis];
                        let across = (to - eye).cross(way).cross(to - eye);
                        let slide = (to - from).dot(across) / way.dot(across);
                        Some(way * (tidy(pivot + slide * way, 1.0) - pivot)[axis])
                            .filter(|by| by.is_finite())?
                    }
                };
                edits::shift(form, by);
            }
            _ => return None,
        }
        Some(form)
    }
}

/// The turn, by whole degrees, that makes the arrow `normal` point on screen along `wanted`.
/// `Some(None)` is a half turn.
fn swing(normal: DVec3, wanted: DVec3, lens: &Lens, snap: bool) -> Option<Option<DMat3>> {
    let n = unit(normal)?;
    let on_screen = |v: DVec3| v.reject_from_normalized(lens.back);
    let seen = on_screen(n);
    // An arrow that points at the viewer has no direction on screen, so its tip goes where the
    // pointer is.
    let goal = if seen.length() < 0.3 {
        wanted
    } else {
        let side = unit(n.cross(lens.back))?;
        wanted.dot(seen) / seen.length_squared() * n + wanted.dot(side) * side
    };
    let degrees = n.angle_between(unit(goal)?).to_degrees();
    let step = if snap { 15.0 } else { 1.0 };
    let degrees = (degrees / step).round() * step;
    if degrees >= 180.0 - NEARLY_OPPOSITE {
        return Some(None);
    }
    let axis = unit(n.cross(goal)).filter(|_| degrees > 0.0);
    Some(Some(
        axis.map_or(DMat3::IDENTITY, |axis| DMat3::from_axis_angle(axis, degrees.to_radians())),
    ))
}

/// The step of a nudge from the keyboard: about what can be seen.
pub fn nudge_step(lens: &Lens, snap: bool) -> f64 {
    if snap { 1.0 } else { round_step(lens.eye.radius / 100.0) }
}
