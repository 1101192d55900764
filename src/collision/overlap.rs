//! The snapshot: after the move, is the shape within a radius of the center?
//!
//! It sees nothing between two ticks, so it tunnels when the step is longer than the sphere is
//! wide. That fault is the lesson, and it stays.

use super::{Check, Entry, Recorder, Var};
use crate::geometry::{DVec3, Nearest, Piece};

pub fn test(p1: DVec3, r: f64, shape: Piece, record: &mut impl Recorder<Entry>) -> Option<Nearest> {
    record.vector(Var::P1, p1);
    let nearest = shape.nearest(p1);
    // Inside a solid, the nearest point of the shape is the center itself.
    record.vector(Var::Nearest, if nearest.distance < 0.0 { p1 } else { nearest.point });
    let distance = record.number(Var::Distance, nearest.distance.max(0.0));
    record.check(Check::Within, distance <= r).then_some(nearest)
}
