//! What a search for hits is, and what it works with.

use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::DVec3;
use crate::sim::log::{Hit, MAX_HITS, Pair, Target, TickLog};
use crate::sim::queue::EventQueue;
use crate::sim::rules::Rules;
use crate::sim::sphere::Sphere;
use crate::sim::test_runner::TestRunner;
use crate::sim::walls::Walls;

/// Finds a sphere's hits on one group of walls, as they see it. Whatever it keeps lasts for one
/// tick.
pub trait Detector: Send + Sync {
    fn begin_tick(&mut self) {}

    /// Queues the hits on the sphere's current segment, up to the first that turns it.
    fn search(&mut self, sphere: &mut Sphere, walls: &Walls, search: &mut Search);

    /// A queued hit is about to turn the sphere, which must remember its side of the walls there.
    fn meet(&mut self, _sphere: &mut Sphere, _hit: &Hit, _walls: &Walls) {}

    /// A wall of another group is about to turn it at `center`.
    fn meet_other(&mut self, _sphere: &mut Sphere, _center: DVec3, _walls: &Walls) {}
}

pub struct Search<'a> {
    pub rules: &'a Rules,
    pub runner: &'a mut TestRunner,
    pub queue: &'a mut EventQueue,
    pub log: &'a mut TickLog,
}

impl Search<'_> {
    pub fn hit(&self, sphere: &Sphere, wall: usize, contact: Contact) -> Hit {
        sphere.hit(Target::Wall(wall), contact, self.rules, self.log.tick)
    }

    /// Queues a hit that turns the sphere, unless spheres pass through things in this scene.
    pub fn push(&mut self, sphere: &Sphere, hit: Hit) {
        self.queue.push_wall(sphere, hit, self.rules.response() != Response::Pass, self.rules);
    }

    /// Halts the run if the tick has gone past its limit on hits, and says whether it is halted.
    pub fn must_halt(&mut self) -> bool {
        self.log.is_halted |= self.log.hits.len() + self.queue.len() > MAX_HITS;
        self.log.is_halted |= self.log.turns.len() > 2 * MAX_HITS;
        self.log.is_halted
    }

    pub fn report(&mut self, hit: Hit) {
        self.runner.note_hit(&hit);
        self.log.hits.push(hit);
    }
}

pub fn pair(sphere: &Sphere, wall: usize, face: usize) -> Pair {
    Pair { sphere: sphere.index, target: Target::Wall(wall), face }
}
