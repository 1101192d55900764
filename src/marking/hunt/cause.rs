//! Names what it is about a case that makes a function fail.

use super::case::{Case, CaseTarget};
use super::grade::Grade;
use super::tolerance::{count_true, is_along_an_axis};
use super::truth::{time_of_impact, true_contact};
use crate::collision::Contact;
use crate::geometry::{DVec3, nearest_on_segment};
use crate::script::Mover;
use crate::text::keyword::keywords;

keywords! {
    pub enum FailureCause {
        // The situations. Each case is exactly one of these.
        OnTheFace = "on-the-face",
        Clear = "clear",
        OnAnEdge = "on-an-edge",
        OnACorner = "on-a-corner",
        PassesThrough = "passes-through",
        Beside = "beside",
        MovingAway = "moving-away",
        PastTheEnd = "past-the-end",
        StartsInside = "starts-inside",
        Border = "border",
        StartsOnTheSurface = "starts-on-the-surface",
        Landing = "landing",
        Touching = "touching",
        InPlane = "in-plane",
        // The unusual features, the mildest first. One of these is the cause if no case without it
        // fails in the same way.
        Oblique = "oblique",
        Tilted = "tilted",
        NegativeDirection = "negative-direction",
        Parallel = "parallel",
        ZeroMotion = "zero-motion",
        FromBehind = "from-behind",
        Skewed = "skewed",
        Thin = "thin",
        Far = "far",
        Huge = "huge",
        Tiny = "tiny",
    }
}

/// What happens in a case.
pub fn situation(case: &Case, grade: Grade) -> FailureCause {
    let truth = true_contact(case);
    match (grade, truth) {
        (Grade::InPlane, _) => FailureCause::InPlane,
        (Grade::Wrong, Some(contact)) => of_a_hit(case, contact),
        (Grade::Wrong, None) => of_a_miss(case),
        (Grade::Edge | Grade::Rounding, Some(contact)) => of_a_touch(case, contact),
        (Grade::Edge | Grade::Rounding, None) => FailureCause::Touching,
    }
}

/// The situation of a hit that a nudge could turn into a miss.
fn of_a_touch(case: &Case, contact: Contact) -> FailureCause {
    if case.mover.stands_still() {
        FailureCause::Touching
    } else if contact.l == 0.0 {
        FailureCause::StartsOnTheSurface
    } else if contact.l == 1.0 && case.mover != Mover::Ray {
        FailureCause::Landing
    } else {
        FailureCause::Border
    }
}

/// How many sides of the target meet where it is touched: 2 on an edge, and 3 at a corner. A touch
/// that is right over a border counts as on it.
fn sides_touched(case: &Case, contact: Contact) -> usize {
    let center = case.p0 + contact.l * case.v;
    let near = 1e-6 * case.span();
    if let CaseTarget::Box { lo, hi } = case.target {
        let touch = center.clamp(lo, hi);
        let to_faces = (touch - lo).min(hi - touch);
        return count_true(to_faces.cmple(DVec3::splat(near)));
    }
    let mut sides = 1;
    if let Some(flat) = case.target.flat() {
        let touch = flat.nearest(center).point;
        for (a, b) in flat.edges() {
            let (on_edge, _) = nearest_on_segment(a, b, touch);
            if on_edge.distance(touch) <= near {
                sides += 1;
            }
        }
    }
    sides
}

fn of_a_hit(case: &Case, contact: Contact) -> FailureCause {
    let overlaps_at = |p0: DVec3, r: f64| {
        time_of_impact(&Case { mover: Mover::Sphere, p0, v: DVec3::ZERO, r, ..*case }).is_some()
    };
    let is_solid = case.target.plane().is_none();
    let is_inside = if case.mover.stands_still() {
        is_solid && overlaps_at(case.p0, 0.0)
    } else {
        contact.l == 0.0
    };
    let sides = sides_touched(case, contact);
    if is_inside {
        FailureCause::StartsInside
    } else if contact.l > 1.0 {
        FailureCause::PastTheEnd
    } else if sides == 3 {
        FailureCause::OnACorner
    } else if sides == 2 {
        FailureCause::OnAnEdge
    } else if (is_solid || case.r > 0.0) && !overlaps_at(case.p0 + case.v, case.r) {
        FailureCause::PassesThrough
    } else {
        FailureCause::OnTheFace
    }
}

fn of_a_miss(case: &Case) -> FailureCause {
    let ray_hits = |v: DVec3| {
        v != DVec3::ZERO && time_of_impact(&Case { mover: Mover::Ray, v, ..*case }).is_some()
    };
    // What a careless test would take the target for.
    let careless = match case.target {
        CaseTarget::Box { lo, hi } => {
            Case { r: 0.0, target: CaseTarget::Box { lo: lo - case.r, hi: hi + case.r }, ..*case }
        }
        CaseTarget::Ball { center, radius } => {
            Case { target: CaseTarget::Box { lo: center - radius, hi: center + radius }, ..*case }
        }
        target => Case { target: target.plane().map_or(target, CaseTarget::Plane), ..*case },
    };
    let fatter = Case { r: case.r + case.span() / 10.0, ..*case };
    if ray_hits(case.v) {
        FailureCause::PastTheEnd
    } else if ray_hits(-case.v) {
        FailureCause::MovingAway
    } else if time_of_impact(&careless).is_some() || time_of_impact(&fatter).is_some() {
        FailureCause::Beside
    } else {
        FailureCause::Clear
    }
}

/// What is unusual about a case, the mildest first.
pub fn unusual_features(case: &Case) -> impl Iterator<Item = FailureCause> + use<> {
    let Case { p0, v, r, .. } = *case;
    let plane = case.target.plane();
    let sizes = case.target.length_and_width();
    let size = sizes.map_or(v.length().max(r), |(length, _)| length);
    let is_parallel = plane.is_some_and(|plane| plane.n.dot(v).abs() < 1e-9 * v.length());
    let is_skewed = match case.target {
        CaseTarget::Quad { u, w, .. } => u.dot(w).abs() > 1e-9 * u.length() * w.length(),
        _ => false,
    };
    let all = [
        (FailureCause::Oblique, v != DVec3::ZERO && !is_along_an_axis(v)),
        (FailureCause::Tilted, plane.is_some_and(|plane| !is_along_an_axis(plane.n))),
        (FailureCause::NegativeDirection, plane.is_none() && v.min_element() < 0.0),
        (FailureCause::Parallel, is_parallel),
        (FailureCause::ZeroMotion, v == DVec3::ZERO && !case.mover.stands_still()),
        (FailureCause::FromBehind, plane.is_some_and(|plane| plane.starts_behind(p0, v))),
        (FailureCause::Skewed, is_skewed),
        (FailureCause::Thin, sizes.is_some_and(|(length, width)| length > 12.0 * width)),
        (FailureCause::Far, size < 100.0 && case.magnitude() > 80.0),
        (FailureCause::Huge, size >= 100.0),
        (FailureCause::Tiny, case.span() < 0.2),
    ];
    all.into_iter().filter(|(_, applies)| *applies).map(|(cause, _)| cause)
}
