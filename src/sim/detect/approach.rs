//! Which of a sweep's contacts are hits: those that the sphere is approaching.
//!
//! A sphere that touches a surface may slide along it or leave it, and one that overlaps may move
//! out. Rounding puts a sliding sphere a hair inside, where the next tile's edge would trip it, so
//! two kinds of contact are passed over: a graze that goes no deeper than rounding, and one with a
//! piece that lies wholly behind a surface that the sphere is already on.

use super::search::{Search, pair};
use super::thin;
use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Nearest, Piece};
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{GRAZING, ON, is_thin};
use crate::sim::walls::{Part, Walls};

pub fn hit_on(sphere: &Sphere, part: Part, walls: &Walls, search: &mut Search) -> Option<Contact> {
    let is_point = is_thin(sphere.radius, part.rounding)
        && (matches!(part.piece, Piece::Flat(_)) || search.rules.method.can_test_faces());
    let contact = if is_point && let Some(faces) = thin::faces(part.piece, sphere.position, part.rounding) {
        // Faces need a point's care, but a radius that rounding does not swamp still meets the edges and corners.
        let mut rim = None;
        if sphere.radius > ON * part.rounding {
            rim = contact(sphere, part, search).filter(|contact| contact.feature != Feature::Face);
        }
        Contact::earlier(thin::contact(sphere, faces, part, walls, search), rim)?
    } else {
        contact(sphere, part, search)?
    };
    let may_be_hidden = is_point || contact.feature != Feature::Face;
    if may_be_hidden && is_hidden(sphere, part, walls) {
        return None;
    }
    Some(Contact { face: part.face.max(contact.face), ..contact })
}

fn contact(sphere: &Sphere, part: Part, search: &mut Search) -> Option<Contact> {
    let (leg, r) = (sphere.leg(), search.rules.method.radius(sphere.radius));
    let answer = search.tester.test(pair(sphere, part.wall, part.face), &leg, &leg.input(r, part.piece));
    let nearest = nearest_point(part, leg.p0);
    if nearest.distance == 0.0 && matches!(part.piece, Piece::Flat(_)) {
        // A center that is on a wall is as deep as it can be, so every way leads out.
        return None;
    }
    // Within rounding, it is touching already. A learner's test has to say so itself.
    let is_believed = || {
        let method = &search.rules.method;
        method.is_built_in()
            || (!method.is_endless() && answer.is_some_and(|answer| answer.contact.l == 0.0 || nearest.distance > r))
    };
    let contact = if nearest.distance <= r + part.rounding && is_believed() {
        Contact::at(0.0, nearest)
    } else {
        answer?.contact
    };
    let is_shallow = -leg.velocity.dot(contact.normal) < GRAZING * sphere.top_speed();
    // A sphere that was placed overlapping may stay as deep as it is.
    let clearance = if nearest.distance < r - ON * part.rounding { nearest.distance } else { r };
    let is_graze = is_shallow
        && clearance > part.rounding
        && search.rules.method.test(&leg.input(clearance - part.rounding, part.piece), &mut Record::off()).is_none();
    (sphere.heads_into(contact.normal) && !is_graze).then_some(contact)
}

/// Above a border, rounding tilts the normal. Within rounding of a face, it is the face's.
fn nearest_point(part: Part, p: DVec3) -> Nearest {
    let nearest = part.piece.nearest(p);
    if nearest.feature != Feature::Face && nearest.distance > ON * part.rounding {
        for flat in part.piece.faces() {
            let is_square_above = flat.has_area()
                && (p - nearest.point).cross(flat.plane.n).length() <= part.rounding
                && flat.height(nearest.point).abs() <= part.rounding;
            if is_square_above {
                return Nearest { normal: flat.height(p).signum() * flat.plane.n, feature: Feature::Face, ..nearest };
            }
        }
    }
    nearest
}

/// Whether `part` lies behind a surface that the sphere touches and is not heading into.
fn is_hidden(sphere: &Sphere, part: Part, walls: &Walls) -> bool {
    let (p, r, sides) = (sphere.position, sphere.radius, &sphere.memory().sides);
    let lies_behind = |normal: DVec3, point: DVec3, rounding: f64| {
        let is_a_point = is_thin(r, part.rounding);
        let is_closing = if is_a_point { sphere.sinks_into(normal, part.rounding) } else { sphere.heads_into(normal) };
        !is_closing && normal.dot(part.piece.support(normal) - point) <= rounding.max(part.rounding)
    };
    let mut hidden = sides.iter().any(|side| lies_behind(side.normal, side.point, 0.0));
    walls.all_along(p, DVec3::ZERO, r, |touched| {
        let (nearest, rounding) = (nearest_point(touched, p), touched.rounding);
        // Where a point is on a surface, its memory knows the side better than its position does.
        let is_remembered = nearest.distance <= ON * rounding && !sides.is_empty();
        if !hidden && !is_remembered && (-rounding..=r + rounding).contains(&nearest.distance) {
            let has_no_side = nearest.distance <= rounding && matches!(touched.piece, Piece::Flat(_));
            hidden = lies_behind(nearest.normal, nearest.point, rounding)
                && (!has_no_side || lies_behind(-nearest.normal, nearest.point, rounding));
        }
    });
    hidden
}
