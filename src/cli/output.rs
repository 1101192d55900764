//! Where a command's results go.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::error::CommandError;
use crate::platform::atomic_file::AtomicFile;
use crate::scene::file::check_output;

/// Lets `work` write to a file, which is replaced only if it succeeds, or else to standard output.
/// `work` is also told whether it writes the start of a file, where a byte-order mark can go.
pub fn write_to<T>(
    path: Option<&Path>,
    inputs: &[PathBuf],
    work: impl FnOnce(&mut dyn Write, bool) -> Result<T, CommandError>,
) -> Result<T, CommandError> {
    if let Some(path) = path {
        check_output(path, inputs)?;
    }
    let draft = path.map(AtomicFile::beside).transpose()?;
    let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match &draft {
        Some(draft) => Box::new(&draft.file),
        None => Box::new(io::stdout()),
    });
    let result = work(&mut out, draft.is_some() || is_stdout_an_empty_file())?;
    out.flush()?;
    drop(out);
    draft.map(AtomicFile::commit).transpose()?;
    Ok(result)
}

#[cfg(unix)]
fn is_stdout_an_empty_file() -> bool {
    let stdout = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    stdout
        .and_then(|stdout| File::from(stdout).metadata())
        .is_ok_and(|it| it.is_file() && it.len() == 0)
}

/// On Windows a pipe's metadata says that it is a file, so the handle's type is checked too.
#[cfg(windows)]
fn is_stdout_an_empty_file() -> bool {
    use std::os::windows::io::{AsHandle, AsRawHandle};

    use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};

    let Ok(stdout) = io::stdout().as_handle().try_clone_to_owned().map(File::from) else {
        return false;
    };
    // SAFETY: the handle is open for as long as `stdout` lives.
    let is_on_disk = unsafe { GetFileType(stdout.as_raw_handle()) } == FILE_TYPE_DISK;
    is_on_disk && stdout.metadata().is_ok_and(|it| it.len() == 0)
}
