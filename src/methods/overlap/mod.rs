//! The snapshot: after the move, is the shape within a radius of the center?
//!
//! It sees nothing between two ticks, so it tunnels when the step is longer than the sphere is
//! wide. That fault is the lesson, and it stays.

#[cfg(feature = "gui")]
mod explain;

use super::method::{Answer, CollisionMethod, Input, Kind};
use crate::collision::{Contact, Record};
#[cfg(feature = "gui")]
use crate::figure::{Ink, Listing, Reasoning, Sketch, Trace};

pub struct Overlap;

impl CollisionMethod for Overlap {
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer> {
        let p1 = record.vector("p1", input.p1);
        let nearest = input.piece.nearest(p1);
        // Inside a solid, the nearest point of the shape is the center itself.
        record.vector("q", if nearest.distance < 0.0 { p1 } else { nearest.point });
        let dist = record.number("dist", nearest.distance.max(0.0));
        if !record.check("within", dist <= input.r) {
            return None;
        }
        Some(Contact::at(1.0, nearest).into())
    }

    fn keyword(&self) -> &'static str {
        "overlap"
    }

    fn kind(&self) -> Kind {
        Kind::Snapshot
    }

    fn sees_a_point(&self) -> bool {
        false
    }

    fn script(&self, _input: &Input) -> Option<&'static str> {
        Some(include_str!("listing.rhai"))
    }

    #[cfg(feature = "gui")]
    fn ink(&self) -> Ink {
        Ink::Negative
    }

    #[cfg(feature = "gui")]
    fn listing(&self, input: &Input) -> Listing {
        Listing::new("overlap", include_str!("listing.c"), include_str!("listing.rs"))
            .with_shape(input.piece)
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
