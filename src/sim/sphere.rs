//! A sphere, and its way through the current tick.

use bevy::prelude::{Component, Query};

use super::leg::Leg;
use super::log::{Hit, Target, TickLog};
use super::memory::Memory;
use super::rules::Rules;
use super::tolerance::{LEFT_BY_A_WALL, SLIDING};
use crate::collision::Contact;
use crate::collision::response::{self, Response};
use crate::geometry::DVec3;
use crate::scene::SphereSpec;

/// A sphere that has made this many contacts in one tick waits at the last until the next tick.
pub const MOST_CONTACTS: u32 = 2_000;

/// A hit after a flight of less than this share of the radius is a jostle.
const JOSTLE: f64 = 0.1;

/// One small component, since a crowd's tick goes as fast as its spheres can be fetched from memory.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Sphere {
    /// Its place in the scene's list of spheres.
    pub index: usize,
    pub radius: f64,
    /// Within a tick, the start of the current leg.
    pub position: DVec3,
    pub velocity: DVec3,
    /// Where the current leg ends, unless something is hit.
    pub(super) end: DVec3,
    /// The fraction of the tick at which the current leg began.
    since: f64,
    /// The greatest speed in this tick, squared. Rounding errors are relative to it.
    top_speed_squared: f64,
    /// How many times it has turned in this tick.
    pub(super) contacts: u32,
    /// How many of those turns came after hardly any flight.
    pub(super) jostles: u16,
    /// See [`TickLog::is_halted`].
    pub(super) is_halted: bool,
    /// Most spheres have nothing to remember.
    memory: Option<Box<Memory>>,
}

/// A sphere's `index` again, packed close so that putting a crowd in order need not fetch every sphere.
#[derive(Component)]
pub struct FileOrder(pub u32);

/// Entities come in storage order, but the queue and the log know spheres by their place in the file.
pub fn in_file_order<'a>(spheres: &'a mut Query<(&FileOrder, &mut Sphere)>) -> Vec<&'a mut Sphere> {
    let is_in_order = spheres.iter().is_sorted_by_key(|(order, _)| order.0);
    let mut spheres: Vec<&mut Sphere> = spheres.iter_mut().map(|(_, sphere)| sphere.into_inner()).collect();
    if !is_in_order {
        spheres.sort_unstable_by_key(|sphere| sphere.index);
    }
    spheres
}

impl Sphere {
    pub(super) fn new(index: usize, spec: &SphereSpec) -> Self {
        let SphereSpec { radius, position, velocity, .. } = *spec;
        Self {
            index,
            radius,
            position,
            velocity,
            end: position,
            since: 0.0,
            top_speed_squared: 0.0,
            contacts: 0,
            jostles: 0,
            is_halted: false,
            memory: None,
        }
    }

    /// The whole of the next tick's move.
    pub(super) fn proposal(&self) -> Leg {
        let p1 = if self.is_halted { self.position } else { self.position + self.velocity };
        Leg { since: 0.0, p0: self.position, p1, velocity: self.velocity }
    }

    pub(super) fn propose_move(&mut self) {
        self.end = self.proposal().p1;
        self.since = 0.0;
        self.top_speed_squared = self.velocity.length_squared();
        self.contacts = 0;
        self.jostles = 0;
    }

    #[inline]
    pub(super) fn leg(&self) -> Leg {
        Leg { since: self.since, p0: self.position, p1: self.end, velocity: self.velocity }
    }

    pub(super) fn memory(&self) -> &Memory {
        self.memory.as_deref().unwrap_or(Memory::EMPTY)
    }

    pub(super) fn remember(&mut self) -> &mut Memory {
        self.memory.get_or_insert_default()
    }

    /// Like `remember`, but for taking things out, so an empty memory stays unmade.
    pub(super) fn forget(&mut self, prune: impl FnOnce(&mut Memory)) {
        if let Some(memory) = &mut self.memory {
            prune(memory);
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.contacts >= MOST_CONTACTS
    }

    /// How fast it is really moving: a waiting sphere keeps its velocity but stands still.
    pub(super) fn pace(&self) -> DVec3 {
        if self.is_waiting() { DVec3::ZERO } else { self.velocity }
    }

    /// Its leg as another sphere meets it.
    #[inline]
    pub(super) fn moving_leg(&self) -> Leg {
        Leg { velocity: self.pace(), ..self.leg() }
    }

    pub(super) fn top_speed(&self) -> f64 {
        self.top_speed_squared.sqrt()
    }

    /// The closing speed that rounding alone could cause.
    pub(super) fn sliding_speed(&self) -> f64 {
        SLIDING * self.top_speed()
    }

    pub(super) fn heads_into(&self, normal: DVec3) -> bool {
        -self.velocity.dot(normal) > self.sliding_speed()
    }

    /// The same for a point. After a hard hit, what passes for sliding could sink it by more than `rounding` in this tick.
    pub(super) fn sinks_into(&self, normal: DVec3, rounding: f64) -> bool {
        let closing = -self.velocity.dot(normal);
        self.heads_into(normal)
            || (closing > SLIDING * self.velocity.length() && (1.0 - self.since) * closing > rounding / 2.0)
    }

    /// A hit at `contact.l` of the current leg, with the response that a still target gives.
    pub(super) fn hit(&self, target: Target, contact: Contact, rules: &Rules, tick: u32) -> Hit {
        let (leg, normal) = (self.leg(), contact.normal);
        let approach = self.velocity.dot(normal);
        let rebound = match rules.response() {
            Response::Stop => DVec3::ZERO,
            Response::Bounce if rules.always_turns() => {
                response::bounce(self.velocity, normal, approach, rules.restitution())
            }
            Response::Bounce if approach < 0.0 => {
                let v = response::bounce(self.velocity, normal, approach, rules.restitution());
                // Take out what rounding left of the approach, or it would be a new hit next tick.
                let v = v - v.dot(normal).min(0.0) * normal;
                if v.length() <= LEFT_BY_A_WALL * self.sliding_speed() { DVec3::ZERO } else { v }
            }
            Response::Bounce | Response::Pass => self.velocity,
        };
        Hit {
            tick,
            sphere: self.index,
            target,
            face: contact.face,
            feature: contact.feature,
            l: leg.time_at(contact.l),
            center: leg.point_at(contact.l),
            normal,
            detail: None,
            leg,
            approach,
            rebound,
            is_eased: false,
        }
    }

    /// Starts a new leg from `center` at the fraction `time` of the tick.
    pub(super) fn turn(&mut self, time: f64, center: DVec3, velocity: DVec3, log: &mut TickLog) {
        self.contacts += 1;
        self.jostles += u16::from(center.distance_squared(self.position) <= (JOSTLE * self.radius).powi(2));
        let flown = center + (1.0 - time) * velocity;
        // A component that the hit left alone keeps its end, so 66 + 2 is still exactly 68.
        let unchanged = velocity.cmpeq(self.velocity);
        self.end = if self.is_waiting() || time >= 1.0 { center } else { DVec3::select(unchanged, self.end, flown) };
        self.since = time;
        self.top_speed_squared = self.top_speed_squared.max(velocity.length_squared());
        self.position = center;
        self.velocity = velocity;
        if self.contacts == MOST_CONTACTS {
            log.waiting.push(self.index);
        }
        log.turns.push((self.index, self.leg()));
    }
}
