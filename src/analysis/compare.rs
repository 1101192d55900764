//! Why a method's first hit differs from the true one, worked out from the geometry.

use std::sync::Arc;

use super::code_faults;
use super::relative_flight::RelativeFlight;
use crate::collision::Record;
use crate::geometry::{Flat, Shape};
use crate::methods::{Cause, CollisionMethod, Method, WallApproach, parametric, swept};
use crate::scene::Setup;
use crate::sim::{Hit, Target, run_tick, scratch_world};
use crate::text::Message;

/// Two methods that put a hit within this many ticks of each other agree, and differ only by their
/// rounding.
const SAME_TIME: f64 = 1e-9;

pub fn first_hit(setup: &Arc<Setup>, method: Method) -> Option<Hit> {
    find_first_hit(setup, method, &mut |_| {}).ok()?
}

/// The same, telling of each tick. It is an error if the run halts first.
pub fn find_first_hit(
    setup: &Arc<Setup>,
    method: Method,
    at_tick: &mut dyn FnMut(u32),
) -> Result<Option<Hit>, Message> {
    let mut world = scratch_world(setup, method);
    for tick in 1..=setup.scene.ticks {
        let log = run_tick(&mut world);
        if log.is_halted {
            return Err(log.why_halted(setup));
        }
        if let Some(hit) = log.hits.first() {
            return Ok(Some(*hit));
        }
        at_tick(tick);
    }
    Ok(None)
}

/// `found` is the method's first hit, and `truth` is that of the reference. Until the earlier of
/// the two, no path has turned.
pub fn cause(setup: &Setup, method: Method, found: Option<&Hit>, truth: Option<&Hit>) -> Cause {
    if method == Method::REFERENCE {
        return Cause::Reference;
    }
    let algorithm = setup.algorithm(method);
    let cause = cause_by_design(setup, &*algorithm, found, truth);
    match setup.code.task() {
        Some(task) if method == Method::Script && cause != Cause::Agrees => {
            code_faults::cause(setup, task, found, truth).unwrap_or(cause)
        }
        _ => cause,
    }
}

/// The cause, given that the method does all that its kind of test can.
fn cause_by_design(
    setup: &Setup,
    method: &dyn CollisionMethod,
    found: Option<&Hit>,
    truth: Option<&Hit>,
) -> Cause {
    match (found, truth) {
        (None, None) => Cause::Agrees,
        (Some(found), Some(truth)) if is_same_surface(setup, found, truth) => {
            if (found.time() - truth.time()).abs() <= SAME_TIME {
                Cause::Agrees
            } else if found.time() < truth.time() {
                false_alarm(setup, method, found)
            } else {
                lateness(setup, method, found)
            }
        }
        (Some(found), Some(truth)) if found.time() < truth.time() => {
            false_alarm(setup, method, found)
        }
        (_, Some(truth)) => {
            let rival = found
                .filter(|found| found.tick == truth.tick)
                .and_then(|found| wrong_place(setup, method, found));
            rival.unwrap_or_else(|| oversight(setup, method, truth))
        }
        (Some(found), None) => false_alarm(setup, method, found),
    }
}

/// The tick in which a method that finds nothing came nearest to finding the true hit.
pub fn tick_of_failure(setup: &Setup, method: Method, truth: &Hit) -> u32 {
    if setup.algorithm(method).sees_a_point()
        && let Some(flat) = flat_of(setup, truth)
        && let Some((time, _)) = course(setup, truth, flat).crossing
        && (truth.time()..=setup.scene.ticks.into()).contains(&time)
    {
        return truth.tick.max((time - SAME_TIME).ceil() as u32);
    }
    truth.tick
}

/// The wall or mesh face that was hit. A solid's face is none.
fn flat_of(setup: &Setup, hit: &Hit) -> Option<Flat> {
    let Target::Wall(wall) = hit.target else { return None };
    match &*setup.walls[wall].shape {
        Shape::Solid(_) => None,
        shape => shape.face(hit.face),
    }
}

