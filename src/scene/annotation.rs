//! An arrow or a label that an author has put in the picture.

use serde_json::json;

use super::limits;
use super::node::{self, Data};
use super::validation::{Invalid, check_magnitudes, require};
use super::value::{Field, FieldValue, HasFields, optional, required, unknown};
use crate::geometry::DVec3;
use crate::text::{Message, Words, msg};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AuthorsArrow {
    pub from: DVec3,
    pub to: DVec3,
    /// Stands at the arrow's tail.
    pub text: Words,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AuthorsLabel {
    pub at: DVec3,
    pub text: Words,
}

impl HasFields for AuthorsArrow {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            required("from", &mut self.from),
            required("to", &mut self.to),
            optional("text", &mut self.text),
        ]
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_magnitudes("from", &self.from.write())?;
        check_magnitudes("to", &self.to.write())?;
        check_text(&self.text)
    }
}

impl HasFields for AuthorsLabel {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![required("at", &mut self.at), required("text", &mut self.text)]
    }

    fn validate(&self) -> Result<(), Invalid> {
        check_magnitudes("at", &self.at.write())?;
        check_text(&self.text)
    }
}

/// A label is one line, and a longer one would not fit in the picture.
fn check_text(text: &Words) -> Result<(), Invalid> {
    let longest = text.english.chars().count().max(text.japanese.chars().count());
    require("text", longest <= limits::LABEL_CHARS, msg!("too-long", limit = limits::LABEL_CHARS))
}

impl FieldValue for AuthorsArrow {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        read_table(self, data)
    }

    fn write(&self) -> Data {
        write_table(self.clone())
    }

    fn schema(&self) -> serde_json::Value {
        table_schema(self.clone())
    }
}

impl FieldValue for AuthorsLabel {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        read_table(self, data)
    }

    fn write(&self) -> Data {
        write_table(self.clone())
    }

    fn schema(&self) -> serde_json::Value {
        table_schema(self.clone())
    }
}

fn read_table(record: &mut impl HasFields, data: &Data) -> Result<(), Message> {
    let Data::Table(table) = data else { return Err(msg!("want-table")) };
    let in_key = |key: &str, cause: Message| msg!("bad-key", key = key, cause = cause);
    let known: Vec<&str> = record.fields().iter().map(|field| field.key).collect();
    for (key, _) in table {
        if !known.contains(&key.as_str()) {
            return Err(unknown(key, &known));
        }
    }
    for Field { key, required, value } in record.fields() {
        match node::get(table, key) {
            Some(node) => value.read(&node.data).map_err(|cause| in_key(key, cause))?,
            None if required => return Err(msg!("missing-key", key = key)),
            None => {}
        }
    }
    record.validate().map_err(|invalid| in_key(invalid.key, invalid.cause))
}

fn write_table(mut record: impl HasFields) -> Data {
    let mut table = Vec::new();
    for field in record.fields() {
        table.push((field.key.to_owned(), field.value.write().into()));
    }
    Data::Table(table)
}

fn table_schema(mut record: impl HasFields) -> serde_json::Value {
    let mut properties = serde_json::Map::new();
    let mut required_keys = Vec::new();
    for field in record.fields() {
        properties.insert(field.key.to_owned(), field.value.schema());
        if field.required {
            required_keys.push(field.key);
        }
    }
    json!({
        "type": "object",
        "properties": properties,
        "required": required_keys,
        "additionalProperties": false,
    })
}
