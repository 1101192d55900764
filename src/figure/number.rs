//! Numbers formatted for display, as plain text and as TeX.
//!
//! One third is shown as 1/3. A rounded number is marked ≈, and keeps as many digits as it takes to
//! agree with the verdict: a value just below 1 is never shown as 1.

use crate::geometry::DVec3;

pub const USUAL_DIGITS: usize = 3;
/// A decimal of up to this many digits is shown in full.
const MAX_EXACT_DIGITS: usize = 6;
/// Within this relative error of a fraction, a number is shown as about that fraction.
const NEARLY: f64 = 1e-12;
/// Within this relative error of a fraction or a short decimal, only the last bit or two differ,
/// and a number is shown as exactly that.
const LAST_BITS: f64 = 2.0 * f64::EPSILON;
const LARGEST_DENOMINATOR: u32 = 99;

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub text: String,
    pub tex: String,
    /// False if the number has been rounded.
    pub is_exact: bool,
    /// The value that the text reads as, after rounding. 0 for a vector.
    pub value: f64,
}

impl Number {
    pub fn new(x: f64) -> Self {
        Self::beside(x, &[])
    }

    /// `x`, with enough digits to show which side of each bound it is on.
    pub fn beside(x: f64, bounds: &[f64]) -> Self {
        let short = rounded(x, MAX_EXACT_DIGITS);
        if (short - x).abs() <= LAST_BITS * x.abs() && !is_a_close_call(x, bounds) {
            return Self::decimal(short + 0.0, true);
        }
        Self::with_digits(x, USUAL_DIGITS, bounds)
    }

    /// `x` with at least `least` digits, if it has to be rounded. Unlike [`Self::beside`], this
    /// marks even a difference in the last bit as rounding.
    pub fn with_digits(x: f64, least: usize, bounds: &[f64]) -> Self {
        let x = x + 0.0;
        if !x.is_finite() {
            let sign = if x < 0.0 { "-" } else { "" };
            let text = format!("{sign}∞").replace('-', "−");
            let tex = format!(r"{sign}\infty");
            return Self { text, tex, is_exact: true, value: x };
        }
        let is_whole = x.fract() == 0.0 && x.abs() < 1e9;
        if is_whole || rounded(x, MAX_EXACT_DIGITS) == x {
            return Self::decimal(x, true);
        }
        if !is_a_close_call(x, bounds)
            && let Some(fraction) = Self::fraction(x)
        {
            return fraction;
        }
        // A bound may be rounded too, so each of the two keeps to its half of the gap.
        let keeps_its_side = |shown: f64| {
            bounds.iter().all(|&bound| bound == x || 2.0 * (shown - x).abs() < (x - bound).abs())
        };
        let whole_digits = if x.abs() < 1e7 { x.abs().log10().ceil().max(0.0) as usize } else { 0 };
        for digits in least.max(whole_digits)..=17 {
            let shown = rounded(x, digits);
            if keeps_its_side(shown) {
                return Self::decimal(shown, shown == x);
            }
        }
        Self::decimal(x, true)
    }

    /// The value of a condition, beside a line of code.
    pub fn flag(holds: bool) -> Self {
        Self {
            text: holds.to_string(),
            tex: format!(r"\mathrm{{{holds}}}"),
            is_exact: true,
            value: holds.into(),
        }
    }

    /// Every digit that the f64 has.
    pub fn in_full(x: f64) -> Self {
        Self::decimal(x + 0.0, true)
    }

    fn decimal(x: f64, is_exact: bool) -> Self {
        let text = plain(x);
        let tex = match text.split_once('e') {
            Some(("1", power)) => format!("10^{{{power}}}"),
            Some((digits, power)) => format!(r"{digits}{{\times}}10^{{{power}}}"),
            None => text.clone(),
        };
        Self { text: text.replace('-', "−"), tex, is_exact, value: x }
    }

    /// The fraction that `x` nearly is, if there is one and it has no short decimal.
    fn fraction(x: f64) -> Option<Self> {
        let error = |q: f64| ((x.abs() * q).round() / q - x.abs()).abs() / x.abs();
        let q = (1..=LARGEST_DENOMINATOR).map(f64::from).find(|&q| error(q) <= NEARLY)?;
        let p = (x.abs() * q).round();
        let (minus, tex_minus) = if x < 0.0 { ("−", "-") } else { ("", "") };
        let has_short_decimal = 1e6 % q == 0.0;
        if has_short_decimal || p >= 1e5 {
            return None;
        }
        Some(Self {
            text: format!("{minus}{p}/{q}"),
            tex: format!(r"{tex_minus}\frac{{{p}}}{{{q}}}"),
            is_exact: error(q) <= LAST_BITS,
            value: p.copysign(x) / q,
        })
    }

