//! Writing files so that a crash leaves the old one whole, and nothing beside it.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::text::{Message, msg};

const PART_PREFIX: &str = ".oneframe-";
const PART_SUFFIX: &str = ".part";

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The names for `count` pictures. If there are several, `slides.png` becomes `slides-01.png` and
/// so on.
pub fn numbered(path: &Path, count: usize) -> Vec<PathBuf> {
    let name = |number: usize| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:00$}.", count.to_string().len().max(2)));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    };
    if count <= 1 { vec![path.to_owned()] } else { (1..=count).map(name).collect() }
}

/// A file that takes the place of its target only when it is complete. Until then it has no name,
/// so even a kill leaves nothing.
pub struct Draft {
    pub file: File,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self, Message> {
        let place = replaceable(target)?;
        let file = tempfile::tempfile_in(folder_of(&place))
            .map_err(|error| cannot_write(target, &error))?;
        Ok(Self { file, target: place })
    }

    pub fn failed(&self, error: io::Error) -> Message {
        msg!("cannot-write", file = self.target.as_path(), cause = error)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Message> {
        self.file.write_all(bytes).map_err(|error| self.failed(error))
    }

    pub fn commit(self) -> Result<(), Message> {
        remove_leftovers(folder_of(&self.target));
        let part = self.with_a_name().map_err(|error| self.failed(error))?;
        put_in_place(part, &self.target)
    }

    /// Only a file with a name can replace another. It is locked for as long as it has that name.
    fn with_a_name(&self) -> io::Result<NamedTempFile> {
        let folder = folder_of(&self.target);
        let old = fs::metadata(&self.target).ok();
        let finish = |file: &File| {
            if let Some(old) = &old {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()
        };
        let mut builder = tempfile::Builder::new();
        builder.prefix(PART_PREFIX).suffix(PART_SUFFIX);

        // Most file systems on Linux can name the finished file itself.
        #[cfg(target_os = "linux")]
        {
            finish(&self.file)?;
            _ = self.file.try_lock();
            if let Ok(part) = builder.make_in(folder, |path| link(&self.file, path)) {
                return Ok(part);
            }
        }
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut part = builder.tempfile_in(folder)?;
        _ = part.as_file().try_lock();
        (&self.file).rewind()?;
        io::copy(&mut &self.file, &mut part)?;
        finish(part.as_file())?;
        Ok(part)
    }
}

/// Gives a name to a file that has none, as open(2) describes under `O_TMPFILE`.
#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<File> {
    use std::ffi::CString;
    use std::os::fd::AsRawFd;

    let from = CString::new(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    let to = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: both texts end in a zero, and outlive the call.
    let result = unsafe {
        libc::linkat(
            libc::AT_FDCWD,
            from.as_ptr(),
            libc::AT_FDCWD,
            to.as_ptr(),
            libc::AT_SYMLINK_FOLLOW,
        )
    };
    if result == 0 { file.try_clone() } else { Err(io::Error::last_os_error()) }
}

/// A process that was killed in the moment when its draft had a name has left it unlocked. Each
/// folder is swept once.
fn remove_leftovers(folder: &Path) {
    static SWEPT: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if swept.iter().any(|other| other == folder) {
        return;
    }
    swept.push(folder.to_owned());
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_part =
            name.starts_with(PART_PREFIX) && name.ends_with(PART_SUFFIX) && entry.path().is_file();
        if is_part && File::open(entry.path()).is_ok_and(|part| part.try_lock().is_ok()) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// A temporary file for another program to write, and the path that it opens it by once `file` is
/// its standard output.
pub struct Handover {
    pub file: File,
    pub path: PathBuf,
    _name: Option<tempfile::TempPath>,
}

impl Handover {
    /// On Linux it has no name, so a kill leaves nothing.
    pub fn new() -> io::Result<Self> {
        if cfg!(target_os = "linux") {
            return Ok(Self {
                file: tempfile::tempfile()?,
                path: "/proc/self/fd/1".into(),
                _name: None,
            });
        }
        let (file, name) = NamedTempFile::with_prefix("oneframe-")?.into_parts();
        Ok(Self { file, path: name.to_path_buf(), _name: Some(name) })
    }
}

fn cannot_write(target: &Path, error: &io::Error) -> Message {
    msg!("cannot-write", file = target, cause = error.kind().to_string())
}

/// The file that writing to `target` would replace. Through a symbolic link, that is the file and
/// not the link.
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

/// Windows will not replace a file that another program has open. A sync folder or a virus scanner
/// soon lets go. A player does not, and the finished work then takes the next free name.
pub fn put_in_place(mut new: NamedTempFile, place: &Path) -> Result<(), Message> {
    for pause in [20, 80, 300, 600, 0] {
        match new.persist(place) {
            Ok(_) => return Ok(()),
            Err(refusal) => new = refusal.file,
        }
        std::thread::sleep(Duration::from_millis(pause));
    }
    for number in 2.. {
        let beside = with_number(place, number);
        match new.persist_noclobber(&beside) {
            Ok(_) => return Err(msg!("written-beside", file = place, other = beside.as_path())),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {
                new = refusal.file
            }
            Err(refusal) => return Err(cannot_write(place, &refusal.error)),
        }
    }
    unreachable!("some name is free")
}

/// `film.mp4` becomes `film (2).mp4`.
fn with_number(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(" ({number})"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    let mut draft = Draft::beside(path)?;
    draft.write(bytes)?;
    draft.commit()
}

/// Writes to `path` or, if that is taken, to the first free name like it. Returns where it wrote.
pub fn write_beside(path: &Path, bytes: &[u8]) -> Result<PathBuf, Message> {
    let mut names =
        std::iter::once(path.to_owned()).chain((2..).map(|number| with_number(path, number)));
    let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    write_atomically(&free, bytes).map(|()| free)
}

pub fn copy_atomically(from: &Path, to: &Path) -> Result<(), Message> {
    let mut draft = Draft::beside(to)?;
    File::open(from)
        .and_then(|mut file| io::copy(&mut file, &mut draft.file))
        .map_err(|error| msg!("cannot-read", file = from, cause = error))?;
    draft.commit()
}

/// Lets one window at a time read a file of the folder and write it back. It makes the folder if
/// need be.
pub struct FolderLock(File);

pub fn lock_folder(folder: &Path) -> Result<FolderLock, Message> {
    let open = || {
        fs::create_dir_all(folder)?;
        File::options().append(true).read(true).create(true).open(folder.join("lock"))
    };
    let file = open().map_err(|error| cannot_write(folder, &error))?;
    // Some network drives have no locks. Writing without one is better than not writing.
    _ = file.lock();
    Ok(FolderLock(file))
}

impl Drop for FolderLock {
    /// Closing is not enough: a program that is just being started has a copy of every open file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}
