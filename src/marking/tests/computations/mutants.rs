//! The mutation trial of the tasks whose answer is a vector or a number.

use super::{computation_of, exact, is_really_wrong, right, size_of};
use crate::marking::hunt::{Case, Failure, Grade, TestedFunction, generate};
use crate::marking::tests::mutation::{MutationTrial, Oracle, mutants};
use crate::marking::tests::trials::function;
use crate::script::{Computation, Task};
use crate::text::keyword::Keyword;

/// An input of another seed on which exact arithmetic disagrees. It is slow, so few are tried.
fn wrong_answer(task: Task, code: &str, count: usize) -> Option<String> {
    let cases: Vec<Case> = (0..count / 10).filter_map(|index| generate(task, 99, index)).collect();
    for (case, reply) in cases.iter().zip(function(task, code).replies(&cases).unwrap()) {
        let is_rounding = Failure::of(case, reply).is_some_and(|it| it.grade == Grade::Rounding);
        if !is_rounding && !exact::is_right(computation_of(case), reply, 1e-9 * size_of(case)) {
            return Some(case.text());
        }
    }
    None
}

#[test]
#[ignore = "takes minutes"]
fn none_survives_wrongly_is_accused_wrongly_or_is_given_a_false_cause() {
    let mut trial = MutationTrial::default();
    for &computation in Computation::ALL {
        let code = right(computation);
        let oracle = Oracle { wrong_answer, is_really_wrong };
        trial.try_task(Task::Compute(computation), code, mutants(code), &oracle);
    }
    trial.finish();
}
