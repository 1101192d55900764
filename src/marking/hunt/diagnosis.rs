//! Turns all the failures that were found into a few that are worth showing, each with its cause.
//!
//! Causes are named only if every failing case has one of them, and the function is right on the
//! twins of those cases that have none. If no such causes exist, one failure is shown as it is.

use super::case::{Case, Slip};
use super::cause::{Causes, FailureCause};
use super::cover::smallest_cover;
use super::evidence::Evidence;
use super::examiner::Examiner;
use super::failure::Failure;
use super::grade::Grade;
use super::mistake::Mistake;
use super::plain_numbers::MAX_SHRINKS;
use super::report::CallError;
use super::sample::Sample;

/// If twins refute this many guesses at the causes, the failures stay unexplained.
const MAX_GUESSES: usize = 8;
/// Each special case can have a bug of its own. But more kinds of ordinary case than this take in
/// nearly all of them.
const MAX_ORDINARY_CAUSES: u32 = 2;
/// Shrinking can get stuck, so it starts from several failures.
const STARTS: usize = 3;

/// One thing to report, and the failures that could show it.
struct Finding {
    /// Each has its cause and its slip filled in.
    examples: Vec<Failure>,
    /// The causes of other findings, which would confuse an example of this one.
    others: Causes,
}

/// The shrunk failures to report, the worst first.
pub fn diagnose(
    examiner: &mut Examiner,
    sample: &Sample,
    evidence: &mut Evidence,
) -> Result<Vec<Failure>, CallError> {
    let mut findings = match sample.slip(examiner)? {
        Some(slip) => of_a_slip(slip, &evidence.of_grade(Grade::Wrong)),
        None => Vec::new(),
    };
    if findings.is_empty() {
        findings = match tested_causes(examiner, sample, evidence)? {
            Some(causes) => of_causes(causes, evidence),
            None => vec![unexplained(&evidence.of_grade(Grade::Wrong))],
        };
    }
    // Failures that do not count would distract from those that do.
    if findings.is_empty() {
        for grade in [Grade::InPlane, Grade::Rounding] {
            findings.push(Finding { examples: evidence.of_grade(grade), others: Causes::NONE });
        }
    }
    shrink(examiner, findings)
}

fn cover_of(failures: &[Failure]) -> Option<Causes> {
    smallest_cover(&failures.iter().map(|failure| failure.properties).collect::<Vec<_>>())
}

/// Guesses the causes of the `wrong` failures, and tries twins without them, until a guess holds.
fn tested_causes(
    examiner: &mut Examiner,
    sample: &Sample,
    evidence: &mut Evidence,
) -> Result<Option<Causes>, CallError> {
    for _ in 0..MAX_GUESSES {
        let failures = evidence.of_grade(Grade::Wrong);
        let Some(causes) = cover_of(&failures) else { break };
        let mut cases: Vec<Case> = Vec::new();
        for failure in &failures {
            for cause in failure.properties.shared_with(causes).iter() {
                cases.extend(failure.case.twins(cause));
            }
        }
        let mut refuting = examiner.failures(&cases)?;
        refuting.retain(|twin| twin.grade == Grade::Wrong && !twin.properties.has_any(causes));
        if refuting.is_empty() {
            return Ok((failures.is_empty() || explains(causes, sample)).then_some(causes));
        }
        for twin in refuting {
            evidence.keep(twin);
        }
    }
    Ok(None)
}

/// Whether causes that cover every failure say anything. Enough of them would cover any bug.
fn explains(causes: Causes, sample: &Sample) -> bool {
    let special = Causes::SPECIAL.with(FailureCause::ZeroComponent);
    let ordinary = causes.count() - causes.shared_with(special).count();
    // A bug on ordinary cases also fails now and then on others, whose properties are not to blame.
    let may_be_chance = ordinary > 0 && causes.count() > 1 && !sample.fails_for_each(causes);
    ordinary <= MAX_ORDINARY_CAUSES && !may_be_chance && sample.is_right_without(causes)
}

/// A finding for each cause, and then for the exact touches that those causes do not account for.
fn of_causes(causes: Causes, evidence: &Evidence) -> Vec<Finding> {
    let mut findings = one_for_each(causes, &evidence.of_grade(Grade::Wrong), Causes::NONE);
    // A bug on ordinary cases spoils exact touches too.
    if causes.shared_with(Causes::SPECIAL) != causes {
        return findings;
    }
    let mut touches = evidence.of_grade(Grade::Edge);
    touches.retain(|failure| !failure.properties.has_any(causes));
    // Every exact touch is along an axis, so only its situation can be the cause.
    let situations: Vec<Causes> =
        touches.iter().map(|failure| failure.properties.shared_with(Causes::SITUATIONS)).collect();
    match smallest_cover(&situations) {
        Some(kinds) => findings.extend(one_for_each(kinds, &touches, causes)),
        None => findings.push(unexplained(&touches)),
    }
    findings
}

