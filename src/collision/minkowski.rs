//! The Minkowski difference A − B: every point of A minus every point of B.
//!
//! The difference holds the origin exactly when the shapes touch. It is never built. GJK and EPA
//! only ask for its farthest point in a direction, which is A's farthest minus B's nearest.

use crate::geometry::{DVec3, Piece};

/// A point of the difference, and the two points that it is the difference of.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support {
    /// `a − b`.
    pub w: DVec3,
    pub a: DVec3,
    pub b: DVec3,
}

/// The difference of two cores. A ball's core is its center and a capsule's its axis: their radii
/// are added afterwards, which is exact, where searching a curved surface is not.
#[derive(Clone, Copy)]
pub struct Difference<'a> {
    pub a: Piece<'a>,
    pub b: Piece<'a>,
}

impl Difference<'_> {
    /// The point of the difference that lies farthest in `direction`.
    #[inline]
    pub fn support(&self, direction: DVec3) -> Support {
        let a = self.a.core_support(direction);
        let b = self.b.core_support(-direction);
        Support { w: a - b, a, b }
    }

    pub fn border_radius(&self) -> f64 {
        self.a.border_radius() + self.b.border_radius()
    }
}

impl Support {
    /// The weighted sum of the points.
    pub fn blend(points: &[Self], weights: &[f64]) -> Self {
        let mut sum = Self::default();
        for (point, weight) in points.iter().zip(weights) {
            sum.w += weight * point.w;
            sum.a += weight * point.a;
            sum.b += weight * point.b;
        }
        sum
    }
}
