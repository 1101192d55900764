//! Ray casts: the least l ≥ 0 at which the point `p0 + l·v` is in a ball or a box.
//!
//! The names in the records are the tags of the ray lesson's listings.

use super::Record;
use crate::geometry::{Aabb, DVec3};

/// Solves `a·l² + 2b·l + c = 0`, and records both roots as `enter` and `leave`, even if they lie
/// behind the start.
pub fn against_ball(
    p0: DVec3,
    v: DVec3,
    center: DVec3,
    radius: f64,
    record: &mut Record,
) -> Option<f64> {
    let m = record.vector("m", p0 - center);
    let a = record.number("a", v.dot(v));
    let b = record.number("b", m.dot(v));
    let c = record.number("c", m.dot(m) - radius * radius);
    // This is b² − ac, without subtracting two large numbers that are nearly equal.
    let discriminant = record.number("D", a * radius * radius - m.cross(v).length_squared());
    let mut first_root = None;
    if discriminant >= 0.0 && a > 0.0 {
        first_root = Some(record.number("enter", (-discriminant.sqrt() - b) / a));
        record.number("leave", (discriminant.sqrt() - b) / a);
    }

    if record.check("inside", c <= 0.0) {
        return Some(0.0);
    }
    if record.check("away", b >= 0.0) || record.check("beside", discriminant < 0.0) {
        return None;
    }
    Some(first_root?.max(0.0))
}

/// The slab test. For each axis it records the span of l in that axis's slab, and then as `enter`
/// and `leave` the span that is in all the slabs so far.
pub fn against_box(p0: DVec3, v: DVec3, bounds: &Aabb, record: &mut Record) -> Option<f64> {
    let mut enter = 0.0_f64;
    let mut leave = f64::INFINITY;
    for axis in 0..3 {
        let span = bounds.slab_span(axis, p0, v);
        record.check("meets-slab", span.is_some());
        let [first, last] = span.unwrap_or([f64::NEG_INFINITY; 2]);
        record.number("slab-enter", first);
        record.number("slab-leave", last);
        enter = record.number("enter", first.max(enter));
        leave = record.number("leave", last.min(leave));
    }
    if record.check("empty", enter > leave) { None } else { Some(enter) }
}
