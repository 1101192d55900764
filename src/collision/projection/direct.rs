//! The projection for a few bodies, exact to rounding at any ratio of masses.
//!
//! This is Goldfarb and Idnani's dual active-set method. It takes the contact that is closing
//! fastest, and pushes on it until it no longer closes. The contacts that already push, the active
//! set, adjust so that they stay just closed, and one that would have to pull leaves the set.

use super::constraint::{Constraint, ProjectionError, scale};
use crate::geometry::DVec3;

/// A contact that closes at less than this share of the largest speed is closed to rounding.
const CLOSED: f64 = 2e-15;
/// The looser limit for a contact whose direction the active ones nearly fix, as one wall of a
/// corridor does the other's.
const CLOSED_IF_FIXED: f64 = 1e-13;
/// The sines below which the active contacts fix a direction nearly, and wholly.
const NEARLY_FIXED: f64 = 1e-6;
const FIXED: f64 = 1e-13;
/// Walls that would squeeze a body out at this many times the largest speed are parallel, and leave
/// it no room.
const FASTEST_ESCAPE: f64 = 1e7;

pub fn project_exactly(
    constraints: &mut [Constraint],
    velocities: &mut [DVec3],
    inverse_masses: &[f64],
) -> Result<(), ProjectionError> {
    let scale = scale(constraints, velocities);
    for constraint in constraints.iter_mut() {
        constraint.impulse = 0.0;
    }
    let mut active = ActiveSet::new(inverse_masses);
    // Each round raises the impulses' work, so no active set comes twice. Only rounding could make
    // this limit matter.
    for _ in 0..20 * (constraints.len() + 1) {
        let Some(next) = active.closing_fastest(constraints, velocities, CLOSED * scale) else {
            // What rounding leaves of a component is dropped, so a crease along an axis is exact.
            for velocity in velocities.iter_mut() {
                let is_noise = velocity.abs().cmple(DVec3::splat(CLOSED * scale));
                *velocity = DVec3::select(is_noise, DVec3::ZERO, *velocity);
            }
            let has_escaped = velocities.iter().any(|v| v.length() > FASTEST_ESCAPE * scale);
            return if has_escaped { Err(ProjectionError::NoRoom) } else { Ok(()) };
        };
        active.close(next, constraints, velocities, CLOSED_IF_FIXED * scale)?;
    }
    Err(ProjectionError::Unsolved)
}

/// A direction for all the bodies at once. Each body's part is weighted, so that squared length is
/// kinetic energy.
type Direction = Vec<DVec3>;

struct ActiveSet {
    /// The root of each body's inverse mass.
    weights: Vec<f64>,
    members: Vec<usize>,
    /// Contacts that the members already close, to rounding.
    redundant: Vec<usize>,
    /// The members' directions as a QR factorization: perpendicular unit axes, and each direction
    /// along those axes.
    axes: Vec<Direction>,
    columns: Vec<Vec<f64>>,
}

impl ActiveSet {
    fn new(inverse_masses: &[f64]) -> Self {
        let weights = inverse_masses.iter().map(|inverse| inverse.sqrt()).collect();
        Self {
            weights,
            members: Vec::new(),
            redundant: Vec::new(),
            axes: Vec::new(),
            columns: Vec::new(),
        }
    }

    fn closing_fastest(
        &self,
        constraints: &[Constraint],
        velocities: &[DVec3],
        noise: f64,
    ) -> Option<usize> {
        let mut fastest = None;
        let mut least_slack = -noise;
        for (index, constraint) in constraints.iter().enumerate() {
            let slack = constraint.slack(velocities);
            if slack < least_slack
                && !self.members.contains(&index)
                && !self.redundant.contains(&index)
            {
                fastest = Some(index);
                least_slack = slack;
            }
        }
        fastest
    }

