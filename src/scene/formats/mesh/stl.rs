//! STL, binary and ASCII. Stored normals are often wrong, so only the corners are read.

use std::io::Read;
use std::path::Path;

use super::common::{Fault, Triangles, check_count, point, text_of};
use crate::geometry::DVec3;
use crate::scene::limits;
use crate::text::msg;

const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;

/// Refuses an oversized binary file from its header alone.
pub fn check_declared_size(path: &Path) -> Result<(), Fault> {
    let mut header = [0; HEADER_BYTES];
    let length = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header).and(file.metadata()));
    match (declared_count(&header), length) {
        (Some(count), Ok(file)) if file.len() == (HEADER_BYTES + count * TRIANGLE_BYTES) as u64 => check_count(count),
        _ => Ok(()),
    }
}

fn declared_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.get(80..HEADER_BYTES)?.try_into().ok()?) as usize)
}

/// Many binary headers begin with "solid" too, so the length tells the two apart.
pub fn parse(bytes: &[u8]) -> Result<Triangles, Fault> {
    let held = bytes.len().saturating_sub(HEADER_BYTES) / TRIANGLE_BYTES;
    let declared = declared_count(bytes);
    if let Some(count) = declared.filter(|&count| count > 0 && count <= held) {
        return binary(&bytes[HEADER_BYTES..], count);
    }
    let text = text_of(bytes);
    let is_binary = text.contains('\0');
    match declared {
        Some(0) if is_binary => Ok(Vec::new()),
        Some(count) if is_binary => Err((None, msg!("stl-cut-short", declared = count, held = held))),
        _ => ascii(&text),
    }
}

fn binary(records: &[u8], count: usize) -> Result<Triangles, Fault> {
    check_count(count)?;
    let triangle = |(index, record): (usize, &[u8; TRIANGLE_BYTES])| {
        let floats = record[12..].as_chunks::<4>().0;
        let corners: [DVec3; 3] = std::array::from_fn(|i| {
            DVec3::from_array(std::array::from_fn(|j| f32::from_le_bytes(floats[3 * i + j]).into()))
        });
        let is_sound = corners.iter().all(|corner| corner.abs().cmple(DVec3::splat(limits::COORDINATE)).all());
        if is_sound { Ok(corners) } else { Err((None, msg!("stl-bad-triangle", number = index + 1))) }
    };
    records.as_chunks().0.iter().take(count).enumerate().map(triangle).collect()
}

fn ascii(text: &str) -> Result<Triangles, Fault> {
    let (mut triangles, mut corners, mut last_line, mut is_closed) = (Vec::new(), Vec::new(), 0, true);
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.split_whitespace();
        while let Some(word) = words.next() {
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            last_line = number;
            if is("vertex") {
                corners.push(point(&mut words).map_err(|cause| (Some(number), cause))?);
                is_closed = false;
            } else if is("endloop") || corners.len() > 3 {
                triangles.push(corners.as_slice().try_into().map_err(|_| (Some(number), msg!("stl-facet")))?);
                corners.clear();
                check_count(triangles.len())?;
            } else if is("endsolid") || (is("solid") && !line.contains("endloop")) {
                // The rest of the line is a name, which may be any word at all.
                is_closed |= is("endsolid");
                break;
            }
        }
    }
    if is_closed && corners.is_empty() { Ok(triangles) } else { Err((Some(last_line), msg!("stl-unfinished"))) }
}
