//! Finds the impulses that keep many touching bodies out of each other at once.
//!
//! Each contact in turn takes the impulse that would satisfy it alone, and never pulls (projected Gauss–Seidel).
//! That spreads a load only slowly through a deep pile, so each sweep is followed by a step along the way that the
//! last ones went (Silcowitz-Hansen, Niebe and Erleben's nonsmooth conjugate gradients).
//!
//! What a rigid pile's solve leaves undone would keep it boiling. So the contacts give a little, like stiff springs:
//! just as much as lets the sweeps that there is time for finish the job.

use crate::geometry::DVec3;

/// A few contacts are swept until this many have been visited, which solves them to the last digits.
const VISITS: usize = 20_000;

#[derive(Clone, Copy)]
pub struct Row {
    /// Places in the list of velocities. A wall's has an inverse mass of 0.
    pub bodies: [usize; 2],
    pub inverse_masses: [f64; 2],
    /// Points to the first body.
    pub normal: DVec3,
    /// The least speed at which the two must part. It is negative if there is a gap that they may close.
    pub least: f64,
    /// On entry, a guess.
    pub impulse: f64,
}

impl Row {
    #[inline]
    fn parting_speed(&self, velocities: &[DVec3]) -> f64 {
        (velocities[self.bodies[0]] - velocities[self.bodies[1]]).dot(self.normal)
    }

    #[inline]
    fn apply(&self, impulse: f64, velocities: &mut [DVec3]) {
        velocities[self.bodies[0]] += impulse * self.inverse_masses[0] * self.normal;
        velocities[self.bodies[1]] -= impulse * self.inverse_masses[1] * self.normal;
    }
}

/// Changes the velocities until a sweep changes none by more than about `tolerance`, or the work is used up.
pub fn solve(rows: &mut [Row], velocities: &mut [DVec3], tolerance: f64, least_sweeps: usize) {
    for row in rows.iter() {
        row.apply(row.impulse, velocities);
    }
    let masses: Vec<f64> = rows.iter().map(|row| 1.0 / (row.inverse_masses[0] + row.inverse_masses[1])).collect();
    let (mut changes, mut ways) = (vec![0.0; rows.len()], vec![0.0; rows.len()]);
    let (sweeps, mut last_size) = ((VISITS / rows.len().max(1)).max(least_sweeps), 0.0);
    let give = 1.5 / (sweeps * sweeps) as f64;
    for sweep in 1..=sweeps {
        let mut size = 0.0;
        for ((row, change), mass) in rows.iter_mut().zip(&mut changes).zip(&masses) {
            let wanted = mass * (row.least - row.parting_speed(velocities)) - give * row.impulse;
            *change = (wanted / (1.0 + give)).max(-row.impulse);
            row.impulse += *change;
            row.apply(*change, velocities);
            size += (*change * (row.inverse_masses[0] + row.inverse_masses[1])).powi(2);
        }
        if size <= tolerance * tolerance || sweep == sweeps {
            return;
        }
        // A sweep that changed more than the one before starts the way afresh.
        let momentum = if size < last_size { size / last_size } else { 0.0 };
        for ((row, way), change) in rows.iter_mut().zip(&mut ways).zip(&changes) {
            let extra = (momentum * *way).max(-row.impulse);
            row.impulse += extra;
            row.apply(extra, velocities);
            *way = extra + change;
        }
        last_size = size;
    }
}
