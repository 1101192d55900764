//! Where a scene keeps the learner's code: in itself, or in a file that it names.

use std::path::PathBuf;

use serde_json::json;

use super::node::Data;
use super::value::{FieldValue, text};
use crate::methods::ScriptError;
use crate::script::{Code, MOST_BYTES, Task};
use crate::text::{Message, msg};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CodeFile {
    /// As the scene has it. It is empty if there is no such file.
    pub path: String,
    pub found_at: PathBuf,
    pub code: Code,
}

impl CodeFile {
    pub fn is_in_use(&self) -> bool {
        !self.path.is_empty()
    }

    /// The fault with its place: a line of this file if there is one, or else of the scene's own
    /// code.
    pub fn locate(&self, ScriptError { line, cause }: ScriptError) -> Message {
        match line {
            Some(line) if self.is_in_use() => {
                msg!("at-line", file = &self.path, line = line, cause = cause)
            }
            Some(line) => msg!("in-code", line = line, cause = cause),
            None if self.is_in_use() => msg!("in-file", file = &self.path, cause = cause),
            None => cause,
        }
    }
}

impl FieldValue for CodeFile {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        if *data != self.write() {
            *self = Self::default();
        }
        self.path.read(data)
    }

    fn write(&self) -> Data {
        self.path.write()
    }

    fn schema(&self) -> serde_json::Value {
        self.path.schema()
    }
}

impl FieldValue for Code {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        match data {
            Data::Text(text) if text.len() > MOST_BYTES => {
                return Err(msg!("code-too-long", limit = MOST_BYTES >> 10));
            }
            Data::Text(text) if **text != *self.text => *self = Self::new(text),
            Data::Text(_) => {}
            _ => return Err(msg!("want-text")),
        }
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Text(self.text.to_string())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "string" })
    }
}

impl FieldValue for Task {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        Self::parse(text(data)?).map(|task| *self = task)
    }

    fn write(&self) -> Data {
        Data::Text(self.name())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "enum": Self::all().into_iter().map(Self::name).collect::<Vec<_>>() })
    }
}
