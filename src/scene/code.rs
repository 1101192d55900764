//! Where a scene keeps the learner's code: in itself, or in a file that it names.

use std::path::PathBuf;

use serde_json::json;

use super::node::Data;
use super::value::{FieldValue, text};
use crate::methods::ScriptError;
use crate::script::{Code, MAX_BYTES, Task};
use crate::text::{Message, msg};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CodeFile {
    /// The path as written in the scene file. Empty if the scene names no code file.
    pub path: String,
    /// The full path at which the file was found.
    pub found_at: PathBuf,
    pub code: Code,
}

impl CodeFile {
    pub fn is_in_use(&self) -> bool {
        !self.path.is_empty()
    }

    /// Words an error in the code, naming its line and, if the code has a file, that file.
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
        // The code that was loaded belongs to the old path.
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
            Data::Text(text) if text.len() > MAX_BYTES => {
                return Err(msg!("code-too-long", limit = MAX_BYTES >> 10));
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
        *self = Self::parse(text(data)?)?;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Text(self.name())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "enum": Self::all().into_iter().map(Self::name).collect::<Vec<_>>() })
    }
}
