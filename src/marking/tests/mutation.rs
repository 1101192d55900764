//! The mutation trial: right functions are changed one token at a time, and hunted.
//!
//! `ONEFRAME_MUTANTS=1000 cargo test --release --no-default-features mutants -- --ignored
//! --nocapture` tries every mutant of every task.

use super::trials::{counted, described, hunt, number_in};
use crate::marking::hunt::{CASES, Failure, Grade, Report};
use crate::script::{Code, Task};
use crate::text::keyword::Keyword;

/// Each token, and what it may become.
const CHANGES: [(&str, &[&str]); 16] = [
    (" <= ", &[" < ", " >= "]),
    (" >= ", &[" > ", " <= "]),
    (" < ", &[" <= ", " > "]),
    (" > ", &[" >= ", " < "]),
    (" == ", &[" != "]),
    (" + ", &[" - "]),
    (" - ", &[" + "]),
    (" * ", &[" / "]),
    (" / ", &[" * "]),
    (" && ", &[" || "]),
    (" || ", &[" && "]),
    ("fmin", &["fmax"]),
    ("fmax", &["fmin"]),
    ("fabs", &[""]),
    ("= 1 ", &["= 0.99 ", "= 1.01 "]),
    ("= 0 ", &["= 0.01 ", "= -0.01 "]),
];

/// Each mutant, with its changed line.
pub fn mutants(code: &str) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for (old, news) in CHANGES {
        for (at, _) in code.match_indices(old) {
            for new in news {
                let mutant = format!("{}{new}{}", &code[..at], &code[at + old.len()..]);
                let line = mutant.lines().nth(code[..at].matches('\n').count()).unwrap();
                all.push((line.trim().to_owned(), mutant));
            }
        }
    }
    all
}

/// The second opinions by which a task's reports are checked.
pub struct Oracle {
    /// Looks for a wrong answer among so many inputs that the hunt never makes.
    pub wrong_answer: fn(Task, &str, usize) -> Option<String>,
    pub is_really_wrong: fn(&Failure) -> bool,
}

#[derive(Default)]
pub struct MutationTrial {
    tried: usize,
    passed: usize,
    explained: usize,
    survivors: Vec<String>,
    false_causes: Vec<String>,
    accused: Vec<String>,
}

impl MutationTrial {
    /// Tries a right function, and some of its mutants.
    pub fn try_task(
        &mut self,
        task: Task,
        right: &str,
        mut mutants: Vec<(String, String)>,
        oracle: &Oracle,
    ) {
        let cases = number_in("ONEFRAME_CASES", 4_000);
        if !hunt(task, right, 0, &[], cases).has_passed() {
            self.accused.push(task.name());
        }
        mutants.retain(|(_, mutant)| Code::for_task(mutant, Some(task)).script().is_ok());
        fastrand::Rng::with_seed(0).shuffle(&mut mutants);
        for (line, mutant) in mutants.iter().take(number_in("ONEFRAME_MUTANTS", 4)) {
            let report = hunt(task, mutant, 0, &[], cases);
            let name = format!("{}: {line}: {}", task.name(), described(&report));
            println!("{name}");
            self.tried += 1;
            self.passed += usize::from(report.has_passed());
            self.explained += usize::from(!causes(&report).is_empty());
            // A short hunt can miss a kind of failure, so a doubt is settled at the usual length.
            let in_full = || hunt(task, mutant, 0, &[], CASES);
            if report.has_passed() {
                if let Some(case) = (oracle.wrong_answer)(task, mutant, cases)
                    && in_full().has_passed()
                {
                    self.survivors.push(format!("{name}: {case}"));
                }
            } else if !counted(&report).into_iter().all(oracle.is_really_wrong) {
                self.accused.push(name);
            } else if has_false_cause(task, mutant, &report, cases)
                && has_false_cause(task, mutant, &in_full(), CASES)
            {
                self.false_causes.push(name);
            }
        }
    }

    pub fn finish(self) {
        let Self { tried, passed, explained, survivors, false_causes, accused } = self;
        println!("{tried} mutants: {passed} passed, and {explained} were given causes.");
        assert!(
            survivors.is_empty() && false_causes.is_empty() && accused.is_empty(),
            "wrong survivors {survivors:#?}, false causes {false_causes:#?}, accused {accused:#?}"
        );
    }
}

/// The properties of the input that a report blames, unless it names a slip.
pub fn causes(report: &Report) -> Vec<String> {
    if report.failures.iter().any(|failure| failure.slip.is_some()) {
        return Vec::new();
    }
    let blamed = report
        .failures
        .iter()
        .filter(|failure| failure.is_explained && failure.grade == Grade::Wrong);
    blamed.map(|failure| failure.cause().name().to_owned()).collect()
}

/// Without the causes that it was given, a function must be right on the inputs of another seed too.
pub fn has_false_cause(task: Task, code: &str, report: &Report, cases: usize) -> bool {
    let mut ignored = causes(report);
    if ignored.is_empty() {
        return false;
    }
    ignored.push(Grade::Edge.name().to_owned());
    hunt(task, code, 1, &ignored, cases).is_wrong()
}
