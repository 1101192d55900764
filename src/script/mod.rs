//! The learner's own test: a Rhai function, run as one more method.

mod arguments;
mod code;
mod language;
mod method;
mod task;
#[cfg(test)]
mod tests;

pub use arguments::calls;
pub use code::{Code, MOST_BYTES};
pub use language::{
    Binding, Reply, Run, RunState, RunStep, Script, ScriptValue, StepEffect, Vector, tokens,
};
pub use method::{ScriptMethod, first_touch, step_through};
pub use task::{Mover, TargetKind, Task};
