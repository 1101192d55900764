//! The text that a learner wrote. It is kept whether or not it can run.

use std::sync::Arc;

use super::language::Script;
use super::task::Task;
use crate::methods::Fault;
use crate::text::msg;

pub const MOST_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Code {
    pub text: Arc<str>,
    pub script: Result<Arc<Script>, Arc<Fault>>,
}

impl Code {
    pub fn new(text: &str) -> Self {
        Self::for_task(text, None)
    }

    /// A `task` overrides the one that the text names.
    pub fn for_task(text: &str, task: Option<Task>) -> Self {
        let script = if text.trim().is_empty() {
            Err(Fault { line: None, cause: msg!("code-none") })
        } else if text.len() > MOST_BYTES {
            Err(Fault { line: None, cause: msg!("code-too-long", limit = MOST_BYTES >> 10) })
        } else {
            Script::compile(text, task)
        };
        Self { text: text.into(), script: script.map(Arc::new).map_err(Arc::new) }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn task(&self) -> Option<Task> {
        self.script.as_ref().ok().map(|script| script.task)
    }
}

impl Default for Code {
    fn default() -> Self {
        Self::new("")
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.task() == other.task()
    }
}

impl std::fmt::Debug for Code {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text.fmt(out)
    }
}
