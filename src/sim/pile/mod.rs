//! Spheres that gravity presses against each other.
//!
//! Taken one by one, their hits would never end. So once two spheres have only rattled, they are a pile, and before
//! each tick the pile's slow contacts are solved all at once. Its fast hits are still taken in order. A sphere that is
//! turned slowly into a neighbor may overlap it for a few ticks. The walls are swept as ever, so nothing leaks.

mod contacts;
mod solver;

use super::log::{Target, TickLog};
use super::rules::Rules;
use super::sphere::{Course, Sphere};
use super::walls::Walls;
use crate::collision::response::Response;
use crate::geometry::{DVec3, unit};
use crate::methods::Kind;
use contacts::Contact;
pub use contacts::slow;
use solver::Row;

/// After so many contacts in a tick, a slow one starts a pile. Elastic spheres are followed further, to keep their energy.
const RATTLING: u32 = 6;
const ELASTIC_RATTLING: u32 = 200;
/// The share of an overlap that is pushed out in each tick.
const RECOVERY: f64 = 0.4;
/// As shares of what gravity gives in a tick: the error that the solver aims at, and a push or a speed that is none.
const TOLERANCE: f64 = 1e-12;
const NOTHING: f64 = 1e-8;
/// The farther gravity moves a sphere in a tick, in radii, the more sweeps a pile needs: so many times the root of that.
const SWEEPS: f64 = 100.0;
const SWEEP_RANGE: (usize, usize) = (15, 300);
/// When every sphere has stayed slow and within this share of its radius of one place for so many ticks, all stand still.
const CALM: f64 = 0.5;
const ASLEEP_AFTER: u32 = 60;
/// With no more spheres than this, a pile is solved so well that it stops by itself.
const FEW: usize = 20;

pub fn can_form(rules: &Rules) -> bool {
    rules.has_gravity()
        && rules.setup.spheres.len() > 1
        && rules.method.kind() == Kind::Sweep
        && rules.method.can_test_spheres()
        && rules.response() != Response::Pass
}

/// Whether a hit at this speed makes a pile of the two spheres.
pub fn begins(first: &Sphere, second: &Sphere, closing: f64, rules: &Rules) -> bool {
    let enough =
        if rules.restitution() < 1.0 || rules.response() == Response::Stop { RATTLING } else { ELASTIC_RATTLING };
    can_form(rules)
        && first.contacts.max(second.contacts) >= enough
        && closing <= slow(first.radius + second.radius, rules)
}

/// Whether the contact of two spheres is the pile's to hold, and no hit.
#[inline]
pub fn holds(first: &Sphere, second: &Sphere, rules: &Rules) -> bool {
    if !first.is_piled() && !second.is_piled() {
        return false;
    }
    let (ours, theirs, r) = (first.leg(), second.leg(), first.radius + second.radius);
    let (since, velocity) = (ours.since.max(theirs.since), ours.velocity - theirs.velocity);
    // Two balls close fastest at the start of a straight leg.
    let normal = unit(ours.position_at(since) - theirs.position_at(since)).unwrap_or_default();
    -velocity.dot(normal) <= slow(r, rules)
}

