//! Moving a body, and keeping its coordinates round.

use crate::figure::number::rounded;
use crate::geometry::DVec3;
use crate::scene::Form;

/// The nearest point whose coordinates are multiples of `step`. Adding 0 turns −0 into 0.
pub fn to_grid(p: DVec3, step: f64) -> DVec3 {
    p.map(|x| rounded((x / step).round() * step, 14) + 0.0)
}

/// The point by which a body is moved, and about which it turns.
pub fn pivot(form: &Form) -> DVec3 {
    match form {
        Form::Sphere { position, .. }
        | Form::Crowd { position, .. }
        | Form::Quad { origin: position, .. } => *position,
        Form::Triangle { corners } => corners.iter().sum::<DVec3>() / 3.0,
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => pose.position,
        Form::Cylinder(rod) | Form::Capsule(rod) | Form::Vine { coil: rod, .. } => {
            (rod.from + rod.to) / 2.0
        }
    }
}

/// The points that place a body.
pub fn points_mut(form: &mut Form) -> Vec<&mut DVec3> {
    match form {
        Form::Sphere { position, .. }
        | Form::Crowd { position, .. }
        | Form::Quad { origin: position, .. } => {
            vec![position]
        }
        Form::Triangle { corners } => corners.iter_mut().collect(),
        Form::Box { pose, .. } | Form::Hull { pose, .. } | Form::Mesh { pose, .. } => {
            vec![&mut pose.position]
        }
        Form::Cylinder(rod) | Form::Capsule(rod) | Form::Vine { coil: rod, .. } => {
            vec![&mut rod.from, &mut rod.to]
        }
    }
}

/// Drops the last bits that adding decimals leaves, so that 0.1 + 0.2 is the 0.3 that was meant.
pub fn tidy(v: DVec3, digits: usize) -> DVec3 {
    let noise = v.abs().max_element() * 0.1_f64.powi(digits as i32);
    v.map(|x| if x.abs() < noise { 0.0 } else { rounded(x, digits) })
}

/// Translates a body. A coordinate that does not move keeps every digit.
pub fn shift(form: &mut Form, by: DVec3) {
    for point in points_mut(form) {
        *point = DVec3::select(by.cmpeq(DVec3::ZERO), *point, tidy(*point + by, 14));
    }
}
