//! What a command says on standard error: messages, and a line now and then while it works through
//! many ticks or steps.

use std::io::{self, Write};
use std::time::Duration;

use super::clock::Instant;
use crate::text::{Message, msg};

/// Work that is over sooner than this says nothing.
const FIRST_DELAY: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_secs(3);

/// Writes a line of progress every few seconds.
pub struct ProgressLog {
    next: Instant,
}

impl ProgressLog {
    pub fn start() -> Self {
        Self { next: Instant::now() + FIRST_DELAY }
    }

    /// Writes a line if one is due. `key` is a message with a `done` and an `all`.
    pub fn note(&mut self, key: &'static str, done: usize, all: usize) {
        if Instant::now() >= self.next {
            self.next = Instant::now() + INTERVAL;
            _ = writeln!(io::stderr(), "{}", msg!(key, done = done, all = all));
        }
    }
}

/// Writes to standard error, and carries on if that is closed.
pub fn tell(kind: &str, message: &Message) {
    _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
    if let Some(snippet) = message.snippet() {
        _ = writeln!(io::stderr(), "{}", printable(snippet));
    }
}

/// Replaces control characters. Names come from files, and must not be able to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
