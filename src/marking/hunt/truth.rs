//! The true answer to a case, and whether any arithmetic could be excused for missing it.
//!
//! A function is only accused where the answer would survive a nudge that is larger than the
//! rounding of any way of working it out in `float`, or where the numbers are so plain that nothing
//! rounds.

use super::case::{Case, CaseTarget};
use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Flat, Plane};
use crate::methods::swept::Swept;
use crate::methods::{CollisionMethod, Input};
use crate::script::Mover;

/// The least nudge, as a share of the case's span. The school quadratic formula keeps only half of
/// a float's digits.
const NUDGE: f64 = 1e-3;
/// The rounding of a few operations in `float`.
const FLOAT: f64 = 1e-6;
/// A ray at a smaller angle to a plane than this meets it too far away to say where, or whether.
const LEAST_ANGLE: f64 = 1e-2;

/// What every nearby input would answer too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RobustAnswer {
    Miss,
    /// At an l between these.
    Hit(f64, f64),
}

pub fn time_of_impact(case: &Case) -> Option<f64> {
    first_touch(case).map(|contact| contact.l)
}

pub fn first_touch(case: &Case) -> Option<Contact> {
    let Case { p0, v, r, .. } = *case;
    let Some(shape) = case.target.shape() else { return touch_plane(case, case.target.plane()?) };
    // A power of two makes a ray long enough, and rounds nothing.
    let reach = if case.mover == Mover::Ray {
        (2.0 * case.span() / v.length()).log2().ceil().exp2()
    } else {
        1.0
    };
    let input =
        Input { p0, v: reach * v, p1: p0 + reach * v, r, piece: shape.convex()?, side: None };
    let contact = Swept.test(&input, &mut Record::off())?.contact;
    Some(Contact { l: reach * contact.l, ..contact })
}

fn touch_plane(case: &Case, plane: Plane) -> Option<Contact> {
    let height = plane.dot(case.p0);
    let gap = height.abs() - case.r;
    let closing = -height.signum() * plane.n.dot(case.v);
    let is_reached = gap <= 0.0 || (closing > 0.0 && (gap <= closing || case.mover == Mover::Ray));
    is_reached.then(|| {
        Contact::new(
            if gap > 0.0 { gap / closing } else { 0.0 },
            height.signum() * plane.n,
            Feature::Face,
        )
    })
}

/// How far anything may be out, for all that a right function knows.
fn nudge(case: &Case) -> f64 {
    let span = case.span();
    let magnitude = case.magnitude();
    // A ray that is taken through p0 and p0 + v has a direction that is only as good as v is long.
    let astray = if case.mover == Mover::Ray {
        FLOAT / 4.0 * magnitude * span / case.v.length()
    } else {
        0.0
    };
    let (length, width) = match case.target {
        CaseTarget::Box { .. } | CaseTarget::Plane(_) => {
            return NUDGE * span + FLOAT * magnitude + astray;
        }
        target => target.length_and_width().unwrap_or((span, span)),
    };
    // Some formulas multiply whole coordinates, and not differences. Others square a sliver's
    // edges.
    let far = magnitude
        * (magnitude / width)
        * if case.target.flat().is_some() { magnitude / length } else { 1.0 };
    NUDGE * span + FLOAT * (far + span * (length / width).powi(2)) + astray
}

/// `None` if the case is so near a touch that rounding may decide it.
pub fn firm(case: &Case) -> Option<RobustAnswer> {
    let mut nudge = nudge(case);
    if let (Mover::Ray, CaseTarget::Plane(plane)) = (case.mover, case.target) {
        let closing = plane.n.dot(case.v).abs();
        if closing <= LEAST_ANGLE * case.v.length() || closing <= FLOAT * case.magnitude() {
            return None;
        }
        // The flatter the ray, the farther it goes astray before it arrives.
        nudge += FLOAT * case.magnitude() * case.span() / closing;
    }
    let Some(earliest) = time_of_impact(&Case { r: case.r + nudge, ..*case }) else {
        return Some(RobustAnswer::Miss);
    };
    let latest = match case.target {
        CaseTarget::Ball { center, radius } if case.r + radius > nudge => time_of_impact(&Case {
            r: 0.0,
            target: CaseTarget::Ball { center, radius: case.r + radius - nudge },
            ..*case
        })?,
        CaseTarget::Ball { .. } => return None,
        _ if case.r > nudge => time_of_impact(&Case { r: case.r - nudge, ..*case })?,
        CaseTarget::Box { lo, hi } => through_a_box(case, lo, hi, nudge)?,
        _ => through_a_plane(case, nudge)?,
    };
    // From a start on the surface, one formula says "inside" and the next "already past".
    (earliest > 0.0 || latest == 0.0).then_some(RobustAnswer::Hit(earliest, latest))
}

