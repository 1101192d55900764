//! Hits from a method that finds the moment at which the center crosses a plane.
//!
//! The test keeps its faults, but a hit that it does detect never leaks. Rounding can leave the
//! contact a hair past the plane, so the sphere remembers its side of each plane that it is on.

use std::collections::HashMap;

use super::search::{Detector, Search, pair};
use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::{DVec3, Feature, Flat, Piece};
use crate::methods::{CollisionMethod, Detail};
use crate::sim::log::Hit;
use crate::sim::memory::Side;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::{ON, SAME_INSTANT, rounding};
use crate::sim::walls::Walls;

#[derive(Default)]
pub struct Crossings {
    /// For each sphere, the crossings on the leg that it is about to turn from.
    ahead: HashMap<usize, Vec<Crossing>>,
    /// Those of them that it was then at.
    reached: HashMap<usize, Vec<Crossing>>,
    /// The sphere that is bouncing now, and the endless planes that it can reach. A mesh may have very many others.
    in_reach: Option<(usize, Vec<Face>)>,
}

/// A wall, the number of one of its faces, and that face.
type Face = (usize, usize, Flat);

#[derive(Clone, Copy)]
struct Crossing {
    l: f64,
    side: Side,
    detail: Detail,
    rounding: f64,
}

impl Detector for Crossings {
    fn begin_tick(&mut self) {
        *self = Self::default();
    }

    fn search(&mut self, sphere: &mut Sphere, walls: &Walls, search: &mut Search) {
        self.ahead.remove(&sphere.index);
        if sphere.is_waiting() {
            return;
        }
        // Gravity turns it as any other body would.
        if sphere.contacts == 0 && search.rules.has_gravity() {
            self.meet_other(sphere, sphere.position, walls);
        }
        if let Some(crossing) = self.in_a_corner(sphere, walls, &*search.rules.method) {
            return queue(sphere, &crossing, search);
        }
        let mut crossings = self.on_the_leg(sphere, walls, search);
        if search.rules.response() == Response::Pass {
            crossings.sort_by(|a, b| a.l.total_cmp(&b.l));
            // The triangles that make up one flat side of a mesh are one crossing.
            crossings.dedup_by(|a, b| a.side.wall == b.side.wall && a.l - b.l <= SAME_INSTANT);
            for crossing in &crossings {
                queue(sphere, crossing, search);
            }
        } else {
            let first_instant = first_instant(&crossings);
            if let Some(first) = crossings.iter().find(|crossing| crossing.l <= first_instant) {
                queue(sphere, first, search);
                self.ahead.insert(sphere.index, crossings);
            }
        }
    }

    fn meet(&mut self, sphere: &mut Sphere, hit: &mut Hit, walls: &Walls, _: &Search) {
        // A hit in a corner moves the sphere nowhere, so there is nothing new to remember.
        let Some(mut crossings) = self.ahead.remove(&sphere.index) else { return };
        let slack = walls.most_rounding(hit.center, 0.0) + rounding(hit.leg.p0.abs().max_element());
        let first_instant = first_instant(&crossings);
        crossings
            .retain(|crossing| crossing.l <= first_instant || crossing.side.height(hit.center) <= crossing.rounding);
        let sides = &mut sphere.remember().sides;
        sides.retain(|side| side.height(hit.center) <= slack);
        sides.extend(crossings.iter().map(|crossing| crossing.side));
        self.reached.insert(sphere.index, crossings);
    }

    fn meet_other(&mut self, sphere: &mut Sphere, center: DVec3, walls: &Walls) {
        let slack = walls.most_rounding(center, 0.0) + rounding(sphere.position.abs().max_element());
        sphere.forget(|memory| memory.sides.retain(|side| side.height(center) <= slack));
        self.in_reach = None;
    }
}