    /// Adds a plus to a positive number, for a value whose sign is what matters.
    pub fn signed(self) -> Self {
        if self.is_negative() || self.text == "0" {
            return self;
        }
        Self { text: format!("+{}", self.text), tex: format!("{{+}}{}", self.tex), ..self }
    }

    fn is_negative(&self) -> bool {
        self.text.starts_with('−')
    }

    /// TeX that is safe after an operator: a signed number is put in parentheses.
    pub fn operand(&self) -> String {
        if self.is_negative() || self.text.starts_with('+') {
            format!(r"\left({}\right)", self.tex)
        } else {
            self.tex.clone()
        }
    }

    /// TeX for standing inside an inequality, where there is no = to turn into ≈.
    pub fn alone(&self) -> String {
        if self.is_exact {
            format!("{{{}}}", self.tex)
        } else {
            format!(r"{{\scriptstyle\approx}}{{{}}}", self.tex)
        }
    }

    /// Plain text, marked if it is rounded.
    pub fn marked(&self) -> String {
        if self.is_exact { self.text.clone() } else { format!("≈{}", self.text) }
    }

    /// `= 1/3` or `≈ 0.123`, as TeX.
    pub fn equals(&self) -> String {
        format!("{} {}", relation(&[self]), self.tex)
    }

    /// `= 1/3` or `≈ 0.123`, as plain text.
    pub fn equals_text(&self) -> String {
        format!("{} {}", if self.is_exact { "=" } else { "≈" }, self.text)
    }

    /// `(x, y, z)`. A test may depend on the last bit of a position, so even that much rounding is
    /// marked.
    pub fn tuple(parts: &[f64]) -> Self {
        let parts: Vec<Self> =
            parts.iter().map(|&x| Self::with_digits(x, USUAL_DIGITS, &[])).collect();
        Self::row_of(&parts)
    }

    pub fn vector(v: DVec3) -> Self {
        Self::tuple(&v.to_array())
    }

    /// `(x, y, z)` for a vector that no test depends on, so that rounding noise can be hidden.
    pub fn direction(v: DVec3) -> Self {
        Self::row_of(&Self::parts(v))
    }

    /// A vector's components. A component that is only rounding noise is shown as 0, marked ≈.
    pub fn parts(v: DVec3) -> [Self; 3] {
        v.to_array().map(|x| {
            if x.abs() < NEARLY * v.length() { Self::decimal(0.0, x == 0.0) } else { Self::new(x) }
        })
    }

    pub fn row_of(parts: &[Self]) -> Self {
        Self::joined(parts, |tex| format!("({})", tex.join(r",\, ").replace(r"\frac", r"\tfrac")))
    }

    pub fn column_of(parts: &[Self]) -> Self {
        Self::joined(parts, |tex| format!(r"\begin{{pmatrix}}{}\end{{pmatrix}}", tex.join(r"\\")))
    }

    fn joined(parts: &[Self], tex: impl Fn(Vec<&str>) -> String) -> Self {
        let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
        Self {
            text: format!("({})", texts.join(", ")),
            tex: tex(parts.iter().map(|part| part.tex.as_str()).collect()),
            is_exact: parts.iter().all(|part| part.is_exact),
            value: 0.0,
        }
    }
}

/// Whether `x` is so near a bound that showing it as a fraction could put it on the wrong side.
fn is_a_close_call(x: f64, bounds: &[f64]) -> bool {
    bounds.iter().any(|&bound| bound != x && (bound - x).abs() <= 10.0 * NEARLY * x.abs())
}

/// = between exact numbers, and ≈ if any is rounded.
pub fn relation(numbers: &[&Number]) -> &'static str {
    if numbers.iter().all(|number| number.is_exact) { "=" } else { r"\approx" }
}

/// `x` rounded to so many significant digits.
pub fn rounded(x: f64, digits: usize) -> f64 {
    format!("{x:.*e}", digits - 1).parse().unwrap_or(x)
}

/// The shortest text that reads back as `x`.
pub fn plain(x: f64) -> String {
    if x == 0.0 || (1e-4..1e9).contains(&x.abs()) {
        (x + 0.0).to_string()
    } else {
        format!("{x:e}")
    }
}

/// The least of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is at least `x`.
pub fn round_step(x: f64) -> f64 {
    let power = 10.0_f64.powf(x.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= x).unwrap_or(10.0);
    rounded(step * power, 1)
}
