//! STL, binary and ASCII. Stored normals are often wrong, so only the corners are read.

use std::io::Read;
use std::path::Path;

use super::common::{Fault, Parsed, Triangles, check_count, text_of};
use super::stl_text;
use crate::geometry::DVec3;
use crate::platform::files;
use crate::scene::limits;
use crate::text::msg;

const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;

/// Refuses an oversized binary file from its header alone.
pub fn check_declared_size(path: &Path) -> Result<(), Fault> {
    let mut header = [0; HEADER_BYTES];
    let length = files::File::open(path)
        .and_then(|mut file| file.read_exact(&mut header).and(file.metadata()));
    match (declared_count(&header), length) {
        (Some(count), Ok(file)) if file.len() == (HEADER_BYTES + count * TRIANGLE_BYTES) as u64 => {
            check_count(count)
        }
        _ => Ok(()),
    }
}

fn declared_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.get(80..HEADER_BYTES)?.try_into().ok()?) as usize)
}

/// Many binary headers begin with "solid" too. Text has no zero bytes, and would read as an
/// enormous count.
pub fn parse(bytes: &[u8]) -> Result<Parsed, Fault> {
    let declared = declared_count(bytes);
    if let Some(count) = declared
        && (1..=(bytes.len() - HEADER_BYTES) / TRIANGLE_BYTES).contains(&count)
    {
        return binary(&bytes[HEADER_BYTES..], count);
    }
    let text = text_of(bytes);
    match declared {
        Some(count) if text.trim_end_matches('\0').contains('\0') || count == 0 => {
            binary(&bytes[HEADER_BYTES..], count)
        }
        _ => stl_text::parse(&text),
    }
}

/// Exporters get the count wrong, so the length of the file decides.
fn binary(body: &[u8], declared: usize) -> Result<Parsed, Fault> {
    let (records, odd_bytes) = body.as_chunks::<TRIANGLE_BYTES>();
    let mut parsed = Parsed::default();
    let is_whole = odd_bytes.is_empty();
    if !(is_whole && records.len() == declared)
        && let Some(records) = with_attributes(body)
        && (records.len() == declared || !is_whole)
    {
        parsed.triangles = triangles(records.into_iter())?;
        parsed.warn(None, msg!("stl-attributes"));
    } else if declared > records.len() && (!is_whole || records.is_empty()) {
        return Err((None, msg!("stl-cut-short", declared = declared, held = records.len())));
    } else {
        // What follows the declared triangles is more of them, unless it is padding or words.
        let more = records.get(declared..).unwrap_or_default();
        let is_text = more
            .as_flattened()
            .iter()
            .all(|byte| byte.is_ascii_graphic() || b" \t\r\n\0".contains(byte));
        let has_size = |record| corners(record).is_some_and(|[a, b, c]| a != b || b != c);
        let are_triangles = more.iter().all(|record| corners(record).is_some())
            && more.iter().any(has_size)
            && (is_whole || !is_text);
        let count = if are_triangles { records.len() } else { declared.min(records.len()) };
        parsed.triangles = triangles(records[..count].iter())?;
        if body.len() > count * TRIANGLE_BYTES {
            parsed.warn(None, msg!("stl-trailing", count = body.len() - count * TRIANGLE_BYTES));
        }
    }
    if parsed.triangles.len() != declared {
        parsed.warn(None, msg!("stl-count", declared = declared, held = parsed.triangles.len()));
    }
    Ok(parsed)
}

/// A record ends in an "attribute byte count". Most tools put 0 or a color there, and a few mean
/// it. They did if skipping that many bytes each time ends exactly at the end of the file.
fn with_attributes(body: &[u8]) -> Option<Vec<&[u8; TRIANGLE_BYTES]>> {
    let mut records = Vec::new();
    let mut rest = body;
    while !rest.is_empty() {
        let (record, after) = rest.split_first_chunk::<TRIANGLE_BYTES>()?;
        rest = after.get(usize::from(u16::from_le_bytes([record[48], record[49]]))..)?;
        records.push(record);
    }
    (records.len() * TRIANGLE_BYTES < body.len()).then_some(records)
}

fn triangles<'a>(
    records: impl ExactSizeIterator<Item = &'a [u8; TRIANGLE_BYTES]>,
) -> Result<Triangles, Fault> {
    check_count(records.len())?;
    let mut triangles = Vec::with_capacity(records.len());
    for (index, record) in records.enumerate() {
        triangles.push(
            corners(record).ok_or_else(|| (None, msg!("stl-bad-triangle", number = index + 1)))?,
        );
    }
    Ok(triangles)
}

/// `None` if a coordinate is not a number, or is past the limit.
fn corners(record: &[u8; TRIANGLE_BYTES]) -> Option<[DVec3; 3]> {
    let floats = record[12..].as_chunks::<4>().0;
    let corner = |i: usize| {
        DVec3::from_array(std::array::from_fn(|j| f32::from_le_bytes(floats[3 * i + j]).into()))
    };
    let corners = [0, 1, 2].map(corner);
    corners
        .iter()
        .all(|corner| corner.abs().cmple(DVec3::splat(limits::COORDINATE)).all())
        .then_some(corners)
}
