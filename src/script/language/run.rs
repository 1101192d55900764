//! One call of a script, statement by statement, and what is known at each of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::value::ScriptValue;
use super::vector::Vector;
use crate::methods::Fault;

/// What `hit` may answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Bool(bool),
    /// The first l, or any negative number for a miss.
    Number(f64),
}

impl Reply {
    pub fn is_yes(self) -> bool {
        match self {
            Self::Bool(flag) => flag,
            Self::Number(l) => l >= 0.0,
        }
    }
}

#[derive(Debug)]
pub struct Run {
    pub steps: Vec<RunStep>,
    pub outcome: Result<Reply, Fault>,
}

/// A statement that has just run.
#[derive(Debug)]
pub struct RunStep {
    pub line: usize,
    /// Tells apart the statements of one line, in the order in which they are written.
    pub site: usize,
    /// How many calls deep it is. `hit` itself is 1.
    pub depth: usize,
    /// How many variables of its function are in scope.
    pub in_scope: usize,
    pub effect: StepEffect,
    /// The vectors that it worked out on the way, each with how it is written.
    pub parts: Vec<(Option<Arc<str>>, Vector)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub name: Arc<str>,
    /// Its place in the scope. That tells it from a variable of the same name in an outer block.
    pub slot: usize,
    pub value: ScriptValue,
}

#[derive(Debug, PartialEq)]
pub enum StepEffect {
    /// A function begins, with its name and arguments.
    Enter(Arc<str>, Vec<Binding>),
    Set(Binding),
    /// A round of a `for` begins.
    Round(Binding),
    Condition(bool),
    Answer(ScriptValue),
    Print(String),
    /// It has no value to show.
    Pass,
}

/// A run, as far as it has been stepped.
#[derive(Default)]
pub struct RunState<'a> {
    pub current: Option<&'a RunStep>,
    /// The variables of the function that the current step is in. Those of a block that has ended
    /// stay on show.
    pub variables: Vec<&'a Binding>,
    /// For each line, the latest that its statements did.
    pub lines: BTreeMap<usize, Vec<&'a RunStep>>,
}

/// One call of one function.
#[derive(Default)]
struct Call<'a> {
    function: &'a str,
    in_scope: usize,
    variables: Vec<&'a Binding>,
    steps: BTreeMap<(usize, usize), &'a RunStep>,
}

impl RunStep {
    /// The variables that it sets.
    pub fn bindings(&self) -> &[Binding] {
        match &self.effect {
            StepEffect::Enter(_, arguments) => arguments,
            StepEffect::Set(binding) | StepEffect::Round(binding) => std::slice::from_ref(binding),
            _ => &[],
        }
    }
}

impl Run {
    /// After the first `count` steps.
    pub fn state(&self, count: usize) -> RunState<'_> {
        let (mut stack, mut latest) = (Vec::<Call>::new(), BTreeMap::<&str, Call>::new());
        let steps = &self.steps[..count.min(self.steps.len())];
        for step in steps {
            let begins = matches!(step.effect, StepEffect::Enter(..));
            let ended = stack.drain((step.depth - usize::from(begins)).min(stack.len())..);
            latest.extend(ended.rev().map(|call| (call.function, call)));
            if let StepEffect::Enter(function, _) = &step.effect {
                stack.push(Call { function, ..Call::default() });
            }
            if let Some(call) = stack.last_mut() {
                call.take(step);
            }
        }
        let variables = stack.last().map(Call::visible).unwrap_or_default();
        latest.extend(stack.into_iter().map(|call| (call.function, call)));
        let mut state = RunState { current: steps.last(), variables, lines: BTreeMap::new() };
        for step in latest.into_values().flat_map(|call| call.steps.into_values()) {
            state.lines.entry(step.line).or_default().push(step);
        }
        state
    }
}

impl<'a> Call<'a> {
    fn take(&mut self, step: &'a RunStep) {
        let place = (step.line, step.site);
        // In a new round of a loop, the values of the last one no longer hold.
        if matches!(step.effect, StepEffect::Round(_) | StepEffect::Condition(_)) {
            self.steps.split_off(&place);
        }
        self.steps.insert(place, step);
        let bindings = step.bindings();
        if step.in_scope < self.in_scope {
            let has_outer_namesake = |inner: &Binding| {
                self.variables
                    .iter()
                    .any(|outer| outer.name == inner.name && outer.slot < inner.slot)
            };
            let lasts = |each: &&Binding| each.slot < step.in_scope || !has_outer_namesake(each);
            self.variables = self.variables.iter().copied().filter(lasts).collect();
        }
        self.in_scope = step.in_scope + bindings.len();
        for binding in bindings {
            match self
                .variables
                .iter_mut()
                .find(|old| old.name == binding.name && old.slot >= binding.slot)
            {
                Some(old) => *old = binding,
                None => self.variables.push(binding),
            }
        }
    }

    /// Without those that a later one of the same name hides.
    fn visible(&self) -> Vec<&'a Binding> {
        let is_hidden = |index: usize| {
            self.variables[index + 1..].iter().any(|later| later.name == self.variables[index].name)
        };
        (0..self.variables.len())
            .filter(|&index| !is_hidden(index))
            .map(|index| self.variables[index])
            .collect()
    }
}
