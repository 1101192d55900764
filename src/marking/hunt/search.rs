//! The hunt's main loop: tries cases in batches, keeps the simplest failure of each kind, and
//! shrinks those.

use std::collections::BTreeMap;
use std::time::Duration;

use super::case::Case;
use super::cause::FailureCause;
use super::failure::{Failure, Mistake, is_hit};
use super::generate::generate;
use super::grade::Grade;
use super::ignored::Ignored;
use super::report::{CallError, Report, distinct_failures};
use super::shrink::{candidates, complexity};
use super::truth::time_of_impact;
use crate::platform::clock::Instant;
use crate::script::{Mover, Reply, TargetKind, Task};
use crate::text::{Message, msg};

/// How many cases a full hunt tries.
pub const CASES: usize = 200_000;
const FIRST_BATCH: usize = 800;
/// Later batches are sized to take this long, and a slow function is given fewer cases in all.
const BATCH_TIME: Duration = Duration::from_secs(1);
const MOST_TIME: Duration = Duration::from_secs(30);
const MOST_SHRINKS: usize = 40;

/// A learner's function, as a script or as a program.
pub trait TestedFunction {
    /// One reply for each case.
    fn replies(&mut self, cases: &[Case]) -> Result<Vec<Reply>, CallError>;
}

/// The plain tasks on which a function for `task` can be tried. A point has none, since which side
/// of a wall is the wrong one is the function's own choice.
pub fn plain_tasks(task: Task) -> Result<Vec<Task>, Message> {
    let targets = match task.target {
        _ if task.mover == Mover::Point => return Err(msg!("hunt-no-truth", task = task.name())),
        TargetKind::Wall => vec![TargetKind::Quad, TargetKind::Triangle],
        TargetKind::Shape => {
            vec![TargetKind::Quad, TargetKind::Triangle, TargetKind::Ball, TargetKind::Box]
        }
        plain => vec![plain],
    };
    Ok(targets.into_iter().map(|target| Task { target, ..task }).collect())
}

type FailureKind = (Grade, FailureCause, Mistake);

/// Failures that are only shown have one kind for each grade, since one example is enough.
fn kind_of(failure: &Failure) -> FailureKind {
    if failure.grade.fails() {
        (failure.grade, failure.situation, failure.mistake)
    } else {
        (failure.grade, FailureCause::Touching, Mistake::Miss)
    }
}

pub struct Hunt<'a> {
    function: &'a mut dyn TestedFunction,
    tasks: Vec<Task>,
    seed: u64,
    ignored: Ignored,
    /// How many cases to try in all.
    wanted: usize,
    tried: usize,
    batch_size: usize,
    time: Duration,
    /// The simplest failure of each kind so far, with its complexity.
    simplest: BTreeMap<FailureKind, (f64, Failure)>,
    error: Option<CallError>,
    replies_seen: RepliesSeen,
}

/// A function that only ever answers 0 and 1 probably means false and true, but both read as hits.
#[derive(Default)]
struct RepliesSeen {
    zero: bool,
    one: bool,
    other: bool,
}

impl RepliesSeen {
    fn note(&mut self, reply: Reply) {
        match reply {
            Reply::Number(0.0) => self.zero = true,
            Reply::Number(1.0) => self.one = true,
            _ => self.other = true,
        }
    }

    fn hint(&self) -> Option<Message> {
        (self.zero && self.one && !self.other).then(|| msg!("hunt-zero-and-one"))
    }
}

