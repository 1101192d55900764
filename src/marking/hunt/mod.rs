//! The hunt: tries a function on inputs that aim at error, and shrinks each kind of failure to a
//! small picture.

mod background;
mod case;
mod cause;
mod generate;
mod grade;
mod scenes;
mod script_function;
mod search;
mod shrink;
mod truth;

pub use background::Hunter;
#[cfg(test)]
pub use case::CaseTarget;
pub use case::{Case, CaseArgument};
#[cfg(any(test, feature = "gui"))]
pub use cause::Grade;
pub use cause::Ignored;
#[cfg(any(test, feature = "bench"))]
pub use generate::generate;
pub use grade::Failure;
pub use script_function::ScriptFunction;
pub use search::{CASES, CallError, Hunt, Report, TestedFunction, plain_tasks};
pub use truth::time_of_impact;
