//! The questions that `query` answers. Each takes a JSON object and gives a line of JSON.

use serde_json::json;

use crate::cli::notation::list;
use crate::collision::broad::{self, MAX_PAIRS};
use crate::collision::{distance, intersect};
use crate::geometry::{Aabb, DVec3, Shape};
use crate::methods::swept;
use crate::scene::node::{self, Node, Table};
use crate::scene::read::{self, Reader};
use crate::scene::{BodyKind, limits, typing_mistake, value};
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Message, msg};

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

pub fn answer(line: &str, reader: &mut Reader) -> Result<String, Message> {
    // A parsed value takes a hundred times the memory of its text, so values are counted first.
    if line.bytes().filter(|byte| b",[{".contains(byte)).count() > limits::QUERY_VALUES {
        return Err(msg!("too-many-values", limit = limits::QUERY_VALUES, boxes = limits::BODIES));
    }
    reader.start_next_query();
    let not_json = |error: serde_json::Error| {
        let cause = typing_mistake(line).unwrap_or(msg!("as-is", text = error.to_string()));
        msg!("not-json", cause = cause)
    };
    let question = Node::from_json(&serde_json::from_str(line).map_err(not_json)?);
    let table = question.table("").map_err(|_| msg!("want-object"))?;
    match required(table, "op")? {
        Operation::Sweep => sweep(table, reader),
        Operation::Distance => separation(table, reader),
        Operation::Pairs => pairs(table),
        Operation::Intersect => intersection(table, reader),
    }
}

/// Where a moving sphere first touches a shape.
fn sweep(table: &Table, reader: &mut Reader) -> Result<String, Message> {
    refuse_unknown(table, &["op", "from", "to", "radius", "shape"])?;
    let from: DVec3 = required(table, "from")?;
    let to: DVec3 = required(table, "to")?;
    let radius: f64 = required(table, "radius")?;
    if radius < 0.0 {
        return Err(bad_key("radius", msg!("not-negative")));
    }
    let shape = shape(table, "shape", reader)?;
    let answer = match swept::against_shape(from, to - from, to, radius, &shape) {
        Some(contact) => json!({ "hit": true, "l": contact.l, "normal": list(contact.normal) }),
        None => json!({ "hit": false }),
    };
    Ok(answer.to_string())
}

/// The distance between two convex shapes.
fn separation(table: &Table, reader: &mut Reader) -> Result<String, Message> {
    refuse_unknown(table, &["op", "a", "b"])?;
    let a = shape(table, "a", reader)?;
    let b = shape(table, "b", reader)?;
    let not_convex = |key: &str| bad_key(key, msg!("not-convex"));
    let found = distance::between(
        a.convex().ok_or(not_convex("a"))?,
        b.convex().ok_or(not_convex("b"))?,
        &mut (),
        &mut (),
    );
    if !found.converged {
        return Err(msg!("not-converged", distance = found.distance.to_string()));
    }
    Ok(json!({ "distance": found.distance, "normal": list(found.normal) }).to_string())
}

/// The pairs of triangles in which two shapes intersect.
fn intersection(table: &Table, reader: &mut Reader) -> Result<String, Message> {
    refuse_unknown(table, &["op", "a", "b"])?;
    let a = shape(table, "a", reader)?;
    let b = shape(table, "b", reader)?;
    let too_many = msg!("too-many-crossings", limit = intersect::MAX_WORK as usize);
    let pairs = intersect::pairs(&a, &b).ok_or(too_many)?;
    let hit = !pairs.is_empty();
    let pairs = serde_json::to_string(&pairs).unwrap_or_default();
    Ok(format!(r#"{{"hit":{hit},"pairs":{pairs}}}"#))
}

/// The pairs of bounding boxes that overlap: the broad phase alone.
fn pairs(table: &Table) -> Result<String, Message> {
    refuse_unknown(table, &["op", "boxes"])?;
    let corners: Vec<[DVec3; 2]> = required(table, "boxes")?;
    let boxes: Vec<Aabb> = corners.into_iter().map(|[min, max]| Aabb { min, max }).collect();
    if boxes.len() > limits::BODIES {
        return Err(bad_key("boxes", msg!("too-many-bodies", limit = limits::BODIES)));
    }
    if let Some(index) = boxes.iter().position(|bounds| bounds.min.cmpgt(bounds.max).any()) {
        return Err(bad_key("boxes", msg!("box-inside-out", index = index)));
    }
    let mut found = broad::with_a_tree(&boxes);
    if found.is_too_many() {
        return Err(bad_key("boxes", msg!("too-many-pairs", limit = MAX_PAIRS)));
    }
    found.pairs.sort_unstable();
    // Straight to text: as a JSON value, the longest list would take a gigabyte.
    Ok(format!(r#"{{"pairs":{}}}"#, serde_json::to_string(&found.pairs).unwrap_or_default()))
}

/// Reads a shape such as `{"box": {"size": [1, 1, 1]}}`, which has the keys of a scene's body.
fn shape(table: &Table, key: &str, reader: &mut Reader) -> Result<Shape, Message> {
    let wrapper = find(table, key)?.table(key).map_err(|error| error.cause)?;
    let [(name, keys)] = wrapper.as_slice() else {
        return Err(bad_key(key, msg!("want-one-shape")));
    };
    let Some(kind) = BodyKind::parse(name) else {
        return Err(bad_key(key, value::unknown(name, &BodyKind::names())));
    };
    let keys = keys.table(name).map_err(|error| error.cause)?;
    let body = reader.body(kind, keys).map_err(|error| bad_key(key, error.cause))?;
    body.form.check_meaning().map_err(|invalid| bad_key(invalid.key, invalid.cause))?;
    body.form.shape().ok_or_else(|| bad_key(key, msg!("want-one-shape")))
}

fn refuse_unknown(table: &Table, known: &[&str]) -> Result<(), Message> {
    read::refuse_unknown(table, known).map_err(|error| error.cause)
}

fn find<'a>(table: &'a Table, key: &str) -> Result<&'a Node, Message> {
    node::get(table, key).ok_or_else(|| msg!("missing-key", key = key))
}

/// The value of a key that the question must have.
fn required<T: value::FieldValue + Default>(table: &Table, key: &str) -> Result<T, Message> {
    value::parse(&find(table, key)?.data).map_err(|cause| bad_key(key, cause))
}

fn bad_key(key: &str, cause: Message) -> Message {
    msg!("bad-key", key = key, cause = cause)
}
