//! `query`: an answer key for marking one's own collision code.

use std::io::{BufRead, Read, Write};
use std::path::Path;

use encoding_rs::UTF_8;
use serde_json::{Value, json};

use super::error::CommandError;
use super::report::list;
use crate::collision::broad::{self, MOST_PAIRS};
use crate::collision::{distance, intersect};
use crate::geometry::{Aabb, DVec3, Shape};
use crate::methods::swept;
use crate::platform::terminal::tell;
use crate::scene::node::{self, Node, ReadError, Table};
use crate::scene::read::{Reader, read_key, refuse_unknown};
use crate::scene::{Body, BodyKind, Form, file, limits, value};
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Message, msg};

pub const EXAMPLE: &str = r#"Example:
  echo '{"op":"sweep","from":[0,0,0],"to":[0,0,8],"radius":1,"shape":{"box":{"position":[0,0,6],"size":[2,2,2]}}}' | oneframe query"#;

keywords! {
    #[derive(Default)]
    pub enum Operation {
        #[default]
        Sweep = "sweep",
        Distance = "distance",
        Pairs = "pairs",
        Intersect = "intersect",
    }
}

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
        return answer_lines(
            &mut file::decode(&bytes).map_err(|(_, cause)| cause)?.as_bytes(),
            out,
        );
    }
    answer_lines(&mut input, out)
}

fn answer_lines(input: &mut impl BufRead, out: &mut impl Write) -> Result<(), CommandError> {
    let mut reader = Reader::new(Path::new("."));
    let mut line = Vec::new();
    let mut bad_lines = 0_usize;
    let mut asked = 0_usize;
    let mut first_fault = None;
    loop {
        line.clear();
        if input.take(limits::QUERY_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let text = if line.len() as u64 == limits::QUERY_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(msg!("line-too-long", limit = (limits::QUERY_LINE_BYTES >> 20) as usize))
        } else {
            file::decode(&line).map_err(|(_, cause)| cause)
        };
        let answers = match &text {
            Ok(text) => text
                .lines()
                .filter(|line| !line.trim().is_empty())
                .map(|line| answer(line, &mut reader))
                .collect(),
            Err(cause) => vec![Err(cause.clone())],
        };
        for answer in answers {
            asked += 1;
            if let Err(cause) = &answer {
                bad_lines += 1;
                first_fault.get_or_insert_with(|| (asked, cause.clone()));
            }
            writeln!(
                out,
                "{}",
                answer.unwrap_or_else(|cause| json!({ "error": cause.to_string() }).to_string())
            )?;
        }
        for warning in reader.warnings.drain(..) {
            tell("warning", &warning);
        }
        out.flush()?;
    }
    first_fault.map_or(Ok(()), |(number, cause)| {
        Err(msg!("bad-lines", count = bad_lines, number = number, cause = cause).into())
    })
}

fn answer(line: &str, reader: &mut Reader) -> Result<String, Message> {
    // A parsed value takes a hundred times the memory of its text, so they are counted first.
    if line.bytes().filter(|byte| b",[{".contains(byte)).count() > limits::QUERY_VALUES {
        return Err(msg!("too-many-values", limit = limits::QUERY_VALUES, boxes = limits::BODIES));
    }
    reader.start_afresh();
    let not_json = |error: serde_json::Error| {
        msg!(
            "not-json",
            cause = node::typing_mistake(line).unwrap_or(msg!("as-is", text = error.to_string()))
        )
    };
    let question = Node::from_json(&serde_json::from_str(line).map_err(not_json)?);
    let table = question.table("").map_err(|_| msg!("want-object"))?;
    let answer = match take(table, "op").map_err(|fault| fault.cause)? {
        Operation::Sweep => sweep(table, reader).map(|json| json.to_string()),
        Operation::Distance => separation(table, reader).map(|json| json.to_string()),
        Operation::Pairs => pairs(table),
        Operation::Intersect => intersection(table, reader),
    };
    answer.map_err(|fault| fault.cause)
}

