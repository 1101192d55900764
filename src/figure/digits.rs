//! How many digits to show in a worked calculation. A student who checks the arithmetic as it is
//! printed must get the printed result.

use super::number::{Number, USUAL_DIGITS};
use crate::geometry::DVec3;

/// If a sum needs more digits than this to come out, its result is shown alone.
const MAX_DIGITS: usize = 8;

/// How many significant digits the rounded numbers in a line have.
#[derive(Clone, Copy)]
pub struct Digits(usize);

impl Digits {
    pub const USUAL: Self = Self(USUAL_DIGITS);

    /// The fewest digits with which `work`, done on the numbers as they are shown, rounds to
    /// `result`.
    pub fn to_give(result: &Number, work: impl Fn(Self) -> f64) -> Option<Self> {
        Self::all().find(|&digits| rounds_to(work(digits), result, 0.0))
    }

    /// [`Self::to_give`] for a vector result. A zero component is judged by the size of the others.
    pub fn to_give_all(result: &[Number; 3], work: impl Fn(Self) -> DVec3) -> Option<Self> {
        let size = result.iter().map(|part| part.value.abs()).fold(0.0, f64::max);
        Self::all()
            .find(|&digits| (0..3).all(|axis| rounds_to(work(digits)[axis], &result[axis], size)))
    }

    fn all() -> impl Iterator<Item = Self> {
        (USUAL_DIGITS..=MAX_DIGITS).map(Self)
    }

    pub fn number(self, x: f64) -> Number {
        Number::with_digits(x, self.0, &[])
    }

    pub fn parts(self, v: DVec3) -> [Number; 3] {
        v.to_array().map(|x| self.number(x))
    }

    pub fn column(self, v: DVec3) -> Number {
        Number::column_of(&self.parts(v))
    }

    /// The value that a reader takes `x` to have, once it is rounded for display.
    pub fn read(self, x: f64) -> f64 {
        self.number(x).value
    }

    pub fn read_vector(self, v: DVec3) -> DVec3 {
        v.map(|x| self.read(x))
    }
}

/// Whether `x` is within half of the last digit of `shown`.
fn rounds_to(x: f64, shown: &Number, size_of_zero: f64) -> bool {
    let size = if shown.value == 0.0 { size_of_zero } else { shown.value.abs() };
    let mantissa = shown.text.split(['e', '/']).next().unwrap_or("");
    let written =
        mantissa.chars().filter(char::is_ascii_digit).skip_while(|&digit| digit == '0').count();
    let last_digit = 10.0_f64.powf(size.log10().floor() + 1.0 - written.max(USUAL_DIGITS) as f64);
    x == shown.value || (x - shown.value).abs() < 0.499 * last_digit
}
