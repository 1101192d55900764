//! Undo and redo. Scenes are shared, so a state costs little more than what changed in it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::command::Gesture;
use crate::scene::{Document, Scene};

/// The oldest steps are forgotten only when the history holds this many bodies in all.
const MOST_BODIES: usize = 2_000_000;

pub struct State {
    pub document: Document,
    pub step: Option<usize>,
    pub scene: Arc<Scene>,
    pub is_on_solution: bool,
}

impl State {
    fn weight(&self) -> usize {
        10 + self.scene.bodies.len() + 10 * self.document.steps.len()
    }
}

#[derive(Default)]
pub struct History {
    past: VecDeque<State>,
    future: Vec<State>,
    gesture: Option<Gesture>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Notes the state before a change, unless the change only continues a gesture.
    pub fn record(&mut self, before: State, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.gesture {
            self.past.push_back(before);
            while self.past.len() > 1
                && self.past.iter().map(State::weight).sum::<usize>() > MOST_BODIES
            {
                self.past.pop_front();
            }
        }
        self.future.clear();
        self.gesture = gesture;
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn undo(&mut self, now: State) -> Option<State> {
        let before = self.past.pop_back()?;
        self.future.push(now);
        self.end_gesture();
        Some(before)
    }

    /// Like `undo`, for a change that must not be made again.
    pub fn forget_last(&mut self) -> Option<State> {
        self.past.pop_back()
    }

    pub fn redo(&mut self, now: State) -> Option<State> {
        let after = self.future.pop()?;
        self.past.push_back(now);
        self.end_gesture();
        Some(after)
    }
}
