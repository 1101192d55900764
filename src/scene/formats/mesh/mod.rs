//! Mesh files, as modelling and CAD tools write them. Only the triangles are kept.

pub mod carried;
mod common;
mod obj;
mod stl;
mod stl_text;

use std::path::Path;

use super::input;
use crate::geometry::Surface;
use crate::scene::limits;
use crate::text::{Message, msg};
use common::{Fault, Parsed, locate, text_of};

pub fn is_mesh(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "stl")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The surface, and a warning for each quirk that was read past.
pub fn load(path: &Path) -> Result<(Surface, Vec<Message>), Message> {
    if !is_mesh(path) {
        return Err(msg!("in-file", file = path, cause = msg!("mesh-format")));
    }
    let is_stl = has_extension(path, "stl");
    let located = |fault: Fault| locate(path, fault);
    if is_stl {
        stl::check_declared_size(path).map_err(located)?;
    }
    let parsed = parse(&input::read_bytes(path, limits::MESH_BYTES)?, is_stl).map_err(located)?;
    Ok((Surface::new(parsed.triangles), parsed.warnings.into_iter().map(located).collect()))
}

pub fn parse(bytes: &[u8], is_stl: bool) -> Result<Parsed, Fault> {
    let mut parsed = if is_stl { stl::parse(bytes) } else { obj::parse(&text_of(bytes)) }?;
    if parsed.triangles.is_empty() {
        // If every face had too few corners, that is the cause.
        let skipped = parsed.warnings.pop_if(|(_, cause)| cause.key == "face-skipped");
        let too_few = |(line, _): Fault| (line, msg!("face-corners", limit = limits::FACE_CORNERS));
        return Err(skipped.map_or((None, msg!("mesh-empty")), too_few));
    }
    Ok(parsed)
}
