//! A contact as the solvers see it, and the ways in which they can fail.

use crate::geometry::DVec3;

/// One contact: `normal · (velocity of body − velocity of other) ≥ least`.
#[derive(Clone, Copy, Debug)]
pub struct Constraint {
    /// A place in the list of velocities.
    pub body: usize,
    /// `None` for a wall, which no impulse moves.
    pub other: Option<usize>,
    /// Points to `body`.
    pub normal: DVec3,
    /// Above 0 for a wall that is advancing, and below 0 where there is a gap to close.
    pub least: f64,
    /// What the contact pushed with. Before an iterative projection, it is the first guess.
    pub impulse: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProjectionError {
    /// No velocities satisfy every contact. The contacts that leave no room are left with the
    /// largest impulses.
    NoRoom,
    /// The work ran out before the answer was good enough.
    Unsolved,
}

impl Constraint {
    pub fn wall(normal: DVec3, least: f64) -> Self {
        Self { body: 0, other: None, normal, least, impulse: 0.0 }
    }

    /// How much faster the bodies part than they must. It is negative if the contact is closing.
    #[inline]
    pub fn slack(&self, velocities: &[DVec3]) -> f64 {
        let theirs = self.other.map_or(DVec3::ZERO, |other| velocities[other]);
        self.normal.dot(velocities[self.body] - theirs) - self.least
    }

    #[inline]
    pub fn push(&self, impulse: f64, velocities: &mut [DVec3], inverse_masses: &[f64]) {
        velocities[self.body] += impulse * inverse_masses[self.body] * self.normal;
        if let Some(other) = self.other {
            velocities[other] -= impulse * inverse_masses[other] * self.normal;
        }
    }

    /// How much a unit of impulse adds to the slack.
    #[inline]
    pub fn response(&self, inverse_masses: &[f64]) -> f64 {
        inverse_masses[self.body] + self.other.map_or(0.0, |other| inverse_masses[other])
    }
}

/// The largest speed in a problem. Rounding errors are relative to it.
pub fn scale(constraints: &[Constraint], velocities: &[DVec3]) -> f64 {
    let fastest_body = velocities.iter().map(|v| v.length_squared()).fold(0.0, f64::max).sqrt();
    constraints.iter().map(|constraint| constraint.least).fold(fastest_body, f64::max)
}
