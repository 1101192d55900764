//! What the panels ask of the application around them. What they ask of the session is a `Command`.

use std::path::PathBuf;

use bevy::prelude::Message;

use crate::app::session::Opening;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    Screenshot,
    Export(PathBuf),
    CancelExport,
    ToggleRecording,
    /// Start one, though the last was not exported.
    RecordAnew,
    TogglePreview,
    /// Take back, or throw away, the work that a crash left.
    Recover(bool),
}

/// Replaces the work on show, asking first if it is unsaved, or discarding it.
#[derive(Message, Clone)]
pub enum Leave {
    Asking(Next),
    Discarding(Next),
    /// Quits, after copying the exercise code that could not be stored to this folder, or else
    /// without it.
    WithCodeIn(Option<PathBuf>),
}

/// Something that would replace the work on show.
#[derive(Clone)]
pub enum Next {
    Quit,
    Open(Opening),
    Lesson(Opening, usize),
}
