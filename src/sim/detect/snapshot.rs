//! Hits from a method that looks only at where the move ends.
//!
//! Such a method knows no contact time, so the sphere stays at p1, and each wall that the test is
//! true for has one turn at it. The normal points to the side that the sphere came from, which it
//! remembers until it is clear of that wall.

use std::collections::HashMap;

use super::search::{Detector, Search, pair};
use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::{DVec3, Feature, Flat, Nearest, Piece};
use crate::sim::log::Hit;
use crate::sim::memory::Side;
use crate::sim::segment::PathSegment;
use crate::sim::sphere::Sphere;
use crate::sim::walls::Walls;

/// The snapshot of each sphere that the test was true for.
#[derive(Default)]
pub struct SnapshotDetector(HashMap<usize, Snapshot>);

struct Snapshot {
    segment: PathSegment,
    overlaps: Vec<Overlap>,
    done: Progress,
    /// How far it will have got after the queued turn, and the side to remember then.
    next: Option<(Progress, Option<Side>)>,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    looked_at: usize,
    /// The last wall that was new to the sphere. The other faces of a mesh are then no news.
    reported: Option<usize>,
    /// The last wall that turned it, when each does so once and asks nothing.
    turned_by: Option<usize>,
}

/// Something that the test is true for.
struct Overlap {
    side: Side,
    feature: Feature,
    flat: Option<Flat>,
    distance: f64,
}

impl Overlap {
    fn is_with(&self, side: &Side) -> bool {
        side.wall == self.side.wall && (self.flat.is_none() || side.face == self.side.face)
            || self.flat.is_some_and(|flat| side.is_plane_of(&flat))
    }
}

impl Detector for SnapshotDetector {
    fn begin_tick(&mut self) {
        self.0.clear();
    }

    fn search(&mut self, sphere: &mut Sphere, walls: &Walls, search: &mut Search) {
        if sphere.turns == 0 {
            let overlaps = overlaps(sphere, walls, search);
            sphere.forget(|memory| {
                memory.sides.retain(|side| overlaps.iter().any(|overlap| overlap.is_with(side)))
            });
            if !overlaps.is_empty() {
                let snapshot = Snapshot {
                    segment: sphere.segment(),
                    overlaps,
                    done: Progress::default(),
                    next: None,
                };
                self.0.insert(sphere.index, snapshot);
            }
        }
        // The move is over, so what turns is the velocity at its end.
        let step = sphere.velocity;
        let last = sphere.last_velocity();
        let has_stopped = search.rules.response() == Response::Stop && last == DVec3::ZERO;
        if !has_stopped && let Some(snapshot) = self.0.get_mut(&sphere.index) {
            sphere.velocity = last;
            snapshot.queue_hits(sphere, walls, search);
            sphere.velocity = step;
        }
    }

    fn meet(&mut self, sphere: &mut Sphere, _: &Hit, _: &Walls) {
        if let Some(snapshot) = self.0.get_mut(&sphere.index)
            && let Some((progress, new_side)) = snapshot.next.take()
        {
            snapshot.done = progress;
            sphere.remember().sides.extend(new_side);
        }
    }
}

impl Snapshot {
    /// Queues the hits up to the next one that turns the sphere.
    fn queue_hits(&mut self, sphere: &Sphere, walls: &Walls, search: &mut Search) {
        let rules = search.rules;
        let mut progress = self.done;
        for overlap in &self.overlaps[progress.looked_at..] {
            progress.looked_at += 1;
            let known = sphere.memory().sides.iter().find(|side| overlap.is_with(side));
            // A solid's surface curves, so its old side holds only while the sphere is still past
            // it or turned round.
            let still_holds = |side: &&Side| {
                overlap.flat.is_some()
                    || side.height(self.segment.p0) <= 0.0
                    || side.normal.dot(overlap.side.normal) < 0.0
            };
            let normal = known.filter(still_holds).unwrap_or(&overlap.side).normal;
            let wall = overlap.side.wall;
            let depth =
                rules.method.radius(sphere.radius) - normal.dot(sphere.end - overlap.side.point);
            let is_pushed =
                rules.pushes_out() && depth > walls.most_rounding(sphere.end, sphere.radius);
            let turns = match rules.response() {
                Response::Bounce if rules.always_turns() => {
                    progress.turned_by.replace(wall) != Some(wall)
                }
                Response::Bounce | Response::Slide | Response::PushOut => {
                    is_pushed || sphere.heads_into(normal)
                }
                Response::Stop => true,
                Response::Pass => false,
            };
            let is_news = known.is_none() && progress.reported.replace(wall) != Some(wall);
            if turns || is_news {
                let contact =
                    Contact { l: 1.0, normal, feature: overlap.feature, face: overlap.side.face };
                let push = if is_pushed { depth } else { 0.0 };
                let hit = Hit { segment: self.segment, push, ..search.hit(sphere, wall, contact) };
                search.queue.push_wall(sphere, hit, turns, rules);
            }
            if turns {
                self.next = Some((progress, known.is_none().then_some(overlap.side)));
                return;
            }
        }
    }
}

/// In file order, and within a mesh nearest first.
fn overlaps(sphere: &Sphere, walls: &Walls, search: &mut Search) -> Vec<Overlap> {
    let segment = sphere.segment();
    let tests_infinite_plane = search.rules.method.tests_infinite_plane();
    let mut overlaps: Vec<Overlap> = Vec::new();
    let mut test = |wall: usize, face: usize, piece: Piece| {
        search
            .runner
            .test(pair(sphere, wall, face), &segment, &segment.input(sphere.radius, piece))
            .is_some()
    };
    if tests_infinite_plane {
        walls.every_flat(|wall, face, flat| {
            // An infinite plane's test is true for half of a mesh at once, so the first such face
            // speaks for the mesh.
            if overlaps.last().is_none_or(|last| last.side.wall != wall)
                && test(wall, face, Piece::Flat(flat))
            {
                let side = Side {
                    wall,
                    face,
                    point: flat.origin,
                    normal: flat.plane.normal_facing(segment.p0, segment.velocity),
                };
                overlaps.push(Overlap {
                    side,
                    feature: Feature::Face,
                    flat: Some(*flat),
                    distance: 0.0,
                });
            }
        });
        return overlaps;
    }
    walls.all_to_test(segment.p1, DVec3::ZERO, sphere.radius, |part| {
        if test(part.wall, part.face, part.piece) {
            let nearest = part.piece.nearest(segment.p1);
            let normal = normal_toward_p0(&segment, part.piece, &nearest);
            let (point, flat) = match part.piece {
                Piece::Flat(flat) => (nearest.point, Some(*flat).filter(Flat::has_area)),
                Piece::Solid(_) => (part.piece.support(normal), None),
            };
            let side = Side { wall: part.wall, face: part.face.max(nearest.face), point, normal };
            overlaps.push(Overlap {
                side,
                feature: nearest.feature,
                flat,
                distance: nearest.distance,
            });
        }
    });
    overlaps.sort_by(|a, b| a.side.wall.cmp(&b.side.wall).then(a.distance.total_cmp(&b.distance)));
    overlaps
}

/// The normal at the nearest point, unless the center has gone so far that this faces away from
/// where it came from.
fn normal_toward_p0(segment: &PathSegment, piece: Piece, nearest: &Nearest) -> DVec3 {
    let front = match piece {
        Piece::Flat(flat) => flat.plane.normal_facing(segment.p0, segment.velocity),
        Piece::Solid(_) => piece.nearest(segment.p0).normal,
    };
    if nearest.normal.dot(front) < 0.0 { front } else { nearest.normal }
}
