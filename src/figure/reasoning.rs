//! The reasoning as typeset rows: the symbols, the numbers put in, each condition, and the verdict.

use super::number::{Number, relation};
use super::symbol::Symbol;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// TeX, with a tick or a cross if it is a condition.
    Math {
        tex: String,
        holds: Option<bool>,
    },
    Note(Message),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reasoning {
    pub rows: Vec<Row>,
    pub conclusion: Option<Conclusion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conclusion {
    pub is_yes: bool,
    pub badge: Message,
    pub why: Message,
}

impl Reasoning {
    pub fn math(&mut self, tex: String) {
        self.rows.push(Row::Math { tex, holds: None });
    }

    pub fn condition(&mut self, tex: String, holds: Option<bool>) {
        self.rows.push(Row::Math { tex, holds });
    }

    pub fn note(&mut self, message: Message) {
        self.rows.push(Row::Note(message));
    }

    /// A row of symbols, followed by its numbers once they are known.
    pub fn worked(&mut self, symbols: String, numbers: Option<String>) {
        self.math(format!("{symbols} {}", numbers.unwrap_or_default()));
    }
}

/// Writes `@p0`, `@v` and the like as colored symbols.
pub fn symbols(template: &str) -> String {
    let mut parts = template.split('@');
    let mut tex = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let (name, rest) = part.split_at(part.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(part.len()));
        tex += &Symbol::in_code(name).map_or(name.to_owned(), Symbol::tex);
        tex += rest;
    }
    tex
}

/// `= 1/3` or `≈ 0.12`, with the number standing for the symbol.
pub fn is(symbol: Symbol, number: &Number) -> String {
    format!("{} {}", relation(&[number]), symbol.mark(&number.tex))
}

/// Fractions at the height of a line of text.
pub fn small(tex: &str) -> String {
    tex.replace(r"\frac", r"\tfrac")
}
