//! The hunt: tries a function on inputs that aim at trouble, and shrinks each kind of failure to a
//! small picture.

mod background;
mod case;
mod cause;
mod generate;
mod grade;
mod scripted;
mod search;
mod shrink;
mod stage;
mod truth;

pub use background::Hunter;
#[cfg(test)]
pub use case::Figure;
pub use case::{Case, Part};
#[cfg(any(test, feature = "gui"))]
pub use cause::Grade;
pub use cause::Ignored;
#[cfg(any(test, feature = "bench"))]
pub use generate::generate;
pub use grade::Failure;
pub use scripted::Scripted;
pub use search::{CASES, Function, Hunt, Report, Trouble, plain_tasks};
pub use truth::first_l;
