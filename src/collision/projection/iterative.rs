//! The projection for many bodies, to a tolerance.
//!
//! Each contact in turn takes the impulse that would satisfy it alone, and never pulls (projected
//! Gauss–Seidel). That spreads a load only slowly through a deep pile, so each sweep is followed by
//! a step in the direction that the last ones took (Silcowitz-Hansen, Niebe and Erleben's nonsmooth
//! conjugate gradients).

use super::constraint::{Constraint, ProjectionError, scale};
use crate::geometry::DVec3;

const MAX_SWEEPS: usize = 20_000;
/// A problem is swept past its tolerance until this many contacts have been visited, which finishes
/// a small one.
const MIN_VISITS: usize = 20_000;
/// The error, as a share of the largest speed, that is only rounding.
const ROUNDING: f64 = 1e-13;
/// How often the impulses are looked at for proof that there is no room.
const PROOF_EVERY: usize = 64;
/// Bodies that would have to escape at this many times the largest speed, all together, have no
/// room.
const FASTEST_ESCAPE: f64 = 100.0;

/// Changes the velocities until no contact is off by more than the speed `tolerance`.
pub fn project_within(
    tolerance: f64,
    constraints: &mut [Constraint],
    velocities: &mut [DVec3],
    inverse_masses: &[f64],
) -> Result<(), ProjectionError> {
    let scale = scale(constraints, velocities);
    let mut solver = Solver::new(constraints, velocities, inverse_masses);
    for sweep in 1..=MAX_SWEEPS {
        let (error, size) = solver.sweep();
        let is_worth_more = sweep * constraints.len() < MIN_VISITS;
        if error <= ROUNDING * scale || (error <= tolerance && !is_worth_more) {
            velocities.copy_from_slice(&solver.velocities[..velocities.len()]);
            solver.copy_impulses_to(constraints);
            return Ok(());
        }
        if sweep % PROOF_EVERY == 0 {
            let growth = solver.growth_since(constraints);
            if escape_speed(&growth, velocities, inverse_masses) > FASTEST_ESCAPE * scale {
                constraints.copy_from_slice(&growth);
                return Err(ProjectionError::NoRoom);
            }
            solver.copy_impulses_to(constraints);
        }
        solver.go_on_in_the_same_direction(size);
    }
    Err(ProjectionError::Unsolved)
}

struct Solver {
    rows: Vec<Row>,
    /// One more than there are bodies. The last stands for every wall, and stays 0.
    velocities: Vec<DVec3>,
    /// How much the sweep before the latest changed, as a kinetic energy.
    last_size: f64,
}

/// A constraint with all that a sweep needs of it in one place.
struct Row {
    bodies: [usize; 2],
    inverse_masses: [f64; 2],
    /// The impulse that changes the slack by 1.
    mass: f64,
    normal: DVec3,
    least: f64,
    impulse: f64,
    /// The change of impulse in the latest sweep, and in the last few together.
    change: f64,
    direction: f64,
}

impl Row {
    #[inline]
    fn push(&mut self, impulse: f64, velocities: &mut [DVec3]) {
        self.impulse += impulse;
        velocities[self.bodies[0]] += impulse * self.inverse_masses[0] * self.normal;
        velocities[self.bodies[1]] -= impulse * self.inverse_masses[1] * self.normal;
    }
}

impl Solver {
    /// Starts from the impulses that the constraints have (a warm start).
    fn new(constraints: &[Constraint], velocities: &[DVec3], inverse_masses: &[f64]) -> Self {
        let wall = velocities.len();
        let mut velocities = [velocities, &[DVec3::ZERO]].concat();
        let mut rows = Vec::with_capacity(constraints.len());
        for constraint in constraints {
            let theirs = constraint.other.map_or(0.0, |other| inverse_masses[other]);
            let mut row = Row {
                bodies: [constraint.body, constraint.other.unwrap_or(wall)],
                inverse_masses: [inverse_masses[constraint.body], theirs],
                mass: 1.0 / constraint.response(inverse_masses),
                normal: constraint.normal,
                least: constraint.least,
                impulse: 0.0,
                change: 0.0,
                direction: 0.0,
            };
            row.push(constraint.impulse, &mut velocities);
            rows.push(row);
        }
        Self { rows, velocities, last_size: 0.0 }
    }

    /// Satisfies each contact in turn. Returns the largest speed that one was off by, and the size
    /// of all the changes.
    fn sweep(&mut self) -> (f64, f64) {
        let mut error = 0.0;
        let mut size = 0.0;
        for row in &mut self.rows {
            let parting =
                row.normal.dot(self.velocities[row.bodies[0]] - self.velocities[row.bodies[1]]);
            let wanted = row.mass * (row.least - parting);
            row.change = if wanted > -row.impulse { wanted } else { -row.impulse };
            row.push(row.change, &mut self.velocities);
            let speed = row.change * (row.inverse_masses[0] + row.inverse_masses[1]);
            size += row.change * speed;
            if speed.abs() > error {
                error = speed.abs();
            }
        }
        (error, size)
    }

    /// A sweep that changed more than the one before starts the direction afresh.
    fn go_on_in_the_same_direction(&mut self, size: f64) {
        let momentum = if size < self.last_size { size / self.last_size } else { 0.0 };
        self.last_size = size;
        for row in &mut self.rows {
            let wanted = momentum * row.direction;
            let extra = if wanted > -row.impulse { wanted } else { -row.impulse };
            row.push(extra, &mut self.velocities);
            row.direction = extra + row.change;
        }
    }

    fn copy_impulses_to(&self, constraints: &mut [Constraint]) {
        for (constraint, row) in constraints.iter_mut().zip(&self.rows) {
            constraint.impulse = row.impulse;
        }
    }

    /// The constraints, each with only the amount by which its impulse has grown since.
    fn growth_since(&self, earlier: &[Constraint]) -> Vec<Constraint> {
        let mut growth = earlier.to_vec();
        for (constraint, row) in growth.iter_mut().zip(&self.rows) {
            constraint.impulse = (row.impulse - constraint.impulse).max(0.0);
        }
        growth
    }
}

/// Any impulses give a lower bound on the root mean square change of velocity that a solution needs
/// (Farkas' lemma). With no room, impulses keep growing that only cancel each other, and their
/// bound is enormous.
fn escape_speed(constraints: &[Constraint], proposed: &[DVec3], inverse_masses: &[f64]) -> f64 {
    let mut net_impulses = vec![DVec3::ZERO; proposed.len()];
    let ones = vec![1.0; proposed.len()];
    let mut work = 0.0;
    for constraint in constraints {
        constraint.push(constraint.impulse, &mut net_impulses, &ones);
        work -= constraint.impulse * constraint.slack(proposed);
    }
    let size: f64 = net_impulses
        .iter()
        .zip(inverse_masses)
        .map(|(net, inverse)| net.length_squared() * inverse)
        .sum();
    let total_mass: f64 = inverse_masses.iter().map(|inverse| 1.0 / inverse).sum();
    work / (size * total_mass).sqrt()
}
