//! Solving `P + s·u + t·w = p0 + l·v`: three equations in l, s and t, by Cramer's rule.
//!
//! The ranges are strict, so the test misses an exact landing (l = 1, then l = 0) and leaks at
//! borders and seams. Those faults are the lesson, and they stay.

use super::{Check, Entry, Recorder, Var};
use crate::geometry::{DVec3, Extent, Flat};

pub struct Solution {
    pub l: f64,
    pub s: f64,
    pub t: f64,
}

pub fn test(p0: DVec3, v: DVec3, wall: &Flat, record: &mut impl Recorder<Entry>) -> Option<Solution> {
    let Solution { l, s, t } = solve(p0, v, wall, record)?;
    let in_tick = record.check(Check::LInside, 0.0 < l && l < 1.0);
    let on_wall = is_inside(s, t, wall.extent, record);
    (in_tick && on_wall).then_some(Solution { l, s, t })
}

/// There is no solution when v is parallel to the wall.
pub fn solve(p0: DVec3, v: DVec3, wall: &Flat, record: &mut impl Recorder<Entry>) -> Option<Solution> {
    let (u, w, m) = (wall.u, wall.w, p0 - wall.origin);
    let det = record.number(Var::Det, u.cross(w).dot(v));
    if record.check(Check::Parallel, det == 0.0) {
        return None;
    }
    let l = record.number(Var::L, -u.cross(w).dot(m) / det);
    let s = record.number(Var::S, m.cross(w).dot(v) / det);
    let t = record.number(Var::T, u.cross(m).dot(v) / det);
    Some(Solution { l, s, t })
}

/// `&` tests every condition, so that each gets its own tick or cross on screen.
pub fn is_inside(s: f64, t: f64, extent: Extent, record: &mut impl Recorder<Entry>) -> bool {
    match extent {
        Extent::Quad { s: [s0, s1], t: [t0, t1] } => {
            record.check(Check::SInside, s0 < s && s < s1) & record.check(Check::TInside, t0 < t && t < t1)
        }
        Extent::Triangle => {
            record.check(Check::SInside, 0.0 < s && s < 1.0)
                & record.check(Check::TInside, 0.0 < t && t < 1.0)
                & record.check(Check::SumInside, s + t < 1.0)
        }
    }
}
