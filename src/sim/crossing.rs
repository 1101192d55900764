//! A tick under `parametric` or `plane-sign`, which find the moment that the center crosses a plane.
//!
//! The tests keep their faults, but a hit that they do detect never leaks. Rounding can leave the
//! contact a hair past the plane, so the sphere remembers its side of each plane that it is on.

use super::flight::{Flight, Side};
use super::walls::Walls;
use super::{Detail, Hit, Rules, Target, TickLog, tolerance};
use crate::collision::response::Response;
use crate::collision::swept::Contact;
use crate::collision::{Method, parametric, plane_sign};
use crate::geometry::{DVec3, Feature, Flat, Piece, Plane};

/// Two fractions of a leg that are closer than this are the same instant.
pub const SAME_INSTANT: f64 = 1e-14;

#[derive(Clone, Copy)]
struct Crossing {
    l: f64,
    side: Side,
    detail: Detail,
    tolerance: f64,
}

pub fn fly(flight: &mut Flight, walls: &Walls, rules: &Rules, log: &mut TickLog) {
    // A sphere that waited out the last tick may still be heading into a wall that it is on.
    leave_the_corner(flight, &[], walls, rules, log);
    let planes = if rules.method == Method::PlaneSign { within_reach(flight, walls) } else { Vec::new() };
    while !flight.is_waiting() {
        let mut crossings = detect(flight, walls, &planes, rules.method);
        let Some(earliest) = crossings.iter().map(|crossing| crossing.l).min_by(f64::total_cmp) else { return };
        if rules.response() == Response::Pass {
            crossings.sort_by(|a, b| a.l.total_cmp(&b.l));
            // The triangles that make up one flat side of a mesh are one crossing.
            crossings.dedup_by(|a, b| a.side.target == b.side.target && a.l - b.l <= SAME_INSTANT);
            let hits: Vec<Hit> = crossings.iter().map(|crossing| hit(flight, crossing, rules, log)).collect();
            return log.hits.extend(hits);
        }
        let Some(first) = crossings.iter().find(|crossing| crossing.l <= earliest + SAME_INSTANT) else { return };
        let hit = hit(flight, first, rules, log);
        flight.take(hit, log);

        let slack = walls.most_tolerance(hit.center, 0.0) + tolerance(hit.leg.p0.abs().max_element());
        flight.sphere.memory.sides.retain(|side| side.height(hit.center) <= slack);
        crossings.retain(|crossing| {
            crossing.l <= earliest + SAME_INSTANT || crossing.side.height(hit.center) <= crossing.tolerance
        });
        flight.sphere.memory.sides.extend(crossings.iter().map(|crossing| crossing.side));
        leave_the_corner(flight, &crossings, walls, rules, log);
    }
}

/// The planes that the sphere could reach in this tick, however it bounces. A mesh may have very many others.
fn within_reach(flight: &Flight, walls: &Walls) -> Vec<(Plane, usize, usize)> {
    let (p, mut planes) = (flight.sphere.position, Vec::new());
    let reach = 1.01 * flight.top_speed() + walls.most_tolerance(p, 0.0);
    walls.every_flat(|wall, face, flat| {
        planes.extend((flat.plane.dot(p).abs() <= reach).then_some((flat.plane, wall, face)))
    });
    planes
}

/// The crossings on the current leg, in file order.
fn detect(flight: &Flight, walls: &Walls, planes: &[(Plane, usize, usize)], method: Method) -> Vec<Crossing> {
    let (leg, mut crossings) = (flight.leg(), Vec::new());
    let mut test = |wall: usize, face: usize, flat: &Flat| {
        let found = if method == Method::Parametric {
            parametric::test(leg.p0, leg.step(), flat, &mut ()).map(|x| (x.l, Detail::Solve { s: x.s, t: x.t }))
        } else {
            let found = plane_sign::test(leg.p0, leg.p1, &flat.plane, &mut ());
            found.map(|x| (x.l, Detail::Signs { before: x.before, after: x.after }))
        };
        let Some((l, detail)) = found else { return };
        if !flight.sphere.memory.sides.iter().any(|side| side.is_plane_of(flat)) {
            let from_behind = match detail {
                Detail::Signs { before, .. } => before < 0.0,
                _ => leg.velocity.dot(flat.plane.n) > 0.0,
            };
            let normal = if from_behind { -flat.plane.n } else { flat.plane.n };
            let side = Side { target: Target::Wall(wall), face, point: flat.origin, normal };
            crossings.push(Crossing {
                l,
                side,
                detail,
                tolerance: tolerance(flat.magnitude() + leg.p0.abs().max_element()),
            });
        }
    };
    if method == Method::Parametric {
        walls.all_along(leg.p0, leg.step(), 0.0, |part| match part.piece {
            Piece::Flat(flat) if flat.has_area() => test(part.wall, part.face, flat),
            _ => {}
        });
        crossings.sort_by_key(|crossing| (crossing.side.target, crossing.side.face));
    } else {
        for &(_, wall, face) in
            planes.iter().filter(|(plane, ..)| plane_sign::test(leg.p0, leg.p1, plane, &mut ()).is_some())
        {
            walls.shape(wall).face(face).iter().for_each(|flat| test(wall, face, flat));
        }
    }
    crossings
}

fn hit(flight: &Flight, crossing: &Crossing, rules: &Rules, log: &TickLog) -> Hit {
    let contact =
        Contact { l: crossing.l, normal: crossing.side.normal, feature: Feature::Face, face: crossing.side.face };
    Hit { detail: crossing.detail, ..flight.hit(crossing.side.target, contact, rules, log) }
}

/// Bounces off each plane that the sphere is on and heading into. The tests would miss these: for them it is l = 0.
fn leave_the_corner(flight: &mut Flight, detected: &[Crossing], walls: &Walls, rules: &Rules, log: &mut TickLog) {
    while !flight.is_waiting() {
        let sides = flight.sphere.memory.sides.iter().enumerate().filter(|(_, side)| flight.heads_into(side.normal));
        let Some((index, &side)) = sides.min_by_key(|(_, side)| (side.target, side.face)) else { return };
        let Some((side, flat)) = wall_underneath(side, flight.sphere.position, walls, rules.method) else {
            flight.sphere.memory.sides.remove(index);
            continue;
        };
        let leg = flight.leg();
        let (s, t) = flat.coordinates(leg.p0);
        let detail =
            match detected.iter().find(|found| (found.side.target, found.side.face) == (side.target, side.face)) {
                Some(found) => found.detail,
                None if rules.method == Method::Parametric => Detail::Solve { s, t },
                None => Detail::Signs { before: flat.plane.dot(leg.p0), after: flat.plane.dot(leg.p1) },
            };
        let hit = hit(flight, &Crossing { l: 0.0, side, detail, tolerance: 0.0 }, rules, log);
        flight.take(hit, log);
    }
}

/// The wall in a remembered plane that is at `center`. For `parametric`, a sliding sphere may have left them all.
fn wall_underneath(side: Side, center: DVec3, walls: &Walls, method: Method) -> Option<(Side, Flat)> {
    if let (Method::PlaneSign, Target::Wall(wall)) = (method, side.target) {
        return Some((side, walls.shape(wall).face(side.face)?));
    }
    let mut found = None;
    walls.all_along(center, DVec3::ZERO, 0.0, |part| match part.piece {
        Piece::Flat(flat) if side.is_plane_of(flat) && flat.nearest(center).distance <= 8.0 * part.tolerance => {
            found = found.or(Some((Side { target: Target::Wall(part.wall), face: part.face, ..side }, *flat)));
        }
        _ => {}
    });
    found
}