/// Changes the proposed moves of the spheres in piles.
pub fn hold(spheres: &mut [&mut Sphere], groups: &[Walls], rules: &Rules, log: &mut TickLog) {
    let mut contacts = contacts::between_spheres(spheres, rules);
    let mut is_near = vec![false; spheres.len()];
    for contact in &contacts {
        for party in parties(contact) {
            is_near[party] = true;
        }
    }
    for sphere in spheres.iter().filter(|sphere| is_near[sphere.index]) {
        for walls in groups {
            contacts::with_walls(sphere, walls, rules, &mut contacts);
        }
    }
    let (velocities, rows) = solve(&contacts, spheres, rules);

    for sphere in spheres.iter_mut() {
        let motion = sphere.motion_mut();
        motion.is_piled = false;
        motion.loads.clear();
    }
    let nothing = NOTHING * rules.gravity().length();
    for (contact, row) in contacts.iter().zip(rows).filter(|(_, row)| row.impulse > 0.0) {
        spheres[contact.sphere].motion_mut().loads.push((contact.on, row.impulse));
        let is_pressing = row.impulse * (row.inverse_masses[0] + row.inverse_masses[1]) > nothing;
        if is_pressing && matches!(contact.on.0, Target::Sphere(_)) {
            for party in parties(contact) {
                spheres[party].motion_mut().is_piled = true;
            }
        }
    }
    // A sphere that only walls press on keeps its exact flight.
    for (sphere, velocity) in spheres.iter_mut().zip(velocities).filter(|(sphere, _)| sphere.is_piled()) {
        let velocity = if velocity.length() <= nothing { DVec3::ZERO } else { velocity };
        sphere.steer(0.0, sphere.position, Course::steady(velocity), log);
        sphere.motion_mut().acceleration = DVec3::ZERO;
    }
}

/// With no friction, a large pile would creep for ever. So once all is calm, it is stopped. Says whether it has been.
pub fn settle(spheres: &mut [&mut Sphere], rules: &Rules) -> bool {
    let (mut is_calm, mut has_pile) = (spheres.len() > FEW && !rules.setup.has_moving_walls(), false);
    for sphere in spheres.iter_mut() {
        let (position, reach) = (sphere.position, CALM * sphere.radius);
        let is_slow = sphere.velocity.length() <= rules.gravity().length();
        let motion = sphere.motion_mut();
        motion.calm += 1;
        if !is_slow || position.distance(motion.calm_at) > reach {
            (motion.calm, motion.calm_at) = (0, position);
        }
        is_calm &= motion.calm >= ASLEEP_AFTER;
        has_pile |= motion.is_piled;
    }
    if is_calm && has_pile {
        for sphere in spheres {
            sphere.velocity = DVec3::ZERO;
            sphere.motion_mut().is_asleep = true;
        }
    }
    is_calm && has_pile
}

fn parties(contact: &Contact) -> impl Iterator<Item = usize> {
    let other = if let Target::Sphere(other) = contact.on.0 { Some(other) } else { None };
    std::iter::once(contact.sphere).chain(other)
}

/// Each sphere's velocity for the whole tick, with all of gravity in it, and each contact's impulse.
fn solve(contacts: &[Contact], spheres: &[&mut Sphere], rules: &Rules) -> (Vec<DVec3>, Vec<Row>) {
    let setup = &rules.setup;
    let of_walls = setup.groups.iter().map(|group| group.velocity);
    let mut velocities: Vec<DVec3> = spheres.iter().map(|sphere| sphere.last_velocity()).chain(of_walls).collect();
    let (mut rows, mut least_radius) = (Vec::with_capacity(contacts.len()), f64::INFINITY);
    for &Contact { sphere, on, normal, gap } in contacts {
        let (other, inverse_mass) = match on.0 {
            Target::Sphere(other) => (other, 1.0 / setup.spheres[other].mass),
            wall => (spheres.len() + wall.group(setup), 0.0),
        };
        let (loads, radius) =
            (spheres[sphere].motion().map_or(&[][..], |motion| &motion.loads), spheres[sphere].radius);
        let impulse = loads.iter().find(|(other, _)| *other == on).map_or(0.0, |(_, impulse)| *impulse);
        let least = if gap >= 0.0 { -gap } else { (-RECOVERY * gap).min(slow(2.0 * radius, rules) / 2.0) };
        let inverse_masses = [1.0 / setup.spheres[sphere].mass, inverse_mass];
        rows.push(Row { bodies: [sphere, other], inverse_masses, normal, least, impulse });
        least_radius = least_radius.min(radius);
    }
    let pull = rules.gravity().length();
    let sweeps = ((SWEEPS * (pull / least_radius).sqrt()) as usize).clamp(SWEEP_RANGE.0, SWEEP_RANGE.1);
    solver::solve(&mut rows, &mut velocities, TOLERANCE * pull, sweeps);
    (velocities, rows)
}
