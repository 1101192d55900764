//! Tests that need several parts of `marking` together.

mod hunt;
mod planted;
mod textbook;
