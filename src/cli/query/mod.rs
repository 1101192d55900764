//! `query`: answers JSON questions from standard input, as a key for checking one's own collision
//! code. This file splits the input into lines, and [`operations`] answers each line.

mod operations;

use std::io::{BufRead, Read, Write};
use std::path::Path;

use encoding_rs::UTF_8;
use serde_json::json;

use super::error::CommandError;
use crate::platform::terminal::tell;
use crate::scene::read::Reader;
use crate::scene::{file, limits};
use crate::text::{Message, msg};

pub const EXAMPLE: &str = r#"Example:
  echo '{"op":"sweep","from":[0,0,0],"to":[0,0,8],"radius":1,"shape":{"box":{"position":[0,0,6],"size":[2,2,2]}}}' | oneframe query"#;

/// Answers each line as it arrives, so that a program can hold a conversation with it.
pub fn answer_all(mut input: impl BufRead, out: &mut impl Write) -> Result<(), CommandError> {
    let unreadable =
        |error: std::io::Error| msg!("cannot-read", file = "standard input", cause = error);
    // UTF-16 cannot be cut into lines byte by byte, so it is read whole.
    if file::encoding_of(input.fill_buf().map_err(unreadable)?) != UTF_8 {
        let mut bytes = Vec::new();
        input.take(limits::QUERY_UTF16_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > limits::QUERY_UTF16_BYTES {
            let limit = (limits::QUERY_UTF16_BYTES >> 20) as usize;
            return Err(msg!("file-too-large", file = "standard input", limit = limit).into());
        }
        let text = file::decode(&bytes).map_err(|error| error.cause)?;
        return answer_lines(&mut text.as_bytes(), out);
    }
    answer_lines(&mut input, out)
}

fn answer_lines(input: &mut impl BufRead, out: &mut impl Write) -> Result<(), CommandError> {
    let mut reader = Reader::new(Path::new("."));
    let mut buffer = Vec::new();
    let mut tally = Tally::default();
    while let Some(text) = read_line(input, &mut buffer)? {
        match text {
            // A carriage return alone also ends a line, so the text can hold several questions.
            Ok(text) => {
                for line in text.lines().filter(|line| !line.trim().is_empty()) {
                    tally.print(operations::answer(line, &mut reader), out)?;
                }
            }
            Err(cause) => tally.print(Err(cause), out)?,
        }
        for warning in reader.take_warnings() {
            tell("warning", &warning);
        }
        out.flush()?;
    }
    match tally.first_error {
        Some((number, cause)) => {
            Err(msg!("bad-lines", count = tally.errors, number = number, cause = cause).into())
        }
        None => Ok(()),
    }
}

/// The next line's text, or why that line cannot be read as text. `None` at the end of the input.
fn read_line(
    input: &mut impl BufRead,
    buffer: &mut Vec<u8>,
) -> std::io::Result<Option<Result<String, Message>>> {
    buffer.clear();
    if input.take(limits::QUERY_LINE_BYTES).read_until(b'\n', buffer)? == 0 {
        return Ok(None);
    }
    if buffer.len() as u64 == limits::QUERY_LINE_BYTES && !buffer.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        let limit = (limits::QUERY_LINE_BYTES >> 20) as usize;
        return Ok(Some(Err(msg!("line-too-long", limit = limit))));
    }
    Ok(Some(file::decode(buffer).map_err(|error| error.cause)))
}

/// Counts the questions and the bad ones among them, for the message at the end.
#[derive(Default)]
struct Tally {
    questions: usize,
    errors: usize,
    /// The number of the first bad question, counting from 1, and what was wrong with it.
    first_error: Option<(usize, Message)>,
}

impl Tally {
    fn print(
        &mut self,
        answer: Result<String, Message>,
        out: &mut impl Write,
    ) -> std::io::Result<()> {
        self.questions += 1;
        match answer {
            Ok(answer) => writeln!(out, "{answer}"),
            Err(cause) => {
                let error = json!({ "error": cause.to_string() });
                self.errors += 1;
                self.first_error.get_or_insert((self.questions, cause));
                writeln!(out, "{error}")
            }
        }
    }
}
