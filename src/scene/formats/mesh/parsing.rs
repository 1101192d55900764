//! What the OBJ and STL readers share.

use std::borrow::Cow;

use crate::geometry::DVec3;
use crate::scene::formats::input::{LineError, encoding_of};
use crate::scene::formats::typing::typing_mistake;
use crate::scene::limits;
use crate::text::{Message, msg};

#[derive(Default)]
pub struct ParsedMesh {
    pub triangles: Vec<[DVec3; 3]>,
    /// The mistakes that the reader worked around: the first of each kind.
    pub warnings: Vec<LineError>,
}

impl ParsedMesh {
    pub fn warn(&mut self, line: Option<usize>, cause: Message) {
        if self.warnings.iter().all(|earlier| earlier.cause.key != cause.key) {
            self.warnings.push(LineError { line, cause });
        }
    }
}

/// Decodes leniently: names and comments come in any encoding, and are not used.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    // Old Mac tools end a line with a carriage return alone.
    if text.contains('\n') {
        text
    } else {
        text.trim_start_matches('\u{feff}').replace('\r', "\n").into()
    }
}

pub fn check_count(triangles: usize) -> Result<(), LineError> {
    if triangles > limits::TRIANGLES {
        Err(LineError::without_line(msg!("too-many-triangles", limit = limits::TRIANGLES)))
    } else {
        Ok(())
    }
}

/// The first three words as a point.
pub fn point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<DVec3, Message> {
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| msg!("vertex-short"))?;
        let number = word.parse::<f64>().ok().filter(|x| x.abs() <= limits::COORDINATE);
        number.ok_or_else(|| {
            typing_mistake(word).unwrap_or(msg!("bad-coordinate", text = excerpt(word)))
        })
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

/// The start of a word, short enough to quote in a message.
pub fn excerpt(word: &str) -> String {
    word.chars().take(30).collect()
}
