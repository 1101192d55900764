//! The learner's code in each exercise, kept for the next time that they come to it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::scene::{Document, Source};

/// By the lesson's name or path, and then by the exercise's task, which outlasts a change in the order of steps.
pub type Attempts = BTreeMap<String, BTreeMap<String, Attempt>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    pub code: String,
    pub solved: bool,
}

/// Where the attempt at a step is kept, if that is an exercise.
pub fn place(file: &Source, document: &Document, step: usize) -> Option<(String, String)> {
    let task = document.steps.get(step)?.exercise?;
    let lesson = file.builtin.map(String::from).or_else(|| Some(file.path.as_ref()?.display().to_string()))?;
    let repeats = document.steps[..step].iter().filter(|earlier| earlier.exercise == Some(task)).count();
    Some((lesson, if repeats == 0 { task.name() } else { format!("{} {}", task.name(), repeats + 1) }))
}
