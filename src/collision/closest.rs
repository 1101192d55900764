//! The closest-point queries of `geometry`, with their working written to a [`Record`].

use super::Record;
use crate::geometry::{Aabb, DVec3, Flat, NearestStep, nearest_on_segment_noting};

/// Records `t` as it is on the infinite line, and as `clamped` to the segment.
pub fn on_segment(a: DVec3, b: DVec3, p: DVec3, record: &mut Record) -> DVec3 {
    record.vector("e", b - a);
    let (q, clamped) = nearest_on_segment_noting(a, b, p, |t| {
        record.number("t", if a == b { 0.0 } else { t });
    });
    record.number("clamped", clamped);
    q
}

/// Records the height `h` and the `foot` of the perpendicular. If the foot is not `inside`, each
/// edge's closest point follows, with its distance and the best point so far.
pub fn on_flat(flat: &Flat, p: DVec3, record: &mut Record) -> DVec3 {
    let note = |step: NearestStep| match step {
        NearestStep::Foot { height, foot, is_inside } => {
            record.number("h", height);
            record.vector("foot", foot);
            record.check("inside", is_inside);
        }
        NearestStep::Edge { candidate, distance_squared, best } => {
            record.vector("on-edge", candidate);
            record.number("edge-distance", distance_squared.sqrt());
            record.vector("best", best);
        }
    };
    flat.nearest_noting(p, note).point
}

pub fn on_box(bounds: &Aabb, p: DVec3, record: &mut Record) -> DVec3 {
    let q = bounds.nearest_point(p);
    record.number("x", q.x);
    record.number("y", q.y);
    record.number("z", q.z);
    q
}
