//! The keys of a scene file, and the types of value that a key can hold.
//!
//! A type with [`HasFields`] lists its keys once. Reading, writing, the JSON Schema and the editing
//! panel all work from that list, so they cannot disagree.

use std::any::Any;
use std::collections::BTreeMap;

use serde_json::json;

use super::limits;
use super::node::{Data, Node};
use super::validation::Invalid;
use crate::geometry::DVec3;
use crate::text::keyword::{Keyword, likely};
use crate::text::{Language, Message, Words, msg};

/// A type that a key can hold.
pub trait FieldValue: Any {
    /// Replaces `self` with the value in `data`, or says why `data` does not fit this type.
    fn read(&mut self, data: &Data) -> Result<(), Message>;
    fn write(&self) -> Data;
    /// The JSON Schema of this type.
    fn schema(&self) -> serde_json::Value;
}

/// A key, and the struct field that holds its value.
pub struct Field<'a> {
    pub key: &'static str,
    pub required: bool,
    pub value: &'a mut dyn FieldValue,
}

pub fn required<'a>(key: &'static str, value: &'a mut dyn FieldValue) -> Field<'a> {
    Field { key, required: true, value }
}

pub fn optional<'a>(key: &'static str, value: &'a mut dyn FieldValue) -> Field<'a> {
    Field { key, required: false, value }
}

/// A struct that a file holds as a table of keys.
pub trait HasFields: Clone {
    fn fields(&mut self) -> Vec<Field<'_>>;
    /// Refuses values that have the right type but make no sense.
    fn validate(&self) -> Result<(), Invalid>;
}

/// Reads a fresh value.
pub fn parse<T: FieldValue + Default>(data: &Data) -> Result<T, Message> {
    let mut value = T::default();
    value.read(data)?;
    Ok(value)
}

pub fn text(data: &Data) -> Result<&str, Message> {
    match data {
        Data::Text(text) if text.chars().count() > limits::TEXT_CHARS => {
            Err(msg!("too-long", limit = limits::TEXT_CHARS))
        }
        Data::Text(text) => Ok(text),
        _ => Err(msg!("want-text")),
    }
}

/// "`typed` is not known", with the likely word if there is one, or else all of them.
pub fn unknown(typed: &str, known: &[&str]) -> Message {
    let typed: String = typed.chars().take(limits::NAME_CHARS).collect();
    match likely(&typed, known.iter().copied()) {
        Some(likely) => msg!("unknown-did-you-mean", word = typed, likely = likely),
        None => msg!("unknown-choose", word = typed, choices = known.join(", ")),
    }
}

impl FieldValue for f64 {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        match data {
            Data::Number(x) if x.abs() <= limits::QUERY_COORDINATE => *self = *x,
            Data::Number(x) if x.is_finite() => {
                return Err(msg!("too-large", value = format!("{x:e}")));
            }
            Data::Number(_) => return Err(msg!("want-finite")),
            Data::Text(_) => return Err(msg!("want-number-not-text")),
            _ => return Err(msg!("want-number")),
        }
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Number(*self)
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "number" })
    }
}

impl FieldValue for u32 {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let number: f64 = parse(data)?;
        if number < 0.0 || number.fract() != 0.0 {
            return Err(msg!("want-whole"));
        }
        if number > u32::MAX.into() {
            return Err(msg!("too-large", value = number.to_string()));
        }
        *self = number as u32;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Number((*self).into())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "integer", "minimum": 0 })
    }
}

impl FieldValue for bool {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let Data::Bool(flag) = data else { return Err(msg!("want-bool")) };
        *self = *flag;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Bool(*self)
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "boolean" })
    }
}

impl FieldValue for String {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        text(data)?.clone_into(self);
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Text(self.clone())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "string" })
    }
}

impl<K: Keyword> FieldValue for K {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let word = text(data)?;
        *self = K::parse(word).ok_or_else(|| unknown(word, &K::names()))?;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Text(self.name().to_owned())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "enum": K::names() })
    }
}

impl<T: FieldValue + Default> FieldValue for Vec<T> {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let Data::List(items) = data else { return Err(msg!("want-list")) };
        *self = items.iter().map(|item| parse(&item.data)).collect::<Result<_, _>>()?;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::List(self.iter().map(|item| item.write().into()).collect())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "array", "items": T::default().schema() })
    }
}

impl<T: FieldValue + Default> FieldValue for BTreeMap<String, T> {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let Data::Table(table) = data else { return Err(msg!("want-table")) };
        let mut map = Self::new();
        for (key, node) in table {
            map.insert(key.clone(), parse(&node.data)?);
        }
        *self = map;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Table(self.iter().map(|(key, value)| (key.clone(), value.write().into())).collect())
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "object", "additionalProperties": T::default().schema() })
    }
}

impl<T: FieldValue + Default + Copy, const N: usize> FieldValue for [T; N] {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        let Data::List(items) = data else { return Err(msg!("want-list-of", count = N)) };
        if items.len() != N {
            return Err(msg!("wrong-length", count = N, found = items.len()));
        }
        for (slot, item) in self.iter_mut().zip(items) {
            slot.read(&item.data)?;
        }
        Ok(())
    }

    fn write(&self) -> Data {
        self.to_vec().write()
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "type": "array", "items": T::default().schema(), "minItems": N, "maxItems": N })
    }
}

impl FieldValue for DVec3 {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        *self = Self::from_array(parse(data)?);
        Ok(())
    }

    fn write(&self) -> Data {
        self.to_array().write()
    }

    fn schema(&self) -> serde_json::Value {
        self.to_array().schema()
    }
}

/// TOML has no null, so `false` switches off a value that a step would otherwise inherit.
impl<T: FieldValue + Default> FieldValue for Option<T> {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        *self = if *data == Data::Bool(false) { None } else { Some(parse(data)?) };
        Ok(())
    }

    fn write(&self) -> Data {
        self.as_ref().map_or(Data::Bool(false), T::write)
    }

    fn schema(&self) -> serde_json::Value {
        json!({ "anyOf": [T::default().schema(), { "const": false }] })
    }
}

/// Either one string, or a table with a string for each language.
impl FieldValue for Words {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        *self = Self::default();
        let Data::Table(table) = data else { return self.english.read(data) };
        for (key, node) in table {
            let language = Language::parse(key).ok_or_else(|| unknown(key, &Language::names()))?;
            self.get_mut(language).read(&node.data)?;
        }
        Ok(())
    }

    fn write(&self) -> Data {
        if self.japanese.is_empty() {
            return self.english.write();
        }
        let entry = |key: &str, text: &String| (key.to_owned(), Node::from(text.write()));
        Data::Table(vec![entry("en", &self.english), entry("ja", &self.japanese)])
    }

    fn schema(&self) -> serde_json::Value {
        let text = self.english.schema();
        let by_language = json!({
            "type": "object",
            "properties": { "en": text, "ja": text },
            "additionalProperties": false,
        });
        json!({ "anyOf": [text, by_language] })
    }
}