fn course(setup: &Setup, hit: &Hit, wall: Flat) -> WallApproach {
    let RelativeFlight { start, velocity, .. } = RelativeFlight::of(setup, hit, Some(&wall));
    let solution = parametric::solve(start, velocity, &wall, &mut Record::off());
    WallApproach {
        start,
        velocity,
        radius: setup.spheres[hit.sphere].radius,
        ticks: setup.scene.ticks,
        wall,
        crossing: solution.map(|x| (x.l, wall.extent.margin(x.s, x.t))),
    }
}

/// The two triangles of a mesh's flat side count as one.
fn is_same_surface(setup: &Setup, a: &Hit, b: &Hit) -> bool {
    let is_same_plane = match (flat_of(setup, a), flat_of(setup, b)) {
        (Some(x), Some(y)) => {
            x.plane.is_parallel_to(y.plane.n)
                && x.height(y.origin).abs() <= WallApproach::EXACT * x.magnitude()
        }
        _ => true,
    };
    (a.sphere, a.target) == (b.sphere, b.target) && (is_same_plane || a.tick == b.tick)
}

/// The faults that make a method fire at the wrong place, whether early or late.
fn wrong_place(setup: &Setup, method: &dyn CollisionMethod, found: &Hit) -> Option<Cause> {
    method.why_misplaced(&course(setup, found, flat_of(setup, found)?))
}

/// The method fired before anything had been approached and touched.
fn false_alarm(setup: &Setup, method: &dyn CollisionMethod, found: &Hit) -> Cause {
    wrong_place(setup, method, found).unwrap_or(Cause::NotApproaching)
}

/// The method found the right wall, but after the true touch.
fn lateness(setup: &Setup, method: &dyn CollisionMethod, found: &Hit) -> Cause {
    let ignores_the_radius = method.sees_a_point() && setup.spheres[found.sphere].radius > 0.0;
    wrong_place(setup, method, found).unwrap_or(if ignores_the_radius {
        Cause::IgnoresTheRadius
    } else {
        Cause::EndOfTick
    })
}

/// The method did not find the true hit.
fn oversight(setup: &Setup, method: &dyn CollisionMethod, truth: &Hit) -> Cause {
    let can_test = match truth.target {
        Target::Wall(wall) => method.can_test(&setup.walls[wall].shape),
        Target::Sphere(_) => method.can_test_spheres(),
    };
    if !can_test {
        return Cause::CannotTest;
    }
    if !method.sees_a_point() {
        let is_the_walls_doing = matches!(truth.target, Target::Wall(_))
            && truth.theirs.dot(truth.normal) > -truth.incoming.dot(truth.normal);
        return match is_seen_at_a_tick(setup, truth) {
            true => Cause::EndOfTick,
            false if is_the_walls_doing => Cause::PassedByAWall,
            false => Cause::Tunnelled,
        };
    }
    let Some(touched) = flat_of(setup, truth) else { return Cause::IgnoresTheRadius };
    let crossed = face_crossed(setup, truth).unwrap_or(touched);
    method.why_missed(&course(setup, truth, touched), &course(setup, truth, crossed))
}

fn face_crossed(setup: &Setup, truth: &Hit) -> Option<Flat> {
    let Target::Wall(wall) = truth.target else { return None };
    let shape = &setup.walls[wall].shape;
    let line = RelativeFlight::of(setup, truth, None);
    let p0 = line.at(line.since);
    let whole = (f64::from(setup.scene.ticks) - line.since) * line.velocity;
    let contact = swept::against_shape(p0, whole, p0 + whole, 0.0, shape)?;
    shape.face(contact.face)
}

/// Whether the two still overlap when the tick of their first touch ends.
fn is_seen_at_a_tick(setup: &Setup, truth: &Hit) -> bool {
    let p1 = truth.leg.p1;
    let time = f64::from(truth.tick);
    let distance = match truth.target {
        Target::Wall(wall) => {
            setup.walls[wall].shape.nearest(p1 - time * setup.walls[wall].velocity).distance
        }
        Target::Sphere(other) => {
            let other = &setup.spheres[other];
            p1.distance(other.position + time * (other.velocity + time / 2.0 * setup.scene.gravity))
                - other.radius
        }
    };
    distance <= setup.spheres[truth.sphere].radius
}
