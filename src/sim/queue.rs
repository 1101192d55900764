//! The hits that have been found and not yet taken.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use bevy::prelude::Resource;

use super::contact::LastingContact;
use super::log::{Hit, Target};
use super::rules::Rules;
use super::sphere::Sphere;
use crate::geometry::DVec3;
use crate::methods::TestKind;

pub enum Event {
    /// A hit on a wall. One that does not turn the sphere is only reported.
    Wall { hit: Box<Hit>, turns: bool },
    /// `a` is the earlier in the file, and the normal points to it.
    Spheres { a: usize, b: usize, time: f64, normal: DVec3 },
    /// A contact that is no hit. It comes after the hits of the same instant.
    Lasting(Box<Lasting>),
    /// Two spheres in a pile have sunk into each other as far as they may.
    OverlapLimit { a: usize, b: usize, time: f64 },
    /// A point has had all its hits, and must note which side of the walls it ends the tick on.
    Arrival { sphere: usize, group: usize },
}

#[derive(Clone, Copy)]
pub struct Lasting {
    pub sphere: usize,
    pub time: f64,
    pub center: DVec3,
    /// The contact that a sweep found. There is none when a tick begins with the contacts of the
    /// last.
    pub contact: Option<LastingContact>,
}

#[derive(Resource, Default)]
pub struct EventQueue {
    heap: BinaryHeap<QueuedEvent>,
    pushed: usize,
}

struct QueuedEvent {
    /// The fraction of the tick, whether the contact lasts, the sphere, and three numbers that
    /// break ties.
    order: (f64, bool, usize, f64, usize, Target),
    /// Each party, and how often it had turned. If one has turned since, the event is stale.
    parties: Option<[(usize, u16); 2]>,
    event: Event,
}

/// Later than any fraction of a tick.
const AFTERWARDS: f64 = 2.0;

impl EventQueue {
    pub fn is_empty(&self) -> bool {
        self.heap.is_empty()
    }

    pub fn len(&self) -> usize {
        self.heap.len()
    }

    pub fn clear(&mut self) {
        self.heap.clear();
    }

    pub fn push_wall(&mut self, sphere: &Sphere, hit: Hit, turns: bool, rules: &Rules) {
        self.pushed = self.pushed.wrapping_add(1);
        // Only a sweep finds spheres meeting within the tick. Otherwise each flies alone.
        let order = if rules.method.kind() == TestKind::Sweep {
            (hit.l, false, sphere.index, 0.0, hit.target.body(&rules.setup), hit.target)
        } else {
            (AFTERWARDS, false, sphere.index, hit.l, self.pushed, hit.target)
        };
        let parties = Some([(sphere.index, sphere.turns); 2]);
        self.heap.push(QueuedEvent {
            order,
            parties,
            event: Event::Wall { hit: Box::new(hit), turns },
        });
    }

    pub fn push_spheres(&mut self, [a, b]: [&Sphere; 2], time: f64, normal: DVec3, rules: &Rules) {
        let order =
            (time, false, a.index, 0.0, rules.setup.spheres[b.index].body, Target::Sphere(b.index));
        // Turning at the end of the tick moves nothing, so what a snapshot saw stays true.
        let parties = (rules.method.kind() == TestKind::Sweep)
            .then_some([(a.index, a.turns), (b.index, b.turns)]);
        self.heap.push(QueuedEvent {
            order,
            parties,
            event: Event::Spheres { a: a.index, b: b.index, time, normal },
        });
    }

    pub fn push_lasting(&mut self, lasting: Lasting, spheres: &[&mut Sphere]) {
        let sphere = lasting.sphere;
        let target = lasting.contact.map_or(Target::Sphere(sphere), |contact| contact.target);
        let other = if let Target::Sphere(other) = target { other } else { sphere };
        let order = (lasting.time, true, sphere, 0.0, 0, target);
        let parties = Some([sphere, other].map(|party| (party, spheres[party].turns)));
        self.heap.push(QueuedEvent { order, parties, event: Event::Lasting(Box::new(lasting)) });
    }

    /// What held each sphere up in the last tick is tried first in this one.
    pub fn push_remembered_contacts(&mut self, spheres: &[&mut Sphere]) {
        for sphere in spheres {
            if !sphere.is_crushed && !sphere.supports().is_empty() {
                let center = sphere.position;
                let lasting = Lasting { sphere: sphere.index, time: 0.0, center, contact: None };
                self.push_lasting(lasting, spheres);
            }
        }
    }

    pub fn push_overlap_limit(&mut self, [a, b]: [&Sphere; 2], time: f64) {
        let order = (time, true, a.index, 0.0, 0, Target::Sphere(b.index));
        let parties = Some([(a.index, a.turns), (b.index, b.turns)]);
        self.heap.push(QueuedEvent {
            order,
            parties,
            event: Event::OverlapLimit { a: a.index, b: b.index, time },
        });
    }

    pub fn push_arrival(&mut self, sphere: usize, group: usize) {
        let order = (AFTERWARDS, false, sphere, AFTERWARDS, group, Target::Sphere(sphere));
        self.heap.push(QueuedEvent {
            order,
            parties: None,
            event: Event::Arrival { sphere, group },
        });
    }

    /// The earliest event that is not stale.
    pub fn pop(&mut self, spheres: &[&mut Sphere]) -> Option<Event> {
        while let Some(QueuedEvent { parties, event, .. }) = self.heap.pop() {
            if parties.iter().flatten().all(|&(party, turns)| spheres[party].turns == turns) {
                return Some(event);
            }
        }
        None
    }
}

impl Ord for QueuedEvent {
    /// Reversed, so that the heap gives the earliest.
    fn cmp(&self, other: &Self) -> Ordering {
        other.order.partial_cmp(&self.order).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for QueuedEvent {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for QueuedEvent {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl Eq for QueuedEvent {}
