//! The hunt: tries a function on inputs that aim at trouble, and shrinks each kind of failure to a small picture.

mod case;
mod cause;
mod generate;
mod grade;
mod scripted;
mod search;
mod shrink;
mod stage;
mod truth;

pub use case::{Case, Figure, Part};
pub use cause::{Cause, Grade, Ignored};
pub use generate::generate;
pub use grade::{Failure, Mistake};
pub use scripted::Scripted;
pub use search::{CASES, Function, Hunt, Report, Trouble, plain_tasks};
pub use truth::first_l;
