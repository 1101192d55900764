//! Mesh files, as modelling and CAD tools write them. Only the triangles are kept.

pub mod carried;
mod obj;
mod parsing;
mod stl;
mod stl_text;
mod triangulate;

use std::path::Path;

use super::input::{self, LineError};
use crate::geometry::Surface;
use crate::scene::limits;
use crate::text::{Message, msg};
use parsing::{ParsedMesh, text_of};

pub fn is_mesh(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "stl")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The surface, and a warning for each mistake in the file that could be worked around.
pub fn load(path: &Path) -> Result<(Surface, Vec<Message>), Message> {
    if !is_mesh(path) {
        return Err(msg!("in-file", file = path, cause = msg!("mesh-format")));
    }
    let is_stl = has_extension(path, "stl");
    let located = |error: LineError| error.in_file(path);
    if is_stl {
        stl::check_declared_size(path).map_err(located)?;
    }
    let bytes = input::read_bytes(path, limits::MESH_BYTES)?;
    let parsed = parse(&bytes, is_stl).map_err(located)?;
    Ok((Surface::new(parsed.triangles), parsed.warnings.into_iter().map(located).collect()))
}

pub fn parse(bytes: &[u8], is_stl: bool) -> Result<ParsedMesh, LineError> {
    let parsed = if is_stl { stl::parse(bytes)? } else { obj::parse(&text_of(bytes))? };
    if !parsed.triangles.is_empty() {
        return Ok(parsed);
    }
    // If every face was skipped for having too few corners, the error says so.
    Err(match parsed.warnings.last() {
        Some(skipped) if skipped.cause.key == "face-skipped" => {
            let cause = msg!("face-corners", limit = limits::FACE_CORNERS);
            LineError { line: skipped.line, cause }
        }
        _ => LineError::without_line(msg!("mesh-empty")),
    })
}
