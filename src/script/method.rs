//! A script as a method. It answers only whether and when, so the normal comes from the geometry.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::arguments::calls;
use super::code::Code;
use super::language::{Reply, Run, Script};
use super::task::{Mover, TargetKind, Task};
use crate::collision::{Contact, Record};
#[cfg(feature = "gui")]
use crate::figure::{Ink, Listing, Reasoning, Sketch, Trace};
use crate::geometry::{DVec3, Feature, Piece, Plane, Shape};
use crate::methods::axis::Axis;
use crate::methods::swept::Swept;
use crate::methods::{Answer, Cause, CollisionMethod, Course, Fault, Input, Kind};
use crate::text::msg;

const MOST_SPHERES: usize = 1_000;
/// A tick of this many operations takes about a tenth of a second.
const MOST_OPERATIONS_A_TICK: u64 = 1_000_000;
/// For operations that are slow, such as copying long lists.
const LONGEST_TICK: Duration = Duration::from_secs(1);
/// An l this close to the true one is the same touch.
const SAME_L: f64 = 1e-9;

pub struct ScriptMethod {
    script: Result<Arc<Script>, Arc<Fault>>,
    task: Task,
    tick: Mutex<Tick>,
}

/// What the script has done so far in this tick.
#[derive(Default)]
struct Tick {
    calls: usize,
    operations: u64,
    time: Duration,
    fault: Option<Fault>,
}

impl ScriptMethod {
    pub fn new(code: &Code, spheres: usize) -> Self {
        let mut script = code.script().clone();
        if script.is_ok() && spheres > MOST_SPHERES {
            let cause = msg!("code-crowd", count = spheres, limit = MOST_SPHERES);
            script = Err(Arc::new(Fault { line: None, cause }));
        }
        let task = code.task().unwrap_or(Task { mover: Mover::Swept, target: TargetKind::Shape });
        Self { script, task, tick: Mutex::default() }
    }

    fn tick(&self) -> MutexGuard<'_, Tick> {
        self.tick.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl CollisionMethod for ScriptMethod {
    fn test(&self, input: &Input, _record: &mut Record) -> Option<Answer> {
        let script = self.script.as_ref().ok()?;
        let mut tick = self.tick();
        let mut first = None;
        for arguments in calls(self.task, input) {
            if tick.fault.is_some() {
                return None;
            }
            match script.call(&arguments) {
                Ok((reply, cost)) => {
                    first = Contact::earlier(first, contact(self.task, input, reply));
                    tick.calls += 1;
                    tick.operations += cost.operations;
                    tick.time += cost.time;
                }
                Err(fault) => tick.fault = Some(fault),
            }
            if tick.operations > MOST_OPERATIONS_A_TICK || tick.time > LONGEST_TICK {
                tick.fault = Some(Fault {
                    line: None,
                    cause: msg!("code-too-many-calls", calls = tick.calls),
                });
            }
        }
        first.map(Answer::from)
    }

    fn end_tick(&self) -> Option<Fault> {
        match &self.script {
            Ok(_) => std::mem::take(&mut *self.tick()).fault,
            Err(fault) => Some(Fault::clone(fault)),
        }
    }

    fn keyword(&self) -> &'static str {
        "own"
    }

    fn kind(&self) -> Kind {
        self.task.kind()
    }

    fn is_built_in(&self) -> bool {
        false
    }

    fn sees_a_point(&self) -> bool {
        !self.task.mover.has_radius()
    }

    fn is_endless(&self) -> bool {
        self.task.tests_infinite_plane()
    }

    fn can_test(&self, shape: &Shape) -> bool {
        self.task.target.fits(shape)
    }

    fn can_test_spheres(&self) -> bool {
        matches!(self.task.target, TargetKind::Ball | TargetKind::Shape)
    }

    fn can_test_faces(&self) -> bool {
        self.task.target == TargetKind::Shape
    }

    fn why_misplaced(&self, course: &Course) -> Option<Cause> {
        match self.task.mover {
            Mover::Point => Axis.why_misplaced(course),
            _ => (self.is_endless() && !course.meets_the_wall()).then_some(Cause::BesideTheQuad),
        }
    }

    fn why_missed(&self, touches: &Course, crosses: &Course) -> Cause {
        match self.task.mover {
            Mover::Point => Axis.why_missed(touches, crosses),
            _ => crosses
                .why_no_crossing()
                .filter(|_| crosses.meets_the_wall() || crosses.crossing.is_none())
                .unwrap_or(Cause::IgnoresTheRadius),
        }
    }

    #[cfg(feature = "gui")]
    fn ink(&self) -> Ink {
        Ink::Text
    }

    #[cfg(feature = "gui")]
    fn listing(&self, _input: &Input) -> Listing {
        Listing::new("own", "", "")
    }

    /// Its working stands beside its own lines.
    #[cfg(feature = "gui")]
    fn formula(&self, trace: &Trace, _out: &mut Reasoning) -> &'static str {
        if trace.answer.is_some() { "why-own-hit" } else { "why-own-miss" }
    }

    #[cfg(feature = "gui")]
    fn sketch(&self, trace: &Trace, sketch: &mut Sketch) {
        if let Some(l) =
            trace.answer.filter(|_| trace.is_decided() && !self.task.mover.stands_still())
        {
            sketch.point_of_the_path(trace, l);
        }
    }
}

