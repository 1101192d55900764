//! What it is about an input that makes a function fail.

use super::case::{Case, CaseTarget};
use super::truth::{first_touch, is_along_an_axis, time_of_impact};
use crate::collision::Contact;
use crate::geometry::{DVec3, nearest_on_segment};
use crate::scene::value::unknown;
use crate::script::Mover;
use crate::text::Message;
use crate::text::keyword::{Keyword, keywords};

keywords! {
    /// The worst first.
    pub enum Grade {
        /// The true answer would survive a nudge of the input.
        Wrong = "wrong",
        /// An exact touch in small whole numbers.
        Edge = "edge",
        InPlane = "in-plane",
        Rounding = "rounding",
    }
}

impl Grade {
    /// The others are only shown.
    pub fn fails(self) -> bool {
        self <= Self::Edge
    }
}

keywords! {
    pub enum FailureCause {
        // What happens. Each input is exactly one of these.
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
        // What is unusual about it, the mildest first. One of these is the cause if no input
        // without it fails that way.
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

pub fn situation(case: &Case, grade: Grade) -> FailureCause {
    let truth = first_touch(case);
    let moves = !case.mover.stands_still();
    match truth {
        _ if grade == Grade::InPlane => FailureCause::InPlane,
        Some(_) if grade != Grade::Wrong && !moves => FailureCause::Touching,
        Some(contact) if grade != Grade::Wrong && contact.l == 0.0 => {
            FailureCause::StartsOnTheSurface
        }
        Some(contact) if grade != Grade::Wrong && contact.l == 1.0 && case.mover != Mover::Ray => {
            FailureCause::Landing
        }
        Some(_) if grade != Grade::Wrong => FailureCause::Border,
        None if grade != Grade::Wrong => FailureCause::Touching,
        Some(contact) => of_a_hit(case, contact),
        None => of_a_miss(case),
    }
}

fn of_a_hit(case: &Case, contact: Contact) -> FailureCause {
    let standing_at = |p0: DVec3, r: f64| {
        time_of_impact(&Case { mover: Mover::Sphere, p0, v: DVec3::ZERO, r, ..*case }).is_some()
    };
    let is_solid = case.target.plane().is_none();
    let is_inside = if case.mover.stands_still() {
        is_solid && standing_at(case.p0, 0.0)
    } else {
        contact.l == 0.0
    };
    // How many sides of the target meet where it is touched. A touch that is right over a border
    // counts as on it.
    let center = case.p0 + contact.l * case.v;
    let near = 1e-6 * case.span();
    let sides = match (case.target, case.target.flat()) {
        (CaseTarget::Box { lo, hi }, _) => {
            let touch = center.clamp(lo, hi);
            (touch - lo).min(hi - touch).cmple(DVec3::splat(near)).bitmask().count_ones() as usize
        }
        (_, Some(flat)) => {
            let touch = flat.nearest(center).point;
            1 + flat
                .edges()
                .filter(|&(a, b)| nearest_on_segment(a, b, touch).0.distance(touch) <= near)
                .count()
        }
        _ => 1,
    };
    if is_inside {
        FailureCause::StartsInside
    } else if contact.l > 1.0 {
        FailureCause::PastTheEnd
    } else if sides == 3 {
        FailureCause::OnACorner
    } else if sides == 2 {
        FailureCause::OnAnEdge
    } else if (is_solid || case.r > 0.0) && !standing_at(case.p0 + case.v, case.r) {
        FailureCause::PassesThrough
    } else {
        FailureCause::OnTheFace
    }
}

fn of_a_miss(case: &Case) -> FailureCause {
    let is_on_the_line = |v: DVec3| {
        v != DVec3::ZERO && time_of_impact(&Case { mover: Mover::Ray, v, ..*case }).is_some()
    };
    // What a careless test would take the target for.
    let rough = match case.target {
        CaseTarget::Box { lo, hi } => {
            Case { r: 0.0, target: CaseTarget::Box { lo: lo - case.r, hi: hi + case.r }, ..*case }
        }
        CaseTarget::Ball { center, radius } => {
            Case { target: CaseTarget::Box { lo: center - radius, hi: center + radius }, ..*case }
        }
        target => Case { target: target.plane().map_or(target, CaseTarget::Plane), ..*case },
    };
    if is_on_the_line(case.v) {
        FailureCause::PastTheEnd
    } else if is_on_the_line(-case.v) {
        FailureCause::MovingAway
    } else if time_of_impact(&rough)
        .or(time_of_impact(&Case { r: case.r + case.span() / 10.0, ..*case }))
        .is_some()
    {
        FailureCause::Beside
    } else {
        FailureCause::Clear
    }
}

/// The mildest first.
pub fn oddities(case: &Case) -> impl Iterator<Item = FailureCause> + use<> {
    let plane = case.target.plane();
    let sizes = case.target.length_and_width();
    let size = sizes.map_or(case.v.length().max(case.r), |(length, _)| length);
    let is_behind = plane.is_some_and(|plane| {
        let height = plane.dot(case.p0);
        height < 0.0 || (height == 0.0 && plane.n.dot(case.v) > 0.0)
    });
    let all = [
        (FailureCause::Oblique, case.v != DVec3::ZERO && !is_along_an_axis(case.v)),
        (FailureCause::Tilted, plane.is_some_and(|plane| !is_along_an_axis(plane.n))),
        (FailureCause::NegativeDirection, plane.is_none() && case.v.min_element() < 0.0),
        (
            FailureCause::Parallel,
            plane.is_some_and(|plane| plane.n.dot(case.v).abs() < 1e-9 * case.v.length()),
        ),
        (FailureCause::ZeroMotion, case.v == DVec3::ZERO && !case.mover.stands_still()),
        (FailureCause::FromBehind, is_behind),
        (
            FailureCause::Skewed,
            matches!(case.target, CaseTarget::Quad { u, w, .. } if u.dot(w).abs() > 1e-9 * u.length() * w.length()),
        ),
        (FailureCause::Thin, sizes.is_some_and(|(length, width)| length > 12.0 * width)),
        (FailureCause::Far, size < 100.0 && case.magnitude() > 80.0),
        (FailureCause::Huge, size >= 100.0),
        (FailureCause::Tiny, case.span() < 0.2),
    ];
    all.into_iter().filter(|(_, applies)| *applies).map(|(cause, _)| cause)
}

/// The grades and causes that do not count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ignored {
    grades: Vec<Grade>,
    causes: Vec<FailureCause>,
}

impl Ignored {
    pub fn parse(names: &[String]) -> Result<Self, Message> {
        let mut ignored = Self::default();
        for name in names.iter().filter(|name| !name.trim().is_empty()) {
            let grade = Grade::parse(name);
            let cause = FailureCause::parse(name);
            if grade.is_none() && cause.is_none() {
                return Err(unknown(name, &[Grade::names(), FailureCause::names()].concat()));
            }
            ignored.grades.extend(grade);
            ignored.causes.extend(cause);
        }
        Ok(ignored)
    }

    pub fn covers(&self, grade: Grade, situation: FailureCause, case: &Case) -> bool {
        self.grades.contains(&grade)
            || oddities(case).chain([situation]).any(|cause| self.causes.contains(&cause))
    }
}
