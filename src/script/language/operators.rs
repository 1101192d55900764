//! The arithmetic and comparison operators of scripts, which follow IEEE f64.
//!
//! They replace Rhai's, which compare floats to within an epsilon, make `1 / 2` zero, and call a
//! comparison of different types false.

use std::any::TypeId;
use std::cmp::Ordering;

use rhai::{Dynamic, Engine, INT};

use super::value::{RhaiResult, ScriptValue, number, tagged, throw, vector};
use super::vector::Vector;
use crate::text::msg;

/// An operator returns `None` for operands that it does not apply to.
type Operator = fn(&Dynamic, &Dynamic) -> Option<Dynamic>;

const ARITHMETIC: [(&str, Operator); 6] =
    [("+", add), ("-", subtract), ("*", multiply), ("/", divide), ("%", remainder), ("**", power)];

const COMPARISONS: [(&str, Operator); 6] = [
    ("<", |a, b| compare(a, b, Ordering::is_lt)),
    ("<=", |a, b| compare(a, b, Ordering::is_le)),
    (">", |a, b| compare(a, b, Ordering::is_gt)),
    (">=", |a, b| compare(a, b, Ordering::is_ge)),
    ("==", |a, b| are_equal(a, b).map(Dynamic::from_bool)),
    ("!=", |a, b| are_equal(a, b).map(|are| Dynamic::from_bool(!are))),
];

pub fn register(engine: &mut Engine) {
    engine.set_fast_operators(false);
    // `Dynamic` alone would cover every type, but Rhai finds an exact match faster.
    let types =
        [TypeId::of::<f64>(), TypeId::of::<INT>(), TypeId::of::<Vector>(), TypeId::of::<Dynamic>()];
    for pair in types.into_iter().flat_map(|a| types.map(|b| [a, b])) {
        for (sign, operator) in ARITHMETIC.into_iter().chain(COMPARISONS) {
            engine.register_raw_fn(sign, pair, move |_, operands| {
                apply(sign, operator, operands[0], operands[1])
            });
        }
        for (sign, operator) in ARITHMETIC {
            engine.register_raw_fn(format!("{sign}="), pair, move |_, operands| {
                *operands[0] = apply(sign, operator, operands[0], operands[1])?;
                Ok(())
            });
        }
    }
    engine
        .register_fn("-", |x: f64| -x)
        .register_fn("-", |x: INT| {
            x.checked_neg().map_or(Dynamic::from_float(-(x as f64)), Dynamic::from_int)
        })
        .register_fn("-", |v: Vector| v * -1.0)
        .register_fn("+", |x: Dynamic| x)
        .register_fn("!", |truth: bool| !truth)
        .register_fn("^", |a: Dynamic, b: Dynamic| match (a.as_bool(), b.as_bool()) {
            (Ok(a), Ok(b)) => Ok(a != b),
            _ => throw(msg!("code-caret")),
        });
}

fn apply(sign: &str, operator: Operator, a: &Dynamic, b: &Dynamic) -> RhaiResult {
    if let Some(result) = operator(a, b) {
        return Ok(result);
    }
    let a = ScriptValue::of(a);
    let b = ScriptValue::of(b);
    throw(match (&a, &b) {
        (ScriptValue::Vector(_), ScriptValue::Vector(_)) if sign == "*" => {
            msg!("code-vector-product")
        }
        _ => msg!("code-bad-operands", sign = sign, left = a.type_name(), right = b.type_name()),
    })
}

/// Integers stay integers for as long as the result is exact, so that they can count and index.
fn integer(a: &Dynamic, b: &Dynamic, exact: fn(INT, INT) -> Option<INT>) -> Option<Dynamic> {
    exact(a.as_int().ok()?, b.as_int().ok()?).map(Dynamic::from_int)
}

fn add(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    integer(a, b, INT::checked_add)
        .or_else(|| Some(tagged(number(a)? + number(b)?, a.tag().saturating_add(b.tag()))))
        .or_else(|| Some(Dynamic::from(vector(a)? + vector(b)?)))
        .or_else(|| concatenate(a, b))
}

fn concatenate(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    if !a.is_string() && !b.is_string() {
        return None;
    }
    Some(format!("{}{}", ScriptValue::of(a).printed(), ScriptValue::of(b).printed()).into())
}

fn subtract(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    integer(a, b, INT::checked_sub)
        .or_else(|| Some(tagged(number(a)? - number(b)?, a.tag().saturating_sub(b.tag()))))
        .or_else(|| Some(Dynamic::from(vector(a)? - vector(b)?)))
}

fn multiply(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    integer(a, b, INT::checked_mul)
        .or_else(|| Some(Dynamic::from_float(number(a)? * number(b)?)))
        .or_else(|| Some(Dynamic::from(vector(a)? * number(b)?)))
        .or_else(|| Some(Dynamic::from(vector(b)? * number(a)?)))
}

fn divide(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    integer(a, b, |a, b| a.checked_div(b).filter(|quotient| quotient * b == a))
        .or_else(|| Some(Dynamic::from_float(number(a)? / number(b)?)))
        .or_else(|| Some(Dynamic::from(vector(a)?.divided(number(b)?))))
}

fn remainder(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    integer(a, b, INT::checked_rem).or_else(|| Some(Dynamic::from_float(number(a)? % number(b)?)))
}

fn power(a: &Dynamic, b: &Dynamic) -> Option<Dynamic> {
    Some(Dynamic::from_float(number(a)?.powf(number(b)?)))
}

/// Every comparison with NaN is false.
fn compare(a: &Dynamic, b: &Dynamic, holds: fn(Ordering) -> bool) -> Option<Dynamic> {
    Some(Dynamic::from_bool(number(a)?.partial_cmp(&number(b)?).is_some_and(holds)))
}

fn are_equal(a: &Dynamic, b: &Dynamic) -> Option<bool> {
    match (ScriptValue::of(a), ScriptValue::of(b)) {
        (ScriptValue::Number(a), ScriptValue::Number(b)) => Some(a == b),
        (ScriptValue::Vector(a), ScriptValue::Vector(b)) => Some(a.xyz == b.xyz),
        (ScriptValue::Bool(a), ScriptValue::Bool(b)) => Some(a == b),
        (ScriptValue::Text(a), ScriptValue::Text(b)) => Some(a == b),
        // A helper may answer `()` for "none".
        (ScriptValue::Nothing, other) | (other, ScriptValue::Nothing) => {
            Some(other == ScriptValue::Nothing)
        }
        _ => None,
    }
}
