//! The nearest velocities that close no contact.
//!
//! A contact may push its two bodies apart along its normal, and never pulls. Of all the velocities
//! that keep every contact from closing, such pushes reach exactly one: the nearest, when each body
//! counts by its mass. Against one wall that is the slide `v − (v·n)n`. Against two it may be their
//! crease, and in a pile it is what holds the pile up.

mod constraint;
mod direct;
mod iterative;
#[cfg(test)]
mod tests;

pub use constraint::{Constraint, ProjectionError, scale};
pub use direct::project_exactly;
pub use iterative::project_within;

use crate::geometry::DVec3;

/// The vector nearest to `v` that satisfies each [`Constraint::wall`], if any does.
pub fn nearest_within(v: DVec3, walls: &mut [Constraint]) -> Option<DVec3> {
    let mut velocities = [v];
    project_exactly(walls, &mut velocities, &[1.0]).ok()?;
    Some(velocities[0])
}
