//! The swept response for a point, or for a sphere so small that rounding could carry it through a wall.
//!
//! On a wall, such a sphere's position does not say which side it is on, so it remembers. Walls
//! that meet at an edge may leave a crack as wide as rounding, so near a neighbor each is widened
//! by that much. A lone wall is tested exactly.

use super::Target;
use super::flight::{Flight, Side};
use super::walls::{Part, Walls};
use crate::collision::swept::{Contact, point};
use crate::geometry::{DVec3, Feature, Flat, Piece, Solid};

pub fn is_thin(radius: f64, tolerance: f64) -> bool {
    radius <= 1e4 * tolerance
}

/// Whether it is thin for any wall at all.
#[inline]
pub fn is_point(flight: &Flight, walls: &Walls) -> bool {
    is_thin(flight.sphere.radius, walls.most_tolerance(flight.sphere.position, flight.sphere.radius))
}

/// The faces to test. Round shapes, and solids that the point is well inside, need no special care.
pub fn faces(piece: Piece<'_>, p: DVec3, tolerance: f64) -> Option<&[Flat]> {
    match piece {
        Piece::Flat(flat) => Some(std::slice::from_ref(flat)),
        Piece::Solid(Solid::Polytope(polytope)) => {
            polytope.nearest_exit(p).is_none_or(|(_, height)| height >= -tolerance).then_some(&polytope.faces)
        }
        Piece::Solid(_) => None,
    }
}

pub fn contact(flight: &Flight, faces: &[Flat], part: Part, walls: &Walls) -> Option<Contact> {
    let each = faces.iter().enumerate().filter(|(_, flat)| flat.has_area());
    let contacts = each.filter_map(|(face, flat)| Some(Contact { face, ..face_contact(flight, flat, part, walls)? }));
    contacts.min_by(|a, b| a.l.total_cmp(&b.l))
}

fn face_contact(flight: &Flight, flat: &Flat, part: Part, walls: &Walls) -> Option<Contact> {
    let leg = flight.leg();
    let side = side_of(flight, flat, part);
    let widened = || landing(flight, flat, side?, part.tolerance);
    let is_on_the_plane = flat.height(leg.p0).abs() <= part.tolerance;
    let is_remembered = is_on_the_plane && remembered(flight, flat).is_some();
    if is_remembered || flight.sphere.radius > 0.0 || matches!(part.piece, Piece::Solid(_)) {
        return widened();
    }
    // A point that was placed on a wall came from neither side, and may leave by either.
    let exact =
        point::sweep(leg.p0, leg.p1, flat).filter(|contact| contact.l > 0.0 && flight.heads_into(contact.normal));
    exact.or_else(|| widened().filter(|contact| has_neighbor(leg.point_at(contact.l), part, walls)))
}

/// When the point comes down on the plane from the side of `normal`, on the wall or within rounding of it.
fn landing(flight: &Flight, flat: &Flat, normal: DVec3, tolerance: f64) -> Option<Contact> {
    let (leg, r) = (flight.leg(), flight.sphere.radius);
    let (gap, closing) = (normal.dot(leg.p0 - flat.origin) - r, -leg.step().dot(normal));
    if !flight.heads_into(normal) || gap > closing + tolerance {
        return None;
    }
    let l = if gap > 0.0 && closing > 0.0 { (gap / closing).min(1.0) } else { 0.0 };
    (flat.nearest(leg.point_at(l)).distance <= r + 4.0 * tolerance).then(|| Contact::new(l, normal, Feature::Face))
}

/// The wall's normal, turned to the side that the point is on.
fn side_of(flight: &Flight, flat: &Flat, part: Part) -> Option<DVec3> {
    let height = flat.height(flight.sphere.position);
    let by_height = (height != 0.0).then(|| height.signum() * flat.plane.n);
    let is_clear = height.abs() > part.tolerance;
    let known = if is_clear { by_height } else { remembered(flight, flat) };
    match part.piece {
        // A solid's face can only be met from outside.
        Piece::Solid(Solid::Polytope(polytope)) if polytope.has_volume => {
            known.is_none_or(|normal| normal == flat.plane.n).then_some(flat.plane.n)
        }
        _ => known.or(by_height),
    }
}

fn remembered(flight: &Flight, flat: &Flat) -> Option<DVec3> {
    let side = flight.sphere.memory.sides.iter().find(|side| flat.plane.is_parallel_to(side.normal))?;
    Some(side.normal.dot(flat.plane.n).signum() * flat.plane.n)
}

fn has_neighbor(p: DVec3, part: Part, walls: &Walls) -> bool {
    let mut found = false;
    walls.all_along(p, DVec3::ZERO, 0.0, |other| {
        let is_near = other.piece.nearest(p).distance <= 8.0 * other.tolerance.max(part.tolerance);
        found |= is_near && (other.wall, other.face) != (part.wall, part.face);
    });
    found
}

/// Notes the point's side of each wall that it will be on at `to`. Returns `to`, lifted if sliding has let it sink.
pub fn arrive(flight: &mut Flight, mut to: DVec3, walls: &Walls) -> DVec3 {
    let r = flight.sphere.radius;
    if !is_point(flight, walls) {
        return to;
    }
    let mut sides = Vec::new();
    walls.all_along(to, DVec3::ZERO, r + walls.most_tolerance(flight.sphere.position, r), |part| {
        let part =
            Part { tolerance: part.tolerance + super::tolerance(flight.sphere.position.abs().max_element()), ..part };
        for flat in faces(part.piece, to, part.tolerance).filter(|_| is_thin(r, part.tolerance)).unwrap_or_default() {
            let is_on =
                flat.height(to).abs() <= 2.0 * part.tolerance && flat.nearest(to).distance <= 8.0 * part.tolerance;
            if let Some(normal) = side_of(flight, flat, part).filter(|_| is_on && flat.has_area()) {
                sides.push(Side { target: Target::Wall(part.wall), face: part.face, point: flat.origin, normal });
            }
        }
    });
    // In a groove, lifting it off one side presses it a little into the other.
    for _ in 0..16 {
        for side in &sides {
            to -= side.height(to).min(0.0) * side.normal;
        }
    }
    flight.sphere.memory.sides = sides;
    to
}
