//! One tick in full, for showing: where every sphere started, turned and ended.

use bevy::prelude::World;

use super::{Leg, Sphere, TickLog, run_tick, spheres};
use crate::geometry::DVec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The move that each sphere proposed. At tick 0 there is none, and p1 is p0.
    pub proposed: Vec<Leg>,
    /// Each sphere's position and velocity when the tick is over.
    pub ends: Vec<(DVec3, DVec3)>,
    /// Its turns are sorted by sphere.
    pub log: TickLog,
}

impl Frame {
    /// The state of a world that is at tick 0.
    pub fn at_start(world: &mut World) -> Self {
        let ends = states(world);
        let proposed = ends.iter().map(|&(p0, velocity)| Leg { since: 0.0, p0, p1: p0, velocity }).collect();
        Self { proposed, ends, log: TickLog::default() }
    }

    /// Runs the world's next tick.
    pub fn next(world: &mut World) -> Self {
        let leg = |(p0, velocity): (DVec3, DVec3)| Leg { since: 0.0, p0, p1: p0 + velocity, velocity };
        let proposed = states(world).into_iter().map(leg).collect();
        let mut log = run_tick(world).clone();
        log.turns.sort_by_key(|(sphere, _)| *sphere);
        Self { proposed, ends: states(world), log }
    }

    /// A sphere's legs, in time order.
    pub fn legs(&self, sphere: usize) -> impl Iterator<Item = Leg> {
        let turns = &self.log.turns[self.log.turns.partition_point(|(other, _)| *other < sphere)..];
        let own = turns.iter().take_while(move |(other, _)| *other == sphere).map(|(_, leg)| *leg);
        std::iter::once(self.proposed[sphere]).chain(own)
    }

    /// The leg that a sphere is on at the fraction `time` of the tick. At a hit, it is the one that led there.
    pub fn leg_at(&self, sphere: usize, time: f64) -> Leg {
        self.legs(sphere).filter(|leg| leg.since < time).last().unwrap_or(self.proposed[sphere])
    }

    pub fn position(&self, sphere: usize, time: f64) -> DVec3 {
        if time >= 1.0 { self.ends[sphere].0 } else { self.leg_at(sphere, time).position_at(time) }
    }

    pub fn velocity(&self, sphere: usize, time: f64) -> DVec3 {
        if time >= 1.0 { self.ends[sphere].1 } else { self.leg_at(sphere, time).velocity }
    }
}

fn states(world: &mut World) -> Vec<(DVec3, DVec3)> {
    spheres(world).into_iter().map(|sphere: &Sphere| (sphere.position, sphere.velocity)).collect()
}
