//! The contacts of a point, or of a sphere so small that rounding could carry it through a wall.
//!
//! On a wall, such a sphere's position does not say which side it is on, so it remembers. Walls
//! that meet at an edge may leave a crack as wide as rounding, so near a neighbor each is widened
//! by that much. A lone wall is tested exactly.

mod lift;
mod seam;

use lift::lifted;
use seam::{is_flush, is_in_a_seam};

use crate::collision::{Contact, KnownSide};
use crate::geometry::{DVec3, Flat, Piece, Solid};
use crate::methods::Input;
use crate::sim::detect::{Search, pair};
use crate::sim::memory::Side;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{ON, is_thin, rounding};
use crate::sim::walls::{Part, Walls};

/// Each wider look around a lift can bring in one more wall of a corner.
const MOST_WIDENINGS: usize = 4;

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

pub fn contact(
    sphere: &Sphere,
    faces: &[Flat],
    part: Part,
    walls: &Walls,
    search: &mut Search,
) -> Option<Contact> {
    let mut first = None;
    for (face, flat) in faces.iter().enumerate() {
        if flat.has_area() {
            let contact = face_contact(sphere, (face, flat), part, walls, search);
            if let Some(contact) = contact
                && contact.l < Contact::time(first)
                && !is_in_a_seam(flat, sphere.leg().point_at(contact.l), sphere.position, walls)
            {
                first = Some(Contact { face, ..contact });
            }
        }
    }
    first
}

fn face_contact(
    sphere: &Sphere,
    (face, flat): (usize, &Flat),
    part: Part,
    walls: &Walls,
    search: &mut Search,
) -> Option<Contact> {
    let leg = sphere.leg();
    let pair = pair(sphere, part.wall, part.face.max(face));
    let exact = leg.input(sphere.radius, Piece::Flat(flat));
    let is_remembered =
        flat.height(leg.p0).abs() <= part.rounding && remembered(sphere, flat).is_some();
    let is_exact = !is_remembered && sphere.radius == 0.0 && matches!(part.piece, Piece::Flat(_));
    // A point that was placed on a wall came from neither side, and may leave by either.
    if is_exact
        && let Some(answer) = search.tester.test(pair, &leg, &exact)
        && answer.contact.l > 0.0
        && sphere.heads_into(answer.contact.normal)
    {
        return Some(answer.contact);
    }
    let normal =
        side_of(sphere, flat, part).filter(|&normal| sphere.sinks_into(normal, part.rounding))?;
    let landing = Input { side: Some(KnownSide { normal, rounding: part.rounding }), ..exact };
    let mut answer = search.tester.test(pair, &leg, &landing);
    // In a sharp corner its surface may come down just beside the wall, and its center still on it.
    if answer.is_none() && sphere.radius > 0.0 {
        answer = search.tester.test(pair, &leg, &Input { r: 0.0, ..landing });
    }
    let contact = answer?.contact;
    (!is_exact || has_neighbor(leg.point_at(contact.l), part, walls)).then_some(contact)
}

/// The wall's normal, turned to the side that the point is on.
fn side_of(sphere: &Sphere, flat: &Flat, part: Part) -> Option<DVec3> {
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

fn remembered(sphere: &Sphere, flat: &Flat) -> Option<DVec3> {
    let side = sphere.memory().sides.iter().find(|side| flat.plane.is_parallel_to(side.normal))?;
    Some(side.normal.dot(flat.plane.n).signum() * flat.plane.n)
}

fn has_neighbor(p: DVec3, part: Part, walls: &Walls) -> bool {
    let mut found = false;
    walls.all_along(p, DVec3::ZERO, 0.0, |other| {
        let is_near = other.piece.nearest(p).distance <= ON * other.rounding.max(part.rounding);
        found |= is_near && (other.wall, other.face) != (part.wall, part.face);
    });
    found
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
    for _ in 0..MOST_WIDENINGS {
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
        // `p` has the rounding of where the leg began as well as its own.
        let part = Part {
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
