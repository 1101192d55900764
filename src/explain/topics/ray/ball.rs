//! A ray against a ball: the quadratic equation in l, as [`ray::against_ball`] recorded it.

use crate::collision::{Record, ray};
use crate::explain::Explanation;
use crate::explain::topics::rows::{result_row, without_noise};
use crate::explain::topics::target::labeled_point;
use crate::figure::{ColorRole, Comparison, Number, Pen, Reasoning, Sketch, small, symbols};
use crate::geometry::DVec3;
use crate::text::msg;

pub struct BallCast {
    center: DVec3,
    radius: f64,
    record: Record,
    /// The first l in the ball.
    pub hit: Option<f64>,
}

impl BallCast {
    pub fn new(p0: DVec3, v: DVec3, center: DVec3, radius: f64) -> Self {
        let mut record = Record::on();
        let hit = ray::against_ball(p0, v, center, radius, &mut record);
        Self { center, radius, record, hit }
    }

    /// One of the coefficients `a`, `b` and `c`, or the discriminant `D`, which every cast records.
    pub fn number(&self, name: &str) -> f64 {
        self.record.find(name).unwrap_or_default()
    }

    /// The vector from the center to the ray's start.
    fn m(&self) -> DVec3 {
        self.record.vectors("m").next().unwrap_or_default()
    }

    /// Where the infinite line enters and leaves the ball.
    pub fn roots(&self) -> Option<[f64; 2]> {
        Some([self.record.find("enter")?, self.record.find("leave")?])
    }

    /// The catalog key of the reason for the hit or the miss.
    pub fn reason(&self) -> &'static str {
        if self.record.checks("inside").next() == Some(true) {
            "why-ray-inside"
        } else if self.hit.is_some() {
            "why-ray-first-root"
        } else if self.number("a") == 0.0 {
            "why-ray-still"
        } else if self.roots().is_none() {
            "why-ray-no-root"
        } else {
            "why-ray-behind"
        }
    }

    pub fn formula(&self, explanation: &Explanation, out: &mut Reasoning) {
        let equals = |name: &str| Number::new(self.number(name)).equals();
        let m = without_noise(self.m(), self.center.length());
        out.math(symbols(r"|m + @l\,@v|^2 = R^2"));
        out.math(symbols(r"m = @p0 - \mathrm{center} ") + m.equals().as_str());
        out.math(symbols(r"a\,@l^2 + 2b\,@l + c = 0"));
        out.math(small(&format!("{} {}", symbols(r"a = @v \cdot @v"), equals("a"))));
        out.math(small(&format!("{} {}", symbols(r"b = m \cdot @v"), equals("b"))));
        out.join_last(2);
        out.math(small(&format!(r"c = m \cdot m - R^2 {}", equals("c"))));

        let shows_result = !explanation.view_state.hides_result;
        if self.number("a") == 0.0 {
            // Then D is 0 whatever c is, and says nothing about solutions.
            out.note(msg!("ray-no-equation"));
            let is_inside = shows_result.then_some(self.hit.is_some());
            return out.compare("c", Comparison::AtMost, "0", "ask-inside", is_inside);
        }
        let value = if shows_result { equals("D") } else { String::new() };
        let discriminant = small(&format!("D = b^2 - ac {value}"));
        let is_solvable = shows_result.then_some(self.number("D") >= 0.0);
        out.compare(&discriminant, Comparison::AtLeast, "0", "ask-solvable", is_solvable);
        if shows_result && let Some([first, _]) = self.roots() {
            let formula = symbols(r"@l = \frac{-b - \sqrt{D}}{a}");
            result_row(out, explanation, &formula, &Number::new(first));
        }
    }

    /// The value of each tagged line of the listing, as far as the line that returns.
    pub fn listing_values(&self) -> Vec<(&'static str, Number)> {
        let number = |name: &str| Number::new(self.number(name));
        let mut values = vec![("m", without_noise(self.m(), self.center.length()))];
        // Each value is followed by a check, which returns from the function if it holds.
        let steps = [
            ("c", number("c"), "inside"),
            ("ab", Number::row_of(&[number("a"), number("b")]), "away"),
            ("D", number("D"), "beside"),
        ];
        for (tag, value, check) in steps {
            let returns = self.record.checks(check).next() == Some(true);
            values.push((tag, value));
            values.push((check, Number::flag(returns)));
            if returns {
                return values;
            }
        }
        values.push(("l", Number::new(self.hit.unwrap_or(0.0))));
        values
    }

    pub fn sketch(&self, sketch: &mut Sketch) {
        let center = self.center;
        let pen = Pen::thin(ColorRole::Wall);
        let down = -sketch.projector.up;
        sketch.occluders.clear();
        sketch.polyline(sketch.silhouette(center, self.radius), pen);
        labeled_point(sketch, r"\mathrm{center}", center, -down, ColorRole::Wall);

        let rim = center + self.radius * (0.6 * down + 0.8 * sketch.projector.right);
        let radius = format!("R {}", Number::new(self.radius).equals());
        sketch.line(center, rim, pen);
        sketch.label(rim, rim - center, pen, radius, None);

        let start = center + self.m();
        let faint = Pen::thin(ColorRole::Faint);
        sketch.arrow(center, start, faint);
        sketch.label_line(center, start, down, faint, "m".to_owned(), None);
    }
}
