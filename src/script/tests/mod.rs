//! Tests that need several parts of `script` together.

mod flights;
mod language;
