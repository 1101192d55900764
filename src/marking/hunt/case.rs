//! One input of a task.

use crate::geometry::{DVec3, Flat, Plane, Polytope, Shape, Solid};
use crate::script::{Mover, TargetKind, Task};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub mover: Mover,
    pub p0: DVec3,
    /// Zero for a sphere that stands still.
    pub v: DVec3,
    /// Zero for a segment or a ray.
    pub r: f64,
    pub target: CaseTarget,
}

/// A target, with its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseTarget {
    Plane(Plane),
    Quad { corner: DVec3, u: DVec3, w: DVec3 },
    Triangle([DVec3; 3]),
    Ball { center: DVec3, radius: f64 },
    Box { lo: DVec3, hi: DVec3 },
}

/// One argument.
#[derive(Clone, Copy)]
pub enum CaseArgument {
    Vector(DVec3),
    Number(f64),
}

impl CaseTarget {
    pub fn flat(self) -> Option<Flat> {
        match self {
            Self::Quad { corner, u, w } => Some(Flat::quad(corner, u, w, [0.0, 1.0], [0.0, 1.0])),
            Self::Triangle(corners) => Some(Flat::triangle(corners)),
            _ => None,
        }
    }

    pub fn plane(self) -> Option<Plane> {
        if let Self::Plane(plane) = self { Some(plane) } else { Some(self.flat()?.plane) }
    }

    /// An endless plane is none.
    pub fn shape(self) -> Option<Shape> {
        match self {
            Self::Ball { center, radius } => Some(Shape::Solid(Solid::ball(center, radius))),
            Self::Box { lo, hi } => Some(Shape::Solid(Solid::Polytope(Polytope::cuboid(
                lo.midpoint(hi),
                hi - lo,
                glam::DMat3::IDENTITY,
            )))),
            _ => self.flat().map(Shape::Flat),
        }
    }

    /// The same from the other side.
    pub fn flipped(self) -> Self {
        match self {
            Self::Plane(Plane { n, d }) => Self::Plane(Plane { n: -n + 0.0, d: -d + 0.0 }),
            Self::Quad { corner, u, w } => Self::Quad { corner, u: w, w: u },
            Self::Triangle([a, b, c]) => Self::Triangle([a, c, b]),
            solid => solid,
        }
    }

    /// A point by which it is placed.
    pub fn anchor(self) -> DVec3 {
        match self {
            Self::Plane(Plane { n, d }) => -d * n,
            Self::Quad { corner: p, .. }
            | Self::Triangle([p, ..])
            | Self::Ball { center: p, .. }
            | Self::Box { lo: p, .. } => p,
        }
    }

    /// How long it is, and how narrow. A plane is neither.
    pub fn length_and_width(self) -> Option<(f64, f64)> {
        let flat = |area: f64, length: f64| Some((length, area / length));
        match self {
            Self::Plane(_) => None,
            Self::Quad { u, w, .. } => {
                flat(u.cross(w).length(), (u + w).length().max((u - w).length()))
            }
            Self::Triangle([a, b, c]) => flat(
                (b - a).cross(c - a).length(),
                a.distance(b).max(b.distance(c)).max(c.distance(a)),
            ),
            Self::Ball { radius, .. } => Some((2.0 * radius, 2.0 * radius)),
            Self::Box { lo, hi } => Some(((hi - lo).length(), (hi - lo).min_element())),
        }
    }
}

impl Case {
    pub fn task(&self) -> Task {
        let target = match self.target {
            CaseTarget::Plane(_) => TargetKind::Plane,
            CaseTarget::Quad { .. } => TargetKind::Quad,
            CaseTarget::Triangle(_) => TargetKind::Triangle,
            CaseTarget::Ball { .. } => TargetKind::Ball,
            CaseTarget::Box { .. } => TargetKind::Box,
        };
        Task { mover: self.mover, target }
    }

    /// In the order of the task's parameters.
    pub fn arguments(&self) -> impl Iterator<Item = CaseArgument> + use<> {
        use CaseArgument::{Number, Vector};
        let mover = [
            Some(Vector(self.p0)),
            (!self.mover.stands_still()).then_some(Vector(self.v)),
            self.mover.has_radius().then_some(Number(self.r)),
        ];
        let target = match self.target {
            CaseTarget::Plane(Plane { n, d }) => [Some(Vector(n)), Some(Number(d)), None],
            CaseTarget::Quad { corner, u, w } => [corner, u, w].map(|each| Some(Vector(each))),
            CaseTarget::Triangle(corners) => corners.map(|each| Some(Vector(each))),
            CaseTarget::Ball { center, radius } => {
                [Some(Vector(center)), Some(Number(radius)), None]
            }
            CaseTarget::Box { lo, hi } => [Some(Vector(lo)), Some(Vector(hi)), None],
        };
        mover.into_iter().chain(target).flatten()
    }

