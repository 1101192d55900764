//! A tick under `axis` or `overlap`, which look only at where the move ends.
//!
//! They know no contact time, so the sphere stays at p1 and turns if it is heading in. Its center
//! may by then be past the wall, so it remembers the side that it came from until it is clear.

use super::continuous::collide_spheres;
use super::flight::{Flight, Side};
use super::walls::Walls;
use super::{Funnel, Leg, Rules, Target, TickLog};
use crate::collision::response::Response;
use crate::collision::swept::{self, Contact};
use crate::collision::{Method, axis, overlap};
use crate::geometry::{Aabb, DVec3, Feature, Flat, Nearest, Piece, Solid, unit};

/// Something that the test is true for.
struct Meeting {
    side: Side,
    feature: Feature,
    flat: Option<Flat>,
    distance: f64,
}

pub fn fly(flights: &mut [Flight], walls: &Walls, rules: &Rules, log: &mut TickLog) {
    let legs: Vec<Leg> = flights.iter().map(Flight::leg).collect();
    if rules.method == Method::Overlap {
        meet_spheres(flights, &legs, rules, log);
    }
    for (flight, leg) in flights.iter_mut().zip(&legs) {
        let meetings = detect(leg, flight.sphere.radius, walls, rules.method);
        let is_on = |side: &Side, meeting: &Meeting| {
            (side.target, side.face) == (meeting.side.target, meeting.side.face)
                || meeting.flat.is_some_and(|flat| side.is_plane_of(&flat))
        };
        let is_current =
            |side: &Side| matches!(side.target, Target::Sphere(_)) || meetings.iter().any(|m| is_on(side, m));
        flight.sphere.memory.sides.retain(is_current);

        // In a corner, one turn can send the sphere into a wall that was dealt with before it.
        for round in 0.. {
            let (contacts, mut reported) = (flight.motion.contacts, None);
            for meeting in &meetings {
                let stopped = rules.response() == Response::Stop && flight.sphere.velocity == DVec3::ZERO;
                if stopped || flight.is_waiting() {
                    break;
                }
                let known = flight.sphere.memory.sides.iter().find(|side| is_on(side, meeting)).map(|side| side.normal);
                let keeps_normal = |known: &DVec3| meeting.flat.is_some() || known.dot(meeting.side.normal) < 0.0;
                let normal = known.filter(keeps_normal).unwrap_or(meeting.side.normal);
                let turns = rules.response() == Response::Stop
                    || (rules.response() == Response::Bounce && flight.heads_into(normal));
                let is_news = round == 0 && known.is_none() && reported != Some(meeting.side.target);
                reported = Some(meeting.side.target);
                let contact = Contact { l: 1.0, normal, feature: meeting.feature, face: meeting.side.face };
                let hit = super::Hit { leg: *leg, ..flight.hit(meeting.side.target, contact, rules, log) };
                if turns {
                    flight.take(hit, log);
                    flight.sphere.memory.sides.extend(known.is_none().then_some(meeting.side));
                } else if is_news {
                    log.hits.push(hit);
                }
            }
            if flight.motion.contacts == contacts {
                break;
            }
        }
    }
}

/// In file order, and within a mesh nearest first.
fn detect(leg: &Leg, radius: f64, walls: &Walls, method: Method) -> Vec<Meeting> {
    let mut meetings = Vec::new();
    if method == Method::Axis {
        walls.every_flat(|wall, face, flat| {
            if axis::test(leg.p1, flat, &mut ()) {
                let side = Side { target: Target::Wall(wall), face, point: flat.origin, normal: side_of(flat, leg) };
                let is_new_wall = meetings.last().is_none_or(|last: &Meeting| last.side.target != side.target);
                // It is true for half of a mesh at once, so the first such face speaks for the mesh.
                meetings.extend(is_new_wall.then_some(Meeting {
                    side,
                    feature: Feature::Face,
                    flat: Some(*flat),
                    distance: 0.0,
                }));
            }
        });
        return meetings;
    }
    walls.all_along(leg.p1, DVec3::ZERO, radius, |part| {
        if let Some(nearest) = overlap::test(leg.p1, radius, part.piece, &mut ()) {
            let normal = normal_from_p0(leg, part.piece, &nearest);
            let side = Side {
                target: Target::Wall(part.wall),
                face: part.face.max(nearest.face),
                point: nearest.point,
                normal,
            };
            let flat = if let Piece::Flat(flat) = part.piece { Some(*flat).filter(Flat::has_area) } else { None };
            meetings.push(Meeting { side, feature: nearest.feature, flat, distance: nearest.distance });
        }
    });
    meetings.sort_by(|a, b| a.side.target.cmp(&b.side.target).then(a.distance.total_cmp(&b.distance)));
    meetings
}

