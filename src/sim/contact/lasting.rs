//! Which contacts last, and are no hits.

use super::pile;
use crate::collision::response::Response;
use crate::sim::rules::Rules;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{LYING, ON, THIN};

/// Among spheres that lose speed at each hit, one that comes after a flight of this share of the
/// radius is chatter.
const SHORT_FLIGHT: f64 = 0.1;
/// How much chatter in one tick shows that the hits would never end: at restitution 0, and at most.
const MIN_CHATTER: f64 = 5.0;
const MAX_CHATTER: f64 = 200.0;

/// Whether a contact lasts although it is closing at this speed. `other` is `None` for a wall.
/// `is_loaded` says that the contact pushed when it was last solved.
pub fn is_lasting(
    sphere: &Sphere,
    other: Option<&Sphere>,
    is_loaded: bool,
    closing: f64,
    rules: &Rules,
) -> bool {
    // For a wall, the sphere stands in twice, so that each condition depends on the sphere alone.
    let other = other.unwrap_or(sphere);
    if sphere.is_capped()
        || other.is_capped()
        || (is_chattering(sphere, rules) && is_chattering(other, rules))
    {
        return true;
    }
    if rules.response() == Response::Stop {
        return false;
    }
    // Without a hit to drive it, a contact that was pushing can have opened by no more than a curve
    // or gravity allows.
    let is_struck = sphere.is_struck() || other.is_struck();
    if is_loaded && (!is_struck || closing <= rules.gravity().length()) {
        return true;
    }
    (sphere.is_piled() || other.is_piled())
        && closing <= pile::slow_speed(sphere.radius + other.radius, rules)
}

/// The speed up to which a contact is not approaching at all. `pull` is the acceleration that
/// presses it shut, `rounding` is that of the positions, and `noise` that of the velocities.
pub fn resting_speed(pull: f64, rounding: f64, noise: f64) -> f64 {
    (2.0 * pull.max(0.0) * LYING * rounding).sqrt() + noise
}

/// Whether a hit is chatter: one of a series that leaves the sphere no room to fly. `flight` is the
/// way that it closed.
pub fn is_chatter(
    sphere: &Sphere,
    is_with_sphere: bool,
    flight: f64,
    rounding: f64,
    rules: &Rules,
) -> bool {
    // An elastic sphere gets out of any corner by itself, unless it has no room at all.
    if rules.restitution() == 1.0 {
        return flight <= ON * rounding;
    }
    // Inelastic collapse: spheres can meet infinitely often in one tick, and never touch for long.
    flight <= THIN * rounding || (is_with_sphere && flight <= SHORT_FLIGHT * sphere.radius)
}

/// The more speed that a hit gives back, the longer a series of them can go on and still end by
/// itself.
pub fn is_chattering(sphere: &Sphere, rules: &Rules) -> bool {
    // In a pile, the give ends most series, and solving all of it again is dear.
    let e = if sphere.is_piled() { 1.0 } else { rules.restitution() };
    f64::from(sphere.chatter) >= MIN_CHATTER + (MAX_CHATTER - MIN_CHATTER) * e * e
}