    /// Adding 0 turns −0 into 0.
    pub fn numbers(&self) -> impl Iterator<Item = f64> + use<> {
        let of_part = |part: CaseArgument| match part {
            CaseArgument::Vector(v) => v.to_array().into_iter().take(3),
            CaseArgument::Number(x) => [x; 3].into_iter().take(1),
        };
        self.arguments().flat_map(of_part).map(|x| x + 0.0)
    }

    /// With each number changed, in the same order. A plane's normal must stay a unit, so it is
    /// left alone.
    pub fn with_numbers(&self, mut change: impl FnMut(f64) -> f64) -> Self {
        let mut case = *self;
        let vector = |v: &mut DVec3, change: &mut dyn FnMut(f64) -> f64| {
            *v = DVec3::from_array(v.to_array().map(|x| change(x) + 0.0))
        };
        vector(&mut case.p0, &mut change);
        if !case.mover.stands_still() {
            vector(&mut case.v, &mut change);
        }
        if case.mover.has_radius() {
            case.r = change(case.r);
        }
        let (vectors, number): (Vec<&mut DVec3>, Option<&mut f64>) = match &mut case.target {
            CaseTarget::Plane(plane) => (Vec::new(), Some(&mut plane.d)),
            CaseTarget::Quad { corner, u, w } => (vec![corner, u, w], None),
            CaseTarget::Triangle(corners) => (corners.iter_mut().collect(), None),
            CaseTarget::Ball { center, radius } => (vec![center], Some(radius)),
            CaseTarget::Box { lo, hi } => (vec![lo, hi], None),
        };
        for v in vectors {
            vector(v, &mut change);
        }
        if let Some(x) = number {
            *x = change(*x) + 0.0;
        }
        case
    }

    pub fn scaled(&self, by: f64) -> Self {
        self.with_numbers(|x| x * by)
    }

    /// Turned about the origin, and then moved. A box must be turned from axes to axes.
    pub fn moved(&self, turn: impl Fn(DVec3) -> DVec3, shift: DVec3) -> Self {
        let place = |p: DVec3| turn(p) + shift;
        let target = match self.target {
            CaseTarget::Plane(Plane { n, d }) => {
                CaseTarget::Plane(Plane { n: turn(n) + 0.0, d: d - turn(n).dot(shift) })
            }
            CaseTarget::Quad { corner, u, w } => {
                CaseTarget::Quad { corner: place(corner), u: turn(u), w: turn(w) }
            }
            CaseTarget::Triangle(corners) => CaseTarget::Triangle(corners.map(place)),
            CaseTarget::Ball { center, radius } => {
                CaseTarget::Ball { center: place(center), radius }
            }
            CaseTarget::Box { lo, hi } => {
                CaseTarget::Box { lo: place(lo).min(place(hi)), hi: place(lo).max(place(hi)) }
            }
        };
        Self { p0: place(self.p0), v: turn(self.v), target, ..*self }.with_numbers(|x| x)
    }

    /// Whether it is a fair question: nothing in it has shrunk to nothing, except perhaps a step.
    pub fn is_sound(&self) -> bool {
        const NARROWEST: f64 = 1.0 / 200.0;
        let has_width = self
            .target
            .length_and_width()
            .is_none_or(|(length, width)| length > 0.0 && width > NARROWEST * length);
        has_width
            && self.numbers().all(f64::is_finite)
            && (self.r > 0.0) == self.mover.has_radius()
            && (self.mover != Mover::Ray || self.v != DVec3::ZERO)
    }

    /// How far it is from the start to the farthest thing that matters.
    pub fn span(&self) -> f64 {
        let to_target = match self.target {
            CaseTarget::Plane(plane) => plane.dot(self.p0).abs(),
            target => {
                self.p0.distance(target.anchor())
                    + target.length_and_width().map_or(0.0, |(length, _)| length)
            }
        };
        to_target.max(self.v.length()) + self.r
    }

    /// The size of its largest coordinate, or nearly.
    pub fn magnitude(&self) -> f64 {
        self.p0.length() + self.span()
    }

    /// The input as it is written in a report: `p0 = (1, 1, -1), v = (0, 0, 2), …`.
    pub fn text(&self) -> String {
        let write = |(name, part): (&str, CaseArgument)| match part {
            CaseArgument::Vector(v) => {
                format!("{name} = ({}, {}, {})", v.x + 0.0, v.y + 0.0, v.z + 0.0)
            }
            CaseArgument::Number(x) => format!("{name} = {}", x + 0.0),
        };
        self.task()
            .parameters()
            .into_iter()
            .zip(self.arguments())
            .map(write)
            .collect::<Vec<_>>()
            .join(", ")
    }
}
