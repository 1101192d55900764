//! How a command fails.

use std::io;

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
