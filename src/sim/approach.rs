//! Which of the swept sphere's contacts are hits: those that it is approaching.
//!
//! A sphere that touches a surface may slide along it or leave it, and one that overlaps may move
//! out. Rounding puts a sliding sphere a hair inside, where the next tile's edge would trip it, so
//! two kinds of contact are passed over: a graze that goes no deeper than rounding, and one with a
//! piece that lies wholly behind a surface that the sphere is already on.

use super::flight::Flight;
use super::thin;
use super::walls::{Part, Walls};
use crate::collision::swept::{self, Contact};
use crate::geometry::{DVec3, Feature, Flat, Nearest, Piece};

/// Only an approach at less than this angle, in radians, can be a graze.
const GRAZING: f64 = 1e-5;

/// The first wall that the sphere hits on its current leg.
pub fn first_hit(flight: &Flight, walls: &Walls) -> Option<(usize, Contact)> {
    let leg = flight.leg();
    let mut first: Option<(usize, Contact)> = None;
    let mut instant = 0.0;
    walls.along(leg.p0, leg.step(), flight.sphere.radius, &mut |part| {
        if let Some(contact) = hit_on(flight, part, walls) {
            // Contacts nearer to each other than rounding are at the same instant.
            instant = part.tolerance / 16.0 / leg.step().length().max(part.tolerance).max(f64::MIN_POSITIVE);
            if first.is_none_or(|other| comes_first((part.wall, contact), other, instant)) {
                first = Some((part.wall, contact));
            }
        }
        first.map_or(f64::INFINITY, |(_, contact)| contact.l + instant)
    });
    first
}

fn comes_first((wall, contact): (usize, Contact), (other_wall, other): (usize, Contact), instant: f64) -> bool {
    if (contact.l - other.l).abs() > instant {
        return contact.l < other.l;
    }
    // Next to a seam, a face and its neighbor's edge are one contact, and the face has the true normal.
    let (is_face, other_is_face) = (contact.feature == Feature::Face, other.feature == Feature::Face);
    if is_face != other_is_face && contact.normal.dot(other.normal) > 1.0 - 1e-6 {
        return is_face;
    }
    (wall, contact.face) < (other_wall, other.face)
}

pub fn hit_on(flight: &Flight, part: Part, walls: &Walls) -> Option<Contact> {
    let is_point = thin::is_thin(flight.sphere.radius, part.tolerance);
    let contact = match thin::faces(part.piece, flight.sphere.position, part.tolerance).filter(|_| is_point) {
        Some(faces) => thin::contact(flight, faces, part, walls),
        None => contact(flight, part),
    }?;
    let may_be_hidden = is_point || contact.feature != Feature::Face;
    (!may_be_hidden || !is_hidden(flight, part, walls))
        .then_some(Contact { face: part.face.max(contact.face), ..contact })
}

fn contact(flight: &Flight, part: Part) -> Option<Contact> {
    let (leg, r) = (flight.leg(), flight.sphere.radius);
    let sweep = |radius: f64| swept::against_piece(leg.p0, leg.step(), leg.p1, radius, part.piece, &mut ());
    let nearest = nearest_point(part, leg.p0);
    if nearest.distance == 0.0 && matches!(part.piece, Piece::Flat(_)) {
        // A center that is on a wall is as deep as it can be, so every way leads out.
        return None;
    }
    let contact = if nearest.distance <= r + part.tolerance { Contact::at_start(nearest) } else { sweep(r)? };
    let is_shallow = -leg.velocity.dot(contact.normal) < GRAZING * flight.top_speed();
    let is_graze = is_shallow && r > part.tolerance && sweep(r - part.tolerance).is_none();
    (flight.heads_into(contact.normal) && !is_graze).then_some(contact)
}

/// Above a border, rounding tilts the normal. Within rounding of a face, it is the face's.
fn nearest_point(part: Part, p: DVec3) -> Nearest {
    let nearest = part.piece.nearest(p);
    let is_square_above = |flat: &&Flat| {
        flat.has_area()
            && (p - nearest.point).cross(flat.plane.n).length() <= part.tolerance
            && flat.height(nearest.point).abs() <= part.tolerance
    };
    let is_on_border = nearest.feature != Feature::Face && nearest.distance > 8.0 * part.tolerance;
    match part.piece.faces().iter().filter(|_| is_on_border).find(is_square_above) {
        Some(flat) => Nearest { normal: flat.height(p).signum() * flat.plane.n, feature: Feature::Face, ..nearest },
        None => nearest,
    }
}

/// Whether `part` lies behind a surface that the sphere touches and is not heading into.
fn is_hidden(flight: &Flight, part: Part, walls: &Walls) -> bool {
    let (p, r) = (flight.sphere.position, flight.sphere.radius);
    let lies_behind = |normal: DVec3, point: DVec3, tolerance: f64| {
        !flight.heads_into(normal) && normal.dot(part.piece.support(normal) - point) <= tolerance.max(part.tolerance)
    };
    let mut hidden = flight.sphere.memory.sides.iter().any(|side| lies_behind(side.normal, side.point, 0.0));
    walls.all_along(p, DVec3::ZERO, r, |touched| {
        let (nearest, tolerance) = (nearest_point(touched, p), touched.tolerance);
        // Where a point is on a surface, its memory knows the side better than its position does.
        let is_remembered = nearest.distance <= 8.0 * tolerance && !flight.sphere.memory.sides.is_empty();
        if !hidden && !is_remembered && (-tolerance..=r + tolerance).contains(&nearest.distance) {
            let has_no_side = nearest.distance <= tolerance && matches!(touched.piece, Piece::Flat(_));
            hidden = lies_behind(nearest.normal, nearest.point, tolerance)
                && (!has_no_side || lies_behind(-nearest.normal, nearest.point, tolerance));
        }
    });
    hidden
}
