//! Finding the island that a sphere belongs to, by a breadth-first search along lasting contacts.

use super::gravity::free_trajectory;
use super::island::{Island, Member};
use super::tick::Tick;
use crate::geometry::{Aabb, DVec3};
use crate::sim::contact::{self, Moment, NEAR};
use crate::sim::log::Target;
use crate::sim::queue::Lasting;
use crate::sim::sphere::{MAX_CONTACTS, Trajectory};
use crate::sim::tolerance::{ON, rounding};

/// Follows the lasting contacts outward from one sphere. Unless `is_whole`, only its walls count.
pub fn gather(tick: &mut Tick, lasting: Lasting, is_whole: bool) -> Island {
    let rules = tick.search.rules;
    let time = lasting.time;
    let mut island = Island { time, is_whole, members: Vec::new(), contacts: Vec::new() };
    tick.slots.resize(tick.spheres.len(), None);
    join(tick, &mut island, lasting.sphere, lasting.center);
    if let Some(Target::Sphere(other)) = lasting.contact.map(|contact| contact.target) {
        join(tick, &mut island, other, tick.spheres[other].segment().position_at(time));
    }

    let mut neighbors = Vec::new();
    let mut next = 0;
    while let Some(&member) = island.members.get(next) {
        for walls in tick.groups {
            contact::with_walls(moment(tick, &member, time), walls, rules, &mut island.contacts);
        }
        neighbors.clear();
        if is_whole && rules.method.can_test_spheres() {
            let radius = tick.spheres[member.sphere].radius;
            let reach = radius
                + NEAR * radius
                + 2.0 * ON * rounding(member.center.abs().max_element() + radius);
            tick.pairs.near(&Aabb::around([member.center]).grown(reach), &mut neighbors);
            // The answer must not depend on the order in which a broad phase finds them.
            neighbors.sort_unstable();
        }
        for &neighbor in &neighbors {
            let slot = tick.slots[neighbor];
            if slot.is_some_and(|slot| slot <= next) || tick.spheres[neighbor].is_crushed {
                continue;
            }
            let center = tick.spheres[neighbor].segment().position_at(time);
            let other = slot.map_or_else(
                || as_member(tick, neighbor, time, center),
                |slot| island.members[slot],
            );
            let [first, second] =
                if member.sphere < neighbor { [member, other] } else { [other, member] };
            let found = contact::between_spheres(
                moment(tick, &first, time),
                moment(tick, &second, time),
                rules,
            );
            island.contacts.extend(found);
            if found.is_some() && slot.is_none() {
                join(tick, &mut island, neighbor, center);
            }
        }
        next += 1;
    }

    // The contact that the sweep found counts, just as it was found. Only the depth of two spheres
    // is known better now.
    if let Some(mut contact) = lasting.contact {
        if let Some(slot) = island.contacts.iter().position(|other| other.is_same_as(&contact)) {
            contact.gap = island.contacts.remove(slot).gap.min(0.0);
        }
        island.contacts.insert(0, contact);
    }
    for member in &island.members {
        tick.slots[member.sphere] = None;
    }
    island
}

fn join(tick: &mut Tick, island: &mut Island, sphere: usize, center: DVec3) {
    let center = tick.arrive(sphere, island.time, center, None);
    tick.slots[sphere] = Some(island.members.len());
    island.members.push(as_member(tick, sphere, island.time, center));
}

fn as_member(tick: &Tick, index: usize, time: f64, center: DVec3) -> Member {
    let rules = tick.search.rules;
    let sphere = &*tick.spheres[index];
    let mut free = free_trajectory(sphere, time, rules.gravity());
    let velocity = free.last - (1.0 - time) * rules.gravity();
    // Even sliding has not used up the tick, so the sphere waits it out.
    if sphere.contacts >= 2 * MAX_CONTACTS {
        free = Trajectory { step: sphere.carrier(), last: velocity };
    }
    Member { sphere: index, center, velocity, free }
}

fn moment<'a>(tick: &'a Tick, member: &Member, time: f64) -> Moment<'a> {
    Moment {
        sphere: tick.spheres[member.sphere],
        time,
        center: member.center,
        velocity: member.velocity,
    }
}
