//! Lists all that is in a class's folder or zip, and in the zips inside it.

use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::archive::{Allowance, MAX_DEPTH, MAX_NESTED_ZIPS, Unpacked, is_zip, unpack};
use super::class_file::{ClassFile, MAX_SOURCE_BYTES, is_hidden};
use super::encoding::decode_names;
use crate::text::{Message, msg};

pub struct Inventory<'a> {
    /// The class's folder or zip, as the user named it.
    class: &'a Path,
    /// Where zips are unpacked.
    store: &'a TempDir,
    pub files: Vec<Arc<ClassFile>>,
    /// Folders are listed too, since an empty one is still a student.
    pub folders: Vec<PathBuf>,
    /// The files on disk that it stands for.
    pub inputs: Vec<PathBuf>,
}

impl<'a> Inventory<'a> {
    /// Only a fault of the whole class is an error. A fault of one file is kept with that file.
    pub fn of(class: &'a Path, store: &'a TempDir) -> Result<Self, Message> {
        let mut inventory =
            Self { class, store, files: Vec::new(), folders: Vec::new(), inputs: Vec::new() };
        if class.is_dir() {
            inventory.add_folder(Path::new(""), class)?;
        } else {
            inventory.inputs.push(class.to_owned());
            let unpacked = unpack(class, store, &mut Allowance::for_a_class())
                .map_err(|cause| msg!("archive-refused", file = class, cause = cause))?;
            for item in unpacked {
                match item {
                    Unpacked::File { path, place } => inventory.add_file(&path, place, 1),
                    Unpacked::Folder(path) => inventory.note_folder(&path),
                    Unpacked::TooLarge(path) => inventory.add_too_large(&path),
                }
            }
        }
        inventory.files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(inventory)
    }

    fn add_folder(&mut self, folder: &Path, on_disk: &Path) -> Result<(), Message> {
        let failed = |error: std::io::Error| msg!("cannot-read", file = on_disk, cause = error);
        let entries: Vec<DirEntry> =
            std::fs::read_dir(on_disk).and_then(Iterator::collect).map_err(failed)?;
        let names = entries.iter().map(|entry| entry.file_name().into_encoded_bytes()).collect();
        for (entry, name) in entries.iter().zip(decode_names(names)) {
            if is_hidden(&name) {
                continue;
            }
            let path = folder.join(name);
            let kind = entry.file_type().map_err(failed)?;
            // A student's link may lead to anything of the teacher's. One at the top is the
            // teacher's own.
            let is_at_top = folder.as_os_str().is_empty();
            if kind.is_file() || (is_at_top && entry.path().is_file()) {
                self.inputs.push(entry.path());
                self.add_file(&path, entry.path(), 0);
            } else if kind.is_dir() || is_at_top {
                self.note_folder(&path);
            }
            if kind.is_dir() && path.iter().count() >= MAX_DEPTH {
                let cause = msg!("archive-too-deep", limit = MAX_DEPTH);
                self.add_refused(&path, cause);
            } else if kind.is_dir()
                && let Err(cause) = self.add_folder(&path, &entry.path())
            {
                self.add(&path, Err(cause));
            }
        }
        Ok(())
    }

    /// `zips` is how many zips the file lies in.
    fn add_file(&mut self, path: &Path, place: PathBuf, zips: usize) {
        if is_zip(path) {
            let known_files = self.files.len();
            self.note_folder(path);
            if let Err(cause) = self.add_zip(path, &place, zips, &mut Allowance::for_a_student()) {
                self.files.truncate(known_files);
                self.add_refused(path, cause);
            }
        } else if place.metadata().is_ok_and(|metadata| metadata.len() > MAX_SOURCE_BYTES) {
            self.add_too_large(path);
        } else {
            self.add(path, Ok(place));
        }
    }

    fn add_zip(
        &mut self,
        zip: &Path,
        place: &Path,
        zips: usize,
        allowance: &mut Allowance,
    ) -> Result<(), Message> {
        if zips >= MAX_NESTED_ZIPS {
            return Err(msg!("archive-too-nested", limit = MAX_NESTED_ZIPS));
        }
        for item in unpack(place, self.store, allowance)? {
            match item {
                Unpacked::File { path, place } if is_zip(&path) => {
                    self.note_folder(&zip.join(&path));
                    self.add_zip(&zip.join(path), &place, zips + 1, allowance)?;
                }
                Unpacked::File { path, place } => self.add(&zip.join(path), Ok(place)),
                Unpacked::Folder(path) => self.note_folder(&zip.join(path)),
                Unpacked::TooLarge(path) => self.add_too_large(&zip.join(path)),
            }
        }
        Ok(())
    }

    fn note_folder(&mut self, path: &Path) {
        self.folders.push(path.to_owned());
    }

    fn add_too_large(&mut self, path: &Path) {
        let limit = (MAX_SOURCE_BYTES >> 20) as usize;
        self.add(path, Err(msg!("file-too-large", file = path, limit = limit)));
    }

    fn add_refused(&mut self, path: &Path, cause: Message) {
        self.add(path, Err(msg!("archive-refused", file = path, cause = cause)));
    }

    fn add(&mut self, path: &Path, place: Result<PathBuf, Message>) {
        self.files.push(ClassFile::new(path, self.class.join(path), place));
    }
}