    /// Pushes on the contact `next` until it is closed.
    fn close(
        &mut self,
        next: usize,
        constraints: &mut [Constraint],
        velocities: &mut [DVec3],
        noise: f64,
    ) -> Result<(), ProjectionError> {
        loop {
            let (along, free) = self.split(&constraints[next]);
            let freedom = dot(&free, &free);
            let sine = (freedom / (freedom + along.iter().map(|x| x * x).sum::<f64>())).sqrt();
            let closing = -constraints[next].slack(velocities);
            if sine < NEARLY_FIXED && closing <= noise {
                self.redundant.push(next);
                return Ok(());
            }
            let relief = self.relief(&along);
            let to_close = if sine < FIXED { f64::INFINITY } else { closing / freedom };
            let (leaver, to_leave) = self.first_to_leave(&relief, constraints);
            let impulse = to_close.min(to_leave);
            if impulse == f64::INFINITY {
                return self.jam(next, &relief, constraints, noise);
            }

            constraints[next].impulse += impulse;
            for (&member, share) in self.members.iter().zip(&relief) {
                constraints[member].impulse =
                    (constraints[member].impulse - impulse * share).max(0.0);
            }
            if sine >= FIXED {
                for (body, velocity) in velocities.iter_mut().enumerate() {
                    *velocity += impulse * self.weights[body] * free[body];
                }
            }
            if to_close <= to_leave {
                self.add(next, along, free);
                return Ok(());
            }
            constraints[self.members[leaver]].impulse = 0.0;
            self.remove(leaver, constraints);
        }
    }

    /// A contact's direction along each axis, and the rest of it, which the members leave free.
    fn split(&self, constraint: &Constraint) -> (Vec<f64>, Direction) {
        let mut free = vec![DVec3::ZERO; self.weights.len()];
        constraint.push(1.0, &mut free, &self.weights);
        let mut along = vec![0.0; self.axes.len()];
        // Gram–Schmidt. The second pass takes out what rounding left in the first.
        for _ in 0..2 {
            for (axis, total) in self.axes.iter().zip(&mut along) {
                let part = dot(axis, &free);
                *total += part;
                for (ours, theirs) in free.iter_mut().zip(axis) {
                    *ours -= part * *theirs;
                }
            }
        }
        (along, free)
    }

    /// How much less each member must push for each unit of the new contact's impulse.
    fn relief(&self, along: &[f64]) -> Vec<f64> {
        let mut relief = along.to_vec();
        for (place, column) in self.columns.iter().enumerate().rev() {
            relief[place] /= column[place];
            for earlier in 0..place {
                relief[earlier] -= relief[place] * column[earlier];
            }
        }
        relief
    }

    /// The place of the member that is first to stop pushing, and the new contact's impulse by
    /// then.
    fn first_to_leave(&self, relief: &[f64], constraints: &[Constraint]) -> (usize, f64) {
        let noise = FIXED * relief.iter().fold(0.0, |most: f64, share| most.max(share.abs()));
        let mut first = (0, f64::INFINITY);
        for (place, &share) in relief.iter().enumerate() {
            let impulse = constraints[self.members[place]].impulse / share;
            if share > noise && impulse < first.1 {
                first = (place, impulse);
            }
        }
        first
    }

    /// Pushing on `next` moves nothing, and only makes the members push back.
    fn jam(
        &mut self,
        next: usize,
        relief: &[f64],
        constraints: &mut [Constraint],
        noise: f64,
    ) -> Result<(), ProjectionError> {
        let mut squeeze = constraints[next].least;
        for (&member, share) in self.members.iter().zip(relief) {
            squeeze -= share * constraints[member].least;
        }
        // Unless walls are closing in, it was only rounding that made the contact seem to close.
        if squeeze <= noise {
            self.redundant.push(next);
            return Ok(());
        }
        constraints[next].impulse = 1.0;
        for (&member, share) in self.members.iter().zip(relief) {
            constraints[member].impulse = -share;
        }
        Err(ProjectionError::NoRoom)
    }

    fn add(&mut self, member: usize, mut along: Vec<f64>, mut free: Direction) {
        let length = dot(&free, &free).sqrt();
        for part in &mut free {
            *part /= length;
        }
        along.push(length);
        self.members.push(member);
        self.axes.push(free);
        self.columns.push(along);
    }

    fn remove(&mut self, place: usize, constraints: &[Constraint]) {
        let later = self.members.split_off(place + 1);
        self.members.pop();
        self.axes.truncate(place);
        self.columns.truncate(place);
        self.redundant.clear();
        for member in later {
            let (along, free) = self.split(&constraints[member]);
            self.add(member, along, free);
        }
    }
}

fn dot(a: &Direction, b: &Direction) -> f64 {
    a.iter().zip(b).map(|(ours, theirs)| ours.dot(*theirs)).sum()
}
