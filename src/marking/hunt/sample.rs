//! The function's replies to the hunt's first cases, right and wrong alike. The cases are the same
//! under every seed, and so is all that is worked out from them: the slip, the share of the score,
//! and the kinds of case that a pass names.

use super::case::{Case, Slip};
use super::cause::{Causes, FailureCause};
use super::examiner::{Examiner, Judgement};
use super::grade::Grade;
use super::hit::case::HitCase;
use super::hit::judge::is_hit;
use super::hit::properties::properties;
use super::hit::slip::HitSlip;
use super::hit::tolerance::is_in_plane;
use super::ignored::Ignored;
use super::mistake::Mistake;
use super::report::CallError;
use crate::geometry::DVec3;
use crate::script::Reply;

/// Fewer replies than this could fit a slip by chance.
const ENOUGH: usize = 5;

#[derive(Default)]
pub struct Sample {
    trials: Vec<Trial>,
}

struct Trial {
    case: Case,
    properties: Causes,
    is_eventful: bool,
    is_decisive: bool,
    reply: Option<Reply>,
    /// Only a mistake of the grade `wrong`.
    mistake: Option<Mistake>,
}

fn is_ordinary(case: &HitCase) -> bool {
    !properties(case, Grade::Wrong).has_any(Causes::SPECIAL) && !is_in_plane(case)
}

impl Sample {
    /// Cases with an ignored cause are left out.
    pub fn new(cases: &[Case], verdicts: &[Judgement], ignored: &Ignored) -> Self {
        let mut trials = Vec::new();
        for (&case, &Judgement { reply, failure }) in cases.iter().zip(verdicts) {
            let properties = case.properties(Grade::Wrong);
            if properties.has_any(ignored.causes) {
                continue;
            }
            let mistake = match failure {
                _ if reply.is_none() => Some(Mistake::Crash),
                Some(failure) if failure.grade == Grade::Wrong => Some(failure.mistake),
                _ => None,
            };
            let is_eventful = case.is_eventful();
            let is_decisive = case.is_decisive();
            trials.push(Trial { case, properties, is_eventful, is_decisive, reply, mistake });
        }
        Self { trials }
    }

    fn ordinary(&self) -> impl Iterator<Item = &Trial> {
        self.trials
            .iter()
            .filter(|trial| trial.is_decisive && !trial.properties.has_any(Causes::SPECIAL))
    }

    /// The properties of the cases that were tried and counted. `touching` stands for all exact
    /// touches, if none of them is ignored.
    pub fn kinds_tried(&self, ignored: &Ignored) -> Causes {
        use FailureCause::{Border, Landing, StartsOnTheSurface, Touching};
        if ignored.covers(Grade::Wrong, Causes::NONE) {
            return Causes::NONE;
        }
        let mut all = Causes::NONE;
        let mut has_a_touch = false;
        for trial in &self.trials {
            if trial.is_decisive {
                all = all.union(trial.properties);
            } else if trial.case.is_an_exact_touch() {
                has_a_touch = true;
            }
        }
        let touches = Causes::of(&[Border, Landing, StartsOnTheSurface, Touching]);
        all.add_if(has_a_touch && !ignored.covers(Grade::Edge, touches), Touching);
        all
    }

    /// The share of ordinary hits that it gets right, less the share of ordinary misses that it
    /// gets wrong, so that a constant answer gets 0. A hit with the wrong l counts as half right.
    pub fn ordinary_share(&self) -> f64 {
        let share_right = |is_eventful: bool| {
            let mut credit = 0.0;
            let mut count = 0.0_f64;
            for trial in self.ordinary().filter(|trial| trial.is_eventful == is_eventful) {
                count += 1.0;
                credit += match trial.mistake {
                    None => 1.0,
                    Some(Mistake::WrongL) => 0.5,
                    Some(_) => 0.0,
                };
            }
            (count > 0.0).then(|| credit / count)
        };
        // No constant is the right vector, so for a vector the first share is enough.
        let has_misses =
            self.trials.iter().any(|trial| !trial.case.task().answer_kind().is_vector());
        let of_misses = share_right(false).filter(|_| has_misses).unwrap_or(1.0);
        (share_right(true).unwrap_or(0.0) + of_misses - 1.0).max(0.0)
    }

