//! The audio file that is spoken over a lesson's step in a film.

use std::path::{Component, Path, PathBuf};

use super::node::Data;
use super::value::{FieldValue, parse};
use crate::platform::files;
use crate::text::{Language, Message, Words, msg};

/// One file for every language, or one for each. A lesson opens without them: only a film with
/// sound reads them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narration {
    pub english: AudioFile,
    pub japanese: AudioFile,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AudioFile {
    /// The path as written in the lesson. Empty if there is no file.
    pub path: String,
    /// The full path that it leads to.
    pub found_at: PathBuf,
}

impl AudioFile {
    /// The file at `place`, which the lesson calls `written`. It need not exist yet.
    pub fn new(written: &str, place: &Path) -> Self {
        let found_at = files::canonicalize(place).unwrap_or_else(|_| without_dots(place));
        Self { path: written.to_owned(), found_at }
    }

    pub fn is_in_use(&self) -> bool {
        !self.path.is_empty()
    }

    /// Refuses what is missing, and what is no plain file: reading a pipe might never end.
    pub fn check(&self) -> Result<(), Message> {
        if files::is_file(&self.found_at) {
            return Ok(());
        }
        Err(msg!("narration-missing", file = self.found_at.as_path()))
    }
}

/// The full path, with each `..` taken out.
fn without_dots(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in files::absolute(path).unwrap_or(path.to_owned()).components() {
        if part == Component::ParentDir {
            result.pop();
        } else {
            result.push(part);
        }
    }
    result
}

impl Narration {
    /// The file in this language, or else the one in the other.
    pub fn get(&self, language: Language) -> Option<&AudioFile> {
        let choices = match language {
            Language::English => [&self.english, &self.japanese],
            Language::Japanese => [&self.japanese, &self.english],
        };
        choices.into_iter().find(|file| file.is_in_use())
    }

    pub fn get_mut(&mut self, language: Language) -> &mut AudioFile {
        match language {
            Language::English => &mut self.english,
            Language::Japanese => &mut self.japanese,
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &AudioFile> {
        [&self.english, &self.japanese].into_iter().filter(|file| file.is_in_use())
    }

    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut AudioFile> {
        [&mut self.english, &mut self.japanese].into_iter().filter(|file| file.is_in_use())
    }
}

impl FieldValue for Narration {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let Words { english, japanese } = parse(data)?;
        self.english = AudioFile { path: english, ..AudioFile::default() };
        self.japanese = AudioFile { path: japanese, ..AudioFile::default() };
        Ok(())
    }

    fn write(&self) -> Data {
        Words { english: self.english.path.clone(), japanese: self.japanese.path.clone() }.write()
    }

    fn schema(&self) -> serde_json::Value {
        Words::default().schema()
    }
}
