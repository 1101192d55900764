//! Writing files so that a crash leaves the old one whole, and nothing beside it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::text::{Message, msg};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The names for `count` pictures. If there are several, `slides.png` becomes `slides-01.png` and so on.
pub fn numbered(path: &Path, count: usize) -> Vec<PathBuf> {
    let name = |number: usize| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:00$}.", count.to_string().len().max(2)));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    };
    if count <= 1 { vec![path.to_owned()] } else { (1..=count).map(name).collect() }
}

/// The temporary files that have names, for a process that must stop without unwinding.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file that takes the place of its target only when it is complete. Until then it has no name, so even a kill leaves nothing.
pub struct Draft {
    pub file: File,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self, Message> {
        let place = replaceable(target)?;
        let file = tempfile::tempfile_in(folder_of(&place)).map_err(|error| cannot_write(target, &error))?;
        Ok(Self { file, target: place })
    }

    /// For another program to write to. It goes when it is dropped, or with [`Self::abandon_all`].
    pub fn named_in(folder: &Path) -> io::Result<NamedTempFile> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        let file = builder.prefix(".oneframe-").suffix(".part").tempfile_in(folder)?;
        unfinished.retain(|path| path.exists());
        unfinished.push(file.path().to_owned());
        Ok(file)
    }

    /// Removes every draft, and ends the process with a failing status.
    pub fn abandon_all() -> ! {
        let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        for path in unfinished.iter() {
            _ = fs::remove_file(path);
        }
        std::process::exit(1)
    }

    pub fn failed(&self, error: io::Error) -> Message {
        msg!("cannot-write", file = self.target.as_path(), cause = error)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Message> {
        self.file.write_all(bytes).map_err(|error| self.failed(error))
    }

    pub fn commit(mut self) -> Result<(), Message> {
        self.file.rewind().map_err(|error| self.failed(error))?;
        replace(&self.target, &mut self.file)
    }
}

fn cannot_write(target: &Path, error: &io::Error) -> Message {
    msg!("cannot-write", file = target, cause = error.kind().to_string())
}

/// The file that writing to `target` would replace. Through a symbolic link, that is the file and not the link.
fn replaceable(target: &Path) -> Result<PathBuf, Message> {
    let place = dunce::canonicalize(target).or_else(|_| std::path::absolute(target));
    let place = place.map_err(|error| cannot_write(target, &error))?;
    if fs::metadata(&place).is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(msg!("not-replaceable", file = place.as_path()));
    }
    if !folder_of(&place).is_dir() {
        return Err(msg!("no-folder", folder = folder_of(&place)));
    }
    Ok(place)
}

fn replace(target: &Path, contents: &mut impl Read) -> Result<(), Message> {
    let place = replaceable(target)?;
    let mut write = || -> io::Result<NamedTempFile> {
        let mut new = Draft::named_in(folder_of(&place))?;
        if let Ok(old) = fs::metadata(&place) {
            new.as_file().set_permissions(old.permissions())?;
        }
        io::copy(contents, new.as_file_mut())?;
        new.as_file().sync_all()?;
        Ok(new)
    };
    put_in_place(write().map_err(|error| cannot_write(target, &error))?, &place)
}

/// Windows will not replace a file that another program has open. A sync folder or a virus scanner soon lets go.
/// A player does not, and the finished work then takes the next free name.
pub fn put_in_place(mut new: NamedTempFile, place: &Path) -> Result<(), Message> {
    for pause in [20, 80, 300, 600, 0] {
        match new.persist(place) {
            Ok(_) => return Ok(()),
            Err(refusal) => new = refusal.file,
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    for number in 2.. {
        let mut name = place.file_stem().unwrap_or_default().to_owned();
        name.push(format!(" ({number})"));
        let beside = place.with_file_name(name).with_added_extension(place.extension().unwrap_or_default());
        match new.persist_noclobber(&beside) {
            Ok(_) => return Err(msg!("written-beside", file = place, other = beside.as_path())),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => new = refusal.file,
            Err(refusal) => return Err(cannot_write(place, &refusal.error)),
        }
    }
    unreachable!("some name is free")
}

pub fn write_atomically(path: &Path, mut bytes: &[u8]) -> Result<(), Message> {
    replace(path, &mut bytes)
}

pub fn copy_atomically(from: &Path, to: &Path) -> Result<(), Message> {
    replace(to, &mut File::open(from).map_err(|error| msg!("cannot-read", file = from, cause = error))?)
}
