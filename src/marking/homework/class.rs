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
    /// Where each submission really is.
    places: HashSet<PathBuf>,
}

pub struct Submission {
    /// As the user named it.
    pub name: PathBuf,
    /// The same file from the root of the disk.
    pub place: PathBuf,
    /// The class folder. Nothing outside it is given to the program.
    pub root: PathBuf,
    /// The student's own folder, if they have one.
    own_folder: Option<PathBuf>,
}

impl Class {
    /// A folder is a class. Files that are named one by one make a class of the folder that holds
    /// them all.
    pub fn find(named: &[PathBuf], is_task_given: bool) -> Result<Self, Message> {
        let loose: Vec<PathBuf> =
            named.iter().filter(|path| !path.is_dir()).map(|path| place_of(path)).collect();
        let mut submissions = Vec::new();
        for path in named {
            if !path.is_dir() {
                let place = place_of(path);
                let holds_all =
                    |folder: &&Path| loose.iter().all(|other| other.starts_with(folder));
                let root = place
                    .ancestors()
                    .skip(1)
                    .find(holds_all)
                    .unwrap_or(file::folder_of(&place))
                    .to_owned();
                submissions.push(Submission { name: path.clone(), place, root, own_folder: None });
                continue;
            }
            let root = dunce::canonicalize(path).map_err(|error| cannot_read(path, error))?;
            let count = submissions.len();
            for name in
                files_in(path)?.into_iter().filter(|name| ProgrammingLanguage::of(name).is_some())
            {
                let place = place_of(&name);
                let own_folder =
                    place.ancestors().skip(1).find(|folder| folder.parent() == Some(&root));
                let own_folder = own_folder.map(Path::to_owned);
                submissions.push(Submission { name, place, root: root.clone(), own_folder });
            }
            if submissions.len() == count {
                return Err(msg!("homework-empty-folder", folder = path.as_path()));
            }
        }
        let places = submissions.iter().map(|submission| submission.place.clone()).collect();
        Ok(Self { submissions, is_task_given, places })
    }

    /// The submission, the rest of the student's folder, and the helpers that any of those name.
    pub fn files_for(&self, submission: &Submission) -> Result<BTreeSet<PathBuf>, Message> {
        let mut files = BTreeSet::from([submission.place.clone()]);
        if let Some(folder) = &submission.own_folder {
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
                for found in
                    folders.iter().filter_map(|folder| dunce::canonicalize(folder.join(&path)).ok())
                {
                    if !files.contains(&found) && self.is_helper(&found, submission) {
                        files.insert(found.clone());
                        waiting.push(found);
                    }
                }
            }
        }
        // It decides whether a `.js` file is a module.
        let package = submission.root.join("package.json");
        if ProgrammingLanguage::of(&submission.place) == Some(ProgrammingLanguage::JavaScript)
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
        let entry =
            file.ancestors().skip(1).find(|folder| folder.parent() == Some(&submission.root));
        match entry {
            // A folder with an answer in it is a student's.
            Some(folder) if !submission.place.starts_with(folder) => {
                files_in(folder).is_ok_and(|files| {
                    !files.iter().any(|other| is_source(other) && self.is_answer(other))
                })
            }
            _ => true,
        }
    }

    fn is_answer(&self, file: &Path) -> bool {
        let text = text_of(file);
        named_task(&text).is_ok()
            || (self.is_task_given && self.places.contains(file) && defines_hit(&text))
    }
}

/// The file's folder with its links followed, and its own name. A submission may be a link that the
/// teacher made.
fn place_of(path: &Path) -> PathBuf {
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
    for entry in
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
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
