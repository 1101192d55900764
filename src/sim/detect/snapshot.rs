//! Hits from a method that looks only at where the move ends.
//!
//! It knows no contact time, so the sphere stays at p1 and turns if it is heading in. Its center
//! may by then be past the wall, so it remembers the side that it came from until it is clear.

use std::collections::HashMap;

use super::behind;
use super::search::{Detector, Search, pair};
use crate::collision::response::Response;
use crate::collision::{Contact, Record};
use crate::geometry::{DVec3, Feature, Flat, Nearest, Piece};
use crate::methods::CollisionMethod;
use crate::methods::swept::Swept;
use crate::sim::leg::Leg;
use crate::sim::log::Hit;
use crate::sim::memory::Side;
use crate::sim::rules::Rules;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::OPPOSED;
use crate::sim::walls::{Part, Walls};

/// The snapshot of each sphere that the test was true for.
#[derive(Default)]
pub struct Snapshots(HashMap<usize, Snapshot>);

struct Snapshot {
    leg: Leg,
    meetings: Vec<Meeting>,
    /// The normals that the sphere must keep to: those of walls that its center is behind, or that have just turned it.
    leaving: Vec<DVec3>,
    done: Progress,
    /// How far it will have got after the queued turn, and the side to remember then.
    next: Option<(Progress, Option<Side>)>,
}

/// In a corner, one turn can send the sphere into a wall that was dealt with before it. So the meetings are
/// gone through round and round, until none turns it.
#[derive(Clone, Copy, Default)]
struct Progress {
    looked_at: usize,
    /// The last wall that was new to the sphere. The other faces of a mesh are then no news.
    reported: Option<usize>,
    /// The last wall that turned it, when each does so once and asks nothing.
    turned_by: Option<usize>,
}

/// Something that the test is true for.
struct Meeting {
    side: Side,
    feature: Feature,
    flat: Option<Flat>,
    distance: f64,
}

impl Meeting {
    fn is_with(&self, side: &Side) -> bool {
        side.wall == self.side.wall && (self.flat.is_none() || side.face == self.side.face)
            || self.flat.is_some_and(|flat| side.is_plane_of(&flat))
    }
}

impl Detector for Snapshots {
    fn begin_tick(&mut self) {
        self.0.clear();
    }

    fn search(&mut self, sphere: &mut Sphere, walls: &Walls, search: &mut Search) {
        if sphere.contacts == 0 {
            let (leg, meetings) = (sphere.leg(), meetings(sphere, walls, search));
            sphere.forget(|memory| {
                memory.sides.retain(|side| meetings.iter().any(|meeting| meeting.is_with(side)));
                memory.was_taken_back = false;
                memory.behind.take_if(|_| meetings.is_empty());
            });
            if !meetings.is_empty() {
                if keeps_in_front(search.rules) {
                    search.queue.push_arrival(sphere.index, walls.index);
                }
                let behind = sphere.memory().sides.iter().filter(|side| side.height(leg.p0) < 0.0);
                let leaving = behind.map(|side| side.normal).collect();
                self.0.insert(sphere.index, Snapshot { leg, meetings, leaving, done: Progress::default(), next: None });
            }
        }
        // The move is over, so what turns is the velocity at its end.
        let (step, last) = (sphere.velocity, sphere.last_velocity());
        let has_stopped = search.rules.response() == Response::Stop && last == DVec3::ZERO;
        if let Some(snapshot) = self.0.get_mut(&sphere.index)
            && !sphere.is_waiting()
            && !has_stopped
        {
            sphere.velocity = last;
            snapshot.queue_hits(sphere, walls, search);
            sphere.velocity = step;
        }
    }

    fn meet(&mut self, sphere: &mut Sphere, hit: &mut Hit, _: &Walls, _: &Search) {
        if let Some(snapshot) = self.0.get_mut(&sphere.index)
            && let Some((progress, new_side)) = snapshot.next.take()
        {
            snapshot.done = progress;
            snapshot.leaving.push(hit.normal);
            sphere.remember().sides.extend(new_side);
        }
    }

    fn arrive(&mut self, sphere: &mut Sphere, walls: &Walls, search: &Search) -> DVec3 {
        let Some(snapshot) = self.0.get(&sphere.index) else { return sphere.end };
        behind::settle(sphere, &snapshot.leg, search.log.tick == 1, walls)
    }
}

/// Whether a sphere that has been seen to touch a wall must stay on its side. An endless plane has no border to slip round.
/// That gravity or another wall can press it through is a fault of the method, and stays.
fn keeps_in_front(rules: &Rules) -> bool {
    let is_pressed = rules.has_gravity() || rules.setup.groups.len() > 1;
    matches!(rules.response(), Response::Bounce | Response::Slide)
        && !rules.always_turns()
        && !rules.method.is_endless()
        && !is_pressed
}

