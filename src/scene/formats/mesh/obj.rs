//! Wavefront OBJ: the `v` and `f` lines.
//!
//! General OBJ crates also insist on sound materials, normals and texture coordinates, and do not
//! say which line is wrong. Two kinds of line are simpler to read here than to work around that.

use std::borrow::Cow;

use earcut::Earcut;

use super::parsing::{ParsedMesh, check_count, excerpt, point};
use super::triangulate::triangulate;
use crate::geometry::DVec3;
use crate::scene::formats::input::LineError;
use crate::scene::limits;
use crate::text::{Message, msg};

pub fn parse(text: &str) -> Result<ParsedMesh, LineError> {
    let counts = count(text)?;
    let vertices = read_vertices(text, counts.vertices)?;
    read_faces(text, &vertices, counts.triangles)
}

struct Counts {
    vertices: usize,
    triangles: usize,
}

/// Counting first refuses an oversized mesh before any of it is stored.
fn count(text: &str) -> Result<Counts, LineError> {
    let mut vertices = 0;
    let mut triangles = 0;
    for (_, line) in statements(text) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v" | "V") => vertices += 1,
            Some("f" | "F") => triangles += words.count().saturating_sub(2),
            _ => {}
        }
        check_count(triangles.max(vertices / 3))?;
    }
    Ok(Counts { vertices, triangles })
}

fn read_vertices(text: &str, count: usize) -> Result<Vec<DVec3>, LineError> {
    let mut vertices = Vec::with_capacity(count);
    for (number, line) in statements(text) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v" | "V") => {
                vertices.push(point(&mut words).map_err(|cause| LineError::at(number, cause))?)
            }
            // Skipping a mistyped vertex would shift every later index.
            Some(word) if !word.is_ascii() || word.contains(',') => {
                return Err(LineError::at(number, msg!("bad-statement", text = excerpt(word))));
            }
            _ => {}
        }
    }
    Ok(vertices)
}

fn read_faces(
    text: &str,
    vertices: &[DVec3],
    triangle_count: usize,
) -> Result<ParsedMesh, LineError> {
    let mut parsed =
        ParsedMesh { triangles: Vec::with_capacity(triangle_count), warnings: Vec::new() };
    let mut seen = 0;
    let mut cutter = Earcut::new();
    for (number, line) in statements(text) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v" | "V") => seen += 1,
            Some("f" | "F") => {
                let corners =
                    face(words, vertices, seen).map_err(|cause| LineError::at(number, cause))?;
                if corners.len() < 3 {
                    parsed.warn(Some(number), msg!("face-skipped"));
                } else {
                    triangulate(&corners, &mut cutter, &mut parsed.triangles);
                }
            }
            _ => {}
        }
    }
    Ok(parsed)
}

/// Numbered lines without comments. A line that ends in a backslash goes on in the next.
fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines =
        (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or("").trim_end()));
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut line = Cow::Borrowed(first);
        // In Shift-JIS a name can end in the byte of a backslash, so only geometry is continued.
        while line.ends_with('\\') && matches!(line.split_whitespace().next(), Some("v" | "f")) {
            line.to_mut().pop();
            line.to_mut().push(' ');
            line.to_mut().push_str(lines.next().map_or("", |(_, more)| more));
        }
        Some((number, line))
    })
}

/// The corners of a face. An index counts from 1 or, if negative, back from the last of the
/// vertices `seen` so far.
fn face<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices: &[DVec3],
    seen: usize,
) -> Result<Vec<DVec3>, Message> {
    let mut corners = Vec::new();
    for word in words {
        match vertex_index(word, seen).and_then(|index| vertices.get(index)) {
            Some(&vertex) => corners.push(vertex),
            None => return Err(msg!("bad-index", text = excerpt(word), count = vertices.len())),
        }
    }
    if corners.len() > limits::FACE_CORNERS {
        return Err(msg!("face-corners", limit = limits::FACE_CORNERS));
    }
    Ok(corners)
}

/// The vertex of a corner such as `3/1/2`, counting from 0.
fn vertex_index(word: &str, seen: usize) -> Option<usize> {
    let index: isize = word.split('/').next()?.parse().ok()?;
    if index < 0 { seen.checked_add_signed(index) } else { index.unsigned_abs().checked_sub(1) }
}
