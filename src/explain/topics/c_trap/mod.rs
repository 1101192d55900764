//! The three-equation solve with its conditions written as in a textbook, and read as C reads them.
//!
//! C has no chained comparison. `0 < l < 1` is `(0 < l) < 1`, which compares 0 or 1 with 1, and
//! so is true only when l ≤ 0. `0 < s < 100` compares 0 or 1 with 100, and is always true.

use super::hit_test::HitTestTopic;
use crate::collision::response::Response;
use crate::collision::{Contact, Record};
use crate::explain::{Explainer, Explanation, FactValue, Verdict};
use crate::figure::number::plain;
use crate::figure::{
    Bounded, ColorRole, Comparison, Listing, Number, Reasoning, Sketch, Trace, symbols,
};
use crate::geometry::{Feature, Piece};
use crate::methods::parametric::explain;
use crate::methods::parametric::{Solution, solve};
use crate::methods::{
    Answer, CollisionMethod, CollisionTest, Diagnose, Explain, Input, Method, TestKind,
};
use crate::scene::Scene;
use crate::scene::fact::Quantity;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct CTrapTopic;

impl Explainer for CTrapTopic {
    fn code(&self, _: &Scene) -> Option<Method> {
        Some(Method::BuiltIn(&Chained))
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let scene = &explanation.setup.scene;
        let is_tried = explanation
            .pair_test
            .as_ref()
            .is_some_and(|pair_test| pair_test.verdict != Verdict::CannotTest);
        if is_tried && scene.response != Response::Pass {
            out.note(msg!("trap-moves-nothing", method = scene.method.name()));
        }
        HitTestTopic.formula(explanation, out)
    }

    /// The first tick in which the faulty test says hit, for a sphere that nothing stops.
    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        if quantity != Quantity::CTick {
            return None;
        }
        let sphere = &explanation.setup.spheres[explanation.sphere()?];
        let flat = explanation.flat()?;
        let mut p0 = sphere.position;
        let v = sphere.velocity;
        for tick in 1..=explanation.setup.scene.ticks {
            let input = Input {
                p0,
                v,
                p1: p0 + v,
                r: sphere.radius,
                piece: Piece::Flat(&flat),
                side: None,
            };
            if Chained.test(&input, &mut Record::off()).is_some() {
                return Some(FactValue::Number(tick.into()));
            }
            p0 += v;
        }
        None
    }
}

/// The faulty test. It is only tried on the scene's step, and never moves a sphere.
pub struct Chained;

impl CollisionTest for Chained {
    fn test(&self, input: &Input, record: &mut Record) -> Option<Answer> {
        let wall = input.flat()?;
        let Solution { l, s, t } = solve(input.p0, input.v, wall, record)?;
        let mut chained = |names: [&'static str; 2], [low, high]: [f64; 2], x: f64| {
            let is_above = record.check(names[0], low < x);
            record.check(names[1], f64::from(is_above) < high)
        };
        let (s_range, t_range) = wall.extent.ranges();
        let mut hit = chained(["l-above", "l-inside"], [0.0, 1.0], l);
        hit &= chained(["s-above", "s-inside"], s_range, s);
        hit &= chained(["t-above", "t-inside"], t_range, t);
        hit.then(|| Contact::new(1.0, wall.plane.n, Feature::Face).into())
    }

    fn kind(&self) -> TestKind {
        TestKind::Crossing
    }

    fn sees_a_point(&self) -> bool {
        true
    }
}

impl Diagnose for Chained {}

impl CollisionMethod for Chained {
    fn keyword(&self) -> &'static str {
        "c-trap"
    }
}

impl Explain for Chained {
    fn color_role(&self) -> ColorRole {
        ColorRole::U
    }

    /// Rust refuses to compile a chained comparison, so the trap exists only in C.
    fn listing(&self, _: &Input) -> Listing {
        Listing::new("c-trap", include_str!("listing.c"), "")
    }

    fn formula(&self, trace: &Trace, out: &mut Reasoning) -> &'static str {
        out.math(symbols(explain::EQUATION));
        let Some(unknowns) = trace.flat().and_then(|flat| explain::solution(trace, flat, out))
        else {
            return "why-parallel";
        };
        out.note(msg!("c-reads"));
        // The bracket is set as code. As mathematics it would be a statement, and could be false.
        for Bounded { name, symbol, bounds: [low, high], .. } in unknowns {
            let mut bracket =
                format!(r"\texttt{{({} < }}{}\texttt{{)}}", plain(low), symbol.mark(name));
            let is_above = trace.check(&format!("{name}-above")).map(f64::from);
            if let Some(is_above) = is_above {
                bracket += &format!(" = {is_above}");
            }
            let high = Number::beside(high, is_above.as_slice()).alone();
            let holds = trace.check(&format!("{name}-inside"));
            out.compare(&bracket, Comparison::Less, &high, "ask-c", holds);
        }
        if trace.answer.is_some() { "why-c-true" } else { "why-c-false" }
    }

    fn sketch(&self, trace: &Trace, sketch: &mut Sketch) {
        explain::sketch_solution(trace, sketch);
    }
}
