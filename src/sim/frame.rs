//! One tick in full, for showing: where every sphere started, turned and ended.

use bevy::prelude::World;

use super::leg::Leg;
use super::log::{Pair, TickLog};
use super::rules::Rules;
use super::sphere::Sphere;
use super::tester::{Test, Tester};
use super::world::{restore, run_tick, snapshot, spheres};
use crate::geometry::{Aabb, DVec3};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The move that each sphere proposed. At tick 0 there is none, and p1 is p0.
    pub proposed: Vec<Leg>,
    /// Each sphere's position and velocity when the tick is over.
    pub ends: Vec<(DVec3, DVec3)>,
    /// Its turns are sorted by sphere.
    pub log: TickLog,
    /// The spheres as the tick found them.
    before: Vec<Sphere>,
}

impl Frame {
    /// The state of a world that is at tick 0.
    pub fn at_start(world: &mut World) -> Self {
        let before = snapshot(world);
        let proposed = before.iter().map(|sphere| Leg { p1: sphere.position, ..sphere.proposal() }).collect();
        Self { proposed, ends: states(world), log: TickLog::default(), before }
    }

    /// Runs the world's next tick.
    pub fn next(world: &mut World) -> Self {
        let before = snapshot(world);
        let mut log = run_tick(world).clone();
        log.turns.sort_by_key(|(sphere, _)| *sphere);
        Self { proposed: before.iter().map(Sphere::proposal).collect(), ends: states(world), log, before }
    }

    /// Runs this tick in a `world` that holds the same scene, and keeps the record of every test of one pair.
    pub fn watch(&self, pair: Pair, world: &mut World) -> Vec<Test> {
        let Some(last_tick) = self.log.tick.checked_sub(1) else { return Vec::new() };
        restore(world, &self.before, last_tick);
        world.insert_resource(Tester::new(world.resource::<Rules>().method.clone(), Some(pair)));
        let log = run_tick(world);
        debug_assert_eq!(log.hits, self.log.hits, "watching a tick must not change it");
        std::mem::take(&mut world.resource_mut::<Tester>().tests)
    }

    /// The box around each sphere's proposed move.
    pub fn swept_boxes(&self) -> Vec<Aabb> {
        self.proposed.iter().zip(&self.before).map(|(leg, sphere)| leg.swept_box(sphere.radius)).collect()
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
