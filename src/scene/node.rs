//! A parsed value with its place in the file: the common ground of TOML scenes and JSON queries.

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::limits;
use crate::text::{Message, msg};

#[derive(Clone, Debug)]
pub struct Node {
    pub data: Data,
    /// The byte at which it starts.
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

/// What is wrong, and at which byte.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    pub at: usize,
    pub cause: Message,
}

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
    pub fn fault(&self, cause: Message) -> ReadError {
        ReadError { at: self.at, cause }
    }

    pub fn table(&self, key: &str) -> Result<&Table, ReadError> {
        match &self.data {
            Data::Table(table) => Ok(table),
            _ => Err(self.fault(msg!("bad-key", key = key, cause = msg!("want-table")))),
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

    fn from_toml(value: &toml::Spanned<DeValue>) -> Self {
        let number = |parsed: Option<f64>| parsed.map_or(Data::Other, Data::Number);
        let data = match value.get_ref() {
            DeValue::Boolean(flag) => Data::Bool(*flag),
            DeValue::Integer(int) if int.radix() == 10 => number(int.as_str().parse().ok()),
            DeValue::Integer(int) => {
                number(i64::from_str_radix(int.as_str(), int.radix()).ok().map(|n| n as f64))
            }
            DeValue::Float(float) => number(float.as_str().parse().ok()),
            DeValue::String(text) => Data::Text(text.replace("\r\n", "\n")),
            DeValue::Datetime(_) => Data::Other,
            DeValue::Array(items) => Data::List(items.iter().map(Self::from_toml).collect()),
            DeValue::Table(table) => Data::Table(table_from_toml(table)),
        };
        Self { data, at: value.span().start }
    }
}

fn table_from_toml(table: &DeTable) -> Table {
    let mut entries: Table = table
        .iter()
        .map(|(key, value)| (key.get_ref().to_string(), Node::from_toml(value)))
        .collect();
    entries.sort_by_key(|(_, node)| node.at);
    entries
}

/// A parsed list takes a hundred times the memory of its text, so one that no key could hold is
/// refused unparsed.
fn refuse_long_lists(text: &str) -> Result<(), ReadError> {
    /// A bracket that has not been closed yet, and how many commas and lists stand directly inside
    /// it.
    struct Open {
        at: usize,
        commas: usize,
        lists: usize,
    }
    let mut open: Vec<Open> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        let kind = token.kind();
        if let Some(outer) = open.last_mut() {
            outer.commas += usize::from(kind == TokenKind::Comma);
            outer.lists += usize::from(kind == TokenKind::LeftSquareBracket);
            // The only long list of lists is a hull's points.
            if outer.lists > limits::HULL_POINTS {
                let cause = msg!("hull-points", limit = limits::HULL_POINTS);
                return Err(ReadError {
                    at: outer.at,
                    cause: msg!("bad-key", key = "points", cause = cause),
                });
            }
            if outer.commas > limits::LIST_ITEMS {
                return Err(ReadError {
                    at: outer.at,
                    cause: msg!("list-too-long", limit = limits::LIST_ITEMS),
                });
            }
        }
        match kind {
            // Nesting this deep is refused by the parser, as soon as it gets there.
            _ if open.len() > 1_000 => break,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                open.push(Open { at: token.span().start(), commas: 0, lists: 0 });
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            _ => {}
        }
    }
    Ok(())
}

pub fn parse_toml(text: &str) -> Result<Table, ReadError> {
    refuse_long_lists(text)?;
    DeTable::parse(text).map(|table| table_from_toml(table.get_ref())).map_err(|error| {
        let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let line = text[text[..at].rfind('\n').map_or(0, |newline| newline + 1)..]
            .lines()
            .next()
            .unwrap_or("");
        let is_bad_escape = line.contains('\\')
            && ["escape", "unicode", "hex"].iter().any(|word| error.message().contains(word));
        let slip =
            if is_bad_escape { Some(msg!("backslash-in-quotes")) } else { typing_mistake(line) };
        ReadError { at, cause: slip.unwrap_or(msg!("as-is", text = error.message())) }
    })
}

/// The usual reasons why a line that looks right is not.
pub fn typing_mistake(line: &str) -> Option<Message> {
    // What stands between plain quotes is the author's own text.
    let outside_quotes: String = line.split('"').step_by(2).collect();
    let code = outside_quotes.split('#').next().unwrap_or("");
    if let Some(odd) = code
        .chars()
        .find(|c| matches!(c, '\u{ff01}'..='\u{ff5e}' | '\u{3000}' | '、' | '−' | '–' | '\u{a0}'))
    {
        return Some(msg!("full-width", text = odd.to_string()));
    }
    if code.contains(['“', '”', '‘', '’']) {
        return Some(msg!("curly-quotes"));
    }
    let comma_between_digits =
        |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
    (code.as_bytes().windows(3).any(comma_between_digits) && !code.contains(['[', '{']))
        .then(|| msg!("decimal-comma"))
}
