//! Comparisons of facts, which state a challenge's goal and a caption's assumptions.

use std::fmt;

use super::name::Fact;
use crate::scene::node::Data;
use crate::scene::value::{FieldValue, text};
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Message, msg};

keywords! {
    #[derive(Default)]
    pub enum Relation {
        #[default]
        Equal = "==",
        Unequal = "!=",
        AtMost = "<=",
        AtLeast = ">=",
        Less = "<",
        Greater = ">",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Fact(Fact),
    Number(f64),
}

/// A comparison such as `parametric.hits == 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub fact: Fact,
    pub relation: Relation,
    pub other: Operand,
}

impl Default for Condition {
    fn default() -> Self {
        Self { fact: Fact::default(), relation: Relation::Equal, other: Operand::Number(1.0) }
    }
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, Message> {
        // `<=` comes before `<` in the list, so the longer sign is found first.
        for &relation in Relation::ALL {
            if let Some((left, right)) = text.split_once(relation.name()) {
                let other = match right.trim().parse::<f64>() {
                    Ok(number) if number.is_finite() => Operand::Number(number),
                    _ => Operand::Fact(Fact::parse(right)?),
                };
                return Ok(Self { fact: Fact::parse(left)?, relation, other });
            }
        }
        Err(msg!("want-comparison"))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} ", self.fact, self.relation.name())?;
        match self.other {
            Operand::Fact(fact) => fact.fmt(out),
            Operand::Number(number) => number.fmt(out),
        }
    }
}

impl FieldValue for Condition {
    fn read(&mut self, data: &Data) -> Result<(), Message> {
        *self = Self::parse(text(data)?)?;
        Ok(())
    }

    fn write(&self) -> Data {
        Data::Text(self.to_string())
    }

    fn schema(&self) -> serde_json::Value {
        String::new().schema()
    }
}
