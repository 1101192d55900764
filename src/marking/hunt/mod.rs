//! The hunt: a property-based test of a learner's function.
//!
//! `generate` makes inputs near edges and corners, `truth` gives their right answers, and `failure`
//! judges each reply, with `tolerance` deciding what rounding excuses. `search` keeps the simplest
//! failure of each kind, `shrink` simplifies it further, and `cause` names what is special about it.

mod background;
mod case;
mod cause;
mod failure;
mod generate;
mod grade;
mod ignored;
mod report;
mod scenes;
mod score;
mod script_function;
mod search;
mod shrink;
mod tolerance;
mod truth;

pub use background::Hunter;
#[cfg(test)]
pub use case::CaseTarget;
pub use case::{Case, CaseArgument};
pub use failure::Failure;
#[cfg(any(test, feature = "bench"))]
pub use generate::generate;
#[cfg(any(test, feature = "gui"))]
pub use grade::Grade;
pub use ignored::Ignored;
pub use report::{CallError, Report};
pub use script_function::ScriptFunction;
pub use search::{CASES, Hunt, TestedFunction, plain_tasks};
pub use truth::time_of_impact;
