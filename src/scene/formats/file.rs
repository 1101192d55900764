//! Opening a scene or a lesson by its path or name.

use std::path::Path;

pub use super::input::{decode, encoding_of, read_bytes};
use super::link::Link;
pub use super::overwrite::{check_output, is_source};
use super::{builtin, code, mesh, read};
pub use crate::platform::atomic_file::{copy_atomically, write_atomically};
use crate::platform::files;
pub use crate::platform::files::{folder_of, numbered};
pub use crate::scene::LoadedDocument;
use crate::scene::limits;
use crate::text::keyword::likely;
use crate::text::{Message, msg, shown};

/// Opens a file or, if there is none of that name, a built-in.
pub fn open(name: &Path) -> Result<LoadedDocument, Message> {
    if files::is_file(name) {
        return load(name);
    }
    let typed = name.to_string_lossy();
    if Link::is_link(&typed) {
        return Link::parse(&typed)?.open();
    }
    if let Some(builtin) = builtin::find(&typed) {
        return builtin.open();
    }
    if files::exists(name) || name.extension().is_some() {
        return load(name);
    }
    Err(match likely(&typed, builtin::ALL.iter().map(|builtin| builtin.name)) {
        Some(likely) => msg!("no-scene-did-you-mean", name = name, likely = likely),
        None => msg!("no-scene", name = name),
    })
}

pub fn load(path: &Path) -> Result<LoadedDocument, Message> {
    load_up_to(path, limits::SCENE_BYTES)
}

/// Loads a scene or lesson file of at most this many `bytes`.
pub fn load_up_to(path: &Path, bytes: u64) -> Result<LoadedDocument, Message> {
    if mesh::is_mesh(path) {
        return Err(msg!("mesh-is-no-scene", file = path));
    }
    if code::is_script(path) {
        return Err(msg!("code-is-no-scene", file = path));
    }
    let label = shown(path);
    let text = decode(&read_bytes(path, bytes)?).map_err(|error| error.in_file(&label))?;
    let document = read::document(&text, &label, folder_of(path))?;
    Ok(LoadedDocument {
        document,
        text,
        path: Some(files::absolute(path).unwrap_or(path.to_owned())),
        builtin: None,
    })
}

pub fn holds_hand_in(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with("hand_in"))
}
