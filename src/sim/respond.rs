//! The one loop that carries the spheres through a tick, under every method.
//!
//! All coming hits wait in one queue. Taking one changes a sphere's course, which makes its other
//! entries stale, so its new leg is searched afresh. The methods differ only in what a search finds.

use super::detect::{Search, SpherePairs, WallDetector};
use super::log::Hit;
use super::meet;
use super::queue::Event;
use super::sphere::{Course, Sphere};
use super::support::{self, Outcome};
use super::walls::Walls;
use crate::geometry::DVec3;
use crate::methods::Kind;

pub fn take_hits(
    spheres: &mut [&mut Sphere],
    groups: &[Walls],
    detector: &mut WallDetector,
    pairs: &mut SpherePairs,
    search: &mut Search,
) {
    while !search.must_halt()
        && let Some(event) = search.queue.pop(spheres)
    {
        let turned: &[usize] = match event {
            Event::Wall { hit, turns } => {
                let (sphere, walls) = (&mut *spheres[hit.sphere], &groups[hit.target.group(&search.rules.setup)]);
                if !turns {
                    search.report(in_the_scene(Hit { rebound: hit.incoming, ..*hit }, sphere, walls));
                    continue;
                }
                meet_wall(sphere, *hit, walls, groups, detector, search);
                &[hit.sphere]
            }
            Event::Spheres { a, b, time, normal } => {
                if !meet::turn_each_other(spheres, (a, b), time, normal, search) {
                    continue;
                }
                for party in [a, b] {
                    let center = spheres[party].leg().position_at(time);
                    for walls in groups {
                        detector.meet_other(spheres[party], time, center, walls);
                    }
                }
                meet::collide(spheres, (a, b), time, normal, search);
                &[a, b]
            }
            Event::Arrival { sphere, group } => {
                let (sphere, walls) = (&mut *spheres[sphere], &groups[group]);
                let moved = |seen: &mut Sphere| {
                    Some(detector.of(walls).arrive(seen, walls, search)).filter(|end| *end != seen.end)
                };
                if let Some(end) = walls.see(sphere, moved) {
                    sphere.end = end + walls.velocity;
                }
                continue;
            }
        };
        pairs.search_again(turned, spheres, search);
        for &sphere in turned {
            detector.search(spheres[sphere], groups, search);
        }
        search.tester.cover(spheres, search.rules, search.log.tick);
    }
    search.log.hits.sort_by(|a, b| a.l.total_cmp(&b.l));
}

/// Works the response out as the wall sees it, and then adds the wall's velocity back.
fn meet_wall(
    sphere: &mut Sphere,
    mut hit: Hit,
    walls: &Walls,
    groups: &[Walls],
    detector: &mut WallDetector,
    search: &mut Search,
) {
    let (rules, kind) = (search.rules, search.rules.method.kind());
    let kick = sphere.last_velocity() - sphere.velocity;
    let outcome = walls.see(sphere, |sphere| {
        let is_plain = kind != Kind::Sweep || (!rules.holds_on_walls() && groups.len() == 1);
        let outcome = if is_plain { None } else { support::respond(sphere, &mut hit, walls, rules) };
        detector.of(walls).meet(sphere, &mut hit, walls, search);
        // A test for a crossing turns only the step, as learners' code does, and so gains or loses height.
        let last = if kind == Kind::Crossing && rules.has_gravity() { hit.rebound + kick } else { hit.rebound };
        outcome.unwrap_or(Outcome::Hit(Course { step: hit.rebound, last }))
    });
    let hit = in_the_scene(hit, sphere, walls);
    for others in groups.iter().filter(|others| others.index != walls.index) {
        detector.meet_other(sphere, hit.l, hit.center, others);
    }
    if groups.len() > 1 {
        sphere.motion_mut().carrier = walls.velocity;
    }
    let course = match outcome {
        Outcome::Hit(course) => {
            search.report(hit);
            course.map(|v| v + walls.velocity)
        }
        Outcome::Press(course) => {
            search.log.presses.push(hit);
            course.map(|v| v + walls.velocity)
        }
        Outcome::Crush => {
            search.report(Hit { rebound: DVec3::ZERO, ..hit });
            search.log.crushed.push(sphere.index);
            sphere.is_crushed = true;
            Course::steady(DVec3::ZERO)
        }
    };
    sphere.turn(hit.l, hit.center + hit.push * hit.normal, course, search.log);
}

/// A hit that was found as `walls` see it.
fn in_the_scene(hit: Hit, sphere: &Sphere, walls: &Walls) -> Hit {
    if walls.velocity == DVec3::ZERO {
        return hit;
    }
    let moved = hit.seen_from(-walls.velocity);
    // Taking a velocity off and adding it back would change the leg's last bits.
    if hit.leg == sphere.leg().seen_from(walls.velocity) { Hit { leg: sphere.leg(), ..moved } } else { moved }
}
