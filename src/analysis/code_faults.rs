//! Where a learner's code departs from its task. If it does not, whatever is wrong is the task's
//! own limit.

use super::relative_flight::RelativeFlight;
use crate::collision::Record;
use crate::geometry::{DVec3, Flat, Piece, Shape, Solid};
use crate::methods::{Cause, Input, WallApproach, parametric};
use crate::scene::Setup;
use crate::script::{Mover, Task, first_touch};
use crate::sim::{Hit, Target};

/// Times that are within this many ticks differ only by rounding.
const SAME_TIME: f64 = 1e-9;

/// `found` is the code's first hit, and `truth` that of the reference. Until then, no path has
/// turned.
pub fn cause(setup: &Setup, task: Task, found: Option<&Hit>, truth: Option<&Hit>) -> Option<Cause> {
    // Which side of a wall is the wrong one is for the code to choose.
    if task.mover == Mover::Point {
        return None;
    }
    let is_found = |due: &Due| {
        found.is_some_and(|found| {
            found.is_of(due.hit.pair()) || found.time() <= due.time + SAME_TIME
        })
    };
    if let Some(missed) =
        truth.and_then(|truth| due(setup, task, truth)).filter(|due| !is_found(due))
    {
        return Some(why_missed(setup, &missed));
    }
    let found = found?;
    let Some(due) = due(setup, task, found) else { return Some(Cause::FalseAlarm) };
    if found.time() > due.time + SAME_TIME {
        Some(Cause::TooLate)
    } else if found.time() >= due.time - SAME_TIME {
        None
    } else if f64::from(found.tick) < due.time - SAME_TIME {
        Some(Cause::FalseAlarm)
    } else {
        Some(Cause::TooEarly)
    }
}

/// When a right answer to the task would first hit, between the two bodies of `hit`.
struct Due<'a> {
    hit: &'a Hit,
    time: f64,
    /// The wall or face that it would hit.
    flat: Option<Flat>,
}

fn due<'a>(setup: &Setup, task: Task, hit: &'a Hit) -> Option<Due<'a>> {
    let sphere = &setup.spheres[hit.sphere];
    let ball;
    let shape = match hit.target {
        Target::Wall(wall) => &*setup.walls[wall].shape,
        Target::Sphere(other) => {
            let other = &setup.spheres[other];
            ball = Shape::Solid(Solid::ball(other.position, other.radius));
            &ball
        }
    };
    // One tick more, so that rounding cannot lose a hit at the very end.
    let plane = shape.face(hit.face).filter(|_| !task.mover.has_radius());
    let line = RelativeFlight::of(setup, hit, plane.as_ref());
    let p0 = line.at(line.since);
    let velocity = line.velocity;
    let span = f64::from(setup.scene.ticks) + 1.0 - line.since;
    let v = span * velocity;
    let r = sphere.radius;
    let mut first = None::<Due>;
    let mut try_piece = |piece: Piece| {
        let input = Input { p0, v, p1: p0 + v, r, piece, side: None };
        if task.target.fits_piece(piece)
            && let Some(touch) = first_touch(task, &input)
            && let Some(time) = when_seen(task, span * touch.l, &input, velocity)
            && time <= span - 1.0 + SAME_TIME
            && first.as_ref().is_none_or(|first| line.since + time < first.time)
        {
            first = Some(Due { hit, time: line.since + time, flat: input.flat().copied() });
        }
        f64::INFINITY
    };
    match shape.face(hit.face).filter(|_| task.tests_infinite_plane() && task.target.fits(shape)) {
        Some(flat) => _ = try_piece(Piece::Flat(&flat)),
        None => shape.pieces_along(p0, v, r, &mut |_, piece| try_piece(piece)),
    }
    first
}

/// A test that stands still sees a touch only if it lasts until the tick ends.
fn when_seen(task: Task, time: f64, input: &Input, velocity: DVec3) -> Option<f64> {
    if !task.mover.stands_still() {
        return Some(time);
    }
    let first = (time - SAME_TIME).ceil().max(1.0);
    [first, first + 1.0].into_iter().find(|&tick| {
        let p = input.p0 + tick * velocity;
        first_touch(task, &Input { p0: p, v: DVec3::ZERO, p1: p, ..*input }).is_some()
    })
}

fn why_missed(setup: &Setup, due: &Due) -> Cause {
    let Some(flat) = due.flat else { return Cause::Missed };
    let line = RelativeFlight::of(setup, due.hit, Some(&flat));
    let Some(crossing) = parametric::solve(line.start, line.velocity, &flat, &mut Record::off())
    else {
        return Cause::Parallel;
    };
    let is_whole =
        (crossing.l - crossing.l.round()).abs() <= WallApproach::EXACT * crossing.l.abs().max(1.0);
    if is_whole && (crossing.l - due.time).abs() <= SAME_TIME {
        Cause::ExactLanding
    } else if flat.extent.margin(crossing.s, crossing.t).abs() <= WallApproach::EXACT {
        Cause::OnTheBorder
    } else {
        Cause::Missed
    }
}
