//! The contacts of a point, or of a sphere so small that rounding could carry it through a wall.
//!
//! On a wall, such a sphere's position does not say which side it is on, so it remembers.

mod lift;
mod seam;

use lift::lifted;
use seam::is_flush;
pub use seam::is_in_a_seam;

use crate::geometry::{DVec3, Flat, Piece, Solid};
use crate::sim::memory::Side;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{ON, is_thin, rounding};
use crate::sim::walls::{WallPiece, Walls};

/// Each wider look around a lift can bring in one more wall of a corner.
const MAX_WIDENINGS: usize = 4;

/// The faces to test. Round shapes, and solids that the point is well inside, need no special care.
pub fn faces(piece: Piece<'_>, p: DVec3, rounding: f64) -> Option<&[Flat]> {
    match piece {
        Piece::Flat(flat) => Some(std::slice::from_ref(flat)),
        Piece::Solid(Solid::Polytope(polytope)) => polytope
            .nearest_exit(p)
            .is_none_or(|(_, height)| height >= -rounding)
            .then_some(&polytope.faces),
        Piece::Solid(_) => None,
    }
}

/// The wall's normal, turned to the side that the point is on.
pub fn side_of(sphere: &Sphere, flat: &Flat, part: WallPiece) -> Option<DVec3> {
    let height = flat.height(sphere.position);
    let by_height = (height != 0.0).then(|| height.signum() * flat.plane.n);
    let is_clear = height.abs() > part.rounding;
    let known = if is_clear { by_height } else { remembered(sphere, flat) };
    match part.piece {
        // A solid's face can only be met from outside.
        Piece::Solid(Solid::Polytope(polytope)) if polytope.has_volume => {
            known.is_none_or(|normal| normal == flat.plane.n).then_some(flat.plane.n)
        }
        _ => known.or(by_height),
    }
}

/// The normal on the side of this face's plane that the point remembers being on.
pub fn remembered(sphere: &Sphere, flat: &Flat) -> Option<DVec3> {
    let side = sphere.memory().sides.iter().find(|side| flat.plane.is_parallel_to(side.normal))?;
    Some(side.normal.dot(flat.plane.n).signum() * flat.plane.n)
}

/// Notes the point's side of each wall that it will be on at `to`. Returns `to`, lifted if it would
/// sink at velocity `v`.
pub fn arrive(sphere: &mut Sphere, to: DVec3, v: DVec3, walls: &Walls) -> DVec3 {
    if !walls.see_a_point(sphere) {
        return to;
    }
    let mut near = sides_near(sphere, to, 0.0, walls);
    let mut place = lifted(to, v, &near);
    let mut reach = 0.0;
    // Out of a sharp groove the lift is long, and must not cross some other wall.
    for _ in 0..MAX_WIDENINGS {
        if place.distance(to) <= reach + walls.most_rounding(to, sphere.radius) {
            break;
        }
        reach = 2.0 * place.distance(to);
        near = sides_near(sphere, to, reach, walls);
        place = lifted(to, v, &near);
    }
    near.retain(|(side, rounding)| side.height(place) <= 2.0 * rounding);
    let sides: Vec<Side> = near.into_iter().map(|(side, _)| side).collect();
    if sides != sphere.memory().sides {
        sphere.remember().sides = sides;
    }
    place
}

/// The point's side of each open face that is within `reach` of `p`, give or take rounding, with
/// that rounding.
fn sides_near(sphere: &Sphere, p: DVec3, reach: f64, walls: &Walls) -> Vec<(Side, f64)> {
    let r = sphere.radius;
    let mut sides = Vec::new();
    walls.all_along(p, DVec3::ZERO, r + reach + walls.most_rounding(sphere.position, r), |part| {
        // `p` has the rounding of where the segment began as well as its own.
        let part = WallPiece {
            rounding: part.rounding + rounding(sphere.position.abs().max_element()),
            ..part
        };
        if !is_thin(r, part.rounding) {
            return;
        }
        let mut open = Vec::new();
        let mut flush = Vec::new();
        for flat in faces(part.piece, p, part.rounding).unwrap_or_default() {
            if flat.height(p).abs() <= 2.0 * part.rounding + reach
                && flat.nearest(p).distance <= ON * part.rounding + reach
                && flat.has_area()
                && let Some(normal) = side_of(sphere, flat, part)
            {
                let side = (
                    Side { wall: part.wall, face: part.face, point: flat.origin, normal },
                    part.rounding,
                );
                if !is_in_a_seam(flat, flat.nearest(p).point, sphere.position, walls) {
                    if is_flush(flat, p, reach, walls) { flush.push(side) } else { open.push(side) }
                }
            }
        }
        // One face is enough to keep a point out of a convex solid, and one with nothing against it
        // is the surest.
        let mut kept = if open.is_empty() { flush } else { open };
        // So in front of one face, it need not be lifted out from behind another.
        if kept.iter().any(|(side, _)| side.height(p) >= 0.0) {
            kept.retain(|(side, rounding)| side.height(p) >= -rounding / 4.0);
        }
        sides.extend(kept);
    });
    sides
}
