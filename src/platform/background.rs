//! Work on other threads.

pub use std::thread::{JoinHandle, scope, sleep, spawn};

/// How many threads can run at once. At least 1.
pub fn core_count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
