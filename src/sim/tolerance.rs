//! What the simulation puts down to rounding. The methods' own tests allow for none, unless they
//! are told to.

/// The rounding error of a position among coordinates of this size: a dozen operations, each off by
/// a few last bits.
#[inline]
pub fn rounding(magnitude: f64) -> f64 {
    64.0 * f64::EPSILON * magnitude
}

/// Within this many roundings a point is *on* a surface. It is twice the widening of a landing,
/// so whatever has landed is on.
pub const ON: f64 = 8.0;

/// A sphere that gravity has brought down by fewer roundings than this was lying on the wall, and
/// has not hit it.
pub const LYING: f64 = 1e3;

/// Contacts within this share of a rounding of each other happen at once, and go in file order.
pub const AT_ONCE: f64 = 1.0 / 16.0;

/// A sphere of fewer roundings' radius than this could be carried through a wall by rounding, and
/// is treated as a point.
pub const THIN: f64 = 1e4;

pub fn is_thin(radius: f64, rounding: f64) -> bool {
    radius <= THIN * rounding
}

/// A body of fewer roundings across than this may sink in by more than a hundredth of its size, and
/// is warned of.
pub const COARSE: f64 = 2e3;

/// A closing speed below this share of the speed is rounding, and the sphere is sliding.
pub const SLIDING: f64 = 1e-14;

/// What is left of a velocity after a wall has taken all of it, in sliding speeds.
pub const LEFT_BY_A_WALL: f64 = 8.0;

/// What is left after a hit on another sphere, whose normal is less exact than a wall's.
pub const LEFT_BY_A_SPHERE: f64 = 1e4;

/// Only an approach at less than this angle, in radians, can be a graze.
pub const GRAZING: f64 = 1e-5;

/// Two directions closer than this, as a sine or as 1 − cosine, are the same.
pub const SAME_DIRECTION: f64 = 1e-6;

/// Two normals whose cosine is below this, within 2.6° of opposite, may belong to faces that lie
/// back to back.
pub const OPPOSED: f64 = -0.999;

/// Two fractions of a step that are closer than this are the same instant.
pub const SAME_INSTANT: f64 = 1e-14;

/// Contacts that follow each other this closely, as a fraction of the step, are one passage.
pub const UNBROKEN: f64 = 1e-12;
