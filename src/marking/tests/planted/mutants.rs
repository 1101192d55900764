//! The mutation trial of the first twenty tasks.

use super::{is_really_wrong, right};
use crate::marking::homework::ProgrammingLanguage;
use crate::marking::hunt::{Case, Failure, Grade, TestedFunction, generate};
use crate::marking::tests::mutation::{MutationTrial, Oracle, mutants};
use crate::marking::tests::trials::{function, twenty_tasks};
use crate::script::Task;

/// The script without its comments, and without the functions that `hit` never leads to.
fn used_part(script: &str) -> String {
    let lines: Vec<&str> = script.lines().filter(|line| !line.starts_with("// ")).collect();
    let code = lines.join("\n");
    let mut unused: Vec<&str> = code.split("fn ").skip(1).collect();
    let mut used = String::new();
    let is_called = |function: &str, used: &str| {
        let (name, _) = function.split_once('(').unwrap();
        name == "hit" || used.contains(&format!("{name}("))
    };
    while let Some(place) = unused.iter().position(|function| is_called(function, &used)) {
        used.push_str(&format!("fn {}\n", unused.remove(place)));
    }
    used
}

/// A wrong answer on inputs that the hunt never makes: its own, each number moved at random.
fn wrong_answer(task: Task, code: &str, count: usize) -> Option<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cases: Vec<Case> = Vec::new();
    for index in 0..count {
        let case = generate(task, 99, index)?;
        let case = case.hit()?.with_numbers(|x| x * (0.97 + 0.06 * random.f64()));
        if case.is_fair() {
            cases.push(Case::Hit(case));
        }
    }
    let replies = function(task, code).replies(&cases).unwrap();
    let mut failures =
        cases.iter().zip(replies).filter_map(|(case, reply)| Failure::of(case, reply));
    Some(failures.find(|failure| failure.grade == Grade::Wrong)?.case.text())
}

#[test]
#[ignore = "takes minutes"]
fn no_wrong_mutant_survives_no_cause_is_false_and_no_right_function_fails() {
    let is_really_wrong = |failure: &Failure| failure.got.is_nan() || is_really_wrong(failure);
    let mut trial = MutationTrial::default();
    for task in twenty_tasks() {
        let code = used_part(&right(task, ProgrammingLanguage::Rhai));
        let oracle = Oracle { wrong_answer, is_really_wrong };
        trial.try_task(Task::Hit(task), &code, mutants(&code), &oracle);
    }
    trial.finish();
}
