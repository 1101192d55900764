//! The one loop that carries the spheres through a tick, under every method.
//!
//! All coming contacts wait in one queue. Taking one changes a sphere's course, which makes its
//! other entries stale, so its new leg is searched afresh.

mod elastic;
mod gravity;
mod impact;
mod island;
mod listed;
mod projection;

use super::contact::point;
use super::detect::{Search, SpherePairs, WallDetector};
use super::log::Hit;
use super::queue::Event;
use super::sphere::{Course, Sphere};
use super::walls::Walls;
use crate::collision::response::Response;
use crate::geometry::DVec3;
use crate::methods::TestKind;

/// All that a response reads and changes.
pub struct Tick<'a> {
    /// In file order.
    spheres: Vec<&'a mut Sphere>,
    groups: &'a [Walls<'a>],
    detector: &'a mut WallDetector,
    pairs: &'a mut SpherePairs,
    search: Search<'a>,
    islands: island::Islands,
    /// What lasting contacts have taken from elastic spheres, to be given back when the tick ends.
    stored: Vec<elastic::Stored>,
    /// The spheres that the current event has turned.
    turned: Vec<usize>,
}

impl<'a> Tick<'a> {
    pub fn new(
        spheres: Vec<&'a mut Sphere>,
        groups: &'a [Walls<'a>],
        detector: &'a mut WallDetector,
        pairs: &'a mut SpherePairs,
        search: Search<'a>,
    ) -> Self {
        let islands = island::Islands::default();
        Self {
            spheres,
            groups,
            detector,
            pairs,
            search,
            islands,
            stored: Vec::new(),
            turned: Vec::new(),
        }
    }

    /// Takes the events in order, until the tick is used up.
    pub fn run(mut self) {
        while !self.search.must_halt()
            && let Some(event) = self.search.queue.pop(&self.spheres)
        {
            self.respond(event);
            self.search_again();
        }
        for stored in &self.stored {
            stored.give_back(&mut self.spheres, self.search.rules);
        }
        self.search.log.hits.sort_by(|a, b| a.l.total_cmp(&b.l));
    }

    fn respond(&mut self, event: Event) {
        let rules = self.search.rules;
        let is_sweep = rules.method.kind() == TestKind::Sweep && rules.response() != Response::Pass;
        match event {
            Event::Wall { hit, turns: false } => {
                let hit = self.in_the_scene(Hit { rebound: hit.incoming, ..*hit });
                self.search.report(hit);
            }
            Event::Wall { hit, .. } if is_sweep => impact::with_wall(self, *hit),
            Event::Wall { hit, .. } => listed::with_wall(self, *hit),
            Event::Spheres { a, b, time, normal } if is_sweep => {
                impact::with_sphere(self, [a, b], time, normal)
            }
            Event::Spheres { a, b, time, normal } => {
                listed::with_sphere(self, [a, b], time, normal)
            }
            Event::Lasting(lasting) => island::hold(self, *lasting),
            Event::EndOfGive { a, b, time } => island::end_give(self, [a, b], time),
            Event::Arrival { sphere, group } => {
                let walls = &self.groups[group];
                let sphere = &mut *self.spheres[sphere];
                let lift = walls.see(sphere, |seen| {
                    point::arrive(seen, seen.end, seen.velocity, walls) - seen.end
                });
                sphere.end += lift;
            }
        }
    }

    fn search_again(&mut self) {
        if self.turned.is_empty() {
            return;
        }
        self.turned.sort_unstable();
        self.turned.dedup();
        self.pairs.search_again(&self.turned, &self.spheres, &mut self.search);
        for sphere in self.turned.drain(..) {
            self.detector.search(self.spheres[sphere], self.groups, &mut self.search);
        }
        self.search.tester.cover(&self.spheres, self.search.rules, self.search.log.tick);
    }

    /// Starts a sphere on a new leg.
    fn turn(&mut self, sphere: usize, time: f64, center: DVec3, course: Course) {
        self.spheres[sphere].steer(time, center, course, self.search.log);
        self.turned.push(sphere);
    }

    /// Brings a swept sphere to `center`, where a point must note its side of each wall. Returns
    /// where it then is. `step` is its velocity from there on, or `None` if it will slide.
    fn arrive(
        &mut self,
        sphere: usize,
        time: f64,
        mut center: DVec3,
        step: Option<DVec3>,
    ) -> DVec3 {
        let sphere = &mut *self.spheres[sphere];
        for walls in self.groups {
            let place = center - time * walls.velocity;
            let step = step.map_or(DVec3::ZERO, |step| step - walls.velocity);
            center += walls.see(sphere, |seen| point::arrive(seen, place, step, walls)) - place;
        }
        center
    }

    /// A hit on a wall is found as that wall sees it. This adds the wall's motion back.
    fn in_the_scene(&self, hit: Hit) -> Hit {
        let velocity = self.groups[hit.target.group(&self.search.rules.setup)].velocity;
        if velocity == DVec3::ZERO {
            return hit;
        }
        let moved = hit.seen_from(-velocity);
        let leg = self.spheres[hit.sphere].leg();
        // Taking a velocity off and adding it back would change the leg's last bits.
        if hit.leg == leg.seen_from(velocity) { Hit { leg, ..moved } } else { moved }
    }
}
