//! The easy check: after the move, is the center past the wall's z?
//!
//! It only suits a wall that faces z. It ignores the wall's extent, stays true for ever after,
//! and is true for a sphere that starts behind. Those faults are the lesson, and they stay.

use super::{Check, Entry, Recorder, Var};
use crate::geometry::{DVec3, Flat};

pub fn test(p1: DVec3, wall: &Flat, record: &mut impl Recorder<Entry>) -> bool {
    record.vector(Var::P1, p1);
    record.check(Check::PastZ, p1.z > wall.origin.z)
}
