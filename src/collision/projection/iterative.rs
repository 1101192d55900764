//! The projection for many bodies, to a tolerance.
//!
//! Each contact in turn takes the impulse that would satisfy it alone, and never pulls (projected
//! Gauss–Seidel). That spreads a load only slowly through a deep pile, so each sweep is followed by
//! a step in the direction that the last ones took (Silcowitz-Hansen, Niebe and Erleben's nonsmooth
//! conjugate gradients).

use super::{Constraint, Failure, scale};
use crate::geometry::DVec3;

const MOST_SWEEPS: usize = 50_000;
/// A problem is swept past its tolerance until this many contacts have been visited, which finishes
/// a small one.
const LEAST_VISITS: usize = 2_000;
/// The error, as a share of the largest speed, that is only rounding.
const ROUNDING: f64 = 1e-15;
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
) -> Result<(), Failure> {
    let scale = scale(constraints, velocities);
    let proposed = velocities.to_vec();
    for constraint in constraints.iter() {
        constraint.push(constraint.impulse, velocities, inverse_masses);
    }
    let masses: Vec<f64> =
        constraints.iter().map(|constraint| 1.0 / constraint.response(inverse_masses)).collect();
    let mut changes = vec![0.0; constraints.len()];
    let mut direction = vec![0.0; constraints.len()];
    let mut last_size = 0.0;
    for sweep in 1..=MOST_SWEEPS {
        let mut size = 0.0;
        let mut error: f64 = 0.0;
        for ((constraint, change), mass) in constraints.iter_mut().zip(&mut changes).zip(&masses) {
            *change = (-mass * constraint.slack(velocities)).max(-constraint.impulse);
            constraint.impulse += *change;
            constraint.push(*change, velocities, inverse_masses);
            let speed = *change / mass;
            size += *change * speed;
            error = error.max(speed.abs());
        }
        let is_worth_more = sweep * constraints.len() < LEAST_VISITS;
        if error <= ROUNDING * scale || (error <= tolerance && !is_worth_more) {
            return Ok(());
        }
        if sweep % PROOF_EVERY == 0
            && escape_speed(constraints, &proposed, inverse_masses) > FASTEST_ESCAPE * scale
        {
            return Err(Failure::NoRoom);
        }

        // A sweep that changed more than the one before starts the direction afresh.
        let momentum = if size < last_size { size / last_size } else { 0.0 };
        for ((constraint, direction), change) in
            constraints.iter_mut().zip(&mut direction).zip(&changes)
        {
            let extra = (momentum * *direction).max(-constraint.impulse);
            constraint.impulse += extra;
            constraint.push(extra, velocities, inverse_masses);
            *direction = extra + change;
        }
        last_size = size;
    }
    Err(Failure::Unsolved)
}

/// A lower bound on the root mean square change of velocity that any solution needs (Farkas'
/// lemma). With no room, the impulses grow and cancel each other, and so this grows without end.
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
