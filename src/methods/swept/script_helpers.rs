//! The helpers that the listings name, one by one, for a learner's copy of a listing to call.
//!
//! Each gives an l, which is ∞ for a miss, or `None` for a shape of the wrong kind.

use super::round::{touch_ball, touch_cap, touch_rim, touch_side};
use super::{Swept, flat};
use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Piece, Rod, Solid};
use crate::methods::{CollisionTest, Input};

pub fn whole(input: &Input) -> Option<f64> {
    Some(Contact::time(Swept.test(input, &mut Record::off()).map(|answer| answer.contact)))
}

pub fn pierce(piece: Piece, p0: DVec3, p1: DVec3) -> f64 {
    whole(&Input { p0, v: p1 - p0, p1, r: 0.0, piece, side: None }).unwrap_or(f64::INFINITY)
}

pub fn beside(input: &Input) -> Option<bool> {
    let wall = input.flat()?;
    Some(flat::passes_beside(
        input.p0,
        input.v,
        input.r,
        [input.p0, input.p1].map(|p| wall.height(p)),
        wall,
    ))
}

pub fn edges(input: &Input) -> Option<f64> {
    Some(Contact::time(flat::edge_and_corner(input.p0, input.v, input.r, input.flat()?).0))
}

pub fn corners(input: &Input) -> Option<f64> {
    Some(Contact::time(flat::edge_and_corner(input.p0, input.v, input.r, input.flat()?).1))
}

pub fn first_face(input: &Input) -> Option<f64> {
    let Piece::Solid(Solid::Polytope(hull)) = input.piece else { return None };
    Some(Contact::time(flat::first_face(
        input.p0,
        input.v,
        input.p1,
        input.r,
        hull,
        &mut Record::off(),
    )))
}

fn rod<'a>(input: &Input<'a>) -> Option<&'a Rod> {
    if let Piece::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) = input.piece {
        Some(rod)
    } else {
        None
    }
}

pub fn tube(input: &Input) -> Option<f64> {
    let rod = rod(input)?;
    Some(Contact::time(touch_side(
        input.p0 - rod.from,
        input.v,
        rod.to - rod.from,
        rod.radius + input.r,
        Feature::Side,
    )))
}

pub fn ends(input: &Input) -> Option<f64> {
    let rod = rod(input)?;
    let dome = |end: usize| {
        touch_ball(
            input.p0 - rod.end(end),
            input.v,
            rod.radius + input.r,
            Feature::Dome(end),
            &mut Record::off(),
        )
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
