//! A sweep's hits when the sphere passes through what it hits: one passage is one hit.

use super::approach::hit_on;
use super::search::Search;
use crate::collision::{Contact, Record};
use crate::methods::Input;
use crate::sim::sphere::Sphere;
use crate::sim::tolerance::UNBROKEN;
use crate::sim::walls::Walls;

/// The stretch of a tick during which the sphere touches one piece of a wall.
struct Stretch {
    wall: usize,
    /// `None` if the sphere is already on its way out.
    hit: Option<Contact>,
    enter: f64,
    leave: f64,
}

pub fn search(sphere: &mut Sphere, walls: &Walls, search: &mut Search) {
    let segment = sphere.segment();
    let r = search.rules.method.radius(sphere.radius);
    let mut stretches = Vec::new();
    walls.all_to_test(segment.p0, segment.step(), r, |part| {
        let hit = hit_on(sphere, part, walls, search);
        if hit.is_some() || part.piece.nearest(segment.p0).distance <= r + part.rounding {
            let backward = Input {
                p0: segment.p1,
                v: -segment.step(),
                p1: segment.p0,
                ..segment.input(r + part.rounding, part.piece)
            };
            let exit = search.rules.method.test(&backward, &mut Record::off());
            let enter = hit.map_or(0.0, |contact| contact.l);
            let leave = exit.map_or(enter, |exit| 1.0 - exit.contact.l);
            stretches.push(Stretch { wall: part.wall, hit, enter, leave });
        }
    });
    stretches.sort_by(|a, b| a.wall.cmp(&b.wall).then(a.enter.total_cmp(&b.enter)));
    let mut passing = Vec::new();
    for of_one_wall in stretches.chunk_by(|a, b| a.wall == b.wall) {
        let wall = of_one_wall[0].wall;
        let mut busy_until = if sphere.memory().passing.contains(&wall) { 0.0 } else { -1.0 };
        for stretch in of_one_wall {
            if stretch.enter <= busy_until + UNBROKEN {
                busy_until = stretch.leave.max(busy_until);
            } else if let Some(contact) = stretch.hit {
                search.push(sphere, search.hit(sphere, wall, contact));
                busy_until = stretch.leave.max(stretch.enter);
            }
        }
        if busy_until >= 1.0 - UNBROKEN {
            passing.push(wall);
        }
    }
    if passing != sphere.memory().passing {
        sphere.remember().passing = passing;
    }
}
