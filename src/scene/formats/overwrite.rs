//! What a command must never write over.

use std::path::{Path, PathBuf};

use super::{input, mesh, toml_tree};
use crate::platform::files;
use crate::scene::limits;
use crate::text::{Message, msg};

/// Refuses an `output` that is one of the `inputs`, by any path or link, or that holds someone's
/// work.
pub fn check_output(output: &Path, inputs: &[PathBuf]) -> Result<(), Message> {
    let Some(place) = files::canonicalize(output).ok().filter(|place| files::is_file(place)) else {
        return Ok(());
    };
    check_not_an_input(output, inputs)?;
    let is_named_as_work = |path: &Path| {
        is_source(path)
            || mesh::is_mesh(path)
            || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
    };
    if is_named_as_work(output) || is_named_as_work(&place) || holds_toml(&place) {
        return Err(msg!("output-is-work", file = output));
    }
    Ok(())
}

/// Refuses an `output`, which is an existing file, if it is one of the `inputs`.
pub fn check_not_an_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Message> {
    // Comparing opens both files, and opening a pipe would wait for ever.
    let is_output = |input: &PathBuf| files::is_file(input) && files::is_same_file(input, output);
    if inputs.iter().any(is_output) {
        return Err(msg!("output-is-input", file = output));
    }
    Ok(())
}

/// Whether a file is source code by its name, in a language that is marked or in another common
/// one.
pub fn is_source(path: &Path) -> bool {
    const EXTENSIONS: &str = "c cc cpp cxx h hh hpp hxx inc inl ipp tpp cs py js mjs cjs ts rs \
        rhai java kt scala go swift rb pl php lua hs ml jl r m d zig sh gd";
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.split_whitespace().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether a file may be a scene. A scene may have any name, and nothing that a command writes
/// reads as TOML.
fn holds_toml(path: &Path) -> bool {
    let Ok(bytes) = input::read_bytes(path, limits::SCENE_BYTES) else { return false };
    let Ok(text) = input::decode(&bytes) else { return false };
    toml_tree::parse(&text).is_ok_and(|table| !table.is_empty())
}
