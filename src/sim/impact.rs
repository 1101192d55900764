//! From a hit on the chord of a parabola to the impact on the parabola itself.
//!
//! The test sees a straight step, so its l is a little off the moment of impact, and the step's velocity is only a
//! mean. Reflecting that would gain or lose height at every bounce. So the flight is followed back from the end of the
//! tick to where it crossed the wall's plane, turned there, and followed forward again.

use super::sphere::Course;
use crate::geometry::DVec3;

/// The impact may come this many times as long before the tick's end as the hit does. Past that, the new step would be a leap.
const MOST_STRETCH: f64 = 1e3;

/// A change of energy below this share is left alone.
const NO_GAIN: f64 = 1e-6;

pub struct Impact {
    pub velocity: DVec3,
    /// Along the normal. It is 0 for a sphere that was lying on the wall.
    pub speed: f64,
    /// How long before the end of the tick it came.
    lead: f64,
    /// `lead` over the time that is left after the hit.
    stretch: f64,
    step: DVec3,
    acceleration: DVec3,
}

impl Impact {
    /// `rest` of the tick is left after the hit. A sphere that has fallen by less than `height` was lying on the wall.
    pub fn find(
        course: Course,
        acceleration: DVec3,
        normal: DVec3,
        rest: f64,
        height: f64,
        noise: f64,
    ) -> Option<Self> {
        let (sinking, last, pull) = (-course.step.dot(normal), course.last.dot(normal), acceleration.dot(normal));
        // v² changes by 2·a·s between the plane and the depth s at which the tick would end.
        let squared = last * last + 2.0 * pull * sinking * rest;
        let is_lying = squared <= 2.0 * (-pull).max(0.0) * height + noise * (last.abs() + pull.abs());
        let speed = if is_lying { 0.0 } else { squared.sqrt() };
        let stretch = if last < 0.0 { 2.0 * sinking / (speed - last) } else { (last + speed) / pull / rest };
        let lead = stretch * rest;
        let is_in_this_tick = stretch > 0.0 && stretch <= MOST_STRETCH && lead <= 1.0 + 1e-6;
        let velocity = course.last - lead * acceleration;
        is_in_this_tick.then_some(Self { velocity, speed, lead, stretch, step: course.step, acceleration })
    }

    /// The course of a sphere that leaves the impact with this velocity and acceleration.
    pub fn course(&self, velocity: DVec3, acceleration: DVec3) -> Course {
        let change = velocity - self.velocity + self.lead / 2.0 * (acceleration - self.acceleration);
        Course { step: self.step + self.stretch * change, last: velocity + self.lead * acceleration }
    }
}

/// Where no impact can be found, or other walls bend the course as well, its end is lifted or dropped for nothing.
/// The last velocity then pays for that. A dull hit is only kept from gaining.
pub fn keep_energy(before: Course, after: Course, gravity: DVec3, rest: f64, is_elastic: bool) -> Course {
    let squared = before.last.length_squared() + 2.0 * rest * gravity.dot(after.step - before.step);
    let gain = after.last.length_squared() - squared;
    let noise = NO_GAIN * (before.last.length_squared() + gravity.length_squared());
    let climb = -2.0 * rest * gravity.dot(after.step);
    if squared < -noise && climb > 0.0 {
        // Not even all of its speed would pay for the climb, so it gets only part of the way.
        return Course { step: (1.0 + squared / climb).max(0.0) * after.step, last: DVec3::ZERO };
    }
    if gain > noise || (is_elastic && gain < -noise) {
        return Course { last: squared.max(0.0).sqrt() * after.last.normalize_or_zero(), ..after };
    }
    after
}
