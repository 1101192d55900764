//! A tick under `axis` or `overlap`, which look only at where the move ends.
//!
//! They know no contact time, so the sphere stays at p1 and turns if it is heading in. Its center
//! may by then be past the wall, so it remembers the side that it came from until it is clear.

use super::continuous::collide_spheres;
use super::flight::{Flight, Side};
use super::walls::Walls;
use super::{Funnel, Hit, Leg, Rules, Target, TickLog};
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
        meet_walls(flight, leg, &detect(leg, flight.sphere.radius, walls, rules.method), rules, log);
    }
}

impl Meeting {
    fn is_with(&self, side: &Side) -> bool {
        side.target == self.side.target && (self.flat.is_none() || side.face == self.side.face)
            || self.flat.is_some_and(|flat| side.is_plane_of(&flat))
    }
}

fn meet_walls(flight: &mut Flight, leg: &Leg, meetings: &[Meeting], rules: &Rules, log: &mut TickLog) {
    let is_current =
        |side: &Side| matches!(side.target, Target::Sphere(_)) || meetings.iter().any(|meeting| meeting.is_with(side));
    flight.sphere.memory.sides.retain(is_current);
    // The normals that the sphere must keep to: those of walls that its center is behind, or that have just turned it.
    let sides = flight.sphere.memory.sides.iter().filter(|side| matches!(side.target, Target::Wall(_)));
    let mut leaving: Vec<DVec3> = sides.filter(|side| side.height(leg.p0) < 0.0).map(|side| side.normal).collect();

    // In a corner, one turn can send the sphere into a wall that was dealt with before it.
    for round in 0.. {
        let (contacts, mut reported) = (flight.motion.contacts, None);
        for meeting in meetings {
            if flight.is_waiting() || (rules.response() == Response::Stop && flight.sphere.velocity == DVec3::ZERO) {
                return;
            }
            let known = flight.sphere.memory.sides.iter().find(|side| meeting.is_with(side)).copied();
            let still_holds = |side: &Side| {
                meeting.flat.is_some() || side.height(leg.p0) <= 0.0 || side.normal.dot(meeting.side.normal) < 0.0
            };
            let normal = known.filter(still_holds).unwrap_or(meeting.side).normal;
            // A wall that faces the opposite way would send the sphere straight back through the first.
            let is_opposed = leaving.iter().any(|other| other.dot(normal) < -0.999);
            let turns = match rules.response() {
                Response::Bounce => flight.heads_into(normal) && !is_opposed,
                other => other == Response::Stop,
            };
            let is_news =
                round == 0 && known.is_none() && reported.replace(meeting.side.target) != Some(meeting.side.target);
            let contact = Contact { l: 1.0, normal, feature: meeting.feature, face: meeting.side.face };
            let hit = Hit { leg: *leg, ..flight.hit(meeting.side.target, contact, rules, log) };
            if turns {
                flight.take(hit, log);
                flight.sphere.memory.sides.extend(known.is_none().then_some(meeting.side));
                leaving.push(normal);
            } else if is_news {
                log.hits.push(Hit { rebound: flight.sphere.velocity, ..hit });
            }
        }
        if flight.motion.contacts == contacts {
            return;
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
            let point = if matches!(part.piece, Piece::Solid(_)) { part.piece.support(normal) } else { nearest.point };
            let side = Side { target: Target::Wall(part.wall), face: part.face.max(nearest.face), point, normal };
            let flat = if let Piece::Flat(flat) = part.piece { Some(*flat).filter(Flat::has_area) } else { None };
            meetings.push(Meeting { side, feature: nearest.feature, flat, distance: nearest.distance });
        }
    });
    // Over a seam, the sphere is on one tile's face, and its neighbor's edge is part of that same floor.
    let faces: Vec<Side> =
        meetings.iter().filter(|meeting| meeting.feature == Feature::Face).map(|meeting| meeting.side).collect();
    for meeting in meetings.iter_mut().filter(|meeting| meeting.feature != Feature::Face) {
        let floor = faces.iter().find(|face| meeting.flat.is_some_and(|flat| face.is_plane_of(&flat)));
        meeting.side.normal = floor.unwrap_or(&meeting.side).normal;
    }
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
            // Once the center is past the plane, only the face's normal leads back.
            let front = side_of(flat, leg);
            if nearest.normal.dot(front) < 0.0 { front } else { nearest.normal }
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
            log.hits.push(Hit { rebound: va, ..hit });
        }
    }
}
