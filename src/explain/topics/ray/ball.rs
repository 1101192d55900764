//! A ray against a ball: a quadratic equation in l.

use crate::explain::Explanation;
use crate::explain::topics::target::point;
use crate::explain::topics::vectors::{row, tidy};
use crate::figure::{Comparison, Ink, Number, Pen, Reasoning, Sketch, small, symbols};
use crate::geometry::DVec3;

pub struct Quadratic {
    center: DVec3,
    radius: f64,
    m: DVec3,
    a: f64,
    b: f64,
    c: f64,
    pub discriminant: f64,
}

impl Quadratic {
    pub fn new(p0: DVec3, v: DVec3, center: DVec3, radius: f64) -> Self {
        let m = p0 - center;
        let a = v.dot(v);
        let b = m.dot(v);
        let c = m.dot(m) - radius * radius;
        // This is b² − ac, without subtracting two large numbers that are nearly equal.
        Self {
            center,
            radius,
            m,
            a,
            b,
            c,
            discriminant: a * radius * radius - m.cross(v).length_squared(),
        }
    }

    /// Where the infinite line enters and leaves.
    pub fn roots(&self) -> Option<[f64; 2]> {
        (self.discriminant >= 0.0 && self.a > 0.0)
            .then(|| [-1.0, 1.0].map(|sign| (sign * self.discriminant.sqrt() - self.b) / self.a))
    }

    /// The first l from 0 on, and the key of the reason.
    pub fn answer(&self) -> (Option<f64>, &'static str) {
        match self.roots() {
            _ if self.c <= 0.0 => (Some(0.0), "why-ray-inside"),
            None if self.a > 0.0 => (None, "why-ray-no-root"),
            Some([first, _]) if self.b < 0.0 => (Some(first.max(0.0)), "why-ray-first-root"),
            _ => (None, "why-ray-behind"),
        }
    }

    pub fn formula(&self, explanation: &Explanation, out: &mut Reasoning) {
        let is_veiled = explanation.view_state.hides_result;
        out.math(symbols(r"|m + @l\,@v|^2 = R^2"));
        out.math(
            symbols(r"m = @p0 - \mathrm{center} ")
                + tidy(self.m, self.center.length()).equals().as_str(),
        );
        out.math(symbols(r"a\,@l^2 + 2b\,@l + c = 0"));
        out.math(small(&format!(
            "{} {}",
            symbols(r"a = @v \cdot @v"),
            Number::new(self.a).equals()
        )));
        out.math(small(&format!(
            "{} {}",
            symbols(r"b = m \cdot @v"),
            Number::new(self.b).equals()
        )));
        out.join_last(2);
        out.math(small(&format!(r"c = m \cdot m - R^2 {}", Number::new(self.c).equals())));
        let value = if is_veiled { String::new() } else { Number::new(self.discriminant).equals() };
        let holds = (!is_veiled).then_some(self.discriminant >= 0.0);
        out.compare(
            &small(&format!("D = b^2 - ac {value}")),
            Comparison::AtLeast,
            "0",
            "ask-solvable",
            holds,
        );
        if let Some([first, _]) = self.roots().filter(|_| !is_veiled) {
            row(out, explanation, &symbols(r"@l = \frac{-b - \sqrt{D}}{a}"), &Number::new(first));
        }
    }

    /// As far as the listing gets.
    pub fn values(&self) -> Vec<(&'static str, Number)> {
        let lines = [
            ("m", tidy(self.m, self.center.length()), false),
            ("c", Number::new(self.c), false),
            ("inside", Number::flag(self.c <= 0.0), self.c <= 0.0),
            ("ab", Number::row_of(&[self.a, self.b].map(Number::new)), false),
            ("away", Number::flag(self.b >= 0.0), self.b >= 0.0),
            ("D", Number::new(self.discriminant), false),
            ("beside", Number::flag(self.discriminant < 0.0), self.discriminant < 0.0),
            ("l", Number::new(self.answer().0.unwrap_or(0.0)), true),
        ];
        let count = lines.iter().position(|(_, _, returns)| *returns).map_or(0, |last| last + 1);
        lines.into_iter().take(count).map(|(tag, value, _)| (tag, value)).collect()
    }

    pub fn sketch(&self, sketch: &mut Sketch) {
        let pen = Pen::thin(Ink::Wall);
        let down = -sketch.lens.up;
        sketch.occluders.clear();
        sketch.polyline(sketch.silhouette(self.center, self.radius), pen);
        point(sketch, r"\mathrm{center}", self.center, -down, Ink::Wall);
        let rim = self.center + self.radius * (0.6 * down + 0.8 * sketch.lens.right);
        sketch.line(self.center, rim, pen);
        sketch.label(
            rim,
            rim - self.center,
            pen,
            format!("R {}", Number::new(self.radius).equals()),
            None,
        );
        sketch.arrow(self.center, self.center + self.m, Pen::thin(Ink::Faint));
        sketch.label_line(
            self.center,
            self.center + self.m,
            down,
            Pen::thin(Ink::Faint),
            "m".to_owned(),
            None,
        );
    }
}
