//! Homework: starter files, and the hunt for functions in other languages.
//!
//! This is the only part of oneframe that runs other people's programs.

mod language;
mod mark;
mod process;
mod program;
mod starter;
mod toolchain;

pub use language::Language;
pub use mark::{Marked, Rules, files_in, mark_file, mark_program};
pub use process::IS_INTERRUPTED;
pub use program::Program;
pub use starter::starter;
#[cfg(any(test, feature = "bench"))]
pub use toolchain::build;