fn sweep(table: &Table, reader: &mut Reader) -> Result<Value, ReadError> {
    refuse_unknown(table, &["op", "from", "to", "radius", "shape"])?;
    let (from, to, radius): (DVec3, DVec3, f64) =
        (take(table, "from")?, take(table, "to")?, take(table, "radius")?);
    if radius < 0.0 {
        return Err(bad("radius", msg!("not-negative")));
    }
    Ok(match swept::against_shape(from, to - from, to, radius, &shape(table, "shape", reader)?) {
        Some(contact) => json!({ "hit": true, "l": contact.l, "normal": list(contact.normal) }),
        None => json!({ "hit": false }),
    })
}

fn separation(table: &Table, reader: &mut Reader) -> Result<Value, ReadError> {
    refuse_unknown(table, &["op", "a", "b"])?;
    let a = shape(table, "a", reader)?;
    let b = shape(table, "b", reader)?;
    let not_convex = |key: &str| bad(key, msg!("not-convex"));
    let found = distance::between(
        a.convex().ok_or(not_convex("a"))?,
        b.convex().ok_or(not_convex("b"))?,
        &mut (),
        &mut (),
    );
    if !found.converged {
        return Err(ReadError {
            at: 0,
            cause: msg!("not-converged", distance = found.distance.to_string()),
        });
    }
    Ok(json!({ "distance": found.distance, "normal": list(found.normal) }))
}

fn intersection(table: &Table, reader: &mut Reader) -> Result<String, ReadError> {
    refuse_unknown(table, &["op", "a", "b"])?;
    let a = shape(table, "a", reader)?;
    let b = shape(table, "b", reader)?;
    let too_many = ReadError {
        at: 0,
        cause: msg!("too-many-crossings", limit = intersect::MOST_WORK as usize),
    };
    let pairs = intersect::pairs(&a, &b).ok_or(too_many)?;
    Ok(format!(
        r#"{{"hit":{},"pairs":{}}}"#,
        !pairs.is_empty(),
        serde_json::to_string(&pairs).unwrap_or_default()
    ))
}

fn pairs(table: &Table) -> Result<String, ReadError> {
    refuse_unknown(table, &["op", "boxes"])?;
    let boxes: Vec<Aabb> = take::<Vec<[DVec3; 2]>>(table, "boxes")?
        .into_iter()
        .map(|[min, max]| Aabb { min, max })
        .collect();
    if boxes.len() > limits::BODIES {
        return Err(bad("boxes", msg!("too-many-bodies", limit = limits::BODIES)));
    }
    if let Some(index) = boxes.iter().position(|bounds| bounds.min.cmpgt(bounds.max).any()) {
        return Err(bad("boxes", msg!("box-inside-out", index = index)));
    }
    let mut found = broad::with_a_tree(&boxes);
    if found.is_too_many() {
        return Err(bad("boxes", msg!("too-many-pairs", limit = MOST_PAIRS)));
    }
    found.pairs.sort_unstable();
    // Straight to text: as a `Value`, the longest list would take a gigabyte.
    Ok(format!(r#"{{"pairs":{}}}"#, serde_json::to_string(&found.pairs).unwrap_or_default()))
}

fn shape(table: &Table, key: &str, reader: &mut Reader) -> Result<Shape, ReadError> {
    let [(kind, keys)] = find(table, key)?.table(key)?.as_slice() else {
        return Err(bad(key, msg!("want-one-shape")));
    };
    let known =
        BodyKind::parse(kind).ok_or_else(|| bad(key, value::unknown(kind, &BodyKind::names())))?;
    let mut body = Body::new(String::new(), Form::blank(known));
    reader.body(&mut body, keys.table(kind)?, 0, true).map_err(|fault| bad(key, fault.cause))?;
    body.form.check_meaning().map_err(|invalid| bad(invalid.key, invalid.cause))?;
    body.form.shape().ok_or_else(|| bad(key, msg!("want-one-shape")))
}

fn find<'a>(table: &'a Table, key: &str) -> Result<&'a Node, ReadError> {
    node::get(table, key).ok_or_else(|| ReadError { at: 0, cause: msg!("missing-key", key = key) })
}

fn take<T: value::FieldValue + Default>(table: &Table, key: &str) -> Result<T, ReadError> {
    read_key(key, find(table, key)?)
}

fn bad(key: &str, cause: Message) -> ReadError {
    ReadError { at: 0, cause: msg!("bad-key", key = key, cause = cause) }
}
