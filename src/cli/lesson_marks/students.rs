//! Finding each student's hand-ins in a class folder.

use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::app::session::coursework::HandIn;
use crate::platform::files;
use crate::text::{Message, msg};

/// How many folders deep a student's hand-in may be.
const MOST_DEPTH: usize = 8;

/// One entry of the class folder.
#[derive(Default)]
pub struct Student {
    pub entry: String,
    pub hand_ins: Vec<HandIn>,
    /// What is wrong with each of their files that could not be read.
    pub errors: Vec<Message>,
}

#[derive(Default)]
pub struct Roll {
    pub students: Vec<Student>,
    pub files_read: Vec<PathBuf>,
}

/// Each entry of a folder among `paths` is a student, and so is each file. The lesson's own files
/// and an earlier report in the folder are not.
pub fn find(
    paths: &[PathBuf],
    lesson_files: &[PathBuf],
    report: Option<&Path>,
) -> Result<Roll, Message> {
    let mut roll = Roll::default();
    for path in paths {
        if !path.is_dir() {
            fs::metadata(path).map_err(|error| cannot_read(path, error))?;
            roll.files_read.push(path.clone());
            roll.add_student(path);
            continue;
        }
        for entry in entries(path)? {
            let is_same = |other: &Path| {
                entry.is_file() && other.is_file() && files::is_same_file(&entry, other)
            };
            let is_report = report.is_some_and(is_same) && !is_toml(&entry);
            if !is_report && !lesson_files.iter().any(|file| is_same(file)) {
                roll.add_student(&entry);
            }
        }
    }
    if roll.students.is_empty() {
        return Err(msg!("hand-in-none"));
    }
    Ok(roll)
}

impl Roll {
    fn add_student(&mut self, path: &Path) {
        // macOS stores Japanese names decomposed.
        let entry = path.file_name().unwrap_or_default().to_string_lossy().nfc().collect();
        let mut student = Student { entry, ..Student::default() };
        if let Err(error) = self.search(path, 0, &mut student) {
            student.errors.push(error);
        }
        self.students.push(student);
    }

    fn search(&mut self, path: &Path, depth: usize, student: &mut Student) -> Result<(), Message> {
        // A link among a student's files could lead to someone else's work.
        if depth > 0 && path.is_symlink() {
            return Ok(());
        }
        if path.is_dir() && depth < MOST_DEPTH {
            for entry in entries(path)? {
                if let Err(error) = self.search(&entry, depth + 1, student) {
                    student.errors.push(error);
                }
            }
        } else if path.is_file() {
            self.files_read.push(path.to_owned());
            if is_toml(path) {
                student.hand_ins.extend(HandIn::load(path)?);
            }
        }
        Ok(())
    }
}

/// Some browsers and editors add `.txt` to a name.
fn is_toml(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".toml") || name.ends_with(".toml.txt")
}

/// What a folder holds, by name, without the files that operating systems leave there.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Message> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| cannot_read(folder, error))? {
        let entry = entry.map_err(|error| cannot_read(folder, error))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if !name.starts_with('.')
            && !["__macosx", "thumbs.db", "desktop.ini"].contains(&name.as_str())
        {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn cannot_read(path: &Path, error: std::io::Error) -> Message {
    msg!("cannot-read", file = path, cause = error)
}
