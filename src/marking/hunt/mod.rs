//! The hunt: a property-based test of a learner's function.
//!
//! `generate` makes inputs near edges and corners, `truth` gives their right answers, and `failure`
//! judges each reply, with `tolerance` deciding what rounding excuses. `search` runs the batches
//! through the `examiner`, and keeps the failures as `evidence`. `diagnosis` then looks for a
//! `slip`, or for a `cover` of the failures' `properties` that their `twins` bear out, and `shrink`
//! simplifies one example of each. `score` turns the report into a mark.

mod background;
mod case;
mod cause;
mod cover;
mod diagnosis;
mod evidence;
mod examiner;
mod failure;
mod generate;
mod grade;
mod ignored;
mod properties;
mod report;
mod sample;
mod scenes;
mod score;
mod script_function;
mod search;
mod shrink;
mod slip;
mod tolerance;
mod truth;
mod twins;

pub use background::Hunter;
pub use case::{Case, CaseArgument, CaseTarget};
pub use examiner::TestedFunction;
pub use failure::Failure;
#[cfg(any(test, feature = "bench"))]
pub use generate::generate;
#[cfg(any(test, feature = "gui"))]
pub use grade::Grade;
pub use ignored::Ignored;
pub use report::{CallError, Report};
pub use script_function::ScriptFunction;
pub use search::{CASES, Hunt, plain_tasks};
pub use truth::time_of_impact;
