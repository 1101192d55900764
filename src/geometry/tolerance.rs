//! How much rounding is allowed for. One f64 operation is off by up to 1.1e-16 of its result.
//!
//! Each tolerance is relative to the sizes involved, so that a scene behaves alike at any scale.

/// The relative error of a few cross and dot products. A result that is no larger has no sign or
/// direction to trust.
pub const NOISE: f64 = 1e-14;
/// [`NOISE`] for squared lengths, which need no square root.
pub const NOISE_SQUARED: f64 = 1e-28;
/// Safely more than [`NOISE`]: the margin of a test that rounding must never tip the wrong way.
pub const MARGIN: f64 = 1e-13;
/// The sine up to which two directions are parallel. Edges typed as parallel in decimals stay well
/// below it.
pub const PARALLEL: f64 = 1e-12;
/// A difference that is this small beside its terms has lost four of its digits, so exact
/// arithmetic takes over.
pub const CLOSE_CALL: f64 = 1e-4;