/// The call for this input, statement by statement. Of two calls, it is the one that fails or hits.
pub fn step_through(script: &Script, input: &Input) -> Option<Run> {
    let mut runs: Vec<Run> =
        calls(script.task, input).iter().map(|arguments| script.step_through(arguments)).collect();
    let lateness = |run: &Run| match run.outcome {
        Ok(reply) => Contact::time(contact(script.task, input, reply)),
        Err(_) => -1.0,
    };
    runs.sort_by(|a, b| lateness(a).total_cmp(&lateness(b)));
    runs.into_iter().next()
}

/// The right answer to a task, for a mover that goes from p0 to p1.
pub fn first_touch(task: Task, input: &Input) -> Option<Contact> {
    let r = if task.mover.has_radius() { input.r } else { 0.0 };
    match input.piece {
        Piece::Flat(flat) if task.tests_infinite_plane() => touch_plane(flat.plane, input, r),
        _ => Some(Swept.test(&Input { r, ..*input }, &mut Record::off())?.contact),
    }
}

fn touch_plane(plane: Plane, input: &Input, r: f64) -> Option<Contact> {
    let before = plane.dot(input.p0);
    let after = plane.dot(input.p1);
    let gap = before.abs() - r;
    let closing = (before - after) * before.signum();
    let l = if gap <= 0.0 { 0.0 } else { gap / closing };
    (0.0..=1.0).contains(&l).then(|| Contact::new(l, facing(plane, input), Feature::Face))
}

/// What a reply means for this tick.
fn contact(task: Task, input: &Input, reply: Reply) -> Option<Contact> {
    // After a bounce, the flight's p1 can differ from p0 + v in the last bit. An answer that is
    // right but for that is right.
    let as_given = Input { p1: input.p0 + input.v, ..*input };
    let ends_elsewhere = input.p1 != as_given.p1 && task.target != TargetKind::Wall;
    // In a graze, that bit can move l a long way, or turn a hit into a miss.
    if ends_elsewhere
        && task.mover == Mover::Swept
        && let Reply::Number(l) = reply
        && first_touch(task, &as_given).map_or(l < 0.0, |truth| truth.l == l)
    {
        return first_touch(task, input);
    }
    if !reply.is_yes() {
        return None;
    }
    if task.mover.stands_still() {
        return Some(Contact::at(1.0, input.piece.nearest(input.p1)));
    }
    let truth = match input.piece {
        Piece::Flat(flat) if task.kind() == Kind::Crossing => touch_plane(flat.plane, input, 0.0),
        _ => first_touch(task, input),
    };
    let l = match (reply, truth) {
        (Reply::Number(l), Some(truth)) if ends_elsewhere && (l - truth.l).abs() <= SAME_L => {
            truth.l
        }
        (Reply::Number(l), _) => l + 0.0,
        (Reply::Bool(_), Some(truth)) => truth.l,
        (Reply::Bool(_), None) if task.mover == Mover::Ray && is_ahead(task, input) => return None,
        (Reply::Bool(_), None) => 1.0,
    };
    match truth {
        Some(truth)
            if (l - truth.l).abs() <= SAME_L
                && l <= truth.l.max(1.0)
                && task.kind() == Kind::Sweep =>
        {
            Some(Contact { l, ..truth })
        }
        _ if l > 1.0 => None,
        _ => Some(contact_at(l, task, input, truth)),
    }
}

/// A contact where the code says that there is one, whether or not anything is there.
fn contact_at(l: f64, task: Task, input: &Input, truth: Option<Contact>) -> Contact {
    let nearest = input.piece.nearest(input.p0 + l * input.v);
    match input.piece {
        Piece::Flat(flat) => {
            let front = facing(flat.plane, input);
            let is_on_a_border = task.kind() == Kind::Sweep
                && !task.tests_infinite_plane()
                && nearest.normal.dot(front) > 0.0;
            if is_on_a_border {
                Contact::at(l, nearest)
            } else {
                Contact::new(l, front, Feature::Face)
            }
        }
        // Once it is late, the way back out is the way that it came in.
        Piece::Solid(_) => match truth {
            Some(truth) if truth.l < l => Contact { l, ..truth },
            _ => Contact::at(l, nearest),
        },
    }
}

/// The plane's normal on the side that the step comes from.
fn facing(plane: Plane, input: &Input) -> DVec3 {
    let before = plane.dot(input.p0);
    match input.side {
        Some((normal, _)) => normal,
        None if before < 0.0 || (before == 0.0 && input.v.dot(plane.n) > 0.0) => -plane.n,
        None => plane.n,
    }
}

/// Whether a ray that misses in this tick meets the target in a later one.
fn is_ahead(task: Task, input: &Input) -> bool {
    if let (TargetKind::Plane, Some(flat)) = (task.target, input.flat()) {
        return flat.plane.dot(input.p0) * flat.plane.n.dot(input.v) < 0.0;
    }
    let bounds = input.piece.bounds();
    let v =
        input.v.normalize_or_zero() * 2.0 * (bounds.distance(input.p0) + bounds.size().length());
    first_touch(task, &Input { v, p1: input.p0 + v, ..*input }).is_some()
}
