//! The slow contacts in and around a pile.

use crate::collision::broad::Grid;
use crate::geometry::{Aabb, DVec3, Feature, Nearest, Piece, unit};
use crate::sim::log::Target;
use crate::sim::rules::Rules;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{LYING, rounding};
use crate::sim::walls::{Part, Walls};

/// However strong gravity is, a slow contact closes by no more than this share of the two radii in a tick.
const SLOW_SHARE: f64 = 0.1;

/// Up to what speed a contact between spheres whose radii add up to `r` is slow: what gravity gives in one tick.
pub fn slow(r: f64, rules: &Rules) -> f64 {
    rules.gravity().length().min(SLOW_SHARE * r)
}

pub struct Contact {
    pub sphere: usize,
    /// A later sphere, or a wall and its face.
    pub on: (Target, usize),
    /// Points to `sphere`.
    pub normal: DVec3,
    /// Negative if they overlap.
    pub gap: f64,
}

/// Spheres that are closing slowly on a member of a pile, or were placed on each other.
pub fn between_spheres(spheres: &[&mut Sphere], rules: &Rules) -> Vec<Contact> {
    let reach = |sphere: &Sphere| sphere.radius + slow(2.0 * sphere.radius, rules) / 2.0;
    let boxes: Vec<Aabb> = spheres.iter().map(|sphere| Aabb::around([sphere.position]).grown(reach(sphere))).collect();
    let mut contacts = Vec::new();
    for (a, b) in Grid::fill(&boxes).1.pairs {
        let (first, second) = (&*spheres[a], &*spheres[b]);
        let (apart, r) = (first.position - second.position, first.radius + second.radius);
        let (gap, slow) = (apart.length() - r, slow(r, rules));
        if gap > slow || first.is_crushed || second.is_crushed {
            continue;
        }
        let Some(normal) = unit(apart) else { continue };
        let closing = (second.velocity - first.velocity).dot(normal);
        let is_placed = gap.abs() <= LYING * rounding(first.position.abs().max_element() + r)
            && closing.abs() <= first.sliding_speed() + second.sliding_speed();
        if is_placed || ((first.is_piled() || second.is_piled()) && closing <= slow) {
            contacts.push(Contact { sphere: a, on: (Target::Sphere(b), 0), normal, gap });
        }
    }
    contacts
}

/// Adds the walls that a sphere is near, and not about to bounce off.
pub fn with_walls(sphere: &Sphere, walls: &Walls, rules: &Rules, contacts: &mut Vec<Contact>) {
    let (p, r, slow) = (sphere.position, sphere.radius, slow(2.0 * sphere.radius, rules));
    let mut near: Vec<(Contact, Nearest)> = Vec::new();
    // The edge of the next tile lies behind the face of this one, and would only trip the sphere.
    let is_behind = |piece: Piece, other: &Nearest, rounding: f64| {
        other.normal.dot(piece.support(other.normal) - other.point) <= rounding
    };
    let mut add = |part: Part, is_face_wanted: bool| {
        let nearest = part.piece.nearest(p);
        let closing = (walls.velocity - sphere.velocity + rules.gravity() / 2.0).dot(nearest.normal);
        if (nearest.feature == Feature::Face) == is_face_wanted
            && nearest.distance <= r + slow
            && closing <= slow
            && rules.method.can_test(walls.shape(part.wall))
            && !near.iter().any(|(_, other)| {
                other.distance <= nearest.distance + part.rounding && is_behind(part.piece, other, part.rounding)
            })
        {
            let on = (Target::Wall(part.wall), part.face);
            let contact =
                Contact { sphere: sphere.index, on, normal: nearest.normal, gap: (nearest.distance - r).max(0.0) };
            near.push((contact, nearest));
        }
    };
    if !walls.see_a_point(sphere) {
        for is_face_wanted in [true, false] {
            walls.all_along(p, DVec3::ZERO, r + slow, |part| add(part, is_face_wanted));
        }
    }
    contacts.extend(near.into_iter().map(|(contact, _)| contact));
}
