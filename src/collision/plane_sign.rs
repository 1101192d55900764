//! The sign test: the center crossed the plane if its signed distance changed sign.
//!
//! The plane is infinite, so the test fires beside the quad. It misses an exact landing, where
//! the product is 0 in two ticks running. Those faults are the lesson, and they stay.

use super::{Check, Entry, Recorder, Var};
use crate::geometry::{DVec3, Plane};

pub struct Crossing {
    pub l: f64,
    pub before: f64,
    pub after: f64,
}

pub fn test(p0: DVec3, p1: DVec3, plane: &Plane, record: &mut impl Recorder<Entry>) -> Option<Crossing> {
    record.vector(Var::P1, p1);
    let before = record.number(Var::Before, plane.dot(p0));
    let after = record.number(Var::After, plane.dot(p1));
    let product = record.number(Var::Product, before * after);
    if !record.check(Check::SignsDiffer, product < 0.0) {
        return None;
    }
    let l = record.number(Var::L, before / (before - after));
    Some(Crossing { l, before, after })
}
