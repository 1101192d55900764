//! What a search for hits is, and what it works with.

use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::DVec3;
use crate::sim::log::{Hit, Pair, Target, TickLog};
use crate::sim::queue::Queue;
use crate::sim::rules::Rules;
use crate::sim::sphere::Sphere;
use crate::sim::tester::Tester;
use crate::sim::walls::Walls;

/// Finds a sphere's hits on the walls. Whatever it keeps lasts for one tick.
pub trait Detector: Send + Sync {
    fn begin_tick(&mut self) {}

    /// Queues the hits on the sphere's current leg, up to the first that turns it.
    fn search(&mut self, sphere: &mut Sphere, walls: &Walls, search: &mut Search);

    /// That hit is about to turn the sphere, which must remember its side of the walls there.
    fn meet(&mut self, sphere: &mut Sphere, hit: &mut Hit, walls: &Walls, search: &Search);

    /// A leg ends at `to` for another reason than a wall. Returns where the sphere should be put.
    fn arrive(&mut self, _sphere: &mut Sphere, to: DVec3, _walls: &Walls) -> DVec3 {
        to
    }
}

pub struct Search<'a> {
    pub rules: &'a Rules,
    pub tester: &'a mut Tester,
    pub queue: &'a mut Queue,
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

    pub fn report(&mut self, hit: Hit) {
        self.tester.note_hit(&hit);
        self.log.hits.push(hit);
    }
}

pub fn pair(sphere: &Sphere, wall: usize, face: usize) -> Pair {
    Pair { sphere: sphere.index, target: Target::Wall(wall), face }
}
