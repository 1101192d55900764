//! How a flight ends. Under gravity, a method's worst faults come long after its first hit.

use bevy::prelude::World;

use super::log::{Hit, Target, TickLog};
use super::world::states;
use crate::geometry::DVec3;

#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// The latest hit on a wall.
    pub last_hit: Option<Hit>,
    /// The spheres that a wall held up in the latest tick.
    pub lying: Vec<usize>,
    /// Each sphere's position and velocity, once the flight is over.
    pub spheres: Vec<(DVec3, DVec3)>,
}

impl Ending {
    /// Call after each tick.
    pub fn note(&mut self, world: &mut World, last_tick: u32) {
        let log = world.resource::<TickLog>();
        self.last_hit = log.hits.iter().rfind(|hit| matches!(hit.target, Target::Wall(_))).copied().or(self.last_hit);
        if !log.is_asleep {
            self.lying = log.presses.iter().map(|press| press.sphere).collect();
        }
        if log.tick == last_tick && !log.is_halted {
            self.spheres = states(world);
        }
    }
}
