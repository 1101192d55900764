//! The three-equation solve with its conditions written as in a textbook, and read as C reads them.
//!
//! C has no chained comparison. `0 < l < 1` is `(0 < l) < 1`, which compares 0 or 1 with 1, and
//! so is true only when l ≤ 0. `0 < s < 100` compares 0 or 1 with 100, and is always true.

use super::{Check, Entry, Recorder, parametric};
use crate::geometry::{DVec3, Flat};

pub fn test(p0: DVec3, v: DVec3, wall: &Flat, record: &mut impl Recorder<Entry>) -> bool {
    let Some(parametric::Solution { l, s, t }) = parametric::solve(p0, v, wall, record) else { return false };
    let chained = |[low, high]: [f64; 2], x: f64| f64::from(low < x) < high;
    let (s_range, t_range) = wall.extent.ranges();
    record.check(Check::LInside, chained([0.0, 1.0], l))
        & record.check(Check::SInside, chained(s_range, s))
        & record.check(Check::TInside, chained(t_range, t))
}
