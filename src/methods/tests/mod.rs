//! Tests that need several parts of `methods` together.

#[cfg(feature = "gui")]
pub mod listings;
mod swept_sphere;
