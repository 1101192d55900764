//! A parsed value with its place in the file: the common ground of TOML scenes and JSON queries.

use crate::text::{Message, msg};

#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    /// The offset in the file of the value's first byte.
    pub at: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Table(Table),
    /// A date or a null, which no key takes.
    Other,
}

/// Keys in file order.
pub type Table = Vec<(String, Node)>;

/// What is wrong with a file, and the offset of the byte where it is wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    pub at: usize,
    pub cause: Message,
}

/// Two nodes with the same value are equal wherever they stand in a file.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

impl From<Data> for Node {
    fn from(data: Data) -> Self {
        Self { data, at: 0 }
    }
}

pub fn get<'a>(table: &'a [(String, Node)], key: &str) -> Option<&'a Node> {
    table.iter().find(|(name, _)| name == key).map(|(_, node)| node)
}

impl Node {
    /// An error that points at this value.
    pub fn error(&self, cause: Message) -> ReadError {
        ReadError { at: self.at, cause }
    }

    /// This value as a table. `key` is only for the error message.
    pub fn table(&self, key: &str) -> Result<&Table, ReadError> {
        match &self.data {
            Data::Table(table) => Ok(table),
            _ => Err(self.error(msg!("bad-key", key = key, cause = msg!("want-table")))),
        }
    }

    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value;
        Self::from(match json {
            Value::Null => Data::Other,
            Value::Bool(flag) => Data::Bool(*flag),
            Value::Number(number) => number.as_f64().map_or(Data::Other, Data::Number),
            Value::String(text) => Data::Text(text.clone()),
            Value::Array(items) => Data::List(items.iter().map(Self::from_json).collect()),
            Value::Object(map) => {
                Data::Table(map.iter().map(|(k, v)| (k.clone(), Self::from_json(v))).collect())
            }
        })
    }
}