/// The wall's normal, turned to the side that the sphere came from.
fn side_of(flat: &Flat, leg: &Leg) -> DVec3 {
    let (before, n) = (flat.plane.dot(leg.p0), flat.plane.n);
    if before < 0.0 || (before == 0.0 && leg.velocity.dot(n) > 0.0) { -n } else { n }
}

fn normal_from_p0(leg: &Leg, piece: Piece, nearest: &Nearest) -> DVec3 {
    match piece {
        Piece::Flat(flat) => {
            let front = side_of(flat, leg);
            nearest.normal - 2.0 * nearest.normal.dot(front).min(0.0) * front
        }
        // If the center went into or through a solid, the way back out is the way that it came in.
        Piece::Solid(_) => swept::against_piece(leg.p0, leg.step(), leg.p1, 0.0, piece, &mut ())
            .map_or(nearest.normal, |entry| entry.normal),
    }
}

fn meet_spheres(flights: &mut [Flight], legs: &[Leg], rules: &Rules, log: &mut TickLog) {
    let at_p1 = |(flight, leg): (&Flight, &Leg)| Leg { p0: leg.p1, ..*leg }.swept_box(flight.sphere.radius);
    let boxes: Vec<Aabb> = flights.iter().zip(legs).map(at_p1).collect();
    let mut pairs = Vec::new();
    let comparisons = rules.setup.scene.broad_phase.find(&boxes, &mut |a, b| pairs.push((a, b)));
    log.funnel = Funnel { comparisons, box_pairs: pairs.len() as u64 };
    pairs.retain(|&(a, b)| {
        let other = Solid::ball(legs[b].p1, flights[b].sphere.radius);
        overlap::test(legs[a].p1, flights[a].sphere.radius, Piece::Solid(&other), &mut ()).is_some()
    });
    pairs.sort_unstable();
    for (a, flight) in flights.iter_mut().enumerate() {
        let still_meets =
            |side: &Side| !matches!(side.target, Target::Sphere(b) if pairs.binary_search(&(a, b)).is_err());
        flight.sphere.memory.sides.retain(still_meets);
    }
    for (a, b) in pairs {
        let target = Target::Sphere(b);
        let known = flights[a].sphere.memory.sides.iter().find(|side| side.target == target).map(|side| side.normal);
        let came_from = known.or(unit(legs[a].p0 - legs[b].p0)).unwrap_or(DVec3::Y);
        let normal = unit(legs[a].p1 - legs[b].p1).filter(|now| now.dot(came_from) > 0.0).unwrap_or(came_from);
        let (va, vb) = (flights[a].pace(), flights[b].pace());
        let turns = match rules.response() {
            Response::Bounce => (vb - va).dot(normal) > flights[a].sliding_speed() + flights[b].sliding_speed(),
            Response::Stop => va != DVec3::ZERO || vb != DVec3::ZERO,
            Response::Pass => false,
        };
        if turns {
            collide_spheres(flights, (a, b), 1.0, normal, rules, log);
            flights[a].sphere.memory.sides.extend(known.is_none().then_some(Side {
                target,
                face: 0,
                point: legs[b].p1,
                normal,
            }));
        } else if known.is_none() && rules.response() != Response::Stop {
            let hit = flights[a].hit(target, Contact::new(1.0, normal, Feature::Dome(0)), rules, log);
            log.hits.push(super::Hit { rebound: va, ..hit });
        }
    }
}
