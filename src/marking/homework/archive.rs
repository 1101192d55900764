//! Unpacks zips, within limits.
//!
//! Each file is written under a name of our own choosing, so nothing in a zip decides where
//! anything goes on disk.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use super::class_file::{MAX_SOURCE_BYTES, has_extension, is_hidden};
use super::encoding::decode_names;
use crate::text::{Message, msg};

/// How many zips may lie one inside another, with the class's own.
pub const MAX_NESTED_ZIPS: usize = 4;
/// How many folders deep a file may lie.
pub const MAX_DEPTH: usize = 32;

/// How much may be unpacked, and how much has been.
pub struct Allowance {
    most_bytes: u64,
    most_files: usize,
    bytes: u64,
    files: usize,
}

impl Allowance {
    pub fn for_a_class() -> Self {
        Self { most_bytes: 1 << 30, most_files: 50_000, bytes: 0, files: 0 }
    }

    /// For a student's zip, together with the zips inside it.
    pub fn for_a_student() -> Self {
        Self { most_bytes: 256 << 20, most_files: 10_000, bytes: 0, files: 0 }
    }

    fn take(&mut self, bytes: u64) -> Result<(), Message> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += 1;
        if self.bytes > self.most_bytes {
            return Err(msg!("archive-too-large", limit = (self.most_bytes >> 20) as usize));
        }
        if self.files > self.most_files {
            return Err(msg!("archive-too-many", limit = self.most_files));
        }
        Ok(())
    }
}

/// One thing in a zip, under its path there.
pub enum Unpacked {
    Folder(PathBuf),
    File {
        path: PathBuf,
        place: PathBuf,
    },
    /// A file that is too large to be of any use, and was left packed.
    TooLarge(PathBuf),
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

/// Unpacks `zip` into `store`, without its hidden files and links. A zip that is past a limit is
/// refused before any of it is unpacked.
pub fn unpack(
    zip: &Path,
    store: &TempDir,
    allowance: &mut Allowance,
) -> Result<Vec<Unpacked>, Message> {
    let file = File::open(zip).map_err(unreadable)?;
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let mut wanted = Vec::new();
    for (index, name) in names_in(&mut archive)?.into_iter().enumerate() {
        let path = enclosed_path(&name)?;
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        let is_seen = !path.iter().any(|part| is_hidden(&part.to_string_lossy()));
        if is_seen && !entry.is_symlink() && path.file_name().is_some() {
            if entry.encrypted() {
                return Err(msg!("archive-has-password"));
            }
            allowance.take(entry.size())?;
            wanted.push((index, path, name.ends_with('/'), entry.size()));
        }
    }
    let mut unpacked = Vec::new();
    for (index, path, is_folder, size) in wanted {
        if is_folder {
            unpacked.push(Unpacked::Folder(path));
        } else if size > MAX_SOURCE_BYTES && !is_zip(&path) {
            unpacked.push(Unpacked::TooLarge(path));
        } else {
            let entry = archive.by_index(index).map_err(unreadable)?;
            unpacked.push(Unpacked::File { path, place: store_entry(entry, size, store)? });
        }
    }
    Ok(unpacked)
}

/// Writes an entry to a new file. The `size` that it claims may be untrue.
fn store_entry(entry: impl Read, size: u64, store: &TempDir) -> Result<PathBuf, Message> {
    let cannot_write = |error: io::Error| msg!("cannot-write", file = store.path(), cause = error);
    let new = tempfile::NamedTempFile::new_in(store.path()).map_err(cannot_write)?;
    let (mut file, place) = new.keep().map_err(|error| cannot_write(error.error))?;
    if io::copy(&mut entry.take(size + 1), &mut file).map_err(unreadable)? > size {
        return Err(msg!("archive-wrong-size"));
    }
    Ok(place)
}

/// Windows at times writes `\` between folders.
fn names_in(archive: &mut ZipArchive<BufReader<File>>) -> Result<Vec<String>, Message> {
    let mut names = Vec::new();
    for index in 0..archive.len() {
        names.push(archive.by_index_raw(index).map_err(unreadable)?.name_raw().to_vec());
    }
    Ok(decode_names(names).iter().map(|name| name.replace('\\', "/")).collect())
}

fn enclosed_path(name: &str) -> Result<PathBuf, Message> {
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let has_drive = parts.iter().any(|part| part.as_bytes().get(1) == Some(&b':'));
    // OneDrive puts an entry `/` in its zips, which leads nowhere.
    let is_absolute = name.starts_with('/') && !parts.is_empty();
    if is_absolute || has_drive || parts.contains(&"..") {
        let name: String = name.chars().take(80).collect();
        return Err(msg!("archive-leads-outside", name = name));
    }
    if parts.len() > MAX_DEPTH {
        return Err(msg!("archive-too-deep", limit = MAX_DEPTH));
    }
    Ok(parts.into_iter().collect())
}

fn unreadable(error: impl ToString) -> Message {
    msg!("archive-unreadable", cause = error.to_string())
}
