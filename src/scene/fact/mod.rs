//! Facts: names for what the simulation knows, such as `swept.hit_tick` or `p1.z`.
//!
//! Captions quote facts in double braces, questions ask for them, and challenges compare them.

mod condition;
mod name;
mod placeholders;

pub use condition::{Condition, Operand, Relation};
pub use name::{Fact, Quantity};
pub use placeholders::{check_placeholders, facts_in, fill_placeholders};
