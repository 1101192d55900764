//! The swept sphere when it passes through what it hits: one passage is one hit.

use super::flight::Flight;
use super::walls::Walls;
use super::{Rules, Target, TickLog, approach};
use crate::collision::swept::{self, Contact};

/// Contacts that follow each other this closely are one passage.
const GAP: f64 = 1e-12;

/// The stretch of a tick during which the sphere touches one piece of a wall.
struct Stretch {
    wall: usize,
    /// `None` if the sphere is already on its way out.
    hit: Option<Contact>,
    enter: f64,
    leave: f64,
}

/// `passing` is what the sphere was passing through when the tick began.
pub fn report(flight: &mut Flight, passing: &[Target], walls: &Walls, rules: &Rules, log: &mut TickLog) {
    let (leg, r) = (flight.leg(), flight.sphere.radius);
    let mut stretches = Vec::new();
    walls.all_along(leg.p0, leg.step(), r, |part| {
        let hit = approach::hit_on(flight, part, walls);
        let starts_on = || (part.piece.nearest(leg.p0).distance <= r + part.tolerance).then_some(0.0);
        if let Some(enter) = hit.map(|contact| contact.l).or_else(starts_on) {
            let backward = swept::against_piece(leg.p1, -leg.step(), leg.p0, r + part.tolerance, part.piece, &mut ());
            stretches.push(Stretch { wall: part.wall, hit, enter, leave: backward.map_or(enter, |exit| 1.0 - exit.l) });
        }
    });
    stretches.sort_by(|a, b| a.wall.cmp(&b.wall).then(a.enter.total_cmp(&b.enter)));
    for of_one_wall in stretches.chunk_by(|a, b| a.wall == b.wall) {
        let target = Target::Wall(of_one_wall[0].wall);
        let mut busy_until = if passing.contains(&target) { 0.0 } else { -1.0 };
        for stretch in of_one_wall {
            if stretch.enter <= busy_until + GAP {
                busy_until = stretch.leave.max(busy_until);
            } else if let Some(contact) = stretch.hit {
                log.hits.push(flight.hit(target, contact, rules, log));
                busy_until = stretch.leave.max(stretch.enter);
            }
        }
        flight.sphere.memory.passing.extend((busy_until >= 1.0 - GAP).then_some(target));
    }
}
