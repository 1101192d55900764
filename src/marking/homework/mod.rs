//! Homework: starter files, and marking functions that are written in other languages.
//!
//! This is the only part of oneframe that runs other people's programs, and it does so in a
//! sandbox.

mod build;
mod class;
mod language;
mod mark;
mod program;
mod source_scan;
mod starter;
mod toolchain;
mod traceback;

#[cfg(any(test, feature = "bench"))]
pub use build::build_text;
pub use class::{Class, Submission};
pub use language::ProgrammingLanguage;
pub use mark::{Marked, Marker, MarkingRules};
pub use starter::starter;
