//! Reading text as people save it, and writing files so that a crash leaves the old one whole.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Document, builtin, limits, mesh, read};
use crate::keyword::likely;
use crate::text::{Message, msg};

/// A document with the text that it came from, so that saving can keep its comments.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub document: Document,
    pub text: String,
    /// `None` for a built-in or a new scene.
    pub path: Option<PathBuf>,
    pub builtin: Option<&'static str>,
}

/// Opens a file or, if there is none of that name, a built-in.
pub fn open(name: &Path) -> Result<Source, Message> {
    if name.is_file() {
        return load(name);
    }
    let typed = name.to_string_lossy();
    if let Some(builtin) = builtin::find(&typed) {
        return builtin.open();
    }
    if name.exists() || name.extension().is_some() {
        return load(name);
    }
    Err(match likely(&typed, builtin::ALL.iter().map(|builtin| builtin.name)) {
        Some(likely) => msg!("no-scene-did-you-mean", name = name, likely = likely),
        None => msg!("no-scene", name = name),
    })
}

pub fn load(path: &Path) -> Result<Source, Message> {
    if mesh::is_mesh(path) {
        return Err(msg!("mesh-is-no-scene", file = path));
    }
    let label = path.display().to_string();
    let text = decode(&read_bytes(path, limits::SCENE_BYTES)?)
        .map_err(|(line, cause)| msg!("at-line", file = &label, line = line, cause = cause))?;
    let document = read::document(&text, &label, folder_of(path))?;
    Ok(Source { document, text, path: Some(std::path::absolute(path).unwrap_or(path.to_owned())), builtin: None })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Message> {
    let failed = |error: std::io::Error| msg!("cannot-read", file = path, cause = error);
    let too_large = || msg!("file-too-large", file = path, limit = (limit >> 20) as usize);
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length, so the limit also applies while reading.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Whether text that starts with these bytes is UTF-16, and if so whether it is big-endian.
pub fn utf16_order(bytes: &[u8]) -> Option<bool> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(false),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(true),
        _ => None,
    }
}

/// UTF-8 or UTF-16, with any line ends. The error gives the line of the first bad byte.
pub fn decode(bytes: &[u8]) -> Result<String, (usize, Message)> {
    let text = match utf16_order(bytes) {
        Some(big_endian) => {
            let (pairs, odd_byte) = bytes.as_chunks::<2>();
            let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let text = String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>()).ok();
            text.filter(|text| odd_byte.is_empty() && !text.contains('\0')).ok_or((1, msg!("bad-encoding")))?
        }
        None => str::from_utf8(bytes).map(String::from).map_err(|error| {
            (1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count(), msg!("bad-encoding"))
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// A file that takes the place of its target only when it is complete. Dropped, it vanishes.
pub struct Draft {
    pub file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn beside(target: &Path) -> Result<Self, Message> {
        let failed = |error: std::io::Error| msg!("cannot-write", file = target, cause = error.kind().to_string());
        // Through a symbolic link, replace the file and keep the link.
        let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target)).map_err(failed)?;
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(msg!("not-replaceable", file = target.as_path()));
        }
        if !folder_of(&target).is_dir() {
            return Err(msg!("no-folder", folder = folder_of(&target)));
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let file = builder.prefix(".oneframe-").suffix(".part").tempfile_in(folder_of(&target)).map_err(failed)?;
        if let Some(old) = existing {
            file.as_file().set_permissions(old.permissions()).map_err(failed)?;
        }
        Ok(Self { file, target })
    }

    pub fn failed(&self, error: std::io::Error) -> Message {
        msg!("cannot-write", file = self.target.as_path(), cause = error)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Message> {
        self.file.as_file().write_all(bytes).map_err(|error| self.failed(error))
    }

    pub fn commit(self) -> Result<(), Message> {
        self.file.as_file().sync_all().map_err(|error| self.failed(error))?;
        let target = self.target.as_path();
        self.file.persist(target).map(drop).map_err(|error| msg!("cannot-write", file = target, cause = error.error))
    }
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    let mut draft = Draft::beside(path)?;
    draft.write(bytes)?;
    draft.commit()
}
