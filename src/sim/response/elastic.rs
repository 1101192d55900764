//! At restitution 1, a lasting contact is a spring too stiff to see.
//!
//! Such a contact stands for bounces that are too small or too many to follow. The projection takes
//! their energy, and when the tick ends the same contacts push once more, in the same proportions,
//! just hard enough to give it back.

use crate::collision::projection::Constraint;
use crate::geometry::DVec3;
use crate::sim::rules::Rules;
use crate::sim::sphere::Sphere;

/// The energy in one island's contacts.
pub struct StoredEnergy {
    /// Negative where a straight step has ended higher than its energy allows.
    pub energy: f64,
    /// The sphere for each body of the constraints.
    pub spheres: Vec<usize>,
    /// The velocity that the constraints are relative to.
    pub frame: DVec3,
    pub pushes: Vec<Constraint>,
}

impl StoredEnergy {
    pub fn give_back(&self, spheres: &mut [&mut Sphere], rules: &Rules) {
        if self.spheres.iter().any(|&sphere| spheres[sphere].is_crushed) {
            return;
        }
        let velocities: Vec<DVec3> =
            self.spheres.iter().map(|&i| spheres[i].last_velocity() - self.frame).collect();
        let inverse_masses: Vec<f64> =
            self.spheres.iter().map(|&i| 1.0 / rules.setup.spheres[i].mass).collect();
        let Some(changes) =
            changes_that_add(self.energy, &self.pushes, &velocities, &inverse_masses)
        else {
            spheres[self.spheres[0]].motion_mut().energy_owed += self.energy;
            return;
        };
        for (&sphere, change) in self.spheres.iter().zip(changes) {
            spheres[sphere].motion_mut().kick += change;
        }
    }
}

/// The changes of velocity from the smallest multiple of the contacts' impulses that adds this much
/// energy. There are none if the energy is negative, and more than the motion along the normals
/// has.
fn changes_that_add(
    energy: f64,
    pushes: &[Constraint],
    velocities: &[DVec3],
    inverse_masses: &[f64],
) -> Option<Vec<DVec3>> {
    // x times the impulses add b·x + a·x²/2.
    let mut changes = vec![DVec3::ZERO; velocities.len()];
    let mut b = 0.0;
    for push in pushes {
        push.push(push.impulse, &mut changes, inverse_masses);
        b += push.impulse * push.slack(velocities);
    }
    let a: f64 = changes
        .iter()
        .zip(inverse_masses)
        .map(|(change, inverse)| change.length_squared() / inverse)
        .sum();
    let root = (b * b + 2.0 * a * energy).sqrt();
    let x = if b >= -1e-6 * root { 2.0 * energy / (b + root) } else { 2.0 * energy / (b - root) };
    x.is_finite().then(|| changes.iter().map(|change| x * *change).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_energy_comes_back_along_the_normal_and_momentum_is_kept() {
        let normal = DVec3::new(0.6, 0.8, 0.0);
        let pushes = [Constraint { body: 0, other: Some(1), normal, least: 0.0, impulse: 0.3 }];
        for before in [[DVec3::Z, DVec3::ZERO], [DVec3::Y, DVec3::X], [DVec3::NEG_Y, DVec3::X]] {
            let changes = changes_that_add(0.1, &pushes, &before, &[1.0, 1.0 / 3.0]).unwrap();
            let energy = |[a, b]: [DVec3; 2]| (a.length_squared() + 3.0 * b.length_squared()) / 2.0;
            let gain = energy([before[0] + changes[0], before[1] + changes[1]]) - energy(before);
            assert!((gain - 0.1).abs() < 1e-15 && changes[0].cross(normal).length() < 1e-15);
            assert!((changes[0] + 3.0 * changes[1]).length() < 1e-15);
        }
    }
}
