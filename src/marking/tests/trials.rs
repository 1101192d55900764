//! What the trials of the hunt share: hunting a function, and reading the report.

use std::sync::atomic::AtomicBool;

use crate::marking::hunt::{
    CallError, Case, Failure, Hunt, Ignored, Report, ScriptFunction, TestedFunction,
};
use crate::script::{Code, HitTask, Reply, Task};
use crate::text::keyword::Keyword;

/// Each of the four movers against each of the five targets.
pub fn twenty_tasks() -> impl Iterator<Item = HitTask> {
    HitTask::plain().filter(|task| !HitTask::MORE_SHAPES.contains(task))
}

pub fn number_in(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |count| count.parse().unwrap())
}

pub fn function(task: Task, code: &str) -> ScriptFunction<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let script = Code::new(&format!("// oneframe: {}\n{code}", task.name())).script().clone();
    ScriptFunction { script: script.unwrap(), threads: 1, is_cancelled: &NEVER }
}

pub fn hunt(task: Task, code: &str, seed: u64, ignored: &[String], cases: usize) -> Report {
    let ignored = Ignored::parse(ignored).unwrap();
    Hunt::new(&mut function(task, code), vec![task], seed, ignored, cases).run()
}

/// A function in Rust, as the hunt sees it.
pub struct Plain<F>(pub F);

impl<F: Fn(&Case) -> Reply> TestedFunction for Plain<F> {
    fn replies(&mut self, cases: &[Case]) -> Result<Vec<Reply>, CallError> {
        Ok(cases.iter().map(&self.0).collect())
    }
}

/// The failures that keep a function from passing.
pub fn counted(report: &Report) -> Vec<&Failure> {
    report.failures.iter().filter(|failure| failure.grade.fails()).collect()
}

pub fn described(report: &Report) -> String {
    let mut text = format!("{:?}", report.error);
    for failure in &report.failures {
        let (sentence, answers) = (failure.sentence(), failure.answers());
        let (grade, case) = (failure.grade.name(), failure.case.text());
        text.push_str(&format!("\n{sentence} {answers} [{grade}] {case}"));
    }
    text
}
