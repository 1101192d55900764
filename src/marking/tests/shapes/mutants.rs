//! The mutation trial of the tasks with more shapes.

use fastrand::Rng;

use super::{cases, is_right, right, tasks};
use crate::geometry::rotation;
use crate::marking::hunt::{Case, Failure, Grade, TestedFunction};
use crate::marking::tests::mutation::{MutationTrial, Oracle, mutants};
use crate::marking::tests::trials::function;
use crate::script::{TargetKind, Task, tokens};
use crate::testing::point;

/// Names that a slip of the hand takes for each other.
const ALIKE: [&[&str]; 11] = [
    &["x", "y", "z"],
    &["lo", "lo2"],
    &["hi", "hi2"],
    &["a", "b"],
    &["a2", "b2"],
    &["r", "r2"],
    &["ax", "ay", "az"],
    &["ax2", "ay2", "az2"],
    &["half", "half2"],
    &["center", "center2"],
    &["enter", "leave"],
];

/// The code with one use of a name changed to the next of its like, and the changed line.
fn misnamed(code: &str) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for token in tokens::all(code) {
        let at = token.text.as_ptr().addr() - code.as_ptr().addr();
        let (before, after) = (&code[..at], &code[at + token.text.len()..]);
        let is_declared = before.ends_with("let ")
            || before.lines().last().is_some_and(|line| line.starts_with("fn "));
        for names in ALIKE {
            let Some(place) = names.iter().position(|name| *name == token.text) else { continue };
            let other = names[(place + 1) % names.len()];
            if !is_declared {
                let mutant = format!("{before}{other}{after}");
                let line = mutant.lines().nth(before.matches('\n').count()).unwrap();
                all.push((line.trim().to_owned(), mutant));
            }
        }
    }
    all
}

/// A wrong answer on inputs that the hunt never makes: its own, with each number moved and each
/// solid turned at random.
fn wrong_answer(task: Task, code: &str, count: usize) -> Option<String> {
    let random = &mut Rng::with_seed(1);
    let mut others = Vec::new();
    for case in cases(task, 99, count) {
        let can_turn = task.hit()?.target != TargetKind::Box;
        let turn = rotation(point(random, if can_turn { 3.0 } else { 0.0 }));
        let jog = |x: f64| x * (0.97 + 0.06 * random.f64());
        others.extend(match case {
            Case::Pair(case) => {
                let mut case = case.with_numbers(jog);
                case.solids[0] = case.solids[0].moved(|p| turn * p, glam::DVec3::ZERO);
                case.is_fair().then_some(Case::Pair(case))
            }
            _ => {
                let case = case.hit()?.with_numbers(jog).moved(|p| turn * p, glam::DVec3::ZERO);
                case.is_fair().then_some(Case::Hit(case))
            }
        });
    }
    let replies = function(task, code).replies(&others).unwrap();
    let mut failures =
        others.iter().zip(replies).filter_map(|(case, reply)| Failure::of(case, reply));
    Some(failures.find(|failure| failure.grade == Grade::Wrong)?.case.text())
}

#[test]
#[ignore = "takes minutes"]
fn none_survives_wrongly_is_accused_wrongly_or_is_given_a_false_cause() {
    let is_really_wrong = |failure: &Failure| !is_right(&failure.case, failure.got, 1e-4);
    let mut trial = MutationTrial::default();
    for task in tasks() {
        let all = [mutants(right(task)), misnamed(right(task))].concat();
        trial.try_task(task, right(task), all, &Oracle { wrong_answer, is_really_wrong });
    }
    trial.finish();
}
