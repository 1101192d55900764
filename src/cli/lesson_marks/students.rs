//! Finding each student's hand-ins in a class's folder or zip.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::app::session::coursework::HandIn;
use crate::marking::homework::{Inventory, is_zip};
use crate::platform::files;
use crate::text::{Message, msg};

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

/// A file or a folder of the class, and the hand-in that it is, if it is one.
struct Item {
    path: PathBuf,
    hand_in: Result<Option<HandIn>, Message>,
}

/// Each entry of a folder or a zip among `paths` is a student, and so is each other file. The
/// lesson's own files and an earlier `report` in the folder are not.
pub fn find(
    paths: &[PathBuf],
    lesson_files: &[PathBuf],
    report: Option<&Path>,
) -> Result<Roll, Message> {
    let mut teachers_files = lesson_files.to_vec();
    let is_report = |path: &&Path| !is_toml(path) && !is_zip(path);
    teachers_files.extend(report.filter(is_report).map(Path::to_owned));
    let mut roll = Roll::default();
    for path in paths {
        if path.is_dir() || is_zip(path) {
            let items = roll.read_class(path, &teachers_files)?;
            roll.add_students(items);
        } else {
            path.metadata()
                .map_err(|error| msg!("cannot-read", file = path.as_path(), cause = error))?;
            roll.files_read.push(path.clone());
            let name = path.file_name().unwrap_or_default().into();
            roll.add_students(vec![Item { path: name, hand_in: HandIn::load(path) }]);
        }
    }
    if roll.students.is_empty() {
        return Err(msg!("hand-in-none"));
    }
    Ok(roll)
}

impl Roll {
    fn read_class(&mut self, class: &Path, teachers: &[PathBuf]) -> Result<Vec<Item>, Message> {
        let store = tempfile::tempdir().map_err(|error| {
            msg!("cannot-write", file = std::env::temp_dir().as_path(), cause = error)
        })?;
        let inventory = Inventory::of(class, &store)?;
        let mut items = Vec::new();
        for folder in &inventory.folders {
            items.push(Item { path: folder.clone(), hand_in: Ok(None) });
        }
        // Only a file at the top can be the teacher's. Any other is some student's work.
        let is_teachers = |place: &Path| {
            files::folder_of(place) == class
                && teachers.iter().any(|own| own.is_file() && files::is_same_file(own, place))
        };
        for file in &inventory.files {
            let hand_in = match &file.place {
                Ok(place) if is_teachers(place) => continue,
                Ok(_) if !is_toml(&file.path) => Ok(None),
                _ => file.bytes().and_then(|bytes| HandIn::read(&bytes, &file.path)),
            };
            items.push(Item { path: file.path.clone(), hand_in });
        }
        self.files_read.extend(inventory.inputs.iter().filter(|it| !is_teachers(it)).cloned());
        Ok(items)
    }

    fn add_students(&mut self, items: Vec<Item>) {
        let depth = wrapping_depth(&items);
        let mut students: BTreeMap<String, Student> = BTreeMap::new();
        for Item { path, hand_in } in items {
            let Some(entry) = path.iter().nth(depth) else { continue };
            let entry = entry.to_string_lossy().into_owned();
            let student = students.entry(entry.clone()).or_default();
            student.entry = entry;
            match hand_in {
                Ok(hand_in) => student.hand_ins.extend(hand_in),
                Err(error) => student.errors.push(error),
            }
        }
        self.students.extend(students.into_values());
    }
}

/// How many folders a download has wrapped the class in. A lone folder is no wrapping if all that
/// it holds is under one learner's name.
fn wrapping_depth(items: &[Item]) -> usize {
    let mut names = BTreeSet::new();
    for item in items {
        if let Ok(Some(hand_in)) = &item.hand_in {
            names.insert(&hand_in.name);
        }
    }
    let entries_at = |depth: usize| {
        items.iter().filter_map(|item| item.path.iter().nth(depth)).collect::<BTreeSet<_>>().len()
    };
    let mut depth = 0;
    while names.len() > 1 && entries_at(depth) == 1 {
        depth += 1;
    }
    depth
}

/// Some sites take `mine.toml` only as `mine.toml.txt`.
fn is_toml(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".toml") || name.ends_with(".toml.txt")
}
