//! How a command fails, and how messages reach the terminal.

use std::io::{self, Write};

use crate::text::Message;

#[derive(Debug)]
pub enum Failure {
    Refused(Message),
    Output(io::Error),
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes to standard error, and carries on if that is closed.
pub fn tell(kind: &str, message: &Message) {
    _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
    if let Some(snippet) = message.snippet() {
        _ = writeln!(io::stderr(), "{}", printable(snippet));
    }
}

/// Names come from files, and must not be able to steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
