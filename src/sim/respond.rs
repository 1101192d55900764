//! The one loop that carries the spheres through a tick, under every method.
//!
//! All coming hits wait in one queue. Taking one changes a sphere's course, which makes its other
//! entries stale, so its new leg is searched afresh. The methods differ only in what a search finds.

use super::cluster;
use super::detect::{Search, SpherePairs, WallDetector};
use super::log::{Hit, Target};
use super::queue::Event;
use super::rules::Rules;
use super::sphere::Sphere;
use super::tolerance::LEFT_BY_A_SPHERE;
use super::walls::Walls;
use crate::collision::Contact;
use crate::collision::response::Response;
use crate::geometry::{DVec3, Feature};
use crate::methods::Kind;

pub fn take_hits(
    spheres: &mut [&mut Sphere],
    walls: &Walls,
    detector: &mut WallDetector,
    pairs: &mut SpherePairs,
    search: &mut Search,
) {
    while !search.must_halt()
        && let Some(event) = search.queue.pop(spheres)
    {
        let turned: &[usize] = match event {
            Event::Wall { hit, turns: false } => {
                search.report(Hit { rebound: spheres[hit.sphere].velocity, ..*hit });
                continue;
            }
            Event::Wall { mut hit, turns: true } => {
                let sphere = &mut *spheres[hit.sphere];
                detector.meet(sphere, &mut hit, walls, search);
                search.report(*hit);
                sphere.turn(hit.l, hit.center, hit.rebound, search.log);
                &[hit.sphere]
            }
            Event::Spheres { a, b, time, normal } => {
                if !meet_spheres(spheres, (a, b), time, normal, search) {
                    continue;
                }
                for party in [a, b] {
                    let center = spheres[party].leg().position_at(time);
                    detector.meet_sphere(spheres[party], center, walls);
                }
                collide(spheres, (a, b), time, normal, search);
                &[a, b]
            }
            Event::Arrival { sphere } => {
                let sphere = &mut *spheres[sphere];
                sphere.end = detector.arrive(sphere, walls, search);
                continue;
            }
        };
        pairs.search_again(turned, spheres, search);
        for &sphere in turned {
            detector.search(spheres[sphere], walls, search);
        }
        search.tester.cover(spheres, search.rules);
    }
    search.log.hits.sort_by(|a, b| a.l.total_cmp(&b.l));
}

/// Whether two spheres that meet turn each other. If not, a meeting that is new is still reported.
fn meet_spheres(
    spheres: &mut [&mut Sphere],
    (a, b): (usize, usize),
    time: f64,
    normal: DVec3,
    search: &mut Search,
) -> bool {
    let (first, second, rules) = (&spheres[a], &spheres[b], search.rules);
    let is_snapshot = rules.method.kind() == Kind::Snapshot;
    // A sweep queues only spheres that are closing in. A snapshot queues all that overlap.
    let turns = match rules.response() {
        Response::Pass => false,
        _ if !is_snapshot => return true,
        Response::Bounce if rules.always_turns() => true,
        Response::Bounce => (second.pace() - first.pace()).dot(normal) > first.sliding_speed() + second.sliding_speed(),
        Response::Stop => first.pace() != DVec3::ZERO || second.pace() != DVec3::ZERO,
    };
    let is_new = first.memory().side_of_sphere(b).is_none();
    if is_new && !turns && rules.response() != Response::Stop {
        search.report(Hit { rebound: first.pace(), ..hit_on_sphere(first, b, time, normal, rules, search.log.tick) });
    }
    if is_new && (turns || !is_snapshot) {
        spheres[a].remember().spheres.push((b, normal));
    }
    turns
}

/// Two spheres collide as equal masses. One that is waiting out the tick stands like a wall.
fn collide(spheres: &mut [&mut Sphere], (a, b): (usize, usize), time: f64, normal: DVec3, search: &mut Search) {
    let (first, second, rules) = (&spheres[a], &spheres[b], search.rules);
    let mut hit = hit_on_sphere(first, b, time, normal, rules, search.log.tick);
    let (va, vb) = if rules.response() == Response::Stop {
        (DVec3::ZERO, DVec3::ZERO)
    } else if second.is_waiting() {
        (if first.is_waiting() { first.velocity } else { hit.rebound }, second.velocity)
    } else if first.is_waiting() {
        (first.velocity, hit_on_sphere(second, a, time, -normal, rules, hit.tick).rebound)
    } else {
        let velocities;
        (velocities, hit.is_eased) = cluster::exchange(first, second, normal, rules);
        velocities
    };
    // What rounding leaves of a velocity would be a fresh approach in the next tick.
    let noise = LEFT_BY_A_SPHERE * (first.sliding_speed() + second.sliding_speed());
    let [va, vb] = [va, vb].map(|v| if rules.restitution() < 1.0 && v.length() <= noise { DVec3::ZERO } else { v });
    search.report(Hit { rebound: va, ..hit });
    for (party, velocity) in [(a, va), (b, vb)] {
        if !spheres[party].is_waiting() {
            let center = spheres[party].leg().position_at(time);
            spheres[party].turn(time, center, velocity, search.log);
        }
    }
}

fn hit_on_sphere(sphere: &Sphere, other: usize, time: f64, normal: DVec3, rules: &Rules, tick: u32) -> Hit {
    let hit = sphere.hit(Target::Sphere(other), Contact::new(0.0, normal, Feature::Dome(0)), rules, tick);
    Hit { l: time, center: sphere.leg().position_at(time), ..hit }
}
