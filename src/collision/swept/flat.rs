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
    if record.check(Check::Beside, passes_beside(p0, v, r, [before, after], wall)) {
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
        // A corner's ball lies inside its edge's endless cylinder, so one miss rules out both.
        if round::line_meets_tube(p0 - a, v, b - a, r) {
            edge = earlier(edge, round::touch_side(p0 - a, v, b - a, r, Feature::Edge(i)));
            corner = earlier(corner, round::touch_ball(p0 - a, v, r, Feature::Corner(i)));
        }
    }
    record.number(Var::EdgeL, time(edge));
    record.number(Var::CornerL, time(corner));
    round::within_the_tick(earlier(edge, corner), record)
}

/// Whether, for as long as it is within r of the plane, the center stays more than r beyond one edge.
/// This settles most misses at once.
#[inline]
fn passes_beside(p0: DVec3, v: DVec3, r: f64, [before, after]: [f64; 2], wall: &Flat) -> bool {
    let (middle, half) = (before / (before - after), r / (before - after).abs());
    // Nearly parallel to the plane, those two are too rough to trust, and the whole step is taken.
    let (enter, leave) = if half < 1e3 { ((middle - half).max(0.0), (middle + half).min(1.0)) } else { (0.0, 1.0) };
    wall.edges().fold(false, |is_beside, (a, b)| {
        let outward = (b - a).cross(wall.plane.n);
        let (start, rate) = ((p0 - a).dot(outward), v.dot(outward));
        let least = (start + enter * rate).min(start + leave * rate);
        is_beside | (least * least.abs() > 1.01 * r * r * outward.length_squared())
    })
}
