//! The undo and redo stacks. Scenes are shared, so a state costs little more than what changed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::command::Gesture;
use crate::scene::{Document, Scene};

/// The oldest states are forgotten only when the undo stack holds this many bodies in all.
const MAX_BODIES: usize = 2_000_000;

/// All that Undo brings back.
pub struct UndoState {
    pub document: Document,
    pub step: Option<usize>,
    /// The scene that was being worked on, which in a lesson need not be in the document.
    pub scene: Arc<Scene>,
    pub is_on_solution: bool,
}

impl UndoState {
    /// Roughly the memory that the state takes, in bodies.
    fn size(&self) -> usize {
        10 + self.scene.bodies.len() + 10 * self.document.steps.len()
    }
}

#[derive(Default)]
pub struct History {
    undo_stack: VecDeque<UndoState>,
    redo_stack: Vec<UndoState>,
    /// The drag or the typing that the last change was part of.
    gesture: Option<Gesture>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    /// Notes the state before a change, unless the change only continues a gesture.
    pub fn record(&mut self, before: UndoState, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.gesture {
            self.undo_stack.push_back(before);
            while self.undo_stack.len() > 1 && self.size() > MAX_BODIES {
                self.undo_stack.pop_front();
            }
        }
        self.redo_stack.clear();
        self.gesture = gesture;
    }

    fn size(&self) -> usize {
        self.undo_stack.iter().map(UndoState::size).sum()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Returns the state to go back to, and keeps `now` for Redo.
    pub fn undo(&mut self, now: UndoState) -> Option<UndoState> {
        let before = self.undo_stack.pop_back()?;
        self.redo_stack.push(now);
        self.end_gesture();
        Some(before)
    }

    /// Returns the state to go back to, for a change that must not be redone.
    pub fn undo_for_good(&mut self) -> Option<UndoState> {
        self.undo_stack.pop_back()
    }

    /// Returns the state to go forward to, and keeps `now` for Undo.
    pub fn redo(&mut self, now: UndoState) -> Option<UndoState> {
        let after = self.redo_stack.pop()?;
        self.undo_stack.push_back(now);
        self.end_gesture();
        Some(after)
    }
}
