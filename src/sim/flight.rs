//! One sphere on its way through one tick.

use bevy::prelude::Component;

use super::{Detail, Hit, Rules, Sphere, Target, TickLog, tolerance};
use crate::collision::response::{self, Response};
use crate::collision::swept::Contact;
use crate::geometry::{Aabb, DVec3, Flat};

/// A sphere that has made this many contacts in one tick waits at the last until the next tick.
pub const MOST_CONTACTS: u32 = 2_000;

/// A closing speed below this share of the speed is rounding, and the sphere is sliding.
const SLIDING: f64 = 1e-14;

/// A straight flight from the fraction `since` of a tick to its end, unless something is hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub since: f64,
    pub p0: DVec3,
    pub p1: DVec3,
    pub velocity: DVec3,
}

impl Leg {
    /// The v of the formulas: the whole velocity on a first leg, and what is left of it on later ones.
    pub fn step(&self) -> DVec3 {
        if self.p0 == self.p1 && self.since > 0.0 { DVec3::ZERO } else { (1.0 - self.since) * self.velocity }
    }

    /// The fraction of the tick at the fraction `l` of this leg.
    pub fn time_at(&self, l: f64) -> f64 {
        if l >= 1.0 { 1.0 } else { (self.since + l * (1.0 - self.since)).min(1.0) }
    }

    /// The center at the fraction `l` of this leg.
    pub fn point_at(&self, l: f64) -> DVec3 {
        if l >= 1.0 { self.p1 } else { self.p0 + l * self.step() }
    }

    /// The center at the fraction `time` of the tick.
    pub fn position_at(&self, time: f64) -> DVec3 {
        if time >= 1.0 || self.p0 == self.p1 { self.p1 } else { self.p0 + (time - self.since) * self.velocity }
    }

    /// The box around everything that a sphere on this leg touches.
    pub fn swept_box(&self, radius: f64) -> Aabb {
        let centers = Aabb { min: self.p0.min(self.p1), max: self.p0.max(self.p1) };
        centers.grown(radius + 2.0 * tolerance(centers.magnitude() + radius))
    }
}

/// The rest of the current leg. Its start is the sphere's position.
#[derive(Component, Default)]
pub struct Motion {
    since: f64,
    pub end: DVec3,
    /// The greatest speed in this tick, squared. Rounding errors are relative to it.
    top_speed_squared: f64,
    pub contacts: u32,
}

impl Motion {
    pub fn proposed(sphere: &Sphere) -> Self {
        let top_speed_squared = sphere.velocity.length_squared();
        Self { since: 0.0, end: sphere.position + sphere.velocity, top_speed_squared, contacts: 0 }
    }
}

/// What a sphere's position cannot tell, because rounding has blurred it.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub sides: Vec<Side>,
    /// What it is passing through, and has already reported.
    pub passing: Vec<Target>,
}

/// A surface that the sphere has met, and the side that it belongs on.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub target: Target,
    pub face: usize,
    pub point: DVec3,
    pub normal: DVec3,
}

impl Side {
    pub fn height(&self, p: DVec3) -> f64 {
        self.normal.dot(p - self.point)
    }

    pub fn is_plane_of(&self, flat: &Flat) -> bool {
        flat.plane.is_parallel_to(self.normal)
            && flat.height(self.point).abs() <= tolerance(flat.magnitude() + self.point.abs().max_element())
    }
}

pub struct Flight<'a> {
    pub sphere: &'a mut Sphere,
    pub motion: &'a mut Motion,
}

impl Flight<'_> {
    #[inline]
    pub fn leg(&self) -> Leg {
        Leg { since: self.motion.since, p0: self.sphere.position, p1: self.motion.end, velocity: self.sphere.velocity }
    }

    pub fn is_waiting(&self) -> bool {
        self.motion.contacts >= MOST_CONTACTS
    }

    /// How fast it is really moving: a waiting sphere keeps its velocity but stands still.
    pub fn pace(&self) -> DVec3 {
        if self.is_waiting() { DVec3::ZERO } else { self.sphere.velocity }
    }

    pub fn top_speed(&self) -> f64 {
        self.motion.top_speed_squared.sqrt()
    }

    /// The closing speed that rounding alone could cause.
    pub fn sliding_speed(&self) -> f64 {
        SLIDING * self.top_speed()
    }

    pub fn heads_into(&self, normal: DVec3) -> bool {
        -self.sphere.velocity.dot(normal) > self.sliding_speed()
    }

    /// The velocity after hitting something that stands still.
    pub fn rebound(&self, normal: DVec3, rules: &Rules) -> DVec3 {
        match rules.response() {
            Response::Stop => DVec3::ZERO,
            Response::Bounce if self.sphere.velocity.dot(normal) < 0.0 => {
                let v = response::bounce(self.sphere.velocity, normal, rules.restitution());
                // Take out what rounding left of the approach, or it would be a new hit next tick.
                let v = v - v.dot(normal).min(0.0) * normal;
                if v.length() <= 8.0 * self.sliding_speed() { DVec3::ZERO } else { v }
            }
            Response::Bounce | Response::Pass => self.sphere.velocity,
        }
    }

    /// A hit at `contact.l` of the current leg, with the response that a still target gives.
    pub fn hit(&self, target: Target, contact: Contact, rules: &Rules, log: &TickLog) -> Hit {
        let leg = self.leg();
        Hit {
            tick: log.tick,
            sphere: self.sphere.index,
            target,
            face: contact.face,
            feature: contact.feature,
            l: leg.time_at(contact.l),
            center: leg.point_at(contact.l),
            normal: contact.normal,
            detail: Detail::None,
            leg,
            rebound: self.rebound(contact.normal, rules),
        }
    }

    /// Reports a hit and follows its response.
    pub fn take(&mut self, hit: Hit, log: &mut TickLog) {
        log.hits.push(hit);
        self.turn(hit.l, hit.center, hit.rebound, log);
    }

    /// Starts a new leg from `center` at the fraction `time` of the tick.
    pub fn turn(&mut self, time: f64, center: DVec3, velocity: DVec3, log: &mut TickLog) {
        self.motion.contacts += 1;
        let flown = center + (1.0 - time) * velocity;
        // A component that the hit left alone keeps its end, so 66 + 2 is still exactly 68.
        let unchanged = velocity.cmpeq(self.sphere.velocity);
        self.motion.end =
            if self.is_waiting() || time >= 1.0 { center } else { DVec3::select(unchanged, self.motion.end, flown) };
        self.motion.since = time;
        self.motion.top_speed_squared = self.motion.top_speed_squared.max(velocity.length_squared());
        (self.sphere.position, self.sphere.velocity) = (center, velocity);
        if self.motion.contacts == MOST_CONTACTS {
            log.waiting.push(self.sphere.index);
        }
        log.turns.push((self.sphere.index, self.leg()));
    }
}
