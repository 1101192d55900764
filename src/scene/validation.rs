//! The building blocks of the checks on a scene's values.

use super::limits;
use super::node::Data;
use crate::text::{Message, msg};

/// A value that makes no sense, and the key that holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Invalid {
    pub key: &'static str,
    pub cause: Message,
}

/// Refuses the value of `key`, for this `cause`, unless the condition `holds`.
pub fn require(key: &'static str, holds: bool, cause: Message) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid { key, cause }) }
}

pub fn not_negative(key: &'static str, value: f64) -> Result<(), Invalid> {
    require(key, value >= 0.0, msg!("not-negative"))
}

/// Refuses a value outside `low..=high`.
pub fn within(key: &'static str, value: f64, low: f64, high: f64) -> Result<(), Invalid> {
    const EXPONENT_FROM: f64 = 1e10;
    if (low..=high).contains(&value) {
        return Ok(());
    }
    let show = |x: f64| if x.abs() < EXPONENT_FROM { x.to_string() } else { format!("{x:e}") };
    let cause = msg!("out-of-range", value = show(value), low = show(low), high = show(high));
    Err(Invalid { key, cause })
}

/// Refuses any number in `data` so large or so small that products could overflow or underflow.
pub fn check_magnitudes(key: &'static str, data: &Data) -> Result<(), Invalid> {
    match data {
        Data::Number(x) if *x != 0.0 && x.abs() < limits::SMALLEST => {
            let limit = format!("{:e}", limits::SMALLEST);
            Err(Invalid { key, cause: msg!("too-small", value = format!("{x:e}"), limit = limit) })
        }
        Data::Number(x) => within(key, *x, -limits::COORDINATE, limits::COORDINATE),
        Data::List(items) => items.iter().try_for_each(|item| check_magnitudes(key, &item.data)),
        _ => Ok(()),
    }
}
