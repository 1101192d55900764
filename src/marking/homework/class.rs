//! The files to be marked, and which other files each of them may use.
//!
//! Each entry of a class folder is one student: a file, or a folder of files. A *helper* is a
//! source file that belongs to no student and answers no task, such as the teacher's `vec.h`.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::language::ProgrammingLanguage;
use super::source_scan::{defines_hit, named_task, paths_named_in};
use crate::scene::file::{self, is_source};
use crate::text::{Message, msg};

pub const MOST_SOURCE_BYTES: u64 = 4 << 20;

pub struct Class {
    pub submissions: Vec<Submission>,
    /// With `--task`, an answer need not name its task.
    is_task_given: bool,
    /// The `real_path` of every submission.
    real_paths: HashSet<PathBuf>,
}

pub struct Submission {
    /// The path as the user gave it.
    pub name: PathBuf,
    /// The absolute path, with links to folders followed.
    pub real_path: PathBuf,
    /// The class folder. Nothing outside it is given to the program.
    pub root: PathBuf,
    /// The student's own folder, if they have one.
    student_folder: Option<PathBuf>,
}

impl Class {
    /// A folder is a class. Files that are named one by one make a class of the folder that holds
    /// them all.
    pub fn find(named: &[PathBuf], is_task_given: bool) -> Result<Self, Message> {
        let loose_files: Vec<PathBuf> =
            named.iter().filter(|path| !path.is_dir()).map(|path| real_path_of(path)).collect();
        let mut submissions = Vec::new();
        for path in named {
            if path.is_dir() {
                submissions.extend(submissions_in(path)?);
            } else {
                submissions.push(loose_submission(path, &loose_files));
            }
        }
        let real_paths = submissions.iter().map(|each| each.real_path.clone()).collect();
        Ok(Self { submissions, is_task_given, real_paths })
    }

    /// The submission, the rest of the student's folder, and the helpers that any of those name.
    pub fn files_for(&self, submission: &Submission) -> Result<BTreeSet<PathBuf>, Message> {
        let mut files = BTreeSet::from([submission.real_path.clone()]);
        if let Some(folder) = &submission.student_folder {
            // A link may lead to anything of the teacher's, and a large file is a build's leftover.
            let is_plain = |file: &PathBuf| {
                file.symlink_metadata()
                    .is_ok_and(|metadata| metadata.is_file() && metadata.len() <= MOST_SOURCE_BYTES)
            };
            files.extend(files_in(folder)?.into_iter().filter(is_plain));
        }
        let mut waiting: Vec<PathBuf> =
            files.iter().filter(|file| is_source(file)).cloned().collect();
        while let Some(file) = waiting.pop() {
            let folders: Vec<&Path> =
                file.ancestors().skip(1).filter(|up| up.starts_with(&submission.root)).collect();
            for path in paths_named_in(&text_of(&file), &file) {
                for folder in &folders {
                    let Ok(found) = dunce::canonicalize(folder.join(&path)) else { continue };
                    if !files.contains(&found) && self.is_helper(&found, submission) {
                        files.insert(found.clone());
                        waiting.push(found);
                    }
                }
            }
        }
        // `package.json` decides whether a `.js` file is a module.
        let package = submission.root.join("package.json");
        if ProgrammingLanguage::of(&submission.real_path) == Some(ProgrammingLanguage::JavaScript)
            && package.is_file()
            && !package.is_symlink()
        {
            files.insert(package);
        }
        Ok(files)
    }

    fn is_helper(&self, file: &Path, submission: &Submission) -> bool {
        if !file.starts_with(&submission.root)
            || !file.is_file()
            || !is_source(file)
            || self.is_answer(file)
        {
            return false;
        }
        match top_folder(file, &submission.root) {
            // A folder with an answer in it is a student's.
            Some(folder) if !submission.real_path.starts_with(folder) => files_in(folder)
                .is_ok_and(|files| {
                    !files.iter().any(|other| is_source(other) && self.is_answer(other))
                }),
            _ => true,
        }
    }

    /// Whether a file is some student's answer to a task.
    fn is_answer(&self, file: &Path) -> bool {
        let text = text_of(file);
        named_task(&text).is_ok()
            || (self.is_task_given && self.real_paths.contains(file) && defines_hit(&text))
    }
}

fn submissions_in(class_folder: &Path) -> Result<Vec<Submission>, Message> {
    let root =
        dunce::canonicalize(class_folder).map_err(|error| cannot_read(class_folder, error))?;
    let mut submissions = Vec::new();
    for name in files_in(class_folder)? {
        if ProgrammingLanguage::of(&name).is_some() {
            let real_path = real_path_of(&name);
            let student_folder = top_folder(&real_path, &root).map(Path::to_owned);
            submissions.push(Submission { name, real_path, root: root.clone(), student_folder });
        }
    }
    if submissions.is_empty() {
        return Err(msg!("homework-empty-folder", folder = class_folder));
    }
    Ok(submissions)
}

/// A file that was named by itself. Its class folder is the nearest that holds all such files.
fn loose_submission(name: &Path, loose_files: &[PathBuf]) -> Submission {
    let real_path = real_path_of(name);
    let holds_all = |folder: &&Path| loose_files.iter().all(|file| file.starts_with(folder));
    let common_folder = real_path.ancestors().skip(1).find(holds_all);
    let root = common_folder.unwrap_or(file::folder_of(&real_path)).to_owned();
    Submission { name: name.to_owned(), real_path, root, student_folder: None }
}

/// The folder directly inside `root` that holds the file, at any depth.
fn top_folder<'a>(file: &'a Path, root: &Path) -> Option<&'a Path> {
    file.ancestors().skip(1).find(|folder| folder.parent() == Some(root))
}

/// The file's folder with its links followed, and its own name. A submission may be a link that the
/// teacher made.
fn real_path_of(path: &Path) -> PathBuf {
    let folder = file::folder_of(path);
    dunce::canonicalize(folder)
        .unwrap_or(folder.to_owned())
        .join(path.file_name().unwrap_or_default())
}

fn text_of(path: &Path) -> String {
    let bytes = file::read_bytes(path, MOST_SOURCE_BYTES).unwrap_or_default();
    file::encoding_of(&bytes).decode(&bytes).0.into_owned()
}

/// The files in a folder and the folders in it, by name. Hidden ones are left out.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Message> {
    let failed = |error: std::io::Error| cannot_read(folder, error);
    let mut entries: Vec<std::fs::DirEntry> =
        std::fs::read_dir(folder).and_then(Iterator::collect).map_err(failed)?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_hidden {
            continue;
        }
        // A link to a folder is not followed, since it may lead round in a circle.
        if entry.file_type().map_err(failed)?.is_dir() {
            files.extend(files_in(&entry.path())?);
        } else {
            files.push(entry.path());
        }
    }
    Ok(files)
}

fn cannot_read(path: &Path, error: std::io::Error) -> Message {
    msg!("cannot-read", file = path, cause = error)
}
