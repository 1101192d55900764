//! The kinds of value that a key can hold.
//!
//! A [`HasFields`] lists its keys once. Reading, writing, the JSON Schema and the editing panel all
//! work from that list, so they cannot disagree.

use std::any::Any;
use std::collections::BTreeMap;

use serde_json::json;

use super::limits;
use super::node::{Data, Node};
use crate::geometry::DVec3;
use crate::text::keyword::{Keyword, likely};
use crate::text::{Language, Message, Words, msg};

pub trait FieldValue: Any {
    fn read(&mut self, data: &Data) -> Result<(), Message>;
    fn write(&self) -> Data;
    fn schema(&self) -> serde_json::Value;
}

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

/// A table of keys.
pub trait HasFields: Clone {
    fn fields(&mut self) -> Vec<Field<'_>>;
    fn validate(&self) -> Result<(), Invalid>;
}

/// A value that makes no sense, and the key that holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Invalid {
    pub key: &'static str,
    pub cause: Message,
}

pub fn within(key: &'static str, value: f64, low: f64, high: f64) -> Result<(), Invalid> {
    const EXPONENT_FROM: f64 = 1e10;
    if (low..=high).contains(&value) {
        return Ok(());
    }
    let show = |x: f64| if x.abs() < EXPONENT_FROM { x.to_string() } else { format!("{x:e}") };
    Err(Invalid {
        key,
        cause: msg!("out-of-range", value = show(value), low = show(low), high = show(high)),
    })
}

/// Reads a fresh value.
pub fn parse<T: FieldValue + Default>(data: &Data) -> Result<T, Message> {
    let mut value = T::default();
    value.read(data).map(|()| value)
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
        text(data).map(|text| text.clone_into(self))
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
        *self = table
            .iter()
            .map(|(key, node)| Ok((key.clone(), parse(&node.data)?)))
            .collect::<Result<_, Message>>()?;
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
        parse(data).map(|parts| *self = Self::from_array(parts))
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
        json!({ "anyOf": [text, { "type": "object", "properties": { "en": text, "ja": text }, "additionalProperties": false }] })
    }
}