fn through_a_box(case: &Case, lo: DVec3, hi: DVec3, nudge: f64) -> Option<f64> {
    let core = Case { r: 0.0, target: CaseTarget::Box { lo: lo + nudge, hi: hi - nudge }, ..*case };
    let latest = time_of_impact(&core).filter(|_| (hi - lo).min_element() > 2.0 * nudge)?;
    // A box that is tested face by face has cracks along its edges.
    let entry = case.p0 + time_of_impact(case)? * case.v;
    let faces = (entry - lo)
        .abs()
        .min((entry - hi).abs())
        .cmple(DVec3::splat(nudge))
        .bitmask()
        .count_ones();
    (faces < 2).then_some(latest)
}

/// When it has gone through, if it is well inside the border for as long as it is near the plane.
fn through_a_plane(case: &Case, nudge: f64) -> Option<f64> {
    let plane = case.target.plane()?;
    let height = plane.dot(case.p0);
    let closing = -plane.dot(case.p0).signum() * plane.n.dot(case.v);
    let times = [height.abs() - nudge, height.abs() + nudge].map(|gap| gap / closing);
    if closing <= 0.0 || times[0] <= 0.0 || (times[1] > 1.0 && case.mover != Mover::Ray) {
        return None;
    }
    let Some(flat) = case.target.flat() else { return Some(times[1]) };
    let ends = times.map(|l| case.p0 + l * case.v);
    let inward = |(a, b): (DVec3, DVec3)| ends.map(|p| plane.n.cross(b - a).normalize().dot(p - a));
    let is_inside = flat.edges().all(|edge| inward(edge).iter().all(|&depth| depth > nudge));
    // A quad that is tested as two triangles has a crack along one diagonal or the other.
    let is_on_a_diagonal = match *flat.corners() {
        [a, b, c, d] => [(a, c), (b, d)]
            .map(inward)
            .iter()
            .any(|[x, y]| x.min(*y) <= nudge && x.max(*y) >= -nudge),
        _ => false,
    };
    (is_inside && !is_on_a_diagonal).then_some(times[1])
}

/// Whether the path stays within rounding of a flat target's plane.
pub fn is_in_plane(case: &Case) -> bool {
    let Some(plane) = case.target.plane().filter(|_| !case.mover.stands_still()) else {
        return false;
    };
    let step = if case.mover == Mover::Ray { case.v.normalize() * case.span() } else { case.v };
    [case.p0, case.p0 + step].iter().all(|&p| plane.dot(p).abs() <= nudge(case))
}

/// Whether no formula has anything to round: whole numbers along the axes, and powers of two for
/// all that is divided by.
pub fn is_exact(case: &Case) -> bool {
    const LARGEST: f64 = 32.0;
    let is_plain = |v: DVec3| is_along_an_axis(v) && is_power_of_two(v.length());
    if !case.numbers().all(|x| x.fract() == 0.0 && x.abs() <= LARGEST)
        || !(case.v == DVec3::ZERO || is_plain(case.v))
        || !(case.r == 0.0 || is_power_of_two(case.r))
    {
        return false;
    }
    let Some(contact) = first_touch(case) else {
        return matches!(case.target, CaseTarget::Plane(_));
    };
    let center = case.p0 + contact.l * case.v;
    // A search that closes in on a sphere's graze may stop a hair short. Against a ball there is a
    // formula.
    let is_a_graze = case.r > 0.0 && contact.l > 0.0 && contact.normal.dot(case.v) == 0.0;
    let is_plain_target = match case.target {
        CaseTarget::Plane(_) => true,
        CaseTarget::Quad { u, w, .. } => is_plain(u) && is_plain(w) && !is_a_graze,
        CaseTarget::Triangle(corners) => {
            is_exact_on_triangle(corners, center, is_plain) && !is_a_graze
        }
        CaseTarget::Ball { center, .. } => case.p0.distance(center).fract() == 0.0,
        CaseTarget::Box { lo, hi } => {
            (hi - lo).to_array().into_iter().all(is_power_of_two) && !is_a_graze
        }
    };
    is_plain_target && is_along_an_axis(contact.normal) && center.fract() == DVec3::ZERO
}

/// Half a square. Its long side has no whole length, so only the ends and the middle of that are
/// exact.
fn is_exact_on_triangle(
    corners: [DVec3; 3],
    center: DVec3,
    is_plain: impl Fn(DVec3) -> bool,
) -> bool {
    (0..3).any(|i| {
        let a = corners[i];
        let u = corners[(i + 1) % 3] - corners[i];
        let w = corners[(i + 2) % 3] - corners[i];
        let (s, t) = Flat::triangle([a, a + u, a + w]).coordinates(center);
        let is_clear_of_it = s + t < 1.0 || (s + t == 1.0 && [0.0, 0.5, 1.0].contains(&s));
        is_plain(u) && is_plain(w) && u.length() == w.length() && is_clear_of_it
    })
}

pub fn is_along_an_axis(v: DVec3) -> bool {
    v.cmpne(DVec3::ZERO).bitmask().count_ones() == 1
}

fn is_power_of_two(x: f64) -> bool {
    (x as u32).is_power_of_two()
}