impl<'a> Hunt<'a> {
    pub fn new(
        function: &'a mut dyn TestedFunction,
        tasks: Vec<Task>,
        seed: u64,
        ignored: Ignored,
        wanted: usize,
    ) -> Self {
        Self {
            function,
            tasks,
            seed,
            ignored,
            wanted,
            tried: 0,
            batch_size: FIRST_BATCH,
            time: Duration::ZERO,
            simplest: BTreeMap::new(),
            error: None,
            replies_seen: RepliesSeen::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.tried >= self.wanted || self.time >= MOST_TIME || self.error.is_some()
    }

    pub fn run(mut self) -> Report {
        while !self.is_over() {
            self.try_a_batch();
        }
        self.report()
    }

    pub fn try_a_batch(&mut self) {
        let count = self.batch_size.min(self.wanted - self.tried);
        let started = Instant::now();
        let case = |index: usize| {
            generate(self.tasks[index % self.tasks.len()], self.seed, index / self.tasks.len())
        };
        let cases: Vec<Case> = (self.tried..self.tried + count).map(case).collect();
        match self.failures(&cases) {
            Ok(failures) => {
                self.tried += count;
                for failure in failures {
                    self.keep(failure);
                }
            }
            Err(error) => self.error = Some(error),
        }
        self.time += started.elapsed();
        let growth = BATCH_TIME.div_duration_f64(started.elapsed()).min(10.0);
        self.batch_size = (count as f64 * growth).ceil() as usize;
    }

    /// Keeps a failure if it is the simplest of its kind so far, and returns whether it is.
    fn keep(&mut self, failure: Failure) -> bool {
        let kind = kind_of(&failure);
        let complexity = complexity(&failure.case);
        let is_simplest = self.simplest.get(&kind).is_none_or(|(least, _)| complexity < *least);
        if is_simplest {
            self.simplest.insert(kind, (complexity, failure));
        }
        is_simplest
    }

    /// Calls the function on each case, and returns the failures that are not ignored.
    fn failures(&mut self, cases: &[Case]) -> Result<Vec<Failure>, CallError> {
        let mut failures = Vec::new();
        for (case, reply) in cases.iter().zip(self.function.replies(cases)?) {
            self.replies_seen.note(reply);
            if let Some(failure) = Failure::of(case, time_of_impact(case), reply)
                && !self.ignored.covers(failure.grade, failure.situation, case)
            {
                failures.push(failure);
            }
        }
        // A miss at exactly l = 1 is forgiven if the function hits in the next tick.
        let next_ticks: Vec<Case> = failures.iter().filter_map(Failure::next_tick).collect();
        if !next_ticks.is_empty() {
            let mut replies = self.function.replies(&next_ticks)?.into_iter();
            failures.retain(|failure| match failure.next_tick() {
                Some(_) => !replies.next().is_some_and(is_hit),
                None => true,
            });
        }
        Ok(failures)
    }

    fn simplest_failures(&self) -> Vec<Failure> {
        self.simplest.values().map(|(_, failure)| *failure).collect()
    }

    /// Simplifies the kept failures until none gets simpler. All kinds share each batch, since
    /// starting a program costs more than a batch does.
    fn shrink(&mut self) -> Result<(), CallError> {
        let mut changed = self.simplest_failures();
        for _ in 0..MOST_SHRINKS {
            let cases: Vec<Case> =
                changed.iter().flat_map(|failure| candidates(&failure.case)).collect();
            if cases.is_empty() {
                break;
            }
            let mut kept = Vec::new();
            for failure in self.failures(&cases)? {
                // Shrinking can stray beyond the sizes that are fair to try, so it may not add a
                // new kind of failure.
                if self.simplest.contains_key(&kind_of(&failure)) && self.keep(failure) {
                    kept.push(failure);
                }
            }
            changed = self.simplest_failures();
            changed.retain(|failure| kept.contains(failure));
        }
        Ok(())
    }

    /// Shrinks and reports what has been found so far.
    pub fn report(&mut self) -> Report {
        if self.error.is_none() {
            self.error = self.shrink().err();
        }
        Report {
            tried: self.tried,
            failures: distinct_failures(self.simplest_failures()),
            error: self.error.clone(),
            hint: self.replies_seen.hint(),
            ordinary_share: 0.0,
        }
    }
}
