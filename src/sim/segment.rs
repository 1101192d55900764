//! The straight part of a flight between two hits.

use super::tolerance::rounding;
use crate::geometry::{Aabb, DVec3, Piece};
use crate::methods::Input;

/// A straight flight from the fraction `since` of a tick to its end, unless something is hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathSegment {
    pub since: f64,
    pub p0: DVec3,
    pub p1: DVec3,
    pub velocity: DVec3,
}

impl PathSegment {
    /// The v of the formulas: the whole velocity on a first segment, and what is left of it on
    /// later ones.
    pub fn step(&self) -> DVec3 {
        if self.p0 == self.p1 && self.since > 0.0 {
            DVec3::ZERO
        } else {
            (1.0 - self.since) * self.velocity
        }
    }

    /// The fraction of the tick at the fraction `l` of this segment.
    pub fn time_at(&self, l: f64) -> f64 {
        if l >= 1.0 { 1.0 } else { (self.since + l * (1.0 - self.since)).min(1.0) }
    }

    /// The center at the fraction `l` of this segment.
    pub fn point_at(&self, l: f64) -> DVec3 {
        if l >= 1.0 { self.p1 } else { self.p0 + l * self.step() }
    }

    /// The center at the fraction `time` of the tick.
    pub fn position_at(&self, time: f64) -> DVec3 {
        if time >= 1.0 || self.p0 == self.p1 {
            self.p1
        } else {
            self.p0 + (time - self.since) * self.velocity
        }
    }

    /// The segment as it looks from something that moves at `velocity`, and is where it was when
    /// the tick began.
    pub fn seen_from(&self, velocity: DVec3) -> Self {
        let p0 = self.p0 - self.since * velocity;
        let p1 = self.p1 - velocity;
        Self { since: self.since, p0, p1, velocity: self.velocity - velocity }
    }

    /// What a method is given to test a sphere of radius `r` on this segment.
    #[inline]
    pub fn input<'a>(&self, r: f64, piece: Piece<'a>) -> Input<'a> {
        Input { p0: self.p0, v: self.step(), p1: self.p1, r, piece, side: None }
    }

    /// The box around everything that a sphere on this segment touches, or comes within rounding
    /// of.
    pub fn swept_box(&self, radius: f64) -> Aabb {
        let centers = Aabb { min: self.p0.min(self.p1), max: self.p0.max(self.p1) };
        centers.grown(radius + 2.0 * rounding(centers.magnitude() + radius))
    }
}