fn one_for_each(causes: Causes, failures: &[Failure], also_avoided: Causes) -> Vec<Finding> {
    let mut findings = Vec::new();
    for cause in causes.iter() {
        let others = causes.without(cause).union(also_avoided);
        let mut examples = Vec::new();
        for failure in failures {
            if failure.properties.has(cause) && !failure.properties.has_any(others) {
                examples.push(Failure { cause, is_explained: true, ..*failure });
            }
        }
        findings.push(Finding { examples, others });
    }
    findings
}

/// The plainest failures, with nothing blamed.
fn unexplained(failures: &[Failure]) -> Finding {
    let mut examples = failures.to_vec();
    examples.sort_by_key(|failure| {
        let is_plain = matches!(failure.situation, FailureCause::OnTheFace | FailureCause::Clear);
        (failure.properties.has_any(Causes::SPECIAL), !is_plain)
    });
    Finding { examples, others: Causes::NONE }
}

/// The slip, and then any special cases in which the function does not even do that.
fn of_a_slip(slip: Slip, failures: &[Failure]) -> Vec<Finding> {
    let (slipped, rest): (Vec<Failure>, Vec<Failure>) =
        failures.iter().partition(|failure| shows_slip(slip, failure));
    if slipped.is_empty() {
        return Vec::new();
    }
    let mut finding = match cover_of(&slipped) {
        Some(causes) if causes.count() == 1 && !causes.has_any(Causes::SPECIAL) => {
            one_for_each(causes, &slipped, Causes::NONE).remove(0)
        }
        _ => unexplained(&slipped),
    };
    for example in &mut finding.examples {
        example.slip = Some(slip);
    }
    let mut findings = vec![finding];
    let special: Vec<Causes> =
        rest.iter().map(|failure| failure.properties.shared_with(Causes::SPECIAL)).collect();
    if let Some(causes) = smallest_cover(&special) {
        findings.extend(one_for_each(causes, &rest, Causes::NONE));
    }
    findings
}

fn shows_slip(slip: Slip, failure: &Failure) -> bool {
    failure.mistake != Mistake::NotANumber && failure.case.fits(slip, failure.got) != Some(false)
}

/// Simplifies each finding's examples until none gets simpler, and returns the best one of each.
/// All share each batch, since starting a program costs more than a batch does.
fn shrink(examiner: &mut Examiner, mut findings: Vec<Finding>) -> Result<Vec<Failure>, CallError> {
    // The examples that are still getting simpler: which finding, and which example of it.
    let mut active: Vec<(usize, usize)> = Vec::new();
    for (place, finding) in findings.iter_mut().enumerate() {
        let first_cause = finding.examples.first().map(|first| first.cause);
        finding.examples.retain(|example| Some(example.cause) == first_cause);
        finding.examples.truncate(STARTS);
        active.extend((0..finding.examples.len()).map(|index| (place, index)));
    }
    for _ in 0..MAX_SHRINKS {
        let mut cases: Vec<Case> = Vec::new();
        let mut owners = Vec::new();
        for &(place, index) in &active {
            cases.extend(findings[place].examples[index].case.candidates());
            owners.resize(cases.len(), (place, index));
        }
        active.clear();
        for ((place, index), verdict) in owners.into_iter().zip(examiner.examine(&cases)?) {
            let Finding { examples, others } = &mut findings[place];
            let old = examples[index];
            if let Some(new) = verdict.failure
                && shows_the_same(&new, &old, *others)
                && new.case.complexity() < old.case.complexity()
            {
                let Failure { cause, is_explained, slip, .. } = old;
                examples[index] = Failure { cause, is_explained, slip, ..new };
                active.push((place, index));
            }
        }
        active.dedup();
    }
    let simplest = |finding: Finding| {
        let examples = finding.examples.into_iter();
        examples.min_by(|a, b| a.case.complexity().total_cmp(&b.case.complexity()))
    };
    Ok(findings.into_iter().filter_map(simplest).collect())
}

fn shows_the_same(new: &Failure, old: &Failure, others: Causes) -> bool {
    new.grade == old.grade
        && new.mistake == old.mistake
        && new.properties.has(old.cause)
        && !new.properties.has_any(others)
        && old.slip.is_none_or(|slip| shows_slip(slip, new))
}
