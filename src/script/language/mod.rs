//! Rhai as a learner meets it: vectors, IEEE arithmetic, limits, errors in plain words, and
//! stepping.

mod builtin;
mod engine;
mod errors;
mod functions;
mod limits;
mod lints;
mod operators;
mod recorder;
mod run;
mod script;
mod shape;
mod shape_functions;
mod sites;
pub mod tokens;
mod value;
mod vector;

pub use run::{Binding, Reply, Run, RunState, RunStep, StepEffect};
pub use script::Script;
pub use shape::ShapeValue;
pub use value::ScriptValue;
pub use vector::Vector;
