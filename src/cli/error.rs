//! How a command fails.

use std::io;

use crate::text::Message;

#[derive(Debug)]
pub enum CommandError {
    /// The input was bad, or the work could not be done.
    Refused(Message),
    /// The results could not be written.
    Output(io::Error),
}

impl From<Message> for CommandError {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
