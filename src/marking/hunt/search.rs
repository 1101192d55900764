//! The hunt itself: batches of cases, the simplest failure of each kind, and shrinking.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::case::Case;
use super::cause::{FailureCause, Grade, Ignored};
use super::generate::generate;
use super::grade::{Failure, Mistake, is_hit};
use super::shrink::{candidates, complexity};
use super::truth::time_of_impact;
use crate::script::{Mover, Reply, TargetKind, Task};
use crate::text::{Message, msg};

pub const CASES: usize = 200_000;
const FIRST_BATCH: usize = 800;
/// Later batches are sized to take this long, and a slow function is given fewer cases in all.
const BATCH_TIME: Duration = Duration::from_secs(1);
const MOST_TIME: Duration = Duration::from_secs(30);
const MOST_SHRINKS: usize = 40;

/// The function that is on trial.
pub trait TestedFunction {
    /// One reply for each case.
    fn replies(&mut self, cases: &[Case]) -> Result<Vec<Reply>, CallError>;
}

/// Why a function gave no answer, and to which input, if that is known.
#[derive(Clone, Debug, PartialEq)]
pub struct CallError {
    pub cause: Message,
    pub case: Option<Box<Case>>,
}

impl From<Message> for CallError {
    fn from(cause: Message) -> Self {
        Self { cause, case: None }
    }
}

impl CallError {
    pub fn message(&self) -> Message {
        match &self.case {
            Some(case) => msg!("hunt-with-input", cause = self.cause.clone(), input = case.text()),
            None => self.cause.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub tried: usize,
    /// One for each cause, the worst first.
    pub failures: Vec<Failure>,
    pub error: Option<CallError>,
    /// A likely reason for all of the failures.
    pub hint: Option<Message>,
}

impl Report {
    pub fn is_wrong(&self) -> bool {
        self.failures.iter().any(|failure| failure.grade.fails())
    }

    pub fn has_passed(&self) -> bool {
        !self.is_wrong() && self.error.is_none()
    }
}

/// The plain tasks on which a function for `task` can be tried. Which side of a wall a point
/// belongs on has no true answer.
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

type Kind = (Grade, FailureCause, Mistake);

/// One example is enough of what is only shown.
fn kind_of(failure: &Failure) -> Kind {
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
    batch: usize,
    time: Duration,
    /// The simplest of each kind so far, with its complexity.
    simplest: BTreeMap<Kind, (f64, Failure)>,
    error: Option<CallError>,
    /// Whether it has answered 0, 1, and anything else.
    has_answered: [bool; 3],
}

impl<'a> Hunt<'a> {
    pub fn new(
        function: &'a mut dyn TestedFunction,
        tasks: Vec<Task>,
        seed: u64,
        ignored: Ignored,
        wanted: usize,
    ) -> Self {
        let time = Duration::ZERO;
        let simplest = BTreeMap::new();
        Self {
            function,
            tasks,
            seed,
            ignored,
            wanted,
            tried: 0,
            batch: FIRST_BATCH,
            time,
            simplest,
            error: None,
            has_answered: [false; 3],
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
        let count = self.batch.min(self.wanted - self.tried);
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
        self.batch = (count as f64 * BATCH_TIME.div_duration_f64(started.elapsed()).min(10.0))
            .ceil() as usize;
    }

    /// Returns whether it is the simplest of its kind.
    fn keep(&mut self, failure: Failure) -> bool {
        let kind = kind_of(&failure);
        let complexity = complexity(&failure.case);
        let is_simplest = self.simplest.get(&kind).is_none_or(|(least, _)| complexity < *least);
        if is_simplest {
            self.simplest.insert(kind, (complexity, failure));
        }
        is_simplest
    }

    fn failures(&mut self, cases: &[Case]) -> Result<Vec<Failure>, CallError> {
        let replies = self.function.replies(cases)?;
        for reply in &replies {
            self.has_answered
                [[0.0, 1.0].iter().position(|&l| *reply == Reply::Number(l)).unwrap_or(2)] = true;
        }
        let judged = cases
            .iter()
            .zip(replies)
            .filter_map(|(case, reply)| Failure::of(case, time_of_impact(case), reply));
        let mut failures: Vec<Failure> = judged
            .filter(|failure| !self.ignored.covers(failure.grade, failure.situation, &failure.case))
            .collect();
        let next_ticks: Vec<Case> = failures.iter().filter_map(Failure::next_tick).collect();
        if !next_ticks.is_empty() {
            let mut replies = self.function.replies(&next_ticks)?.into_iter();
            failures.retain(|failure| {
                failure.next_tick().is_none() || !replies.next().is_some_and(is_hit)
            });
        }
        Ok(failures)
    }

    /// All kinds are shrunk side by side, since starting a program costs more than a batch does.
    fn shrink(&mut self) {
        let mut changed: Vec<Failure> =
            self.simplest.values().map(|(_, failure)| *failure).collect();
        for _ in 0..MOST_SHRINKS {
            let cases: Vec<Case> =
                changed.iter().flat_map(|failure| candidates(&failure.case)).collect();
            if cases.is_empty() {
                return;
            }
            let failures = match self.failures(&cases) {
                Ok(failures) => failures,
                Err(error) => return self.error = Some(error),
            };
            // Shrinking can stray beyond the sizes that are fair to try, so it brings no new
            // charge.
            let kept: Vec<Failure> = failures
                .into_iter()
                .filter(|failure| {
                    self.simplest.contains_key(&kind_of(failure)) && self.keep(*failure)
                })
                .collect();
            changed = self
                .simplest
                .values()
                .map(|(_, failure)| *failure)
                .filter(|failure| kept.contains(failure))
                .collect();
        }
    }

    /// What has been found so far.
    pub fn report(&mut self) -> Report {
        if self.error.is_none() {
            self.shrink();
        }
        let mut all: Vec<Failure> = self.simplest.values().map(|(_, failure)| *failure).collect();
        all.sort_by_key(|failure| (failure.grade, failure.cause(), failure.situation));
        let mut failures: Vec<Failure> = Vec::new();
        for failure in all {
            // A function that gets the plainest input wrong gets the special ones wrong for the
            // same reason.
            let explains = |other: &Failure| {
                let is_plain =
                    other.cause() <= FailureCause::Clear && other.mistake == failure.mistake;
                // Some situations can only come about at a slant, and then it is not the slant that
                // is to blame.
                let is_milder = other.cause() < FailureCause::Oblique
                    && matches!(failure.cause(), FailureCause::Oblique | FailureCause::Tilted);
                is_plain
                    || (is_milder
                        && (other.mistake == failure.mistake
                            || other.situation == failure.situation))
                    || (other.cause() == failure.cause() && failure.grade.fails())
            };
            if !failures.iter().any(explains) {
                failures.push(failure);
            }
        }
        let hint = (self.has_answered == [true, true, false]).then(|| msg!("hunt-zero-and-one"));
        Report { tried: self.tried, failures, error: self.error.clone(), hint }
    }
}
