//! How plain a number is, and the ways to make it plainer.

use super::cause::{Causes, FailureCause};

/// How many times a failure is simplified, at most.
pub const MAX_SHRINKS: usize = 40;

/// Any unusual feature outweighs all digits, and all of the milder features together.
pub fn complexity_of_features(properties: Causes) -> f64 {
    let mut complexity = 0.0;
    for feature in properties.iter().filter(|&cause| cause >= FailureCause::Oblique) {
        let rank = feature as u32 - FailureCause::Oblique as u32;
        complexity += 1e3 * f64::from(1 << rank);
    }
    complexity
}

/// `index` is the number's place among those of its case.
pub fn complexity_of_number(x: f64, index: usize) -> f64 {
    if x == 0.0 {
        return 0.0;
    }
    let digits = if x.fract() == 0.0 { 0 } else { format!("{:e}", x.abs()).find('e').unwrap_or(0) };
    // Of two cases that are equally plain, the one whose path is along z reads as the lessons do.
    let is_x_or_y_of_the_path = index < 6 && index % 3 < 2;
    let of_axis = if is_x_or_y_of_the_path { 0.05 } else { 0.0 };
    let of_sign = if x < 0.0 { 0.01 } else { 0.0 };
    1.0 + 4.0 * digits as f64 + x.abs().ln().abs() + of_axis + of_sign
}

/// The ways to make one number plainer.
pub const SIMPLIFICATIONS: [fn(f64) -> f64; 9] = [
    |_| 0.0,
    f64::round,
    |x| x.round() - x.signum(),
    |x| (x / 2.0).round(),
    f64::abs,
    |x| to_digits(x, 4),
    three_digits,
    two_digits,
    one_digit,
];

/// Each of `changes` for each of `count` numbers. A function is given all the numbers in order, and
/// changes only its own.
pub fn single_changes(count: usize, changes: &[fn(f64) -> f64]) -> Vec<impl FnMut(f64) -> f64> {
    let mut all = Vec::new();
    for place in 0..count {
        for &change in changes {
            let mut places = 0..;
            all.push(move |x| if places.next() == Some(place) { change(x) } else { x });
        }
    }
    all
}

/// The ways to make all of a case's numbers plainer at once.
pub const ROUNDINGS: [fn(f64) -> f64; 6] =
    [|x| x, f64::round, |x| to_digits(x, 4), three_digits, two_digits, one_digit];

fn one_digit(x: f64) -> f64 {
    to_digits(x, 1)
}

fn two_digits(x: f64) -> f64 {
    to_digits(x, 2)
}

fn three_digits(x: f64) -> f64 {
    to_digits(x, 3)
}

/// Rounds to `count` significant digits.
pub fn to_digits(x: f64, count: usize) -> f64 {
    format!("{x:.*e}", count - 1).parse().unwrap_or(x)
}
