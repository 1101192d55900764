//! A tick under `swept`: every contact of every sphere, taken in time order.
//!
//! All coming hits wait in one queue. A hit changes a sphere's course, which makes its other
//! entries stale, so its new course is searched afresh against both walls and spheres.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::black_box;

use super::flight::Flight;
use super::walls::Walls;
use super::{Funnel, Hit, Rules, Target, TickLog, approach, passage, thin, tolerance};
use crate::collision::broad::{BroadPhase, Grid};
use crate::collision::response::{self, Response};
use crate::collision::swept::{Contact, round};
use crate::geometry::{Aabb, DVec3, Feature, unit};

struct Event {
    /// The fraction of the tick, then file order.
    order: (f64, usize, usize, Target),
    /// How many contacts each party had made. If either has made more since, the event is stale.
    contacts: (u32, u32),
    contact: Contact,
}

impl Ord for Event {
    /// Reversed, so that the heap gives the earliest.
    fn cmp(&self, other: &Self) -> Ordering {
        other.order.partial_cmp(&self.order).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl Eq for Event {}

pub fn fly(flights: &mut [Flight], walls: &Walls, rules: &Rules, log: &mut TickLog) {
    // A crowd does not fit in the cache, so everything that each sphere needs is done in one pass.
    let (mut boxes, mut queue, mut points) = (Vec::<Aabb>::with_capacity(flights.len()), BinaryHeap::new(), Vec::new());
    for (index, flight) in flights.iter().enumerate() {
        boxes.push(flight.leg().swept_box(flight.sphere.radius));
        queue.extend((rules.response() != Response::Pass).then(|| wall_event(flight, walls, rules)).flatten());
        points.extend(thin::is_point(flight, walls).then_some(index));
    }
    let mut pairs = Vec::new();
    let mut found = |a: usize, b: usize| pairs.push((a, b));
    let (mut grid, comparisons) = match rules.setup.scene.broad_phase {
        BroadPhase::Grid if boxes.len() > 1 => {
            let (grid, comparisons) = Grid::fill(&boxes, &mut found);
            (Some(grid), comparisons)
        }
        other => (None, other.find(&boxes, &mut found)),
    };
    log.funnel = Funnel { comparisons, box_pairs: pairs.len() as u64 };
    for batch in pairs.chunks(64) {
        warm_cache(batch.iter().flat_map(|&(a, b)| [&flights[a], &flights[b]]));
        queue.extend(batch.iter().filter_map(|&pair| sphere_event(flights, pair, rules)));
    }
    if rules.response() == Response::Pass {
        return pass_through(flights, queue, walls, rules, log);
    }

    let mut neighbors = Vec::new();
    while let Some(event) = queue.pop() {
        let (time, a, _, target) = event.order;
        let b = if let Target::Sphere(b) = target { b } else { a };
        if event.contacts != (flights[a].motion.contacts, flights[b].motion.contacts) {
            continue;
        }
        if a == b {
            let mut hit = flights[a].hit(target, event.contact, rules, log);
            hit.center = thin::arrive(&mut flights[a], hit.center, walls);
            if rules.restitution() < 1.0 && flights[a].motion.contacts >= RATTLE {
                hit.rebound = along_the_groove(&hit, log).unwrap_or(hit.rebound);
            }
            flights[a].take(hit, log);
        } else {
            for party in [a, b] {
                let center = flights[party].leg().position_at(time);
                thin::arrive(&mut flights[party], center, walls);
            }
            collide_spheres(flights, (a, b), time, event.contact.normal, rules, log);
        }
        let turned = &[a, b][..if a == b { 1 } else { 2 }];
        for &i in turned {
            boxes[i] = flights[i].leg().swept_box(flights[i].sphere.radius);
            grid.iter_mut().for_each(|grid| grid.replace(i, boxes[i]));
        }
        for &i in turned {
            neighbors.clear();
            match &grid {
                Some(grid) => grid.overlapping(&boxes[i], &mut |j| neighbors.push(j)),
                None => neighbors.extend((0..boxes.len()).filter(|&j| boxes[j].overlaps(&boxes[i]))),
            }
            let others = neighbors.iter().filter(|&&j| j != i);
            queue.extend(others.filter_map(|&j| sphere_event(flights, (i.min(j), i.max(j)), rules)));
            queue.extend(wall_event(&flights[i], walls, rules));
        }
    }
    for index in points {
        let flight = &mut flights[index];
        flight.motion.end = thin::arrive(flight, flight.motion.end, walls);
    }
}

/// Reads the flights with no branch between them, so that their cache misses overlap and do not queue up.
#[inline]
fn warm_cache<'a>(flights: impl Iterator<Item = &'a Flight<'a>>) {
    let glance = |Flight { sphere, motion }: &Flight| {
        sphere.position.x + sphere.velocity.z + sphere.radius + motion.end.x + f64::from(motion.contacts)
    };
    black_box(flights.map(glance).sum::<f64>());
}

/// After this many contacts, a sphere that is losing speed in a groove is taken to the end of its rattling.
const RATTLE: u32 = 200;

/// Bouncing between two walls without moving wears away all of the velocity but the part along both.
fn along_the_groove(hit: &Hit, log: &TickLog) -> Option<DVec3> {
    let last = log.hits.iter().rfind(|last| last.involves(hit.sphere))?;
    let is_rattling =
        last.center == hit.center && matches!(last.target, Target::Wall(_)) && last.normal.dot(hit.normal) < 0.0;
    let groove =
        Some(last.normal.cross(hit.normal)).filter(|groove| is_rattling && groove.length() > 1e-6).and_then(unit)?;
    Some(hit.rebound.dot(groove) * groove)
}

#[inline]
fn wall_event(flight: &Flight, walls: &Walls, rules: &Rules) -> Option<Event> {
    if flight.pace() == DVec3::ZERO {
        return None;
    }
    let (wall, contact) = approach::first_hit(flight, walls)?;
    let order =
        (flight.leg().time_at(contact.l), flight.sphere.index, rules.setup.walls[wall].body, Target::Wall(wall));
    Some(Event { order, contacts: (flight.motion.contacts, flight.motion.contacts), contact })
}

/// Seen from one sphere, the other is a point that flies at a ball with both radii.
fn sphere_event(flights: &[Flight], (a, b): (usize, usize), rules: &Rules) -> Option<Event> {
    let (first, second) = (&flights[a], &flights[b]);
    let since = first.leg().since.max(second.leg().since);
    let (center, r) = (first.leg().position_at(since), first.sphere.radius + second.sphere.radius);
    let (m, v) = (center - second.leg().position_at(since), first.pace() - second.pace());
    let rounding = tolerance(center.abs().max_element() + r);
    let contact = if m.length() <= r + rounding {
        // Two points that coincide have no normal, and are free to part.
        Contact::new(0.0, unit(m).filter(|_| m.length() > rounding)?, Feature::Dome(0))
    } else {
        round::touch_ball(m, (1.0 - since) * v, r, Feature::Dome(0)).filter(|contact| contact.l <= 1.0)?
    };
    let time = (since + contact.l * (1.0 - since)).min(1.0);
    // The normal is only as good as the positions that it comes from.
    let sliding = first.sliding_speed() + second.sliding_speed() + v.length() * (rounding / r).min(1e-6);
    (-v.dot(contact.normal) > sliding).then_some(Event {
        order: (time, a, rules.setup.spheres[b].body, Target::Sphere(b)),
        contacts: (first.motion.contacts, second.motion.contacts),
        contact,
    })
}

/// Two spheres collide as equal masses. One that is waiting out the tick stands like a wall.
pub fn collide_spheres(
    flights: &mut [Flight],
    (a, b): (usize, usize),
    time: f64,
    normal: DVec3,
    rules: &Rules,
    log: &mut TickLog,
) {
    let (va, vb) = if rules.response() == Response::Stop {
        (DVec3::ZERO, DVec3::ZERO)
    } else if flights[a].is_waiting() || flights[b].is_waiting() {
        let off = |flight: &Flight, n: DVec3| {
            if flight.is_waiting() { flight.sphere.velocity } else { flight.rebound(n, rules) }
        };
        (off(&flights[a], normal), off(&flights[b], -normal))
    } else {
        response::exchange(flights[a].sphere.velocity, flights[b].sphere.velocity, normal, rules.restitution())
    };
    // What rounding leaves of a velocity would be a fresh approach in the next tick.
    let noise = 1e4 * (flights[a].sliding_speed() + flights[b].sliding_speed());
    let [va, vb] = [va, vb].map(|v| if rules.restitution() < 1.0 && v.length() <= noise { DVec3::ZERO } else { v });
    log.hits.push(Hit { rebound: va, ..sphere_hit(&flights[a], b, time, normal, rules, log) });
    for (party, velocity) in [(a, va), (b, vb)] {
        if !flights[party].is_waiting() {
            let center = flights[party].leg().position_at(time);
            flights[party].turn(time, center, velocity, log);
        }
    }
}

fn sphere_hit(flight: &Flight, other: usize, time: f64, normal: DVec3, rules: &Rules, log: &TickLog) -> Hit {
    let hit = flight.hit(Target::Sphere(other), Contact::new(0.0, normal, Feature::Dome(0)), rules, log);
    Hit { l: time, center: flight.leg().position_at(time), ..hit }
}

fn pass_through(flights: &mut [Flight], mut queue: BinaryHeap<Event>, walls: &Walls, rules: &Rules, log: &mut TickLog) {
    let passing: Vec<Vec<Target>> =
        flights.iter_mut().map(|flight| std::mem::take(&mut flight.sphere.memory.passing)).collect();
    while let Some(Event { order: (time, a, _, target), contact, .. }) = queue.pop() {
        if let (Target::Sphere(b), false) = (target, passing[a].contains(&target)) {
            log.hits.push(sphere_hit(&flights[a], b, time, contact.normal, rules, log));
        }
        flights[a].sphere.memory.passing.push(target);
    }
    for (flight, passing) in flights.iter_mut().zip(&passing) {
        passage::report(flight, passing, walls, rules, log);
    }
    log.hits.sort_by_key(|hit| (hit.sphere, hit.target.body(&rules.setup)));
}
