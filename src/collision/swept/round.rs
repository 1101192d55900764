//! A moving point against round things: a ball, the side of a cylinder, a capsule, a rim.

use super::{Contact, earlier, time};
use crate::collision::{Check, Entry, Recorder, Var};
use crate::geometry::{DVec3, Feature, Nearest, Rod, unit};

/// When the point `m + l·v` enters the ball of radius `r` around the origin, from outside.
///
/// This goes to the closest approach and steps back by Pythagoras. The school quadratic formula
/// subtracts two huge squares, and from far away loses every digit.
#[inline]
pub fn touch_ball(m: DVec3, v: DVec3, r: f64, feature: Feature) -> Option<Contact> {
    let (toward, speed_squared) = (-m.dot(v), v.length_squared());
    if toward <= 0.0 || speed_squared == 0.0 {
        return None;
    }
    let closest = toward / speed_squared;
    let miss = m + closest * v;
    let half_chord_squared = r * r - miss.length_squared();
    if half_chord_squared < 0.0 {
        return None;
    }
    let back = (half_chord_squared / speed_squared).sqrt();
    let normal = unit(miss - back * v).or_else(|| unit(-v))?;
    Some(Contact::new((closest - back).max(0.0), normal, feature))
}

/// Whether the endless line `m + l·v` comes within `r` of the endless line along `axis`. It needs no division.
#[inline]
pub fn line_meets_tube(m: DVec3, v: DVec3, axis: DVec3, r: f64) -> bool {
    let across_both = v.cross(axis);
    let is_parallel = across_both.length_squared() <= 1e-16 * v.length_squared() * axis.length_squared();
    is_parallel | (m.dot(across_both).powi(2) <= 1.01 * r * r * across_both.length_squared())
}

/// When `m + l·v` meets the side of the cylinder of radius `r` that runs from the origin along `axis`.
/// Seen down the axis, the cylinder is a circle: the ball again.
#[inline]
pub fn touch_side(m: DVec3, v: DVec3, axis: DVec3, r: f64, feature: Feature) -> Option<Contact> {
    let squared = axis.length_squared();
    if squared == 0.0 {
        return None;
    }
    let (m_along, v_along) = (m.dot(axis) / squared, v.dot(axis) / squared);
    let contact = touch_ball(m - m_along * axis, v - v_along * axis, r, feature)?;
    (0.0..=1.0).contains(&(m_along + contact.l * v_along)).then_some(contact)
}

/// A capsule grown by r is a fatter capsule: a side and two domes.
pub fn capsule(p0: DVec3, v: DVec3, r: f64, rod: &Rod, record: &mut impl Recorder<Entry>) -> Option<Contact> {
    if let Some(contact) = at_start(rod.nearest_on_capsule(p0), r, record) {
        return Some(contact);
    }
    let grown = rod.radius + r;
    let side = touch_side(p0 - rod.from, v, rod.to - rod.from, grown, Feature::Side);
    let dome = |end: usize| touch_ball(p0 - rod.end(end), v, grown, Feature::Dome(end));
    first_of(side, earlier(dome(0), dome(1)), record)
}

/// A cylinder grown by r has a wider side, two raised caps, and a doughnut around each rim.
pub fn cylinder(p0: DVec3, v: DVec3, r: f64, rod: &Rod, record: &mut impl Recorder<Entry>) -> Option<Contact> {
    if let Some(contact) = at_start(rod.nearest_on_cylinder(p0), r, record) {
        return Some(contact);
    }
    let side = touch_side(p0 - rod.from, v, rod.to - rod.from, rod.radius + r, Feature::Side);
    let mut end = earlier(touch_cap(p0, v, r, rod, 0), touch_cap(p0, v, r, rod, 1));
    if side.is_none() && end.is_none() {
        end = touch_rim(p0, v, r, rod);
    }
    first_of(side, end, record)
}

fn touch_cap(p0: DVec3, v: DVec3, r: f64, rod: &Rod, end: usize) -> Option<Contact> {
    let n = if end == 1 { rod.axis() } else { -rod.axis() };
    let m = p0 - rod.end(end);
    let (gap, closing) = (m.dot(n) - r, -v.dot(n));
    let l = gap / closing;
    let lands = gap >= 0.0 && closing > 0.0 && (m + l * v).cross(n).length() <= rod.radius;
    lands.then(|| Contact::new(l, n, Feature::Cap(end)))
}

/// A line meets a doughnut in a quartic. The gap to a convex shape is a convex function of l, so
/// Newton's method walks up to the first root and never past it.
fn touch_rim(p0: DVec3, v: DVec3, r: f64, rod: &Rod) -> Option<Contact> {
    // A graze halves the distance left each time; f64 has run out long before this.
    const MOST_STEPS: usize = 200;
    let mut contact = Contact::at_start(rod.nearest_on_cylinder(p0));
    for _ in 0..MOST_STEPS {
        let nearest = rod.nearest_on_cylinder(p0 + contact.l * v);
        contact = Contact::new(contact.l, nearest.normal, nearest.feature);
        let (gap, closing) = (nearest.distance - r, -v.dot(nearest.normal));
        if gap <= 4.0 * f64::EPSILON * (r + rod.radius) {
            break;
        }
        let next = contact.l + gap / closing;
        if closing <= 0.0 || next > 2.0 {
            return None;
        }
        if next == contact.l {
            break;
        }
        contact.l = next;
    }
    Some(contact)
}

fn at_start(nearest: Nearest, r: f64, record: &mut impl Recorder<Entry>) -> Option<Contact> {
    let distance = record.number(Var::Distance, nearest.distance.max(0.0));
    record.check(Check::Touching, distance <= r).then(|| Contact::at_start(nearest))
}

fn first_of(side: Option<Contact>, end: Option<Contact>, record: &mut impl Recorder<Entry>) -> Option<Contact> {
    record.number(Var::SideL, time(side));
    record.number(Var::EndL, time(end));
    within_the_tick(earlier(side, end), record)
}

#[inline]
pub(super) fn within_the_tick(contact: Option<Contact>, record: &mut impl Recorder<Entry>) -> Option<Contact> {
    let l = record.number(Var::L, time(contact));
    if record.check(Check::InTick, l <= 1.0) { contact } else { None }
}
