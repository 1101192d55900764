//! A swept sphere against a quad or a triangle: the face, then the edges, then the corners.

use super::point;
use super::round::{
    ROOM_TO_SPARE, line_meets_tube, touch_ball, touch_side, touching_at_start, within_the_tick,
};
use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Flat, Polytope};

/// If crossing the slab around the plane takes more steps than this, the path is too nearly
/// parallel to say when it is inside.
const NEARLY_PARALLEL: f64 = 1e3;

#[inline]
pub fn sweep(
    p0: DVec3,
    v: DVec3,
    p1: DVec3,
    r: f64,
    wall: &Flat,
    record: &mut Record,
) -> Option<Contact> {
    record.vector("p1", p1);
    let before = record.number("before", wall.height(p0));
    let after = record.number("after", wall.height(p1));
    // The least distance from the plane during the step, which is 0 if the center crosses it.
    let least = record.number("least", before.min(after).max(-before.max(after)).max(0.0));
    if record.check("out-of-reach", least > r) {
        return None;
    }
    if record.check("beside", passes_beside(p0, v, r, [before, after], wall)) {
        return None;
    }
    if before.abs() > r {
        // The sphere first touches the plane when its center is r away from it.
        let closing = record.number("closing", (before - after).abs());
        let l = record.number("l-face", (before.abs() - r) / closing);
        if record.check("over-face", wall.is_over(p0 + l * v)) {
            return Some(Contact::new(l, before.signum() * wall.plane.n, Feature::Face));
        }
    } else if let Some(contact) = touching_at_start(wall.nearest(p0), r, record) {
        return Some(contact);
    }
    let (edge, corner) = edge_and_corner(p0, v, r, wall);
    record.number("l-edge", Contact::time(edge));
    record.number("l-corner", Contact::time(corner));
    within_the_tick(Contact::earlier(edge, corner), record)
}

/// The first touch of an edge, and the first of a corner.
#[inline]
pub fn edge_and_corner(
    p0: DVec3,
    v: DVec3,
    r: f64,
    wall: &Flat,
) -> (Option<Contact>, Option<Contact>) {
    let mut edge = None;
    let mut corner = None;
    for (i, (a, b)) in wall.edges().enumerate() {
        // A corner's ball lies inside its edge's infinite cylinder, so one miss rules out both.
        if line_meets_tube(p0 - a, v, b - a, r) {
            edge = Contact::earlier(edge, touch_side(p0 - a, v, b - a, r, Feature::Edge(i)));
            corner = Contact::earlier(
                corner,
                touch_ball(p0 - a, v, r, Feature::Corner(i), &mut Record::off()),
            );
        }
    }
    (edge, corner)
}

/// Whether the center stays more than r beyond one edge for as long as it is within r of the plane.
/// This early exit settles most misses.
#[inline]
pub fn passes_beside(p0: DVec3, v: DVec3, r: f64, [before, after]: [f64; 2], wall: &Flat) -> bool {
    // The center is within r of the plane from l = middle − half to l = middle + half.
    let middle = before / (before - after);
    let half = r / (before - after).abs();
    let (enter, leave) = if half < NEARLY_PARALLEL {
        ((middle - half).max(0.0), (middle + half).min(1.0))
    } else {
        (0.0, 1.0)
    };
    let mut is_beside = false;
    for (a, b) in wall.edges() {
        let outward = (b - a).cross(wall.plane.n);
        let start = (p0 - a).dot(outward);
        let rate = v.dot(outward);
        let least = (start + enter * rate).min(start + leave * rate);
        is_beside |= least * least.abs() > ROOM_TO_SPARE * r * r * outward.length_squared();
    }
    is_beside
}

/// A sphere against a box or a hull: either it starts inside or touching, or it hits one of the
/// faces.
pub fn polytope(
    p0: DVec3,
    v: DVec3,
    p1: DVec3,
    r: f64,
    hull: &Polytope,
    record: &mut Record,
) -> Option<Contact> {
    if let Some(contact) = touching_at_start(hull.nearest(p0), r, record) {
        return Some(contact);
    }
    let first = first_face(p0, v, p1, r, hull, record);
    record.number("l", Contact::time(first));
    record.check("in-tick", first.is_some());
    first
}

/// The earliest contact with any face of a box or a hull.
pub fn first_face(
    p0: DVec3,
    v: DVec3,
    p1: DVec3,
    r: f64,
    hull: &Polytope,
    record: &mut Record,
) -> Option<Contact> {
    let has_faces = hull.faces.iter().any(Flat::has_area);
    let mut first = None;
    for (face, wall) in hull.faces.iter().enumerate() {
        // Whatever is touched first belongs to a face that the center is in front of. A flattened
        // box has no front, and has sides of no area, which its two real faces cover.
        let can_be_first = if hull.has_volume {
            wall.height(p0) >= -wall.height_error(p0)
        } else {
            wall.has_area() == has_faces
        };
        if can_be_first {
            let contact = record.face(face, |record| {
                if r == 0.0 {
                    point::sweep(p0, p1, wall, record)
                } else {
                    sweep(p0, v, p1, r, wall, record)
                }
            });
            first = Contact::earlier(first, contact.map(|contact| Contact { face, ..contact }));
        }
    }
    first
}
