//! A sphere's flight up to its first hit, as a straight line relative to the body that it hits.

use crate::geometry::{DVec3, Flat};
use crate::scene::Setup;
use crate::sim::{Hit, Target};

/// Times within this many ticks of each other differ only by rounding.
pub const SAME_TIME: f64 = 1e-9;

/// The center is at `start + time·velocity`, with the target where it is at the start of the scene.
pub struct RelativeFlight {
    pub start: DVec3,
    pub velocity: DVec3,
    /// The time from which the line holds. Under gravity the line extends one tick's step, and says
    /// nothing about earlier ticks.
    pub since: f64,
}

impl RelativeFlight {
    /// Under gravity the path is curved, so the line follows the step of the hit's tick or, given a
    /// `plane`, the first step from that tick on that reaches the plane.
    pub fn of(setup: &Setup, hit: &Hit, plane: Option<&Flat>) -> Self {
        let sphere = &setup.spheres[hit.sphere];
        let gravity = setup.scene.gravity;
        let target_velocity = match hit.target {
            Target::Wall(wall) => setup.walls[wall].velocity,
            Target::Sphere(other) => setup.spheres[other].velocity,
        };
        let velocity = sphere.velocity - target_velocity;
        // Two spheres fall alike, so their relative motion is straight even under gravity.
        if gravity == DVec3::ZERO || matches!(hit.target, Target::Sphere(_)) {
            return Self { start: sphere.position, velocity, since: 0.0 };
        }
        let at = |time: f64| sphere.position + time * (velocity + time / 2.0 * gravity);
        let first_start = hit.tick - 1;
        let mut since = f64::from(first_start);
        if let Some(plane) = plane {
            let crosses =
                |&time: &f64| plane.height(at(time)) * plane.height(at(time + 1.0)) <= 0.0;
            let mut tick_starts = (first_start..setup.scene.ticks).map(f64::from);
            since = tick_starts.find(crosses).unwrap_or(since);
        }
        let velocity = velocity + (since + 0.5) * gravity;
        Self { start: at(since) - since * velocity, velocity, since }
    }

    pub fn at(&self, time: f64) -> DVec3 {
        self.start + time * self.velocity
    }
}
