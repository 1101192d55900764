//! A snapshot can find a sphere with its center already behind the wall that it touches.
//!
//! Turned there, it comes back out through the same wall. But near another wall it may slip round the
//! border first, or be turned by that wall from the outside, and no later snapshot could bring it back.
//! So unless its way back is clear, its move is taken back.

use crate::collision::Record;
use crate::geometry::{DVec3, Piece};
use crate::methods::swept::Swept;
use crate::methods::{CollisionMethod, Input};
use crate::sim::leg::Leg;
use crate::sim::memory::{Behind, Side};
use crate::sim::sphere::Sphere;
use crate::sim::walls::{Part, Walls};

/// Where a sphere that has flown `leg`, and been turned by what it met, ends the tick.
pub fn settle(sphere: &mut Sphere, leg: &Leg, is_first_tick: bool, walls: &Walls) -> DVec3 {
    let (r, was) = (sphere.radius, sphere.memory().behind);
    let clear = 2.0 * walls.most_rounding(leg.p1, r);
    let behind = match was {
        Some(behind) if behind.side.height(leg.p1) <= clear => was,
        _ => {
            // A wall that no snapshot has seen is tunnelled through, and that fault stays.
            let was_seen = |part: Part| {
                let touches = |p: DVec3| part.piece.nearest(p).distance <= r;
                (touches(leg.p1) || (!is_first_tick && touches(leg.p0)))
                    && was.is_none_or(|behind| !is_same_surface(&behind.side, part))
            };
            let in_front = was.map_or(leg.p0, |behind| behind.in_front);
            first_crossing(leg, walls, was_seen).map(|side| Behind { side, in_front })
        }
    };
    match behind {
        Some(Behind { side, in_front }) if !is_way_back_clear(sphere, leg.p1, &side, walls) => {
            let memory = sphere.remember();
            memory.sides.clear();
            memory.behind = None;
            memory.was_taken_back = true;
            in_front
        }
        _ => {
            if behind != was {
                sphere.remember().behind = behind;
            }
            leg.p1
        }
    }
}

/// The side from which the center first goes through one of the parts that count.
pub fn first_crossing(leg: &Leg, walls: &Walls, counts: impl Fn(Part) -> bool) -> Option<Side> {
    let mut first: Option<(f64, Side)> = None;
    walls.all_along(leg.p0, leg.step(), 0.0, |part| {
        // A center as thick as rounding cannot slip through the crack between two walls.
        let Some(answer) = Swept.test(&leg.input(part.rounding, part.piece), &mut Record::off()) else {
            return;
        };
        let (l, face) = (answer.contact.l, part.face.max(answer.contact.face));
        let (height, point, normal) = match part.piece {
            Piece::Flat(flat) => (flat.height(leg.p0).abs(), flat.origin, flat.height(leg.p0).signum() * flat.plane.n),
            solid => (solid.nearest(leg.p0).distance, leg.point_at(l), answer.contact.normal),
        };
        // A center that starts on the wall came from neither side.
        if height > part.rounding / 2.0 && first.is_none_or(|(earliest, _)| l < earliest) && counts(part) {
            first = Some((l, Side { wall: part.wall, face, point, normal }));
        }
    });
    first.map(|(_, side)| side)
}

/// Whether it still touches that wall, and will touch no other before its center is in front again.
fn is_way_back_clear(sphere: &Sphere, p: DVec3, side: &Side, walls: &Walls) -> bool {
    let mut is_touching = false;
    walls.all_along(p, DVec3::ZERO, sphere.radius, |part| {
        is_touching |= is_same_surface(side, part) && part.piece.nearest(p).distance <= sphere.radius;
    });
    if !is_touching || sphere.heads_into(side.normal) {
        return false;
    }
    let mut trip = DVec3::ZERO;
    if sphere.velocity != DVec3::ZERO {
        let until_in_front = (-side.height(p)).max(f64::MIN_POSITIVE) / sphere.velocity.dot(side.normal).abs();
        trip = until_in_front.min(walls.farthest_from(p) / sphere.velocity.length()) * sphere.velocity;
    }
    let mut is_clear = true;
    walls.all_along(p, trip, sphere.radius, |part| {
        let input = Input { p0: p, v: trip, p1: p + trip, r: sphere.radius, piece: part.piece, side: None };
        is_clear = is_clear && (is_same_surface(side, part) || Swept.test(&input, &mut Record::off()).is_none());
    });
    is_clear
}

/// The tiles of one floor are one surface.
pub fn is_same_surface(side: &Side, part: Part) -> bool {
    match part.piece {
        Piece::Flat(flat) => flat.has_area() && side.is_plane_of(flat),
        Piece::Solid(_) => part.wall == side.wall,
    }
}
