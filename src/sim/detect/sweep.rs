//! Hits from a method that finds the first touch.

use super::approach::hit_on;
use super::passage;
use super::search::{Detector, Search};
use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::{DVec3, Feature};
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{AT_ONCE, SAME_DIRECTION};
use crate::sim::walls::Walls;

pub struct SweepDetector;

impl Detector for SweepDetector {
    fn search(&mut self, sphere: &mut Sphere, walls: &Walls, search: &mut Search) {
        if search.rules.response() == Response::Pass {
            return passage::search(sphere, walls, search);
        }
        if sphere.turns == 0 && walls.see_a_point(sphere) {
            search.queue.push_arrival(sphere.index, walls.index);
        }
        if sphere.velocity != DVec3::ZERO
            && let Some((wall, contact)) = first_hit(sphere, walls, search)
        {
            search.push(sphere, search.hit(sphere, wall, contact));
        }
    }
}

/// The first wall that the sphere hits on its current segment.
#[inline]
fn first_hit(sphere: &Sphere, walls: &Walls, search: &mut Search) -> Option<(usize, Contact)> {
    let segment = sphere.segment();
    let mut first: Option<(usize, Contact)> = None;
    let mut instant = 0.0;
    walls.to_test(segment.p0, segment.step(), sphere.radius, &mut |part| {
        if let Some(contact) = hit_on(sphere, part, walls, search) {
            instant = AT_ONCE * part.rounding
                / segment.step().length().max(part.rounding).max(f64::MIN_POSITIVE);
            if first.is_none_or(|other| comes_first((part.wall, contact), other, instant)) {
                first = Some((part.wall, contact));
            }
        }
        first.map_or(f64::INFINITY, |(_, contact)| contact.l + instant)
    });
    first
}

fn comes_first(
    (wall, contact): (usize, Contact),
    (other_wall, other): (usize, Contact),
    instant: f64,
) -> bool {
    if (contact.l - other.l).abs() > instant {
        return contact.l < other.l;
    }
    // Next to a seam, a face and its neighbor's edge are one contact, and the face has the true
    // normal.
    let is_face = contact.feature == Feature::Face;
    let other_is_face = other.feature == Feature::Face;
    if is_face != other_is_face && contact.normal.dot(other.normal) > 1.0 - SAME_DIRECTION {
        return is_face;
    }
    (wall, contact.face) < (other_wall, other.face)
}
