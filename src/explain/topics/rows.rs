//! Formula rows and printed vectors that several topics share.

use crate::explain::Explanation;
use crate::figure::{Number, Reasoning};
use crate::geometry::DVec3;

/// `= value`, or `= ?` during a prediction.
pub fn equals_result(explanation: &Explanation, value: &Number) -> String {
    if explanation.view_state.hides_result { r"=\;?".to_owned() } else { value.equals() }
}

/// Writes `formula = value`, with the value left out during a prediction.
pub fn result_row(out: &mut Reasoning, explanation: &Explanation, formula: &str, value: &Number) {
    out.math(format!("{formula} {}", equals_result(explanation, value)));
}

/// A vector that was worked out from numbers as large as `size`. A coordinate that is only their
/// rounding error is printed as about zero.
pub fn without_noise(v: DVec3, size: f64) -> Number {
    let kept = v.map(|x| if x.abs() < 1e-12 * size { 0.0 } else { x });
    let number = Number::direction(kept);
    Number { is_exact: number.is_exact && kept == v, ..number }
}
