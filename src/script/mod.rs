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
pub use language::{Binding, Reply, Run, Script, State, Step, Value, Vector, What, tokens};
pub use method::{Own, first_touch, step_through};
pub use task::{Mover, Target, Task};
