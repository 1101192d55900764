//! Spheres that gravity presses against each other.
//!
//! Taken one by one, their hits would never end. So once two spheres have only rattled, they are a pile, and before
//! each tick the pile's slow contacts are solved all at once. Its fast hits are still taken in order. A sphere that is
//! turned slowly into a neighbor may overlap it for a few ticks. The walls are swept as ever, so nothing leaks.

mod contacts;
mod solver;

use super::log::{Target, TickLog};
use super::motion::Load;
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
/// The share of an overlap that is pushed out in each tick. It moves the spheres, and gives them no speed.
const RECOVERY: f64 = 0.2;
/// These are shares of a slow speed: what the solver aims at, a push that counts, a gap that is closed, and a calm speed.
const TOLERANCE: f64 = 1e-12;
const PRESSING: f64 = 1e-8;
const CLOSED: f64 = 1e-3;
const CALM: f64 = 0.02;
/// When every sphere has been calm for this many ticks, they all stand still.
const ASLEEP_AFTER: u32 = 30;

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
    let (courses, impulses) = solve(&contacts, spheres, rules);

    for sphere in spheres.iter_mut() {
        let motion = sphere.motion_mut();
        motion.is_piled = false;
        motion.loads.clear();
    }
    for (contact, impulses) in contacts.iter().zip(impulses).filter(|(_, impulses)| *impulses != [0.0; 2]) {
        spheres[contact.sphere].motion_mut().loads.push(Load { on: contact.on, impulses });
        if matches!(contact.on.0, Target::Sphere(_)) {
            let lightest = parties(contact).map(|party| rules.setup.spheres[party].mass).fold(f64::INFINITY, f64::min);
            for party in parties(contact) {
                let least = PRESSING * lightest * slow(2.0 * spheres[party].radius, rules);
                spheres[party].motion_mut().is_piled |= impulses[0].max(impulses[1]) > least;
            }
        }
    }
    // A sphere that only walls press on keeps its exact flight.
    for (sphere, &course) in spheres.iter_mut().zip(&courses).filter(|(sphere, _)| sphere.is_piled()) {
        sphere.steer(0.0, sphere.position, course, log);
        sphere.motion_mut().acceleration = 2.0 * (course.last - course.step);
    }
}

/// Without friction, a pile would creep for ever. So once all is calm, it is stopped. Call when the tick is over.
pub fn settle(spheres: &mut [&mut Sphere], rules: &Rules) {
    let (mut is_calm, mut has_pile) = (!rules.setup.has_moving_walls(), false);
    for sphere in spheres.iter_mut() {
        let speed = sphere.velocity.length().max(sphere.last_velocity().length());
        let is_slow = speed <= CALM * slow(2.0 * sphere.radius, rules);
        let motion = sphere.motion_mut();
        motion.calm = if is_slow { motion.calm + 1 } else { 0 };
        is_calm &= motion.calm >= ASLEEP_AFTER;
        has_pile |= motion.is_piled;
    }
    if is_calm && has_pile {
        for sphere in spheres {
            sphere.velocity = DVec3::ZERO;
            let motion = sphere.motion_mut();
            (motion.kick, motion.is_asleep) = (DVec3::ZERO, true);
        }
    }
}

fn parties(contact: &Contact) -> impl Iterator<Item = usize> {
    let other = if let Target::Sphere(other) = contact.on.0 { Some(other) } else { None };
    std::iter::once(contact.sphere).chain(other)
}

/// Each sphere's course, and each contact's impulses. The step may close a gap. The velocity at its end is then held
/// only by the contacts that are closed.
fn solve(contacts: &[Contact], spheres: &[&mut Sphere], rules: &Rules) -> (Vec<Course>, Vec<[f64; 2]>) {
    let setup = &rules.setup;
    let of_walls = || setup.groups.iter().map(|group| group.velocity);
    let mut steps: Vec<DVec3> = spheres.iter().map(|sphere| sphere.velocity).chain(of_walls()).collect();
    let mut lasts: Vec<DVec3> = spheres.iter().map(|sphere| sphere.last_velocity()).chain(of_walls()).collect();
    let (mut rows, mut impulses) = (Vec::with_capacity(contacts.len()), Vec::with_capacity(contacts.len()));
    for &Contact { sphere, on, normal, gap } in contacts {
        let (other, inverse_mass) = match on.0 {
            Target::Sphere(other) => (other, 1.0 / setup.spheres[other].mass),
            wall => (spheres.len() + wall.group(setup), 0.0),
        };
        let load = spheres[sphere].motion().and_then(|motion| motion.loads.iter().find(|load| load.on == on));
        let guess = load.map_or([0.0; 2], |load| load.impulses);
        let least = if gap >= 0.0 { -gap } else { (-RECOVERY * gap).min(slow(spheres[sphere].radius, rules)) };
        let inverse_masses = [1.0 / setup.spheres[sphere].mass, inverse_mass];
        rows.push(Row { bodies: [sphere, other], inverse_masses, normal, least, impulse: guess[0] });
        impulses.push(guess);
    }
    let scale = rules.gravity().length();
    solver::solve(&mut rows, &mut steps, TOLERANCE * scale);
    let (mut closed, mut places) = (Vec::new(), Vec::new());
    for (place, (row, contact)) in rows.iter().zip(contacts).enumerate() {
        if row.impulse > 0.0
            || contact.gap + row.parting_speed(&steps) <= CLOSED * slow(2.0 * spheres[contact.sphere].radius, rules)
        {
            closed.push(Row { least: 0.0, impulse: impulses[place][1], ..*row });
            places.push(place);
        }
        impulses[place] = [row.impulse, 0.0];
    }
    solver::solve(&mut closed, &mut lasts, TOLERANCE * scale);
    for (row, place) in closed.iter().zip(places) {
        impulses[place][1] = row.impulse;
    }
    (steps.into_iter().zip(lasts).map(|(step, last)| Course { step, last }).collect(), impulses)
}
