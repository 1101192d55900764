//! All that differs from one system to another.

pub mod clock;
pub mod confine;
pub mod draft;
pub mod heap;
