//! What the OBJ and STL readers share.

use std::borrow::Cow;

use crate::geometry::DVec3;
use crate::scene::formats::input::encoding_of;
use crate::scene::{limits, node};
use crate::text::{Message, msg};

/// What is wrong, and on which line if the format has lines.
pub type Fault = (Option<usize>, Message);
pub type Triangles = Vec<[DVec3; 3]>;

#[derive(Default)]
pub struct Parsed {
    pub triangles: Triangles,
    /// What was wrong but could be read past: the first of each kind.
    pub warnings: Vec<Fault>,
}

impl Parsed {
    pub fn warn(&mut self, line: Option<usize>, cause: Message) {
        if self.warnings.iter().all(|(_, earlier)| earlier.key != cause.key) {
            self.warnings.push((line, cause));
        }
    }
}

/// Names and comments come in any encoding. They are not used, so bad bytes in them do no harm.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_of(bytes).decode(bytes);
    // Old Mac tools end a line with a carriage return alone.
    if text.contains('\n') {
        text
    } else {
        text.trim_start_matches('\u{feff}').replace('\r', "\n").into()
    }
}

pub fn check_count(triangles: usize) -> Result<(), Fault> {
    if triangles > limits::TRIANGLES {
        Err((None, msg!("too-many-triangles", limit = limits::TRIANGLES)))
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
            node::typing_mistake(word).unwrap_or(msg!("bad-coordinate", text = excerpt(word)))
        })
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}

pub fn excerpt(word: &str) -> String {
    word.chars().take(30).collect()
}

/// Names the file, and the line if there is one.
pub fn locate(file: &std::path::Path, (line, cause): Fault) -> Message {
    match line {
        Some(line) => msg!("at-line", file = file, line = line, cause = cause),
        None => msg!("in-file", file = file, cause = cause),
    }
}
