//! Keeps a recording's last edits in sight for a few seconds, since a film has no fields.

use std::sync::Arc;

use crate::explain::{ViewState, changes};
use crate::scene::Scene;
use crate::text::Message;

/// How long an edit stays on show after it has ended.
const SECONDS_ON_SHOW: f64 = 5.0;
/// After a pause this long, a change is a new edit and not more of the same drag.
const PAUSE_SECONDS: f64 = 1.5;

#[derive(Default)]
pub struct RecentEdits {
    /// The scene as it was before the edits that are on show.
    unedited: Option<Arc<Scene>>,
    /// When the scene last changed, in seconds into the recording.
    changed_at: f64,
}

impl RecentEdits {
    /// Takes in that `old` gave way to `new`, `seconds` into the recording.
    pub fn note(&mut self, seconds: f64, old: &ViewState, new: &ViewState) {
        let title = |state: &ViewState| state.caption.as_ref().map(|caption| caption.title.clone());
        if title(old) != title(new) {
            self.unedited = None;
        } else if old.scene != new.scene {
            if self.unedited.is_none() || seconds - self.changed_at > PAUSE_SECONDS {
                self.unedited = Some(old.scene.clone());
            }
            self.changed_at = seconds;
        }
    }

    /// What to say has changed in the frame that shows `state`.
    pub fn lines(&self, seconds: f64, state: &ViewState) -> Vec<Message> {
        match &self.unedited {
            Some(old) if seconds - self.changed_at < SECONDS_ON_SHOW => {
                changes::describe(old, &state.scene, &state.view)
            }
            _ => Vec::new(),
        }
    }
}
