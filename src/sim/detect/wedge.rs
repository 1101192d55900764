//! A sphere that touches several walls at once can bounce between them for ever without moving.
//!
//! In a corridor or a duct that fits it exactly, no velocity across has any room. In a groove, a
//! restitution below 1 wears that velocity away. Either way, the sphere keeps only what runs along the walls.

use crate::geometry::exact::careful_cross;
use crate::geometry::{DVec3, unit};
use crate::sim::log::{Hit, Target, TickLog};
use crate::sim::tolerance::{SAME_DIRECTION, SLIDING};

/// After this many contacts, a sphere that is losing speed in a groove is taken to the end of its rattling.
pub const RATTLE: u32 = 200;
/// How many of the tick's latest hits are looked through for the walls that a sphere is between.
const RECENT: usize = 32;
/// Six walls shut a sphere in, as a box does.
const MOST_WALLS: usize = 6;

/// The velocity after `hit`, if the walls that the sphere has met within `near` of there would never let it go.
/// `hit` is as its wall sees it.
pub fn velocity(hit: &Hit, wall_velocity: DVec3, log: &TickLog, near: f64, is_rattling_down: bool) -> Option<DVec3> {
    let (mut normals, mut repeats) = (vec![hit.normal], 0);
    for last in log.hits.iter().rev().take(RECENT) {
        if last.sphere == hit.sphere
            && matches!(last.target, Target::Wall(_))
            && last.theirs == wall_velocity
            && (last.center - last.l * wall_velocity).distance(hit.center) <= near
        {
            if normals.iter().any(|normal| normal.distance(last.normal) <= SAME_DIRECTION) {
                repeats += 1;
            } else if normals.len() < MOST_WALLS {
                normals.push(last.normal);
            }
        }
    }
    if is_rattling_down && let Some(along) = along_a_groove(hit.rebound, &normals) {
        return Some(along);
    }
    let mut blocked = blocked_directions(&normals);
    // If it is still going to and fro between two walls, they are not quite parallel, and close in ahead of it.
    if let (&[a, b], true) = (&normals[..], repeats > RECENT / 2 && !blocked.is_empty()) {
        blocked.extend(unit(a + b));
    }
    let first = *blocked.first()?;
    let Some(second) = blocked.iter().find(|other| other.cross(first).length() > SAME_DIRECTION) else {
        return Some(hit.rebound.reject_from_normalized(first));
    };
    let along = groove(first, *second)?;
    let is_open = blocked.iter().all(|normal| normal.dot(along).abs() <= SAME_DIRECTION);
    Some(if is_open { hit.rebound.project_onto_normalized(along) } else { DVec3::ZERO })
}

/// The normals of walls that between them surround the sphere: to leave one is to press into another.
fn blocked_directions(normals: &[DVec3]) -> Vec<DVec3> {
    let mut blocked = Vec::new();
    for (i, &a) in normals.iter().enumerate() {
        for (j, &b) in normals.iter().enumerate().skip(i + 1) {
            if (a + b).length() <= SAME_DIRECTION {
                blocked.push(a);
            }
            for (k, &c) in normals.iter().enumerate().skip(j + 1) {
                let (ab, bc, ca) = (a.cross(b), b.cross(c), c.cross(a));
                if ab.dot(c).abs() <= SAME_DIRECTION && ab.dot(bc) > SAME_DIRECTION && ab.dot(ca) > SAME_DIRECTION {
                    blocked.extend([a, b, c]);
                }
                for &d in &normals[k + 1..] {
                    let volume = ab.dot(c);
                    if [ab, bc, ca].iter().all(|side| side.dot(d) * volume < -SAME_DIRECTION) {
                        blocked.extend([a, b, c]);
                    }
                }
            }
        }
    }
    blocked
}

/// What endless bounces leave of `v`: its part along the groove that is open that way, or in a corner, nothing.
fn along_a_groove(v: DVec3, normals: &[DVec3]) -> Option<DVec3> {
    let mut best = None;
    for (i, &a) in normals.iter().enumerate() {
        for &b in &normals[i + 1..] {
            let Some(groove) = groove(a, b) else { continue };
            let along = v.project_onto_normalized(groove);
            let is_open = normals.iter().all(|normal| normal.dot(along) >= -SLIDING * along.length());
            let best = best.get_or_insert(DVec3::ZERO);
            if is_open && along.length_squared() > best.length_squared() {
                *best = along;
            }
        }
    }
    best
}

/// The direction that runs along two walls, unless they are parallel.
fn groove(a: DVec3, b: DVec3) -> Option<DVec3> {
    let along = careful_cross([DVec3::ZERO, a, b]);
    if along.length() > SAME_DIRECTION { unit(along) } else { None }
}
