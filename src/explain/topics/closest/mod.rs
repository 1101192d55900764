//! The closest point of a segment, a flat wall or a box to the sphere's center.

mod found;
mod sketch;

use super::vectors::{row, tidy};
use crate::explain::{Explainer, Explanation, FactValue, TopicProperties};
use crate::figure::{
    Comparison, Conclusion, Ink, Listing, Number, Reasoning, Sketch, Symbol, small, symbols,
};
use crate::geometry::Extent;
use crate::scene::fact::Quantity;
use crate::text::{Message, msg};
use found::{Found, Way};

pub struct Closest;

impl Explainer for Closest {
    fn properties(&self) -> TopicProperties {
        TopicProperties { is_timeless: true, is_about_a_place: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let found = Found::new(explanation).ok_or(msg!("needs-plain-shape"))?;
        let q = tidy(found.q, found.size());
        let is_veiled = explanation.view_state.hides_result;
        match &found.way {
            Way::Segment { rod, .. } if rod.from == rod.to => {
                row(out, explanation, &symbols(r"@q = \mathrm{center}"), &q)
            }
            Way::Segment { t, .. } => {
                out.note(msg!("closest-on-the-line"));
                let formula = symbols(r"@t = \frac{(p - a) \cdot (b - a)}{(b - a) \cdot (b - a)}");
                row(out, explanation, &formula, &Number::beside(*t, &[0.0, 1.0]));
                out.note(msg!("closest-clamp"));
                row(
                    out,
                    explanation,
                    &symbols(r"@t' = \mathrm{clamp}(@t, 0, 1)"),
                    &Number::beside(t.clamp(0.0, 1.0), &[0.0, 1.0]),
                );
                row(out, explanation, &symbols(r"@q = a + @t'\,(b - a)"), &q);
            }
            Way::Flat { height, foot, on_edges, .. } => {
                out.note(msg!("closest-foot"));
                row(out, explanation, &symbols(r"h = @n \cdot (p - a)"), &Number::new(*height));
                let formula = symbols(r"f = p - h\,@n");
                if is_veiled {
                    out.math(formula + r" =\;?");
                    return Ok(());
                }
                out.answer(
                    format!("{formula} {}", tidy(*foot, found.size()).equals()),
                    "ask-inside",
                    Some(on_edges.is_empty()),
                );
                if on_edges.is_empty() {
                    row(out, explanation, &symbols("@q = f"), &q);
                } else {
                    out.note(msg!("closest-on-an-edge"));
                    let distances =
                        on_edges.iter().map(|point| Number::new(point.distance(found.p)).alone());
                    out.math(small(&format!(
                        r"\min({})",
                        distances.collect::<Vec<_>>().join(r",\; ")
                    )));
                    row(out, explanation, &Symbol::Nearest.tex(), &q);
                }
            }
            Way::Box(bounds) => {
                out.note(msg!("closest-each-axis"));
                for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
                    let [p, lo, hi] =
                        [found.p, bounds.min, bounds.max].map(|v| Number::new(v[axis]).alone());
                    let formula = format!(
                        r"{}_{name} = \mathrm{{clamp}}({p},\, {lo},\, {hi})",
                        Symbol::Nearest.tex()
                    );
                    row(out, explanation, &small(&formula), &Number::new(found.q[axis]));
                }
            }
        }
        verdict(out, &found, is_veiled);
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let found = Found::new(explanation)?;
        let shown = |v| tidy(v, found.size());
        let (name, mut values) = match &found.way {
            Way::Segment { rod, .. } if rod.from == rod.to => return None,
            Way::Segment { rod, t } => {
                let [t, clamped] = [*t, t.clamp(0.0, 1.0)].map(|t| Number::beside(t, &[0.0, 1.0]));
                (
                    "on-segment",
                    vec![("e", shown(rod.to - rod.from)), ("t", t), ("clamped", clamped)],
                )
            }
            Way::Flat { flat, .. } if flat.extent != Extent::Triangle => return None,
            Way::Flat { height, foot, on_edges, .. } => {
                let mut values = vec![("h", Number::new(*height)), ("foot", shown(*foot))];
                values.push(("inside", Number::flag(on_edges.is_empty())));
                let mut best = on_edges.first().copied().unwrap_or_default();
                for (tag, &point) in ["q0", "q1", "q2"].into_iter().zip(on_edges) {
                    if point.distance(found.p) < best.distance(found.p) {
                        best = point;
                    }
                    values.push((tag, shown(best)));
                }
                ("on-triangle", values)
            }
            Way::Box(_) => (
                "on-box",
                ["x", "y", "z"].into_iter().zip(found.q.to_array().map(Number::new)).collect(),
            ),
        };
        values.push(("q", shown(found.q)));
        Some((Listing::new(name, include_str!("listing.c"), include_str!("listing.rs")), values))
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        if let Some(found) = Found::new(explanation) {
            sketch::draw(sketch, &found, explanation.view_state.hides_result);
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let found = || Found::new(explanation);
        Some(match quantity {
            Quantity::Closest => FactValue::Vector(found()?.q),
            Quantity::ClosestDistance => FactValue::Number(found()?.distance()),
            Quantity::Within => FactValue::Flag(found()?.is_within()),
            Quantity::ClosestT if let Way::Segment { t, .. } = found()?.way => FactValue::Number(t),
            _ => return None,
        })
    }
}

fn verdict(out: &mut Reasoning, found: &Found, is_veiled: bool) {
    let distance = found.distance();
    let reach = found.r + found.thickness();
    let is_yes = found.is_within();
    let mut left = symbols("@dist = |p - @q|");
    let mut right = if found.thickness() == 0.0 {
        Symbol::R.tex()
    } else {
        symbols("@r + ") + Ink::Wall.mark("R").as_str()
    };
    if !is_veiled {
        let bound = Number::beside(reach, &[distance]);
        left += small(&format!(" {}", Number::beside(distance, &[reach]).equals())).as_str();
        right =
            small(&format!("{} {} {right}", bound.tex, crate::figure::number::relation(&[&bound])));
        let (badge, why) = if is_yes {
            ("badge-touching", "why-closest-within")
        } else {
            ("badge-apart", "why-closest-beyond")
        };
        out.conclusion = Some(Conclusion { is_yes, badge: msg!(badge), why: msg!(why) });
    }
    out.compare(&left, Comparison::AtMost, &right, "ask-touching", (!is_veiled).then_some(is_yes));
}
