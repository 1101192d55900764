//! The function's replies to the hunt's first cases, right and wrong alike. The cases are the same
//! under every seed, and so is all that is worked out from them: the slip, the share of the score,
//! and the kinds of case that a pass names.

use super::case::Case;
use super::cause::{Causes, FailureCause};
use super::examiner::{Examiner, Judgement};
use super::failure::{Mistake, fits, is_hit};
use super::grade::Grade;
use super::ignored::Ignored;
use super::properties::properties;
use super::report::CallError;
use super::slip::Slip;
use super::tolerance::{is_exact, is_in_plane, is_on_a_seam, robust_answer};
use super::truth::time_of_impact;
use crate::geometry::DVec3;
use crate::script::Reply;
use crate::text::keyword::Keyword;

/// Fewer replies than this could fit a slip by chance.
const ENOUGH: usize = 5;

#[derive(Default)]
pub struct Sample {
    trials: Vec<Trial>,
}

struct Trial {
    case: Case,
    properties: Causes,
    is_a_hit: bool,
    /// Whether any wrong reply would count. Where rounding may decide, even a constant is right.
    is_decisive: bool,
    reply: Option<Reply>,
    /// Only a mistake of the grade `wrong`.
    mistake: Option<Mistake>,
}

fn is_ordinary(case: &Case) -> bool {
    !properties(case, Grade::Wrong).has_any(Causes::SPECIAL) && !is_in_plane(case)
}

impl Sample {
    /// Cases with an ignored cause are left out.
    pub fn new(cases: &[Case], verdicts: &[Judgement], ignored: &Ignored) -> Self {
        let mut trials = Vec::new();
        for (&case, &Judgement { reply, failure }) in cases.iter().zip(verdicts) {
            let properties = properties(&case, Grade::Wrong);
            if properties.has_any(ignored.causes) {
                continue;
            }
            let mistake = match failure {
                _ if reply.is_none() => Some(Mistake::Crash),
                Some(failure) if failure.grade == Grade::Wrong => Some(failure.mistake),
                _ => None,
            };
            let is_a_hit = time_of_impact(&case).is_some();
            let is_decisive =
                robust_answer(&case).is_some() && !is_on_a_seam(&case) && !is_in_plane(&case);
            trials.push(Trial { case, properties, is_a_hit, is_decisive, reply, mistake });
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
            } else if is_exact(&trial.case) && !is_in_plane(&trial.case) {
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
        let share_right = |is_a_hit: bool| {
            let mut credit = 0.0;
            let mut count = 0.0_f64;
            for trial in self.ordinary().filter(|trial| trial.is_a_hit == is_a_hit) {
                count += 1.0;
                credit += match trial.mistake {
                    None => 1.0,
                    Some(Mistake::WrongL) => 0.5,
                    Some(_) => 0.0,
                };
            }
            credit / count.max(1.0)
        };
        (share_right(true) + share_right(false) - 1.0).max(0.0)
    }

    /// Whether some hit and some miss have none of the causes, and are answered rightly. If not,
    /// the causes only list everything that there is to get wrong.
    pub fn is_right_without(&self, causes: Causes) -> bool {
        [true, false].into_iter().all(|is_a_hit| {
            self.trials.iter().any(|trial| {
                trial.is_a_hit == is_a_hit
                    && trial.mistake.is_none()
                    && !trial.properties.has_any(causes)
                    && trial.is_decisive
            })
        })
    }

    /// The slip that accounts for every ordinary reply, if one does.
    pub fn slip(&self, examiner: &mut Examiner) -> Result<Option<Slip>, CallError> {
        if self.ordinary().all(|trial| trial.mistake.is_none()) {
            return Ok(None);
        }
        if let Some(&slip) = Slip::ALL.iter().find(|&&slip| self.shows(slip)) {
            return Ok(Some(slip));
        }
        Ok(self.needs_a_unit_v(examiner)?.then_some(Slip::UnitV))
    }

    fn shows(&self, slip: Slip) -> bool {
        let mut mistakes = 0;
        let mut hits = 0;
        for trial in self.ordinary() {
            let Some(reply) = trial.reply else { continue };
            let Some((other, _)) = slip.restate(&trial.case, reply) else { continue };
            // The function may have a second bug, on special paths.
            if !other.mover.stands_still() && !is_ordinary(&other) {
                continue;
            }
            if !fits(slip, &trial.case, reply) {
                return false;
            }
            mistakes += usize::from(trial.mistake.is_some());
            hits += usize::from(is_hit(reply));
        }
        mistakes > 0 && hits >= ENOUGH
    }

    /// Whether every ordinary mistake goes away when its case is scaled so that |v| is 1.
    fn needs_a_unit_v(&self, examiner: &mut Examiner) -> Result<bool, CallError> {
        let mut scaled = Vec::new();
        let mut mistakes = 0;
        for trial in self.ordinary().filter(|trial| trial.case.v != DVec3::ZERO) {
            let case = trial.case.scaled(1.0 / trial.case.v.length());
            if trial.reply.is_some() && is_ordinary(&case) {
                scaled.push(case);
                mistakes += usize::from(trial.mistake.is_some());
            }
        }
        if mistakes < ENOUGH {
            return Ok(false);
        }
        Ok(examiner.failures(&scaled)?.iter().all(|failure| failure.grade != Grade::Wrong))
    }
}
