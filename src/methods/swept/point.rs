//! A moving point against a triangle, with hit or miss exact for the f64 values given.
//!
//! Every decision is the sign of a volume or an area, so two triangles that share an edge always
//! agree about which side of it the point passes.

use super::round::within_the_tick;
use crate::collision::{Contact, KnownSide, Record};
use crate::geometry::exact::{
    area_sign, disagree, line_fraction, plane_fraction, segments_meet, shadow, volume_sign,
};
use crate::geometry::{DVec3, Feature, Flat, Rod, unit};

/// A landing counts as on the wall within this many times the rounding, which seals the cracks
/// between walls.
pub const WIDENING: f64 = 4.0;

pub fn sweep(p0: DVec3, p1: DVec3, wall: &Flat, record: &mut Record) -> Option<Contact> {
    record.vector("p1", p1);
    record.number("before", wall.height(p0));
    record.number("after", wall.height(p1));
    let mut first = None;
    for corners in wall.triangles() {
        first = Contact::earlier(first, against_triangle(p0, p1, corners, wall));
    }
    within_the_tick(first, record)
}

/// A point against a segment of no thickness, which is tested as a triangle of no area.
pub fn against_segment(p0: DVec3, p1: DVec3, rod: &Rod, record: &mut Record) -> Option<Contact> {
    let corners = [rod.from, rod.to, rod.to];
    let contact = against_triangle(p0, p1, corners, &Flat::triangle(corners));
    within_the_tick(contact.map(|contact| Contact { feature: Feature::Side, ..contact }), record)
}

/// When a point that is known to be on one side of a wall reaches its plane, on the wall or within
/// rounding of it.
pub fn landing(
    p0: DVec3,
    v: DVec3,
    p1: DVec3,
    r: f64,
    wall: &Flat,
    KnownSide { normal: n, rounding }: KnownSide,
    record: &mut Record,
) -> Option<Contact> {
    let gap = record.number("gap", n.dot(p0 - wall.origin) - r);
    let closing = record.number("closing", -v.dot(n));
    if record.check("falls-short", gap > closing + rounding) {
        return None;
    }
    let l =
        record.number("l", if gap > 0.0 && closing > 0.0 { (gap / closing).min(1.0) } else { 0.0 });
    let center = if l < 1.0 { p0 + l * v } else { p1 };
    if !record.check("on-wall", wall.nearest(center).distance <= r + WIDENING * rounding) {
        return None;
    }
    Some(Contact::new(l, n, Feature::Face))
}

fn against_triangle(p0: DVec3, p1: DVec3, [a, b, c]: [DVec3; 3], wall: &Flat) -> Option<Contact> {
    let before = volume_sign([a, b, c, p0]);
    let after = volume_sign([a, b, c, p1]);
    if before == 0 && after == 0 {
        return in_plane(p0, p1, [a, b, c], wall);
    }
    // The line goes through the triangle when it passes all three edges on the same side.
    if before == after
        || disagree([(a, b), (b, c), (c, a)].map(|(from, to)| volume_sign([p0, p1, from, to])))
    {
        return None;
    }
    let (l, side) = match (before, after) {
        (0, _) => (0.0, -after),
        (_, 0) => (1.0, before),
        _ => (plane_fraction([a, b, c], p0, p1), before),
    };
    let normal = unit(f64::from(side) * wall.plane.n).unwrap_or_else(|| backward(p0, p1));
    Some(Contact::new(l, normal, Feature::Face))
}

/// The contact of a point that moves in the triangle's plane, or with a triangle that has no area.
fn in_plane(p0: DVec3, p1: DVec3, [a, b, c]: [DVec3; 3], wall: &Flat) -> Option<Contact> {
    let edges = [(a, b), (b, c), (c, a)];
    let turn = |points: [DVec3; 3], axis: usize| area_sign(points.map(|p| shadow(p, axis)));
    let face_on = (0..3).find(|&axis| turn([a, b, c], axis) != 0);
    if face_on.is_some_and(|axis| !disagree(edges.map(|(from, to)| turn([from, to, p0], axis)))) {
        return Some(Contact::new(0.0, unit(wall.plane.n).unwrap_or(DVec3::Y), Feature::Face));
    }
    let mut first = None;
    for (from, to) in edges {
        let Some(l) = first_meeting(p0, p1, from, to) else { continue };
        let outward = unit((to - from).cross(wall.plane.n)).filter(|n| n.dot(p1 - p0) < 0.0);
        let edge =
            wall.edges().position(|edge| edge == (from, to)).map_or(Feature::Face, Feature::Edge);
        first = Contact::earlier(
            first,
            Some(Contact::new(l, outward.unwrap_or_else(|| backward(p0, p1)), edge)),
        );
    }
    first
}

/// Where the segment from `p0` to `p1` first meets the one from `a` to `b`.
fn first_meeting(p0: DVec3, p1: DVec3, a: DVec3, b: DVec3) -> Option<f64> {
    if !segments_meet([p0, p1], [a, b]) {
        return None;
    }
    let shadows = [0, 1, 2].map(|axis| [p0, p1, a, b].map(|p| shadow(p, axis)));
    let crossing =
        shadows.into_iter().find(|&[p0, p1, a, b]| area_sign([a, b, p0]) != area_sign([a, b, p1]));
    if let Some([p0, p1, a, b]) = crossing {
        return Some(line_fraction(a, b, p0, p1));
    }
    // All four points are on one line.
    let axis = (p1 - p0).abs().max_position();
    let along = |p: DVec3| (p[axis] - p0[axis]) / (p1[axis] - p0[axis]);
    Some(if p0 == p1 { 0.0 } else { along(a).min(along(b)).clamp(0.0, 1.0) })
}

/// The normal to use where the shape has none of its own: against the motion.
fn backward(p0: DVec3, p1: DVec3) -> DVec3 {
    unit(p0 - p1).unwrap_or(DVec3::Y)
}
