//! The formula card's content, as rows of TeX: the symbols, the numbers put in, each condition, and
//! the verdict.

use super::number::{Number, relation};
use super::symbol::Symbol;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// TeX that is true as printed, even if it is a test that failed.
    Math {
        tex: String,
        check: Option<Check>,
    },
    Note(Message),
}

/// A condition that a test checked: its wording, as a key in the catalogs, and whether it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Check {
    pub question: &'static str,
    pub holds: bool,
}

/// The relation that a test looks for.
#[derive(Clone, Copy)]
pub enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Unequal,
}

impl Comparison {
    /// The relation itself if it holds, its opposite if not, and a question until that is known.
    pub fn tex(self, holds: Option<bool>) -> String {
        let (wanted, opposite) = match self {
            Self::Less => ("<", r"\ge"),
            Self::AtMost => (r"\le", ">"),
            Self::Greater => (">", r"\le"),
            Self::AtLeast => (r"\ge", "<"),
            Self::In => (r"\in", r"\notin"),
            Self::Unequal => (r"\neq", "="),
        };
        match holds {
            Some(true) => wanted.to_owned(),
            Some(false) => opposite.to_owned(),
            None => format!(r"\overset{{?}}{{{wanted}}}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reasoning {
    pub rows: Vec<Row>,
    pub conclusion: Option<Conclusion>,
}

/// The verdict below the rows: a short badge such as "hit", and the reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Conclusion {
    pub is_yes: bool,
    pub badge: Message,
    pub why: Message,
}

impl Reasoning {
    pub fn math(&mut self, tex: String) {
        self.rows.push(Row::Math { tex, check: None });
    }

    /// A row that answers a question, once the answer is known.
    pub fn answer(&mut self, tex: String, question: &'static str, holds: Option<bool>) {
        self.rows.push(Row::Math { tex, check: holds.map(|holds| Check { question, holds }) });
    }

    /// A row `left < right`, or whichever relation is `wanted`. `holds` is `None` until the code
    /// has been stepped as far as this condition.
    pub fn compare(
        &mut self,
        left: &str,
        wanted: Comparison,
        right: &str,
        question: &'static str,
        holds: Option<bool>,
    ) {
        self.answer(format!("{left} {} {right}", wanted.tex(holds)), question, holds);
    }

    /// Sets the last few rows of mathematics side by side.
    pub fn join_last(&mut self, count: usize) {
        let rows = self.rows.split_off(self.rows.len().saturating_sub(count));
        let mut parts = Vec::new();
        for row in rows {
            if let Row::Math { tex, .. } = row {
                parts.push(tex);
            }
        }
        self.math(parts.join(r",\quad "));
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
        let name_end = part.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(part.len());
        let (name, rest) = part.split_at(name_end);
        tex += &Symbol::in_code(name).map_or(name.to_owned(), Symbol::tex);
        tex += rest;
    }
    tex
}

/// `= 1/3` or `≈ 0.12`, with the number standing for the symbol.
pub fn is(symbol: Symbol, number: &Number) -> String {
    format!("{} {}", relation(&[number]), symbol.mark(&number.tex))
}

/// Shrinks the fractions in some TeX to the height of a line of text.
pub fn small(tex: &str) -> String {
    tex.replace(r"\frac", r"\tfrac")
}
