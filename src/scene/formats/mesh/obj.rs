//! Wavefront OBJ: the `v` and `f` lines.
//!
//! General OBJ crates also insist on sound materials, normals and texture coordinates, and do not
//! say which line is wrong. Two kinds of line are simpler to read here than to work around that.

use std::borrow::Cow;
use std::collections::HashSet;

use earcut::Earcut;

use super::common::{Fault, Parsed, Triangles, check_count, excerpt, point};
use crate::geometry::DVec3;
use crate::geometry::exact::shadow;
use crate::scene::limits;
use crate::text::{Message, msg};

/// A face whose corners are within this share of its size from one plane is flat, to the digits
/// that exporters write.
const FLAT: f64 = 1e-6;

pub fn parse(text: &str) -> Result<Parsed, Fault> {
    // Counting first refuses an oversized mesh before any of it is stored.
    let mut vertex_count = 0;
    let mut triangle_count = 0;
    for (_, line) in statements(text) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v" | "V") => vertex_count += 1,
            Some("f" | "F") => triangle_count += words.count().saturating_sub(2),
            _ => {}
        }
        check_count(triangle_count.max(vertex_count / 3))?;
    }
    let mut vertices = Vec::with_capacity(vertex_count);
    for (number, line) in statements(text) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v" | "V") => {
                vertices.push(point(&mut words).map_err(|cause| (Some(number), cause))?)
            }
            // Skipping a mistyped vertex would shift every later index.
            Some(word) if !word.is_ascii() || word.contains(',') => {
                return Err((Some(number), msg!("bad-statement", text = excerpt(word))));
            }
            _ => {}
        }
    }
    let mut parsed = Parsed { triangles: Vec::with_capacity(triangle_count), warnings: Vec::new() };
    let mut seen = 0;
    let mut cutter = Earcut::new();
    for (number, line) in statements(text) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v" | "V") => seen += 1,
            Some("f" | "F") => {
                let corners =
                    face(words, &vertices, seen).map_err(|cause| (Some(number), cause))?;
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

/// Indices count from 1, or back from the last vertex so far.
fn face<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices: &[DVec3],
    seen: usize,
) -> Result<Vec<DVec3>, Message> {
    let corner = |word: &str| {
        let index = word.split('/').next().and_then(|index| index.parse::<isize>().ok());
        let place = index.and_then(|i| {
            if i < 0 { seen.checked_add_signed(i) } else { i.unsigned_abs().checked_sub(1) }
        });
        let vertex = place.and_then(|place| vertices.get(place).copied());
        vertex.ok_or_else(|| msg!("bad-index", text = excerpt(word), count = vertices.len()))
    };
    let corners: Vec<DVec3> = words.map(corner).collect::<Result<_, _>>()?;
    if corners.len() <= limits::FACE_CORNERS {
        Ok(corners)
    } else {
        Err(msg!("face-corners", limit = limits::FACE_CORNERS))
    }
}

/// A fan would cover the notch of a concave face, so its ears are cut off one by one instead.
fn triangulate(corners: &[DVec3], cutter: &mut Earcut<f64>, triangles: &mut Triangles) {
    let fan = (2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]);
    let facing = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
    let normal: DVec3 = fan.clone().map(facing).sum();
    if corners.len() == 3 || fan.clone().all(|triangle| facing(triangle).dot(normal) >= 0.0) {
        return triangles.extend(fan);
    }
    let axis = normal.abs().max_position();
    let mut indices: Vec<u32> = Vec::new();
    cutter.earcut(
        corners.iter().map(|&corner| shadow(corner - corners[0], axis).to_array()),
        &[],
        &mut indices,
    );
    // Ears are cut from the face's shadow, which drops a corner that is in line with others there.
    // That loses nothing of a flat face. A bent one keeps its surface only if every corner is kept.
    let size = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f64::max);
    let is_bent = corners
        .iter()
        .any(|&corner| (corner - corners[0]).dot(normal).abs() > FLAT * size * normal.length());
    if is_bent {
        add_lost_corners(&mut indices, corners.len() as u32);
        if indices.len() != 3 * (corners.len() - 2) {
            return triangles.extend(fan);
        }
    }
    for ear in indices.as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|index| corners[index as usize]);
        triangles.push(if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}

/// Gives each corner that no triangle has an ear of its own, on the edge between the kept corners
/// around it.
fn add_lost_corners(indices: &mut Vec<u32>, count: u32) {
    let kept: HashSet<u32> = indices.iter().copied().collect();
    let Some(&start) = indices.first() else { return };
    let mut last_kept = start;
    for corner in (start..start + count).map(|i| i % count) {
        if kept.contains(&corner) {
            last_kept = corner;
        } else {
            indices.extend([last_kept, corner, (corner + 1) % count]);
        }
    }
}
