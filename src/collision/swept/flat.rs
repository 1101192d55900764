//! A swept sphere against a quad or a triangle: the face, then the edges, then the corners.

use super::{Contact, earlier, point, round, time};
use crate::collision::{Check, Entry, Recorder, Var};
use crate::geometry::{DVec3, Feature, Flat};

#[inline]
pub fn sweep(
    p0: DVec3,
    v: DVec3,
    p1: DVec3,
    r: f64,
    wall: &Flat,
    record: &mut impl Recorder<Entry>,
) -> Option<Contact> {
    record.vector(Var::P1, p1);
    let before = record.number(Var::Before, wall.height(p0));
    let after = record.number(Var::After, wall.height(p1));
    if r == 0.0 {
        // A point has no radius to absorb rounding, so exact signs decide.
        return round::within_the_tick(point::sweep(p0, p1, wall), record);
    }
    if record.check(Check::OutOfReach, before.min(after) > r || before.max(after) < -r) {
        return None;
    }
    if before.abs() > r {
        // The sphere first touches the plane when its center is r away from it.
        let l = record.number(Var::FaceL, (before.abs() - r) / (before - after).abs());
        if record.check(Check::OverFace, wall.is_over(p0 + l * v)) {
            return Some(Contact::new(l, before.signum() * wall.plane.n, Feature::Face));
        }
    } else {
        let nearest = wall.nearest(p0);
        record.number(Var::Distance, nearest.distance);
        if record.check(Check::Touching, nearest.distance <= r) {
            return Some(Contact::at_start(nearest));
        }
    }
    let (mut edge, mut corner) = (None, None);
    for (i, (a, b)) in wall.edges().enumerate() {
        edge = earlier(edge, round::touch_side(p0 - a, v, b - a, r, Feature::Edge(i)));
        corner = earlier(corner, round::touch_ball(p0 - a, v, r, Feature::Corner(i)));
    }
    record.number(Var::EdgeL, time(edge));
    record.number(Var::CornerL, time(corner));
    round::within_the_tick(earlier(edge, corner), record)
}
