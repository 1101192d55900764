//! The ray from the sphere's start along its velocity, against a ball or a box.

mod ball;
mod slabs;

use super::target::{self, Plain};
use crate::explain::{Explainer, Explanation, FactValue, TopicProperties};
use crate::figure::{Conclusion, Glyph, Ink, Listing, Number, Pen, Reasoning, Sketch, Symbol};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};
use ball::Quadratic;
use slabs::Slabs;

pub struct Ray;

/// Three slabs, and the result.
const STAGES: usize = 4;

enum Against {
    Ball(Quadratic),
    Box(Slabs),
}

struct Cast {
    p0: DVec3,
    v: DVec3,
    against: Against,
}

impl Cast {
    fn new(explanation: &Explanation) -> Option<Self> {
        let spec = &explanation.setup.spheres[explanation.sphere()?];
        let p0 = spec.position;
        let v = spec.velocity;
        let against = match target::plain(explanation)? {
            Plain::Rod(rod) if rod.from == rod.to => {
                Against::Ball(Quadratic::new(p0, v, rod.from, rod.radius))
            }
            Plain::Box(bounds) => Against::Box(Slabs::new(p0, v, bounds)),
            _ => return None,
        };
        Some(Self { p0, v, against })
    }

    fn answer(&self) -> (Option<f64>, &'static str) {
        match &self.against {
            Against::Ball(ball) => ball.answer(),
            Against::Box(slabs) => slabs.answer(),
        }
    }

    /// Where the line enters and leaves. For a ball, that may be behind the start.
    fn span(&self) -> Option<[f64; 2]> {
        match &self.against {
            Against::Ball(ball) => ball.roots(),
            Against::Box(slabs) => {
                Some(slabs.common(3)).filter(|[enter, leave]| enter <= leave && leave.is_finite())
            }
        }
    }

    fn is_decided(&self, explanation: &Explanation) -> bool {
        !explanation.view_state.hides_result
            && (matches!(self.against, Against::Ball(_))
                || explanation.view_state.reached(STAGES) == STAGES)
    }
}

impl Explainer for Ray {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            is_timeless: true,
            is_about_a_place: true,
            has_own_velocity: true,
            ..TopicProperties::default()
        }
    }

    fn stage_count(&self, explanation: &Explanation) -> usize {
        if Cast::new(explanation).is_some_and(|cast| matches!(cast.against, Against::Box(_))) {
            STAGES
        } else {
            0
        }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let cast = Cast::new(explanation).ok_or(msg!("needs-ball-or-box"))?;
        match &cast.against {
            Against::Ball(ball) => ball.formula(explanation, out),
            Against::Box(slabs) => slabs.formula(out, explanation.view_state.reached(STAGES)),
        }
        let is_yes = cast.answer().0.is_some();
        let why = msg!(cast.answer().1);
        let badge = msg!(if is_yes { "badge-hit" } else { "badge-miss" });
        out.conclusion = cast.is_decided(explanation).then_some(Conclusion { is_yes, badge, why });
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let (name, values) = match Cast::new(explanation)?.against {
            Against::Ball(ball) => ("ray-ball", ball.values()),
            Against::Box(slabs) => {
                ("ray-box", slabs.values(explanation.view_state.reached(STAGES)))
            }
        };
        Some((Listing::new(name, include_str!("listing.c"), include_str!("listing.rs")), values))
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let Some(cast @ Cast { p0, v, .. }) = Cast::new(explanation) else { return };
        let up = sketch.lens.up;
        let at = |l: f64| p0 + l * v;
        match &cast.against {
            Against::Ball(ball) => ball.sketch(sketch),
            Against::Box(slabs) => {
                slabs.sketch(sketch, (p0, v), explanation.view_state.reached(STAGES))
            }
        }
        sketch.mark(p0, Glyph::Dot, Pen::of(Symbol::P0));
        sketch.label(
            p0,
            -v.normalize_or_zero() - up,
            Pen::of(Symbol::P0),
            format!("p_0 {}", Number::vector(p0).equals()),
            None,
        );
        if v == DVec3::ZERO {
            return;
        }
        let tip = at(sketch.stretch.velocity);
        let words = (sketch.stretch.velocity != 1.0)
            .then(|| msg!("drawn-longer", times = Number::new(sketch.stretch.velocity).text));
        sketch.arrow(p0, tip, Pen::of(Symbol::V));
        sketch.label_line(
            p0,
            tip,
            up,
            Pen::of(Symbol::V),
            format!("v {}", Number::vector(v).equals()),
            words,
        );
        // A line all the way would give a prediction away.
        if explanation.view_state.hides_result {
            return;
        }
        let far =
            100.0 * (sketch.lens.eye.radius + p0.distance(sketch.lens.eye.target)) / v.length();
        sketch.line(p0, at(far), Pen::thin(Ink::Sphere));
        sketch.line(p0, at(-far), Pen::hair(Ink::Faint).dotted());
        let Some(ends) = cast.span().filter(|_| cast.is_decided(explanation)) else { return };
        if ends[1] >= 0.0 {
            sketch.line(at(ends[0].max(0.0)), at(ends[1]), Pen::bold(Ink::Hit));
        }
        for (l, side) in
            ends.into_iter().zip([-1.0, 1.0]).take(if ends[0] == ends[1] { 1 } else { 2 })
        {
            let pen =
                if Some(l) == cast.answer().0 { Pen::of(Symbol::L) } else { Pen::thin(Ink::Text) };
            sketch.mark(at(l), Glyph::Ring(6.0), pen);
            sketch.label(
                at(l),
                up + 0.6 * side * v.normalize(),
                pen,
                format!("l {}", Number::new(l).equals()),
                None,
            );
        }
    }

    fn fit(&self, explanation: &Explanation, bodies: Aabb, points: &mut Vec<DVec3>) {
        if Cast::new(explanation).is_some() {
            *points = bodies.grown(0.08 * bodies.size().max_element()).corners().into();
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let cast = || Cast::new(explanation);
        Some(match quantity {
            Quantity::RayHit => FactValue::Flag(cast()?.answer().0.is_some()),
            Quantity::RayL => FactValue::Number(cast()?.answer().0?),
            Quantity::RayExit => FactValue::Number(cast()?.span()?[1]),
            Quantity::Discriminant if let Against::Ball(ball) = cast()?.against => {
                FactValue::Number(ball.discriminant)
            }
            _ => return None,
        })
    }
}
