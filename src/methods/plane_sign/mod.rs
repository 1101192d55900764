//! The sign test: the center crossed the plane if its signed distance changed sign.
//!
//! The plane is infinite, so the test fires beside the quad. It misses an exact landing, where
//! the product is 0 in two ticks running. Those faults are the lesson, and they stay.

#[cfg(feature = "gui")]
mod explain;

use super::method::{Answer, CollisionMethod, Detail, Input, Kind};
use crate::collision::{Contact, Record};
#[cfg(feature = "gui")]
use crate::figure::{Ink, Listing, Reasoning, Sketch, Trace};
use crate::geometry::{DVec3, Feature, Flat, Plane};

pub struct PlaneSign;

impl CollisionMethod for PlaneSign {
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer> {
        let Plane { n, d } = input.flat()?.plane;
        let p0 = input.p0;
        let p1 = record.vector("p1", input.p1);
        let n_dot_p0 = record.number("n·p0", n.dot(p0));
        let before = record.number("before", n_dot_p0 + d);
        let n_dot_p1 = record.number("n·p1", n.dot(p1));
        let after = record.number("after", n_dot_p1 + d);
        let product = record.number("product", before * after);
        if !record.check("signs-differ", product < 0.0) {
            return None;
        }
        let l = record.number("l", before / (before - after));
        let contact = Contact::new(l, before.signum() * n, Feature::Face);
        Some(Answer { contact, detail: Some([("before", before), ("after", after)]) })
    }

    fn keyword(&self) -> &'static str {
        "plane-sign"
    }

    fn kind(&self) -> Kind {
        Kind::Crossing
    }

    fn sees_a_point(&self) -> bool {
        true
    }

    fn is_endless(&self) -> bool {
        true
    }

    fn script(&self, _input: &Input) -> Option<&'static str> {
        Some(include_str!("listing.rhai"))
    }

    #[cfg(feature = "gui")]
    fn ink(&self) -> Ink {
        Ink::W
    }

    #[cfg(feature = "gui")]
    fn listing(&self, _input: &Input) -> Listing {
        Listing::new("plane-sign", include_str!("listing.c"), include_str!("listing.rs"))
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
