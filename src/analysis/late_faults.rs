//! The faults that show after a first hit that was near enough: a leak, sinking, jitter, and height
//! that changes.

use std::sync::Arc;

use bevy::prelude::World;

use crate::methods::{Cause, Method};
use crate::scene::Setup;
use crate::sim::{self, Ending, Hit, Target};

/// A change of height counts from this share of the first fall, and sinking from this share of the
/// radius.
const NOTICEABLE: f64 = 0.02;
/// A hit this few ticks before the end shows that the sphere is still bouncing.
const LATELY: u32 = 20;

/// Whether the endings could say more than this cause, which is that of the first hit.
pub fn may_matter(setup: &Setup, cause: Cause) -> bool {
    matches!(cause, Cause::Agrees | Cause::EndOfTick | Cause::IgnoresTheRadius)
        && (setup.scene.has_gravity() || Ending::has_corners(setup))
        && Ending::is_worth_comparing(setup)
}

/// The cause of the first hit, or a worse one that shows when both methods are flown to the end in
/// `world`. `first` is the reference's first hit. The flights are given up if `goes_on` is false of
/// a tick.
pub fn in_the_end(
    world: &mut World,
    setup: &Arc<Setup>,
    method: Method,
    (at_first, first): (Cause, Option<Hit>),
    goes_on: &mut dyn FnMut(u32) -> bool,
) -> Cause {
    let Some(first) = first.filter(|_| may_matter(setup, at_first)) else { return at_first };
    let ours = fly(world, setup, method, goes_on);
    // Without gravity the only fault to find is a leak, which needs no reference.
    let truth = if setup.scene.has_gravity() {
        fly(world, setup, Method::REFERENCE, goes_on)
    } else {
        Ending::default()
    };
    cause(setup, method, &ours, &truth, &first).unwrap_or(at_first)
}

fn fly(
    world: &mut World,
    setup: &Arc<Setup>,
    method: Method,
    goes_on: &mut dyn FnMut(u32) -> bool,
) -> Ending {
    sim::load(world, setup, method);
    let mut ending = Ending::default();
    for tick in 1..=setup.scene.ticks {
        if sim::run_tick(world).is_halted || !goes_on(tick) {
            break;
        }
        ending.note(world);
    }
    ending
}

/// How `ours` is worse than `truth`, the ending of the reference, whose first hit is `first`.
pub fn cause(
    setup: &Setup,
    method: Method,
    ours: &Ending,
    truth: &Ending,
    first: &Hit,
) -> Option<Cause> {
    if ours.has_leaked || !setup.scene.has_gravity() {
        return ours.has_leaked.then_some(Cause::LeaksAtACorner);
    }
    let hit = ours.last_hit.filter(|_| !ours.spheres.is_empty() && !truth.spheres.is_empty())?;
    let Target::Wall(wall) = hit.target else { return None };
    let wall = &setup.walls[wall];
    let ticks = setup.scene.ticks;
    let surface = wall.shape.nearest(hit.center - hit.time() * wall.velocity).point;
    let height = |center, time: f64| hit.normal.dot(center - time * wall.velocity - surface);
    let ends_at = |ending: &Ending| height(ending.spheres[hit.sphere].0, ticks.into());
    let r = setup.spheres[hit.sphere].radius;
    let sunk = setup.algorithm(method).radius(r) - NOTICEABLE * r.max(setup.scene.gravity.length());
    if height(hit.center, hit.time()) + hit.push < sunk
        && ends_at(ours) < sunk
        && ends_at(truth) > sunk
    {
        return Some(Cause::Sinks);
    }
    if truth.lying.contains(&hit.sphere)
        && hit.tick + LATELY > ticks
        && !ours.lying.contains(&hit.sphere)
    {
        return Some(Cause::Jitters);
    }
    // A wall that moves does work, and how much depends on when it is met.
    if setup.has_moving_walls() || ends_at(ours) < sunk {
        return None;
    }
    let total = |ending: &Ending| -> f64 {
        (0..).zip(&ending.spheres).map(|(i, &state)| setup.energy(i, state)).sum()
    };
    let fall = setup.spheres[first.sphere].mass * first.approach.powi(2) / 2.0;
    let gain = total(ours) - total(truth);
    let is_elastic = setup.scene.restitution == 1.0;
    if is_elastic && gain > NOTICEABLE * fall {
        Some(Cause::GainsHeight)
    } else if is_elastic && gain < -NOTICEABLE * fall {
        Some(Cause::LosesHeight)
    } else {
        None
    }
}
