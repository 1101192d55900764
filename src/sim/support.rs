//! A sweep's response at a wall that may hold the sphere: it slides, comes to rest, lies there, or is crushed.
//!
//! Velocities here are as the wall that was hit sees them.

use super::detect::RATTLE;
use super::impact::{self, Impact};
use super::log::Hit;
use super::motion::Touch;
use super::pile;
use super::rules::Rules;
use super::sphere::{Course, Sphere};
use super::tolerance::{LEFT_BY_A_WALL, LYING, ON, SAME_DIRECTION, THIN};
use super::walls::Walls;
use crate::collision::response::{self, Bound, Response};
use crate::geometry::DVec3;

/// A hop that would last less than this many ticks ends the bouncing. An elastic ball is followed further, to keep its energy.
const SHORTEST_HOP: f64 = 1.0;
const SHORTEST_ELASTIC_HOP: f64 = 1.0 / 32.0;
/// After this many hits in one place, the walls there will never let it go.
const MOST_REPEATS: u32 = 64;
/// After this many contacts in a tick, a wall that it has slid along still counts as touched.
const ZIGZAG: u32 = 8;
/// Of the many faces around one corner of a mesh, this many are enough.
const MOST_TOUCHES: usize = 8;

pub enum Outcome {
    Hit(Course),
    /// The sphere was lying on the wall already, so there is no hit to report.
    Press(Course),
    Crush,
}

/// Sets the hit's velocities. `None` leaves the plain bounce that it has.
pub fn respond(sphere: &mut Sphere, hit: &mut Hit, walls: &Walls, rules: &Rules) -> Option<Outcome> {
    let bounds = note_touch(sphere, hit, walls, rules);
    let is_squeezed = bounds.iter().any(|(_, least)| *least != 0.0);
    if sphere.is_waiting() || (is_squeezed && response::slide(hit.incoming, &bounds).is_none()) {
        return Some(Outcome::Crush);
    }
    let (before, motion, normal) = (Course::of(sphere), sphere.motion()?, hit.normal);
    let is_trapped = motion.repeats >= MOST_REPEATS;
    let may_stay = rules.holds_on_walls() || (is_squeezed && is_trapped);
    if !may_stay {
        return None;
    }
    let (height, noise) =
        (LYING * walls.most_rounding(hit.center, sphere.radius), LEFT_BY_A_WALL * sphere.sliding_speed());
    // A pile's own solver has bent its members' flights, which are then no parabolas.
    let is_parabola = rules.has_gravity() && !motion.is_piled;
    let impact = Impact::find(before, motion.acceleration, normal, 1.0 - hit.l, height, noise).filter(|_| is_parabola);
    let speed = impact.as_ref().map_or(-hit.approach, |impact| impact.speed);
    let is_press = speed == 0.0 || (motion.is_piled && speed <= pile::slow(2.0 * sphere.radius, rules));
    let (e, pull) = (rules.restitution(), -motion.acceleration.dot(normal));
    let is_last_hop = 2.0 * e * speed <= pull * if e == 1.0 { SHORTEST_ELASTIC_HOP } else { SHORTEST_HOP };
    let stays = is_press || is_last_hop || is_trapped || rules.response() == Response::Slide;
    let slide = |sphere: &Sphere, v: DVec3| sphere.without_noise(response::slide(v, &bounds).unwrap_or_default());
    let answer = |sphere: &Sphere, v: DVec3| {
        if stays && rules.response() != Response::Stop { slide(sphere, v) } else { sphere.rebound(v, normal, rules) }
    };

    hit.incoming = impact.as_ref().map_or(before.step, |impact| impact.velocity);
    (hit.approach, hit.rebound) = (hit.incoming.dot(normal), answer(sphere, hit.incoming));
    hit.is_eased = stays && hit.rebound.distance(sphere.rebound(hit.incoming, normal, rules)) > noise;
    let motion = sphere.motion_mut();
    motion.supports.extend_from_slice(&motion.touches);
    lie_on_supports(sphere, hit.rebound + walls.velocity, rules);
    let mut course = match impact.filter(|_| rules.response() != Response::Stop) {
        Some(impact) => {
            let course = impact.course(hit.rebound, sphere.motion()?.acceleration);
            // Rounding must not leave it heading in, which would be one more contact.
            if stays { course.map(|v| slide(sphere, v)) } else { course }
        }
        None => before.map(|v| answer(sphere, v)),
    };
    if is_parabola && !is_squeezed {
        let is_elastic = e == 1.0 && !stays && rules.response() != Response::Stop;
        course = impact::keep_energy(before, course, rules.gravity(), 1.0 - hit.l, is_elastic);
    }
    Some(if is_press { Outcome::Press(course) } else { Outcome::Hit(course) })
}

/// After another sphere has turned it.
pub fn keep_supports(sphere: &mut Sphere, rules: &Rules) {
    sphere.motion_mut().touches.clear();
    lie_on_supports(sphere, sphere.last_velocity(), rules);
}

/// Keeps the supports that a sphere with this velocity in the scene slides along, and takes their part out of gravity.
fn lie_on_supports(sphere: &mut Sphere, velocity: DVec3, rules: &Rules) {
    let noise = LEFT_BY_A_WALL * sphere.sliding_speed();
    let mut kept: Vec<Touch> = Vec::new();
    for support in sphere.motion_mut().supports.drain(..).rev() {
        if (velocity - support.wall_velocity).dot(support.normal).abs() <= noise
            && kept.len() < MOST_TOUCHES
            && !kept.iter().any(|other| other.normal.distance(support.normal) <= SAME_DIRECTION)
        {
            kept.push(support);
        }
    }
    let bounds: Vec<Bound> = kept.iter().map(|support| (support.normal, 0.0)).collect();
    let left = response::slide(rules.gravity(), &bounds).filter(|_| rules.response() != Response::Stop);
    let (acceleration, motion) = (sphere.without_noise(left.unwrap_or_default()), sphere.motion_mut());
    (motion.supports, motion.acceleration) = (kept, acceleration);
}

/// Adds this wall to those that the sphere is touching here, and returns what each of them asks of its velocity.
fn note_touch(sphere: &mut Sphere, hit: &Hit, walls: &Walls, rules: &Rules) -> Vec<Bound> {
    // A point is lifted at each hit, and in a sharp groove that moves it by many roundings.
    let is_rattling = sphere.contacts >= RATTLE && rules.restitution() < 1.0;
    let roundings = if is_rattling || walls.see_a_point(sphere) { THIN } else { ON };
    let is_in_a_groove = sphere.contacts >= ZIGZAG && rules.restitution() < 1.0;
    let near = roundings * walls.most_rounding(hit.center, sphere.radius);
    let (center, motion) = (hit.center + hit.l * walls.velocity, sphere.motion_mut());
    motion.touches.retain(|touch| {
        let way = center - hit.l * touch.wall_velocity - touch.place;
        way.length() <= near || (is_in_a_groove && way.dot(touch.normal).abs() <= near)
    });
    motion.repeats = if motion.touches.is_empty() { 0 } else { motion.repeats + 1 };
    motion
        .touches
        .retain(|touch| touch.normal.distance(hit.normal) > SAME_DIRECTION || touch.wall_velocity != walls.velocity);
    if motion.touches.len() == MOST_TOUCHES {
        motion.touches.remove(0);
    }
    motion.touches.push(Touch { normal: hit.normal, wall_velocity: walls.velocity, place: hit.center });
    motion
        .touches
        .iter()
        .map(|touch| (touch.normal, (touch.wall_velocity - walls.velocity).dot(touch.normal)))
        .collect()
}