    /// Whether some hit and some miss have none of the causes, and are answered rightly. If not,
    /// the causes only list everything that there is to get wrong.
    pub fn is_right_without(&self, causes: Causes) -> bool {
        let is_right = |trial: &Trial| {
            // The empty function is right, too, where a sphere should stop dead.
            let is_luck = trial.is_eventful && trial.reply == Some(Reply::Vector(DVec3::ZERO));
            let counts = trial.is_decisive && !is_luck;
            trial.mistake.is_none() && !trial.properties.has_any(causes) && counts
        };
        [true, false].into_iter().all(|is_eventful| {
            let mut trials = self.trials.iter().filter(|trial| trial.is_eventful == is_eventful);
            trials.clone().next().is_none() || trials.any(is_right)
        })
    }

    /// Whether each cause has a failure here that none of the others accounts for.
    pub fn fails_for_each(&self, causes: Causes) -> bool {
        causes.iter().all(|cause| {
            let mut failing = self.trials.iter().filter(|trial| trial.mistake.is_some());
            failing.any(|trial| trial.properties.shared_with(causes) == Causes::of(&[cause]))
        })
    }

    /// The slip that accounts for every ordinary reply, if one does.
    pub fn slip(&self, examiner: &mut Examiner) -> Result<Option<Slip>, CallError> {
        if self.ordinary().all(|trial| trial.mistake.is_none()) {
            return Ok(None);
        }
        if let Some(slip) = Slip::all().find(|&slip| self.shows(slip)) {
            return Ok(Some(slip));
        }
        Ok(self.needs_a_unit_v(examiner)?.then_some(Slip::Hit(HitSlip::UnitV)))
    }

    fn shows(&self, slip: Slip) -> bool {
        let mut mistakes = 0;
        let mut hits = 0;
        // With no radius, a sphere that stands still hits only from inside.
        let inside = self.trials.iter().filter(|trial| {
            slip == Slip::Hit(HitSlip::NoRadius)
                && trial.is_decisive
                && trial.case.hit().is_some_and(|case| case.mover.stands_still())
                && trial.properties.shared_with(Causes::SPECIAL)
                    == Causes::of(&[FailureCause::StartsInside])
        });
        for trial in self.ordinary().chain(inside) {
            let Some(reply) = trial.reply else { continue };
            // The function may have a second bug, on special paths.
            if let (Case::Hit(case), Slip::Hit(slip)) = (&trial.case, slip)
                && let Some((other, _)) = slip.restate(case, reply)
                && !other.mover.stands_still()
                && !is_ordinary(&other)
            {
                continue;
            }
            match trial.case.fits(slip, reply) {
                None => continue,
                Some(false) => return false,
                Some(true) => {}
            }
            mistakes += usize::from(trial.mistake.is_some());
            hits += usize::from(matches!(trial.case, Case::Compute(_)) || is_hit(reply));
        }
        mistakes > 0 && hits >= ENOUGH
    }

    /// Whether every ordinary mistake goes away when its case is scaled so that |v| is 1.
    fn needs_a_unit_v(&self, examiner: &mut Examiner) -> Result<bool, CallError> {
        let mut scaled = Vec::new();
        let mut mistakes = 0;
        for trial in self.ordinary() {
            let Some(case) = trial.case.hit().filter(|case| case.v != DVec3::ZERO) else {
                continue;
            };
            let case = case.scaled(1.0 / case.v.length());
            if trial.reply.is_some() && is_ordinary(&case) {
                scaled.push(Case::Hit(case));
                mistakes += usize::from(trial.mistake.is_some());
            }
        }
        if mistakes < ENOUGH {
            return Ok(false);
        }
        Ok(examiner.failures(&scaled)?.iter().all(|failure| failure.grade != Grade::Wrong))
    }
}