impl Crossings {
    /// The crossings on the current leg, in file order.
    fn on_the_leg(&mut self, sphere: &Sphere, walls: &Walls, search: &mut Search) -> Vec<Crossing> {
        let (leg, is_endless, mut crossings) = (sphere.leg(), search.rules.method.is_endless(), Vec::new());
        let mut test = |wall: usize, face: usize, flat: &Flat| {
            let input = leg.input(sphere.radius, Piece::Flat(flat));
            let Some(answer) = search.tester.test(pair(sphere, wall, face), &leg, &input) else { return };
            if !sphere.memory().sides.iter().any(|side| side.is_plane_of(flat)) {
                crossings.push(Crossing {
                    l: answer.contact.l,
                    side: Side { wall, face, point: flat.origin, normal: answer.contact.normal },
                    detail: answer.detail,
                    rounding: rounding(flat.magnitude() + leg.p0.abs().max_element()),
                });
            }
        };
        if !is_endless {
            walls.all_to_test(leg.p0, leg.step(), 0.0, |part| match part.piece {
                Piece::Flat(flat) if flat.has_area() => test(part.wall, part.face, flat),
                _ => {}
            });
        } else if sphere.contacts == 0 {
            walls.every_flat(test);
        } else {
            self.in_reach.take_if(|(index, _)| *index != sphere.index);
            let (_, flats) = self.in_reach.get_or_insert_with(|| (sphere.index, within_reach(sphere, walls)));
            for (wall, face, flat) in flats {
                test(*wall, *face, flat);
            }
        }
        crossings.sort_by_key(|crossing| (crossing.side.wall, crossing.side.face));
        crossings
    }

    /// A plane that the sphere is on and heading into. The test would miss it: there it is l = 0.
    fn in_a_corner(&self, sphere: &mut Sphere, walls: &Walls, method: &dyn CollisionMethod) -> Option<Crossing> {
        loop {
            let sides = sphere.memory().sides.iter().enumerate().filter(|(_, side)| sphere.heads_into(side.normal));
            let (index, &side) = sides.min_by_key(|(_, side)| (side.wall, side.face))?;
            let Some((side, flat)) = wall_underneath(side, sphere.position, walls, method) else {
                sphere.remember().sides.remove(index);
                continue;
            };
            let mut reached = self.reached.get(&sphere.index).into_iter().flatten();
            let detail = match reached.find(|found| (found.side.wall, found.side.face) == (side.wall, side.face)) {
                Some(found) => found.detail,
                None => method.detail_on(sphere.position, sphere.end, &flat),
            };
            return Some(Crossing { l: 0.0, side, detail, rounding: 0.0 });
        }
    }
}

/// The latest l that is still the instant of the earliest crossing.
fn first_instant(crossings: &[Crossing]) -> f64 {
    crossings.iter().map(|crossing| crossing.l).fold(f64::INFINITY, f64::min) + SAME_INSTANT
}

fn queue(sphere: &Sphere, Crossing { l, side, detail, .. }: &Crossing, search: &mut Search) {
    let contact = Contact { l: *l, normal: side.normal, feature: Feature::Face, face: side.face };
    search.push(sphere, Hit { detail: *detail, ..search.hit(sphere, side.wall, contact) });
}

/// The walls and faces whose planes the sphere could reach in this tick, however it bounces.
fn within_reach(sphere: &Sphere, walls: &Walls) -> Vec<Face> {
    // Each bounce may add a rounding to the speed, which stays far below 1%.
    let reach = 1.01 * sphere.top_speed().max(sphere.velocity.length()) + walls.most_rounding(sphere.position, 0.0);
    let mut flats = Vec::new();
    walls.every_flat(|wall, face, flat| {
        if flat.plane.dot(sphere.position).abs() <= reach {
            flats.push((wall, face, *flat));
        }
    });
    flats
}

/// The wall in a remembered plane that is at `center`. Unless planes are endless, a sliding sphere may have left them all.
fn wall_underneath(side: Side, center: DVec3, walls: &Walls, method: &dyn CollisionMethod) -> Option<(Side, Flat)> {
    if method.is_endless() {
        return Some((side, walls.shape(side.wall).face(side.face)?));
    }
    let mut found = None;
    walls.all_along(center, DVec3::ZERO, 0.0, |part| match part.piece {
        Piece::Flat(flat) if side.is_plane_of(flat) && flat.nearest(center).distance <= ON * part.rounding => {
            found = found.or(Some((Side { wall: part.wall, face: part.face, ..side }, *flat)));
        }
        _ => {}
    });
    found
}
