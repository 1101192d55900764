//! Mesh files, as modelling and CAD tools write them. Only the triangles are kept.

mod obj;
mod stl;

use std::borrow::Cow;
use std::path::Path;

use super::{file, limits, node};
use crate::geometry::{DVec3, Surface};
use crate::text::{Message, msg};

/// What is wrong, and on which line if the format has lines.
type Fault = (Option<usize>, Message);
type Triangles = Vec<[DVec3; 3]>;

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
    parse(&file::read_bytes(path, limits::MESH_BYTES)?, is_stl).map(Surface::new).map_err(refused)
}

pub fn parse(bytes: &[u8], is_stl: bool) -> Result<Triangles, Fault> {
    let triangles = if is_stl { stl::parse(bytes) } else { obj::parse(&text_of(bytes)) }?;
    if triangles.is_empty() { Err((None, msg!("mesh-empty"))) } else { Ok(triangles) }
}

/// Names and comments come in any encoding. They are not used, so bad bytes in them do no harm.
fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let is_plain = file::utf16_order(bytes).is_none() && bytes.contains(&b'\n');
    if !is_plain && let Ok(text) = file::decode(bytes) {
        return text.into();
    }
    String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes))
}

fn check_count(triangles: usize) -> Result<(), Fault> {
    if triangles > limits::TRIANGLES {
        Err((None, msg!("too-many-triangles", limit = limits::TRIANGLES)))
    } else {
        Ok(())
    }
}

/// The first three words as a point.
fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3, Message> {
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| msg!("vertex-short"))?;
        let number = word.parse::<f64>().ok().filter(|x| x.abs() <= limits::COORDINATE);
        number.ok_or_else(|| node::typing_slip(word).unwrap_or(msg!("bad-coordinate", text = excerpt(word))))
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

fn excerpt(word: &str) -> String {
    word.chars().take(30).collect()
}
