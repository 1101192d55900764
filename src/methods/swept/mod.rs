//! The swept sphere: the least l in [0, 1] at which a sphere at `p0 + l·v` touches a shape.
//!
//! A sphere against a shape is a point against that shape grown by the radius. Growing turns
//! a face into a slab, an edge into a cylinder and a corner into a ball, and a line meets each of
//! those in closed form. This is pure geometry: touching at the start is l = 0, whichever way
//! the sphere moves. The simulation decides which contacts are hits.

mod case;
pub mod flat;
#[cfg(feature = "gui")]
mod formula;
pub mod parts;
mod point;
mod round;
#[cfg(feature = "gui")]
mod sketch;

use super::method::{Answer, CollisionMethod, Input, Kind};
use crate::collision::{Contact, Record};
#[cfg(feature = "gui")]
use crate::figure::{Ink, Listing, Reasoning, Sketch, Trace};
use crate::geometry::{DVec3, Shape};
use case::Case;

/// The first contact with any piece of a shape.
pub fn against_shape(p0: DVec3, v: DVec3, p1: DVec3, r: f64, shape: &Shape) -> Option<Contact> {
    let mut first = None;
    shape.pieces_along(p0, v, r, &mut |face, piece| {
        if let Some(Answer { contact, .. }) =
            Swept.test(&Input { p0, v, p1, r, piece, side: None }, &mut Record::off())
        {
            first =
                Contact::earlier(first, Some(Contact { face: face.max(contact.face), ..contact }));
        }
        Contact::time(first)
    });
    first
}

/// The section of the listings that is for this input.
pub fn listing_name(input: &Input) -> &'static str {
    match Case::of(input) {
        Case::Wall(_) => "swept",
        Case::Point(_) => "swept-point",
        Case::Landing(..) => "swept-landing",
        Case::Segment(_) => "swept-segment",
        Case::Ball(_) => "swept-ball",
        Case::Capsule(_) => "swept-capsule",
        Case::Cylinder(_) => "swept-cylinder",
        Case::Hull(_) => "swept-hull",
    }
}

pub struct Swept;

impl CollisionMethod for Swept {
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer> {
        let Input { p0, v, p1, r, .. } = *input;
        let contact = match Case::of(input) {
            Case::Wall(wall) => flat::sweep(p0, v, p1, r, wall, record),
            Case::Point(wall) => point::sweep(p0, p1, wall, record),
            Case::Landing(wall, side) => point::landing(p0, v, p1, r, wall, side, record),
            Case::Segment(rod) => point::against_segment(p0, p1, rod, record),
            Case::Ball(rod) => round::ball(p0, v, r, rod, record),
            Case::Capsule(rod) => round::capsule(p0, v, r, rod, record),
            Case::Cylinder(rod) => round::cylinder(p0, v, r, rod, record),
            Case::Hull(polytope) => flat::polytope(p0, v, p1, r, polytope, record),
        };
        contact.map(Answer::from)
    }

    fn keyword(&self) -> &'static str {
        "swept"
    }

    fn kind(&self) -> Kind {
        Kind::Sweep
    }

    fn sees_a_point(&self) -> bool {
        false
    }

    fn script(&self, input: &Input) -> Option<&'static str> {
        let mut sections = include_str!("listing.rhai")
            .split("//= ")
            .filter_map(|section| section.split_once('\n'));
        sections.find(|(name, _)| name.trim() == listing_name(input)).map(|(_, code)| code)
    }

    #[cfg(feature = "gui")]
    fn ink(&self) -> Ink {
        Ink::Hit
    }

    #[cfg(feature = "gui")]
    fn listing(&self, input: &Input) -> Listing {
        Listing::new(listing_name(input), include_str!("listing.c"), include_str!("listing.rs"))
    }

    #[cfg(feature = "gui")]
    fn formula(&self, trace: &Trace, out: &mut Reasoning) -> &'static str {
        formula::formula(trace, out)
    }

    #[cfg(feature = "gui")]
    fn sketch(&self, trace: &Trace, sketch: &mut Sketch) {
        sketch::sketch(trace, sketch);
    }
}
