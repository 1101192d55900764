//! Tests that need several parts of `script` together.

mod language;
mod method;
