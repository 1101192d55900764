//! A sphere, and its way through the current tick.

use bevy::prelude::{Component, Query};

use super::leg::Leg;
use super::log::{Hit, Target, TickLog};
use super::memory::Memory;
use super::motion::Motion;
use super::rules::Rules;
use super::tolerance::{LEFT_BY_A_WALL, SLIDING};
use crate::collision::Contact;
use crate::collision::response::{self, Response};
use crate::geometry::DVec3;
use crate::scene::{SphereSpec, WallGroup};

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
    /// Within a tick, the velocity along the current leg.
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
    /// It stays where it was crushed, and nothing meets it any more.
    pub is_crushed: bool,
    /// Most spheres have nothing to remember.
    memory: Option<Box<Memory>>,
    motion: Option<Box<Motion>>,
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
            is_crushed: false,
            memory: None,
            motion: None,
        }
    }

    /// The whole of the next tick's move. With half of gravity added, the step is the chord of the parabola.
    pub(super) fn proposal(&self, gravity: DVec3) -> Leg {
        let velocity = if self.falls(gravity) { self.velocity + gravity / 2.0 } else { self.velocity };
        let p1 = if self.is_halted { self.position } else { self.position + velocity };
        Leg { since: 0.0, p0: self.position, p1, velocity }
    }

    fn falls(&self, gravity: DVec3) -> bool {
        gravity != DVec3::ZERO && !self.is_halted && !self.is_crushed && !self.is_asleep()
    }

    pub(super) fn propose_move(&mut self, gravity: DVec3, groups: &[WallGroup]) {
        Leg { p1: self.end, velocity: self.velocity, .. } = self.proposal(gravity);
        self.since = 0.0;
        self.top_speed_squared = self.velocity.length_squared().max(gravity.length_squared());
        self.contacts = 0;
        self.jostles = 0;
        let (falls, carrier) = (self.falls(gravity), if let [only] = groups { only.velocity } else { DVec3::ZERO });
        if falls || carrier != DVec3::ZERO || self.motion.is_some() {
            let motion = self.motion_mut();
            motion.begin_tick(if falls { gravity } else { DVec3::ZERO }, carrier);
            for (group, memory) in &mut motion.memories {
                memory.shift(groups[*group].velocity);
            }
        }
        self.forget(|memory| memory.shift(groups[0].velocity));
    }

    /// The second half of gravity is added once the step is over.
    pub(super) fn finish_move(&mut self) {
        (self.position, self.velocity) = (self.end, self.last_velocity());
    }

    /// The velocity that it ends the tick with, unless something is hit.
    pub(super) fn last_velocity(&self) -> DVec3 {
        if let Some(motion) = &self.motion { self.velocity + motion.kick } else { self.velocity }
    }

    /// Runs `work` on the sphere as a group of walls sees it, so that to `work` those walls stand still.
    #[inline]
    pub(super) fn seen_from<T>(&mut self, group: usize, velocity: DVec3, work: impl FnOnce(&mut Self) -> T) -> T {
        if group == 0 && velocity == DVec3::ZERO {
            return work(self);
        }
        let saved = (self.position, self.end, self.velocity, self.top_speed_squared);
        Leg { p0: self.position, p1: self.end, velocity: self.velocity, .. } = self.leg().seen_from(velocity);
        self.top_speed_squared = self.top_speed_squared.max(velocity.length_squared());
        let mut own_memory = None;
        if group > 0 {
            let memories = self.motion.as_mut().map(|motion| &mut motion.memories);
            let theirs = memories.and_then(|all| all.extract_if(.., |(other, _)| *other == group).next());
            own_memory = std::mem::replace(&mut self.memory, theirs.map(|(_, memory)| memory));
        }
        let result = work(self);
        if group > 0
            && let Some(memory) = std::mem::replace(&mut self.memory, own_memory)
            && *memory != *Memory::EMPTY
        {
            self.motion_mut().memories.push((group, memory));
        }
        (self.position, self.end, self.velocity, self.top_speed_squared) = saved;
        result
    }

    pub(super) fn motion(&self) -> Option<&Motion> {
        self.motion.as_deref()
    }

    pub(super) fn motion_mut(&mut self) -> &mut Motion {
        self.motion.get_or_insert_default()
    }

    pub(super) fn is_piled(&self) -> bool {
        self.motion().is_some_and(|motion| motion.is_piled)
    }

    pub(super) fn is_asleep(&self) -> bool {
        self.motion().is_some_and(|motion| motion.is_asleep)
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
        let rebound = self.rebound(self.velocity, normal, rules);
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
            incoming: self.velocity,
            theirs: DVec3::ZERO,
            approach,
            rebound,
            their_rebound: DVec3::ZERO,
            push: 0.0,
            is_eased: false,
        }
    }

    /// What the scene's response makes of the velocity `v` at a still surface.
    pub(super) fn rebound(&self, v: DVec3, normal: DVec3, rules: &Rules) -> DVec3 {
        let approach = v.dot(normal);
        match rules.response() {
            Response::Stop => DVec3::ZERO,
            Response::Pass => v,
            _ if rules.always_turns() => response::bounce(v, normal, approach, rules.restitution()),
            _ if approach < 0.0 => {
                let v = response::bounce(v, normal, approach, rules.restitution());
                // Take out what rounding left of the approach, or it would be a new hit next tick.
                self.without_noise(v - v.dot(normal).min(0.0) * normal)
            }
            _ => v,
        }
    }

    pub(super) fn without_noise(&self, v: DVec3) -> DVec3 {
        if v.length() <= LEFT_BY_A_WALL * self.sliding_speed() { DVec3::ZERO } else { v }
    }

    /// Starts a new leg from `center` at the fraction `time` of the tick, after a contact.
    pub(super) fn turn(&mut self, time: f64, center: DVec3, mut course: Course, log: &mut TickLog) {
        self.contacts += 1;
        self.jostles += u16::from(center.distance_squared(self.position) <= (JOSTLE * self.radius).powi(2));
        if self.contacts == MOST_CONTACTS && !self.is_crushed {
            log.waiting.push(self.index);
            course.step = self.motion().map_or(DVec3::ZERO, |motion| motion.carrier);
        }
        self.steer(time, center, course, log);
    }

    /// Starts a new leg.
    pub(super) fn steer(&mut self, time: f64, center: DVec3, Course { step, last }: Course, log: &mut TickLog) {
        let flown = center + (1.0 - time) * step;
        // A component that the hit left alone keeps its end, so 66 + 2 is still exactly 68.
        let unchanged = step.cmpeq(self.velocity);
        self.end = if self.is_waiting() || time >= 1.0 { flown } else { DVec3::select(unchanged, self.end, flown) };
        self.since = time;
        self.top_speed_squared = self.top_speed_squared.max(step.length_squared()).max(last.length_squared());
        self.position = center;
        self.velocity = step;
        if last != step || self.motion.is_some() {
            self.motion_mut().kick = last - step;
        }
        log.turns.push((self.index, self.leg()));
    }
}

/// A sphere's velocity along a leg, and when the tick ends. Only gravity makes them differ.
#[derive(Clone, Copy)]
pub struct Course {
    pub step: DVec3,
    pub last: DVec3,
}

impl Course {
    pub fn steady(velocity: DVec3) -> Self {
        Self { step: velocity, last: velocity }
    }

    pub fn of(sphere: &Sphere) -> Self {
        Self { step: sphere.velocity, last: sphere.last_velocity() }
    }

    pub fn map(self, change: impl Fn(DVec3) -> DVec3) -> Self {
        Self { step: change(self.step), last: change(self.last) }
    }
}
