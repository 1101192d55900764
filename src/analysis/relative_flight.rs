//! A sphere's flight up to its first hit, as a straight line in the eyes of what it hits.

use crate::geometry::{DVec3, Flat};
use crate::scene::Setup;
use crate::sim::{Hit, Target};

/// The center is at `start + time·velocity`, with the target where it is at the start of the scene.
pub struct RelativeFlight {
    pub start: DVec3,
    pub velocity: DVec3,
    /// Under gravity, the line is one tick's step drawn on, and says nothing of the time before
    /// this.
    pub since: f64,
}

impl RelativeFlight {
    /// Under gravity, it is the step of the hit's tick or, given a `plane`, the first from there on
    /// that reaches it.
    pub fn of(setup: &Setup, hit: &Hit, plane: Option<&Flat>) -> Self {
        let sphere = &setup.spheres[hit.sphere];
        let gravity = setup.scene.gravity;
        let velocity = sphere.velocity
            - match hit.target {
                Target::Wall(wall) => setup.walls[wall].velocity,
                Target::Sphere(other) => setup.spheres[other].velocity,
            };
        // Two spheres fall alike.
        if gravity == DVec3::ZERO || matches!(hit.target, Target::Sphere(_)) {
            return Self { start: sphere.position, velocity, since: 0.0 };
        }
        let at = |time: f64| sphere.position + time * (velocity + time / 2.0 * gravity);
        let reaches = |&time: &f64| {
            plane.is_some_and(|flat| flat.height(at(time)) * flat.height(at(time + 1.0)) <= 0.0)
        };
        let since = (hit.tick - 1..setup.scene.ticks)
            .map(f64::from)
            .find(reaches)
            .unwrap_or((hit.tick - 1).into());
        let velocity = velocity + (since + 0.5) * gravity;
        Self { start: at(since) - since * velocity, velocity, since }
    }

    pub fn at(&self, time: f64) -> DVec3 {
        self.start + time * self.velocity
    }
}