impl Snapshot {
    fn queue_hits(&mut self, sphere: &Sphere, walls: &Walls, search: &mut Search) {
        let (mut progress, count) = (self.done, self.meetings.len());
        for _ in 0..count {
            let (meeting, is_first_round) = (&self.meetings[progress.looked_at % count], progress.looked_at < count);
            progress.looked_at += 1;
            let known = sphere.memory().sides.iter().find(|side| meeting.is_with(side));
            // A solid's surface curves, so its old side holds only while the sphere is still past it or turned round.
            let still_holds = |side: &&Side| {
                meeting.flat.is_some() || side.height(self.leg.p0) <= 0.0 || side.normal.dot(meeting.side.normal) < 0.0
            };
            let normal = known.filter(still_holds).unwrap_or(&meeting.side).normal;
            // A wall that faces the opposite way would send the sphere straight back through the first.
            let is_opposed = self.leaving.iter().any(|other| other.dot(normal) < OPPOSED);
            let wall = meeting.side.wall;
            let depth = search.rules.method.radius(sphere.radius) - normal.dot(sphere.end - meeting.side.point);
            let is_pushed =
                search.rules.pushes_out() && is_first_round && depth > walls.most_rounding(sphere.end, sphere.radius);
            let turns = match search.rules.response() {
                Response::Bounce if search.rules.always_turns() => {
                    is_first_round && progress.turned_by.replace(wall) != Some(wall)
                }
                Response::Bounce | Response::Slide | Response::PushOut => {
                    is_pushed || (sphere.heads_into(normal) && !is_opposed)
                }
                Response::Stop => true,
                Response::Pass => false,
            };
            let is_news = is_first_round && known.is_none() && progress.reported.replace(wall) != Some(wall);
            if turns || is_news {
                let contact = Contact { l: 1.0, normal, feature: meeting.feature, face: meeting.side.face };
                let hit = Hit {
                    leg: self.leg,
                    push: if is_pushed { depth } else { 0.0 },
                    ..search.hit(sphere, wall, contact)
                };
                search.queue.push_wall(sphere, hit, turns, search.rules);
            }
            if turns {
                self.next = Some((progress, known.is_none().then_some(meeting.side)));
                return;
            }
        }
    }
}

/// In file order, and within a mesh nearest first.
fn meetings(sphere: &Sphere, walls: &Walls, search: &mut Search) -> Vec<Meeting> {
    let (leg, is_endless, mut meetings) = (sphere.leg(), search.rules.method.is_endless(), Vec::<Meeting>::new());
    let mut test = |wall: usize, face: usize, piece: Piece| {
        search.tester.test(pair(sphere, wall, face), &leg, &leg.input(sphere.radius, piece)).is_some()
    };
    if is_endless {
        walls.every_flat(|wall, face, flat| {
            // It is true for half of a mesh at once, so the first such face speaks for the mesh.
            if meetings.last().is_none_or(|last| last.side.wall != wall) && test(wall, face, Piece::Flat(flat)) {
                let side = Side { wall, face, point: flat.origin, normal: side_of(flat, &leg) };
                meetings.push(Meeting { side, feature: Feature::Face, flat: Some(*flat), distance: 0.0 });
            }
        });
        return meetings;
    }
    walls.all_to_test(leg.p1, DVec3::ZERO, sphere.radius, |part| {
        if test(part.wall, part.face, part.piece) {
            let nearest = part.piece.nearest(leg.p1);
            let normal = normal_from_p0(&leg, part.piece, &nearest);
            let (point, flat) = match part.piece {
                Piece::Flat(flat) => (nearest.point, Some(*flat).filter(Flat::has_area)),
                Piece::Solid(_) => (part.piece.support(normal), None),
            };
            let side = Side { wall: part.wall, face: part.face.max(nearest.face), point, normal };
            meetings.push(Meeting { side, feature: nearest.feature, flat, distance: nearest.distance });
        }
    });
    // A sphere that was left touching a wall may have been turned into it, and a long step would take it clean through.
    let memory = sphere.memory();
    if keeps_in_front(search.rules) && (memory.was_taken_back || !memory.sides.is_empty()) {
        let is_left_behind = |part: Part| {
            let [before, after] = [leg.p0, leg.p1].map(|p| part.piece.nearest(p).distance);
            before <= sphere.radius
                && after > sphere.radius
                && memory.behind.is_none_or(|behind| !behind::is_same_surface(&behind.side, part))
        };
        if let Some(side) = behind::first_crossing(&leg, walls, is_left_behind) {
            let flat = walls.shape(side.wall).face(side.face);
            meetings.push(Meeting { side, feature: Feature::Face, flat, distance: 0.0 });
        }
    }
    // Over a seam, the sphere is on one tile's face, and its neighbor's edge is part of that same floor.
    let faces: Vec<Side> =
        meetings.iter().filter(|meeting| meeting.feature == Feature::Face).map(|meeting| meeting.side).collect();
    for meeting in meetings.iter_mut().filter(|meeting| meeting.feature != Feature::Face) {
        if let Some(floor) = faces.iter().find(|face| meeting.flat.is_some_and(|flat| face.is_plane_of(&flat))) {
            meeting.side.normal = floor.normal;
        }
    }
    meetings.sort_by(|a, b| a.side.wall.cmp(&b.side.wall).then(a.distance.total_cmp(&b.distance)));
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
        Piece::Solid(_) => {
            let entry = Swept.test(&leg.input(0.0, piece), &mut Record::off());
            entry.map_or(nearest.normal, |entry| entry.contact.normal)
        }
    }
}
