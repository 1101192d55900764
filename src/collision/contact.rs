//! When and where a moving sphere touches a shape.

use crate::geometry::{DVec3, Feature, Nearest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The time of impact, as a fraction of the step: the center is then at `p0 + l·v`.
    pub l: f64,
    /// Points from the shape to the sphere's side.
    pub normal: DVec3,
    pub feature: Feature,
    /// Which face of a mesh, box or hull the feature belongs to.
    pub face: usize,
}

/// The side of a flat wall that a point is known to be on. The simulation remembers this for a
/// point so close to the wall that rounding could carry it through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownSide {
    /// The wall's normal, turned toward the point.
    pub normal: DVec3,
    /// The rounding error to allow for, as a length.
    pub rounding: f64,
}

impl Contact {
    #[inline]
    pub fn new(l: f64, normal: DVec3, feature: Feature) -> Self {
        Self { l, normal, feature, face: 0 }
    }

    /// A contact at the nearest point of a shape.
    pub fn at(l: f64, nearest: Nearest) -> Self {
        Self { l, normal: nearest.normal, feature: nearest.feature, face: nearest.face }
    }

    /// The earlier of two contacts; the first on a tie.
    #[inline]
    pub fn earlier(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        if Self::time(b) < Self::time(a) { b } else { a }
    }

    /// A contact's l, or ∞ for no contact.
    #[inline]
    pub fn time(contact: Option<Self>) -> f64 {
        contact.map_or(f64::INFINITY, |contact| contact.l)
    }
}
