//! Mesh files, as modelling and CAD tools write them. Only the triangles are kept.

mod common;
mod obj;
mod stl;

use std::path::Path;

use super::input;
use crate::geometry::Surface;
use crate::scene::limits;
use crate::text::{Message, msg};
use common::{Fault, Triangles, text_of};

pub fn is_mesh(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "stl")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn load(path: &Path) -> Result<Surface, Message> {
    if !is_mesh(path) {
        return Err(msg!("in-file", file = path, cause = msg!("mesh-format")));
    }
    let is_stl = has_extension(path, "stl");
    let refused = |(line, cause): Fault| match line {
        Some(line) => msg!("at-line", file = path, line = line, cause = cause),
        None => msg!("in-file", file = path, cause = cause),
    };
    if is_stl {
        stl::check_declared_size(path).map_err(refused)?;
    }
    parse(&input::read_bytes(path, limits::MESH_BYTES)?, is_stl).map(Surface::new).map_err(refused)
}

pub fn parse(bytes: &[u8], is_stl: bool) -> Result<Triangles, Fault> {
    let triangles = if is_stl { stl::parse(bytes) } else { obj::parse(&text_of(bytes)) }?;
    if triangles.is_empty() { Err((None, msg!("mesh-empty"))) } else { Ok(triangles) }
}
