//! A moving point against round shapes: a ball, the side of a cylinder, a capsule, a rim.

use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Nearest, Rod, unit};

/// An early exit rules a contact out only if r² is exceeded by this factor, which is far more than
/// rounding could cause.
pub const ROOM_TO_SPARE: f64 = 1.01;
/// Below this squared sine of the angle between them, the cross product of two directions has lost
/// half its digits.
const PARALLEL: f64 = 1e-16;

/// When the point `m + l·v` enters the ball of radius `r` around the origin, from outside.
///
/// This goes to the closest approach and steps back by Pythagoras. The school quadratic formula
/// subtracts two huge squares, and from far away loses every digit.
#[inline]
pub fn touch_ball(
    m: DVec3,
    v: DVec3,
    r: f64,
    feature: Feature,
    record: &mut Record,
) -> Option<Contact> {
    let toward = record.number("toward", -m.dot(v));
    let speed_squared = v.length_squared();
    if record.check("leaving", toward <= 0.0 || speed_squared == 0.0) {
        return None;
    }
    let closest = record.number("l-closest", toward / speed_squared);
    let miss = record.vector("offset", m + closest * v);
    let half_chord_squared = record.number("h²", r * r - miss.length_squared());
    if record.check("passes-by", half_chord_squared < 0.0) {
        return None;
    }
    let back = (half_chord_squared / speed_squared).sqrt();
    let normal = unit(miss - back * v).or_else(|| unit(-v))?;
    Some(Contact::new((closest - back).max(0.0), normal, feature))
}

/// Whether the infinite line `m + l·v` may come within `r` of the infinite line along `axis`. This
/// is a cheap early exit, with no division.
#[inline]
pub fn line_meets_tube(m: DVec3, v: DVec3, axis: DVec3, r: f64) -> bool {
    let across_both = v.cross(axis);
    let is_parallel =
        across_both.length_squared() <= PARALLEL * v.length_squared() * axis.length_squared();
    is_parallel
        | (m.dot(across_both).powi(2) <= ROOM_TO_SPARE * r * r * across_both.length_squared())
}

/// When `m + l·v` meets the side of the cylinder of radius `r` that runs from the origin along
/// `axis`. Seen down the axis, the cylinder is a circle: the ball again.
#[inline]
pub fn touch_side(m: DVec3, v: DVec3, axis: DVec3, r: f64, feature: Feature) -> Option<Contact> {
    let squared = axis.length_squared();
    if squared == 0.0 {
        return None;
    }
    let m_along = m.dot(axis) / squared;
    let v_along = v.dot(axis) / squared;
    let contact =
        touch_ball(m - m_along * axis, v - v_along * axis, r, feature, &mut Record::off())?;
    (0.0..=1.0).contains(&(m_along + contact.l * v_along)).then_some(contact)
}

/// A sphere against a ball, which grown by r is a larger ball. Two moving spheres are this case
/// too, seen from the center of one.
#[inline]
pub fn ball(p0: DVec3, v: DVec3, r: f64, rod: &Rod, record: &mut Record) -> Option<Contact> {
    let m = record.vector("m", p0 - rod.from);
    let distance = record.number("dist-0", (m.length() - rod.radius).max(0.0));
    if record.check("touching", distance <= r) {
        return Some(Contact::at(0.0, rod.nearest_on_capsule(p0)));
    }
    let contact = touch_ball(m, v, rod.radius + r, Feature::Dome(0), record)?;
    within_the_tick(Some(contact), record)
}

/// A capsule grown by r is a fatter capsule: a side and two domes.
pub fn capsule(p0: DVec3, v: DVec3, r: f64, rod: &Rod, record: &mut Record) -> Option<Contact> {
    if let Some(contact) = touching_at_start(rod.nearest_on_capsule(p0), r, record) {
        return Some(contact);
    }
    let grown = rod.radius + r;
    let side = touch_side(p0 - rod.from, v, rod.to - rod.from, grown, Feature::Side);
    record.number("l-side", Contact::time(side));
    let dome = |end: usize| {
        touch_ball(p0 - rod.end(end), v, grown, Feature::Dome(end), &mut Record::off())
    };
    let end = Contact::earlier(dome(0), dome(1));
    record.number("l-end", Contact::time(end));
    within_the_tick(Contact::earlier(side, end), record)
}

/// A cylinder grown by r has a wider side, two raised caps, and a torus around each rim.
pub fn cylinder(p0: DVec3, v: DVec3, r: f64, rod: &Rod, record: &mut Record) -> Option<Contact> {
    if let Some(contact) = touching_at_start(rod.nearest_on_cylinder(p0), r, record) {
        return Some(contact);
    }
    let side = touch_side(p0 - rod.from, v, rod.to - rod.from, rod.radius + r, Feature::Side);
    record.number("l-side", Contact::time(side));
    let cap = Contact::earlier(touch_cap(p0, v, r, rod, 0), touch_cap(p0, v, r, rod, 1));
    record.number("l-cap", Contact::time(cap));
    // A line enters a convex shape only once, so the rims matter only if it found no other way in.
    within_the_tick(Contact::earlier(side, cap).or_else(|| touch_rim(p0, v, r, rod)), record)
}

/// When a sphere lands on the flat cap at one end of a cylinder.
pub fn touch_cap(p0: DVec3, v: DVec3, r: f64, rod: &Rod, end: usize) -> Option<Contact> {
    let n = if end == 1 { rod.axis() } else { -rod.axis() };
    let m = p0 - rod.end(end);
    let gap = m.dot(n) - r;
    let closing = -v.dot(n);
    let l = gap / closing;
    let lands = gap >= 0.0 && closing > 0.0 && (m + l * v).cross(n).length() <= rod.radius;
    lands.then(|| Contact::new(l, n, Feature::Cap(end)))
}

/// When a sphere touches a cylinder's rim. A line meets a torus in a quartic, so Newton's method is
/// used instead. The gap to a convex shape is a convex function of l, so the steps climb to the
/// first root and never past it.
pub fn touch_rim(p0: DVec3, v: DVec3, r: f64, rod: &Rod) -> Option<Contact> {
    // A graze halves the distance left each time; f64 has run out long before this.
    const MAX_STEPS: usize = 200;
    // The gap is a difference of the radii and a length like them, so it is good to a few of their
    // last bits.
    let closed = 4.0 * f64::EPSILON * (r + rod.radius);
    let mut contact = Contact::at(0.0, rod.nearest_on_cylinder(p0));
    for _ in 0..MAX_STEPS {
        let nearest = rod.nearest_on_cylinder(p0 + contact.l * v);
        contact = Contact::new(contact.l, nearest.normal, nearest.feature);
        let gap = nearest.distance - r;
        let closing = -v.dot(nearest.normal);
        if gap <= closed {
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

/// A contact at l = 0, if the nearest point of the shape is already within r.
#[inline]
pub fn touching_at_start(nearest: Nearest, r: f64, record: &mut Record) -> Option<Contact> {
    let distance = record.number("dist-0", nearest.distance.max(0.0));
    record.check("touching", distance <= r).then(|| Contact::at(0.0, nearest))
}

/// Drops a contact that comes after the end of the step.
#[inline]
pub fn within_the_tick(contact: Option<Contact>, record: &mut Record) -> Option<Contact> {
    let l = record.number("l", Contact::time(contact));
    if record.check("in-tick", l <= 1.0) { contact } else { None }
}
