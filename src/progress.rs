//! A line on standard error now and then, while a command works through many ticks or steps.

use std::io::Write;
use std::time::{Duration, Instant};

use crate::text::msg;

/// Work that is over sooner than this says nothing.
const FIRST: Duration = Duration::from_secs(2);
const BETWEEN: Duration = Duration::from_secs(3);

pub struct Progress {
    next: Instant,
}

impl Progress {
    pub fn start() -> Self {
        Self { next: Instant::now() + FIRST }
    }

    /// `key` is a message with a `done` and an `all`.
    pub fn note(&mut self, key: &'static str, done: usize, all: usize) {
        if Instant::now() >= self.next {
            self.next = Instant::now() + BETWEEN;
            _ = writeln!(std::io::stderr(), "{}", msg!(key, done = done, all = all));
        }
    }
}
