//! The reasoning as typeset rows: the symbols, the numbers put in, each condition, and the verdict.

mod definitions;
mod methods;
mod walks;

use super::number::Number;
use super::{Subject, Symbol};
use crate::scene::Topic;
use crate::text::{Message, msg};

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
    pub fn of(subject: &Subject) -> Self {
        let mut reasoning = Self::default();
        let said = match subject.shot.view.topic {
            Topic::Method | Topic::CTrap => {
                subject.probe.as_ref().map(|probe| methods::explain(&mut reasoning, subject, probe))
            }
            Topic::Flight => subject.sphere().map(|sphere| definitions::flight(&mut reasoning, subject, sphere)),
            Topic::Line => subject.sphere().map(|sphere| definitions::line(&mut reasoning, subject, sphere)),
            Topic::Plane => subject.flat().map(|flat| definitions::plane(&mut reasoning, subject, &flat)),
            Topic::Quad => subject.flat().map(|flat| definitions::quad(&mut reasoning, subject, &flat)),
            Topic::Bounce => subject.sphere().map(|_| definitions::bounce(&mut reasoning, subject)),
            Topic::BroadPhase => subject.sweep.as_ref().map(|walk| walks::sweep(&mut reasoning, subject, walk)),
            Topic::Convex => subject.convex.as_ref().map(|walk| walks::convex(&mut reasoning, subject, walk)),
        };
        if said.is_none() {
            reasoning.note(match subject.shot.view.topic {
                Topic::Plane | Topic::Quad => msg!("needs-flat"),
                Topic::Convex => msg!("needs-convex"),
                _ => msg!("needs-pair"),
            });
        }
        reasoning
    }

    fn math(&mut self, tex: String) {
        self.rows.push(Row::Math { tex, holds: None });
    }

    fn condition(&mut self, tex: String, holds: Option<bool>) {
        self.rows.push(Row::Math { tex, holds });
    }

    fn note(&mut self, message: Message) {
        self.rows.push(Row::Note(message));
    }

    /// A row of symbols, followed by its numbers once they are known.
    fn worked(&mut self, symbols: String, numbers: Option<String>) {
        self.math(format!("{symbols} {}", numbers.unwrap_or_default()));
    }
}

/// Writes `@p0`, `@v` and the like as colored symbols.
pub fn symbols(template: &str) -> String {
    let mut parts = template.split('@');
    let head = parts.next().unwrap_or("").to_owned();
    parts.fold(head, |tex, part| {
        let (name, rest) = part.split_at(part.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(part.len()));
        tex + &Symbol::in_code(name).map_or(name.to_owned(), Symbol::tex) + rest
    })
}

/// `= 1/3` or `≈ 0.12`, with the number standing for the symbol.
fn is(symbol: Symbol, number: &Number) -> String {
    format!("{} {}", super::number::relation(&[number]), symbol.mark(&number.tex))
}

/// `a + b`, or `a − |b|`.
fn sum(a: f64, b: f64) -> Number {
    let (first, second) = (Number::new(a), Number::new(b.abs()));
    let sign = if b < 0.0 { '-' } else { '+' };
    Number {
        text: String::new(),
        tex: format!("{} {sign} {}", first.tex, second.tex),
        is_exact: first.is_exact && second.is_exact,
    }
}
