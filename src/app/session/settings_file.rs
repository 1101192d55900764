//! The file that holds the preferences. Several windows may share the file, so each writes only the
//! values that it has changed.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::attempts::Attempt;
use super::preferences::Preferences;
use crate::platform::atomic_file::{lock_folder, write_atomically, write_to_free_name};
use crate::platform::files;
use crate::scene::file;
use crate::text::{Message, msg};

const MAX_BYTES: u64 = 1 << 28;

pub struct SettingsFile {
    path: PathBuf,
    /// This window's preferences, as they were when it last read or wrote the file.
    base: Preferences,
}

/// All that can be read of the file.
#[derive(Default)]
struct Contents {
    table: Table,
    /// The file's bytes, if some of them made no sense.
    damaged: Option<Vec<u8>>,
}

impl SettingsFile {
    /// Settings are not worth refusing to start over, so a value that makes no sense has its
    /// default.
    pub fn open(home: &Path) -> Self {
        let path = home.join("settings.toml");
        let table = read(&path).unwrap_or_default().table;
        let mut base: Preferences =
            valid_values(&table, &|table| table).try_into().unwrap_or_default();
        if !(Preferences::TEXT_SIZES.0..=Preferences::TEXT_SIZES.1).contains(&base.text_size) {
            base.text_size = 1.0;
        }
        Self { path, base }
    }

    pub fn preferences(&self) -> Preferences {
        self.base.clone()
    }

    /// Format 1 kept exercise code here, by lesson and then by task.
    pub fn attempts_of_format_1(&self) -> Vec<Attempt> {
        let table = read(&self.path).unwrap_or_default().table;
        let mut attempts = Vec::new();
        let Some(lessons) = table.get("exercises").and_then(Value::as_table) else {
            return attempts;
        };
        for (lesson, tasks) in lessons {
            for (task, attempt) in tasks.as_table().into_iter().flatten() {
                attempts.push(Attempt {
                    lesson: lesson.clone(),
                    title: String::new(),
                    task: task.clone(),
                    solved: attempt.get("solved").and_then(Value::as_bool).unwrap_or(false),
                    code: attempt.get("code").and_then(Value::as_str).unwrap_or("").to_owned(),
                });
            }
        }
        attempts
    }

    /// Writes this window's changes into the file. A damaged file is copied aside first.
    pub fn store(&mut self, preferences: &Preferences) -> Result<(), Message> {
        let failed = |error: toml::ser::Error| msg!("as-is", text = error.to_string());
        let _lock = lock_folder(file::folder_of(&self.path))?;
        let Contents { mut table, damaged } = read(&self.path)?;
        if let Some(bytes) = damaged {
            write_to_free_name(&self.path.with_extension("unreadable.toml"), &bytes)?;
        }
        let old = Table::try_from(&self.base).map_err(failed)?;
        let new = Table::try_from(preferences).map_err(failed)?;
        apply_changes(&old, new, &mut table);
        write_atomically(&self.path, toml::to_string(&table).map_err(failed)?.as_bytes())?;
        self.base = preferences.clone();
        Ok(())
    }
}

fn read(path: &Path) -> Result<Contents, Message> {
    if !files::exists(path) {
        return Ok(Contents::default());
    }
    let bytes = file::read_bytes(path, MAX_BYTES)?;
    let (text, _, is_malformed) = file::encoding_of(&bytes).decode(&bytes);
    if !is_malformed && let Ok(table) = text.parse() {
        return Ok(Contents { table, damaged: None });
    }
    Ok(Contents { table: without_bad_lines(text.into_owned()), damaged: Some(bytes) })
}

/// Parses damaged TOML by dropping the line of each error in turn.
fn without_bad_lines(mut text: String) -> Table {
    const MAX_BAD_LINES: usize = 100;
    for _ in 0..MAX_BAD_LINES {
        let at = match text.parse::<Table>() {
            Ok(table) => return table,
            Err(error) => text.floor_char_boundary(error.span().map_or(0, |span| span.start)),
        };
        // An error at the very end belongs to the last line that has anything on it.
        let at = at.min(text.trim_end().len());
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1);
        text.replace_range(start..end, "");
    }
    Table::new()
}

/// Keeps the values of `table` that [`Preferences`] accepts, by trying each alone. `wrap` nests a
/// table as deep as `table` is in the file.
fn valid_values(table: &Table, wrap: &dyn Fn(Table) -> Table) -> Table {
    let mut kept = Table::new();
    for (key, value) in table {
        let alone = |value: Value| wrap(Table::from_iter([(key.clone(), value)]));
        let fits = |value: &Value| alone(value.clone()).try_into::<Preferences>().is_ok();
        let value = match value {
            Value::Table(inner) if !fits(value) => {
                Value::Table(valid_values(inner, &|inner| alone(inner.into())))
            }
            _ => value.clone(),
        };
        if fits(&value) {
            kept.insert(key.clone(), value);
        }
    }
    kept
}

/// Makes in `target` the changes that turned `old` into `new`.
fn apply_changes(old: &Table, new: Table, target: &mut Table) {
    target.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, value) in new {
        if old.get(&key) == Some(&value) {
            continue;
        }
        match (value, target.get_mut(&key)) {
            (Value::Table(inner), Some(Value::Table(stored))) => {
                let before = old.get(&key).and_then(Value::as_table).cloned().unwrap_or_default();
                apply_changes(&before, inner, stored);
            }
            (value, _) => _ = target.insert(key, value),
        }
    }
}
