//! Parsing TOML text into [`Node`]s, which remember where in the text they stand.

use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::typing::typing_mistake;
use crate::scene::limits;
use crate::scene::node::{Data, Node, ReadError, Table};
use crate::text::msg;

pub fn parse(text: &str) -> Result<Table, ReadError> {
    refuse_long_lists(text)?;
    match DeTable::parse(text) {
        Ok(table) => Ok(table_from_toml(table.get_ref())),
        Err(error) => Err(explain_error(&error, text)),
    }
}

/// Replaces the parser's message with a more helpful one, where the line has a common mistake.
fn explain_error(error: &toml::de::Error, text: &str) -> ReadError {
    let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or("");
    let is_about_an_escape =
        ["escape", "unicode", "hex"].iter().any(|word| error.message().contains(word));
    let cause = if is_about_an_escape && line.contains('\\') {
        msg!("backslash-in-quotes")
    } else {
        typing_mistake(line).unwrap_or(msg!("as-is", text = error.message()))
    };
    ReadError { at, cause }
}

fn node_from_toml(value: &toml::Spanned<DeValue>) -> Node {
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
        DeValue::Array(items) => Data::List(items.iter().map(node_from_toml).collect()),
        DeValue::Table(table) => Data::Table(table_from_toml(table)),
    };
    Node { data, at: value.span().start }
}

fn table_from_toml(table: &DeTable) -> Table {
    let mut entries = Table::new();
    for (key, value) in table {
        entries.push((key.get_ref().to_string(), node_from_toml(value)));
    }
    entries.sort_by_key(|(_, node)| node.at);
    entries
}

/// A bracket that has not been closed yet, and how many commas and lists stand directly inside it.
struct OpenBracket {
    at: usize,
    commas: usize,
    lists: usize,
}

/// Refuses a list that is too long for any key, from its tokens alone. Once parsed, a list takes a
/// hundred times the memory of its text.
fn refuse_long_lists(text: &str) -> Result<(), ReadError> {
    let mut open: Vec<OpenBracket> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        let kind = token.kind();
        if let Some(outer) = open.last_mut() {
            outer.commas += usize::from(kind == TokenKind::Comma);
            outer.lists += usize::from(kind == TokenKind::LeftSquareBracket);
            // The only long list of lists is a hull's points.
            if outer.lists > limits::HULL_POINTS {
                let too_many = msg!("hull-points", limit = limits::HULL_POINTS);
                let cause = msg!("bad-key", key = "points", cause = too_many);
                return Err(ReadError { at: outer.at, cause });
            }
            if outer.commas > limits::LIST_ITEMS {
                let cause = msg!("list-too-long", limit = limits::LIST_ITEMS);
                return Err(ReadError { at: outer.at, cause });
            }
        }
        match kind {
            // Nesting this deep is refused by the parser, as soon as it gets there.
            _ if open.len() > 1_000 => break,
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                open.push(OpenBracket { at: token.span().start(), commas: 0, lists: 0 });
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => _ = open.pop(),
            _ => {}
        }
    }
    Ok(())
}
