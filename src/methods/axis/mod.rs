//! The easy check: after the move, is the center past the wall's z?
//!
//! It only suits a wall that faces z. It ignores the wall's extent, stays true for ever after,
//! and is true for a sphere that starts behind. Those faults are the lesson, and they stay.

#[cfg(feature = "gui")]
mod explain;

use super::cause::{Cause, Course};
use super::method::{Answer, CollisionMethod, Input, Kind};
use crate::collision::{Contact, Record};
#[cfg(feature = "gui")]
use crate::figure::{Ink, Listing, Reasoning, Sketch, Trace};
use crate::geometry::{DVec3, Feature};

pub struct Axis;

impl CollisionMethod for Axis {
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer> {
        let wall = input.flat()?;
        let p1 = record.vector("p1", input.p1);
        if !record.check("past-z", p1.z > wall.origin.z) {
            return None;
        }
        Some(Contact::new(1.0, wall.plane.n, Feature::Face).into())
    }

    fn keyword(&self) -> &'static str {
        "axis"
    }

    fn kind(&self) -> Kind {
        Kind::Snapshot
    }

    fn sees_a_point(&self) -> bool {
        true
    }

    fn is_endless(&self) -> bool {
        true
    }

    fn why_misplaced(&self, course: &Course) -> Option<Cause> {
        if !course.wall.plane.is_parallel_to(DVec3::Z) {
            Some(Cause::NotFacingZ)
        } else if course.start.z > course.wall.origin.z {
            Some(Cause::StartsBehind)
        } else {
            (!course.meets_the_wall()).then_some(Cause::BesideTheQuad)
        }
    }

    fn why_missed(&self, touches: &Course, _crosses: &Course) -> Cause {
        if !touches.wall.plane.is_parallel_to(DVec3::Z) {
            Cause::NotFacingZ
        } else if touches.velocity.z == 0.0 {
            Cause::Parallel
        } else if touches.start.z > touches.wall.origin.z {
            Cause::StartsBehind
        } else if touches.radius > 0.0 {
            Cause::IgnoresTheRadius
        } else {
            Cause::EndOfTick
        }
    }

    fn script(&self, _input: &Input) -> Option<&'static str> {
        Some(include_str!("listing.rhai"))
    }

    #[cfg(feature = "gui")]
    fn ink(&self) -> Ink {
        Ink::Positive
    }

    #[cfg(feature = "gui")]
    fn listing(&self, _input: &Input) -> Listing {
        Listing::new("axis", include_str!("listing.c"), include_str!("listing.rs"))
    }

    #[cfg(feature = "gui")]
    fn formula(&self, trace: &Trace, out: &mut Reasoning) -> &'static str {
        explain::formula(trace, out)
    }

    #[cfg(feature = "gui")]
    fn sketch(&self, trace: &Trace, sketch: &mut Sketch) {
        explain::sketch(trace, sketch);
    }
}
