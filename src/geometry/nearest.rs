//! The answer to a closest-point query.

use super::DVec3;

/// A part of a shape's surface. The number says which edge, corner or end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Face,
    Edge(usize),
    Corner(usize),
    /// The curved side of a capsule or a cylinder.
    Side,
    /// The round end of a capsule, or a whole ball.
    Dome(usize),
    /// The flat end of a cylinder.
    Cap(usize),
    /// The circle around a cylinder's cap.
    Rim(usize),
}

/// The point of a surface nearest to some point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    pub point: DVec3,
    /// Negative inside a solid.
    pub distance: f64,
    /// Points away from the shape.
    pub normal: DVec3,
    pub feature: Feature,
    /// Which face of a mesh, box or hull the feature belongs to.
    pub face: usize,
}

impl Nearest {
    /// The answer for a shape with no surface. Any real answer is nearer.
    pub const NOTHING: Self = Self::new(DVec3::ZERO, f64::INFINITY, DVec3::Y, Feature::Face);

    pub const fn new(point: DVec3, distance: f64, normal: DVec3, feature: Feature) -> Self {
        Self { point, distance, normal, feature, face: 0 }
    }
}

/// One step of the search for the nearest point of a quad or a triangle.
#[derive(Clone, Copy, Debug)]
pub enum NearestStep {
    /// The perpendicular to the plane. If its foot is inside, that is the answer.
    Foot { height: f64, foot: DVec3, is_inside: bool },
    /// The nearest point of one edge, and the best of all the edges so far.
    Edge { candidate: DVec3, distance_squared: f64, best: DVec3 },
}
