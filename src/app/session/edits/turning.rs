//! Turning a body: by a drag, by typed angles, into a given plane, or back to front.

use glam::{DMat3, DQuat, EulerRot};

use super::moving::{points_mut, tidy, to_grid};
use crate::figure::eye::Eye;
use crate::geometry::{DVec3, Flat, Plane, rotation, unit};
use crate::scene::Form;

/// Turns a body about a point, as a drag does: its points land on multiples of `grid`, and its
/// vectors keep three digits. A sphere turns its velocity.
pub fn turn(form: &mut Form, by: DMat3, about: DVec3, grid: f64) {
    if by == DMat3::IDENTITY {
        return;
    }
    let turned = |v: DVec3| {
        if v == DVec3::ZERO {
            return v;
        }
        let last_digit = 10.0_f64.powf((v.length().log10() - 1.7).floor());
        to_grid(by * v, last_digit)
    };
    if let Form::Quad { origin, u, w, .. } = form {
        // The origin is found from the rounded edges, or a large wall would swing away from the
        // point.
        let (s, t) = Flat::quad(*origin, *u, *w, [0.0, 1.0], [0.0, 1.0]).coordinates(about);
        *u = turned(*u);
        *w = turned(*w);
        *origin = to_grid(about - s * *u - t * *w, grid);
        return;
    }
    for point in points_mut(form) {
        if *point != about {
            *point = to_grid(about + by * (*point - about), grid);
        }
    }
    match form {
        Form::Sphere { velocity, .. } => *velocity = turned(*velocity),
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => {
            let (z, y, x) = (by * rotation(pose.rotation)).to_euler(EulerRot::ZYX);
            pose.rotation = to_grid(DVec3::new(x, y, z).map(f64::to_degrees), 0.1);
        }
        _ => {}
    }
}

/// Reverses the normal of a quad or a triangle, without moving it.
pub fn flip(form: &mut Form) {
    match form {
        Form::Quad { u, w, s, t, .. } => {
            std::mem::swap(u, w);
            std::mem::swap(s, t);
        }
        Form::Triangle { corners } => corners.swap(1, 2),
        _ => {}
    }
}

/// The normal's elevation above the horizontal, and its azimuth about y from +z, in degrees.
pub fn tilt(flat: &Flat) -> [f64; 2] {
    let [azimuth, elevation] = Eye::angles_toward(tidy(flat.plane.n, 13) + 0.0);
    [elevation, azimuth].map(|degrees| (degrees * 1e7).round() / 1e7 + 0.0)
}

/// Turns a quad or a triangle about its point P, so that it has this [`tilt`].
pub fn set_tilt(form: &mut Form, flat: &Flat, wanted: [f64; 2]) {
    let [azimuth, elevation] = Eye::angles_toward(tidy(flat.plane.n, 15) + 0.0);
    change_tilt(form, flat, [elevation, azimuth], wanted);
}

/// Turns a quad or a triangle about its point P, from one tilt to another. Past 90°, a wall leans
/// over backward: (120°, 0°) has the normal of (60°, 180°), but the wall is the other way up.
pub fn change_tilt(form: &mut Form, flat: &Flat, from: [f64; 2], to: [f64; 2]) {
    place(form, flat, flat.origin, from_upright(to) * from_upright(from).transpose());
}

/// Whether these angles give the wall's normal. Several pairs do.
pub fn has_tilt(flat: &Flat, angles: [f64; 2]) -> bool {
    (from_upright(angles) * DVec3::Z).distance(flat.plane.n) < 1e-10
}

fn from_upright([elevation, azimuth]: [f64; 2]) -> DMat3 {
    rotation(DVec3::new(-elevation, azimuth, 0.0))
}

/// Turns and slides a quad or a triangle, as little as it takes, into the plane `n·X + d = 0`.
/// Returns `None` if `n` is zero.
pub fn into_plane(form: &mut Form, flat: &Flat, n: DVec3, d: f64) -> Option<()> {
    let plane = Plane { n: unit(n)?, d: d / n.length() };
    let by = DMat3::from_quat(DQuat::from_rotation_arc(flat.plane.n, plane.n));
    place(form, flat, tidy(plane.foot(flat.origin), 15), by);
    Some(())
}

/// Makes `form` the shape `flat`, with its first corner at `start` and its edges rotated `by`.
fn place(form: &mut Form, flat: &Flat, start: DVec3, by: DMat3) {
    let [first, second] = [flat.u, flat.w].map(|edge| tidy(by * edge, 14));
    match form {
        Form::Quad { origin, u, w, .. } => {
            *origin = start;
            *u = first;
            *w = second;
        }
        Form::Triangle { corners } => {
            *corners = [start, tidy(start + first, 15), tidy(start + second, 15)]
        }
        _ => {}
    }
}
