//! Rhai as a learner meets it: vectors, IEEE arithmetic, limits, errors in plain words, and
//! stepping.

mod body;
mod call;
mod engine;
mod errors;
mod functions;
mod habits;
mod helpers;
mod limits;
mod operators;
mod recorder;
mod run;
mod script;
mod sites;
pub mod tokens;
mod value;
mod vector;

pub use body::Body;
pub use run::{Binding, Reply, Run, State, Step, What};
pub use script::Script;
pub use value::Value;
pub use vector::Vector;
