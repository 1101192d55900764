//! The robot, which is the hunt for a mover: it walks one level after another, and keeps one failure
//! for each cause.

use std::sync::atomic::AtomicBool;

use super::case::Case;
use super::cause::{Causes, FailureCause};
use super::failure::Failure;
use super::grade::Grade;
use super::ignored::Ignored;
use super::mistake::Mistake;
use super::report::{CallError, Report};
use super::walk::case::WalkCase;
use super::walk::judge::{Finding, findings, is_confirmed, ticks_to_sink};
use super::walk::levels::{ORDINARY_WALKS, generate};
use super::walk::shrink::shrink;
use super::walk::trial::{Breakdown, TestedMover, Trip};
use crate::geometry::DVec3;
use crate::script::{self, Reply, Script};
use crate::text::{Message, msg};

/// How many levels a full hunt walks.
pub const WALKS: usize = 2_000;
/// An endless loop takes long to stop, so the robot stops after this many crashes.
const MAX_CRASHES: usize = 100;
/// A mover that sinks slowly is followed for up to this many ticks, in this many walks.
const LONGEST_WALK: f64 = 10_000.0;
const MAX_LONG_WALKS: usize = 10;

pub struct Robot<'a> {
    mover: TestedMover<'a>,
    seed: u64,
    ignored: Ignored,
    report: Report,
    crashes: usize,
    long_walks: usize,
    /// The failures so far, each with the error that its code gave, if any.
    kept: Vec<(Failure, Option<Message>)>,
}

impl<'a> Robot<'a> {
    pub fn new(
        script: &'a Script,
        seed: u64,
        ignored: Ignored,
        is_cancelled: &'a AtomicBool,
    ) -> Self {
        let mut report = Report::default();
        for cause in Causes::OF_A_WALK.iter().chain([FailureCause::SeveralWalls]) {
            report.kinds_tried.add_if(!ignored.covers(Grade::Wrong, Causes::of(&[cause])), cause);
        }
        let mover = TestedMover::new(script, is_cancelled);
        Self { mover, seed, ignored, report, crashes: 0, long_walks: 0, kept: Vec::new() }
    }

    /// `watch` is shown the report whenever it changes, and ends the hunt by returning false.
    pub fn run(mut self, mut watch: impl FnMut(&Report) -> bool) -> Report {
        for index in 0..WALKS {
            self.report.error = self.try_a_walk(index, &mut watch).err().map(CallError::from);
            if self.report.error.is_some() || self.crashes == MAX_CRASHES || !watch(&self.report) {
                break;
            }
        }
        // A mover that crashes on everything cannot be run at all.
        if self.mover.answers == 0
            && let Some((failure, Some(cause))) = self.kept.first().cloned()
        {
            let case = Some(Box::new(failure.case));
            let error = Some(CallError { cause, case, line: failure.line });
            self.report = Report { error, ..Report::default() };
        }
        watch(&self.report);
        self.report
    }

    fn try_a_walk(
        &mut self,
        index: usize,
        watch: &mut impl FnMut(&Report) -> bool,
    ) -> Result<(), Message> {
        let case = generate(self.seed, index);
        let mut properties = Causes::NONE;
        properties.add_if(case.walls().len() > 1, FailureCause::SeveralWalls);
        properties.add_if(case.v == DVec3::ZERO, FailureCause::ZeroMotion);
        if properties.has_any(self.ignored.causes) {
            return Ok(());
        }
        let trip = self.walk(case)?;
        self.report.tried += 1;
        self.crashes += usize::from(trip.breakdown == Some(Breakdown::Crash));

        let is_ordinary = index < ORDINARY_WALKS;
        let mut found = findings(&trip, |cause| is_ordinary || self.is_news(cause, &case));
        found.retain(|finding| finding.counts(&self.ignored));
        if is_ordinary && found.is_empty() {
            let right = (self.report.ordinary_share * ORDINARY_WALKS as f64).round() + 1.0;
            self.report.ordinary_share = right / ORDINARY_WALKS as f64;
        }
        found.retain(|finding| self.is_news(finding.cause, &case));
        for finding in found {
            if !is_confirmed(&finding, &mut self.mover)? {
                continue;
            }
            // The first failure is shown at once, and replaced when it has been shrunk.
            if self.kept.is_empty() {
                self.keep(finding);
                watch(&self.report);
            }
            let shrunk = shrink(&mut self.mover, &self.ignored, finding)?;
            self.keep(shrunk);
        }
        Ok(())
    }

    /// Walks a level, and goes on for longer if the mover is slowly sinking into its one wall. Between
    /// several, a push off two of them may creep into a third, which a right mover can do too.
    fn walk(&mut self, mut case: WalkCase) -> Result<Trip, Message> {
        let trip = self.mover.walk(&case)?;
        match ticks_to_sink(&trip) {
            Some(ticks)
                if (f64::from(case.ticks)..LONGEST_WALK).contains(&ticks)
                    && case.walls().len() == 1
                    && self.long_walks < MAX_LONG_WALKS
                    && self.is_news(FailureCause::GoesThrough, &case) =>
            {
                self.long_walks += 1;
                case.ticks = ticks as u32;
                self.mover.walk(&case)
            }
            _ => Ok(trip),
        }
    }

    /// Whether a failure in this level would be the first of its cause, or have fewer walls.
    fn is_news(&self, cause: FailureCause, case: &WalkCase) -> bool {
        let is_as_good = |(failure, _): &(Failure, _)| {
            let walls = failure.case.walk().map_or(0, |kept| kept.walls().len());
            failure.cause == cause && walls <= case.walls().len()
        };
        !self.ignored.causes.has(cause) && !self.kept.iter().any(is_as_good)
    }

    fn keep(&mut self, finding: Finding) {
        let Finding { case, end, cause, mistake, .. } = finding;
        let fault = script::walk(self.mover.script, &case.level(), case.p, case.v, case.r).err();
        let failure = Failure {
            case: Case::Walk(case),
            expected: Reply::Vector(case.true_end()),
            got: Reply::Vector(end),
            mistake,
            grade: Grade::Wrong,
            situation: FailureCause::Ordinary,
            properties: finding.properties(),
            cause,
            is_explained: cause != FailureCause::Ordinary,
            slip: None,
            line: fault.as_ref().and_then(|it| it.line).filter(|_| mistake == Mistake::Crash),
        };
        let error = fault.map(|it| msg!("in-code", line = it.line.unwrap_or(1), cause = it.cause));
        self.kept.retain(|(other, _)| other.cause != cause);
        self.kept.push((failure, error));
        // A breakdown comes first, and then the worst.
        self.kept.sort_by_key(|(failure, _)| failure.cause);

        // A zero input is not to blame if the mover breaks down on others too.
        let breaks_anyway = self.kept[0].0.cause == FailureCause::Ordinary;
        let failures = self.kept.iter().map(|(failure, _)| *failure);
        let is_true = |it: &Failure| !(breaks_anyway && it.cause == FailureCause::ZeroMotion);
        self.report.failures = failures.filter(is_true).collect();
        self.report.hint = self.kept[0].1.clone();
    }
}
