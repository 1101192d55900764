//! The parts of the swept test that the listings call by name, so that a learner's copy of a
//! listing can call them too.
//!
//! Each returns the time of impact l, which is ∞ for a miss, or `None` for a shape of the wrong
//! kind.

use super::round::{touch_ball, touch_cap, touch_rim, touch_side};
use super::{Swept, flat};
use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Piece, Rod, Solid};
use crate::methods::{CollisionTest, Input};

/// The whole swept test.
pub fn whole(input: &Input) -> Option<f64> {
    Some(Contact::time(Swept.test(input, &mut Record::off()).map(|answer| answer.contact)))
}

/// The swept test for a point.
pub fn pierce(piece: Piece, p0: DVec3, p1: DVec3) -> f64 {
    whole(&Input { p0, v: p1 - p0, p1, r: 0.0, piece, side: None }).unwrap_or(f64::INFINITY)
}

/// Whether the sphere passes beside the wall. This helper alone returns no l.
pub fn beside(input: &Input) -> Option<bool> {
    let Input { p0, v, p1, r, .. } = *input;
    let wall = input.flat()?;
    Some(flat::passes_beside(p0, v, r, [wall.height(p0), wall.height(p1)], wall))
}

pub fn edges(input: &Input) -> Option<f64> {
    let (edge, _) = flat::edge_and_corner(input.p0, input.v, input.r, input.flat()?);
    Some(Contact::time(edge))
}

pub fn corners(input: &Input) -> Option<f64> {
    let (_, corner) = flat::edge_and_corner(input.p0, input.v, input.r, input.flat()?);
    Some(Contact::time(corner))
}

pub fn first_face(input: &Input) -> Option<f64> {
    let Input { p0, v, p1, r, piece, .. } = *input;
    let Piece::Solid(Solid::Polytope(hull)) = piece else { return None };
    Some(Contact::time(flat::first_face(p0, v, p1, r, hull, &mut Record::off())))
}

fn rod<'a>(input: &Input<'a>) -> Option<&'a Rod> {
    if let Piece::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) = input.piece {
        Some(rod)
    } else {
        None
    }
}

/// The curved side of a capsule or a cylinder.
pub fn tube(input: &Input) -> Option<f64> {
    let rod = rod(input)?;
    let grown = rod.radius + input.r;
    let side = touch_side(input.p0 - rod.from, input.v, rod.to - rod.from, grown, Feature::Side);
    Some(Contact::time(side))
}

/// The two round ends of a capsule.
pub fn ends(input: &Input) -> Option<f64> {
    let Input { p0, v, r, .. } = *input;
    let rod = rod(input)?;
    let dome = |end: usize| {
        touch_ball(p0 - rod.end(end), v, rod.radius + r, Feature::Dome(end), &mut Record::off())
    };
    Some(Contact::time(Contact::earlier(dome(0), dome(1))))
}

pub fn caps(input: &Input) -> Option<f64> {
    let rod = rod(input)?;
    let cap = |end: usize| touch_cap(input.p0, input.v, input.r, rod, end);
    Some(Contact::time(Contact::earlier(cap(0), cap(1))))
}

pub fn rims(input: &Input) -> Option<f64> {
    Some(Contact::time(touch_rim(input.p0, input.v, input.r, rod(input)?)))
}
