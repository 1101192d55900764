//! Triangle against triangle: the signs of each one's corners, and then two intervals on one line.

mod sketch;
mod stages;

use crate::explain::{
    Explainer, Explanation, FactValue, Focus, Simulation, TopicProperties, ViewState, sphere_step,
};
use crate::figure::{Comparison, Conclusion, Ink, Listing, Number, Reasoning, Sketch, small};
use crate::geometry::{Aabb, DVec3};
use crate::scene::fact::Quantity;
use crate::sim::Target;
use crate::text::{Message, msg};
use stages::TriangleWalk;

pub struct Triangles;

fn walk(explanation: &Explanation) -> Option<TriangleWalk> {
    TriangleWalk::new(explanation.simulation, explanation.view_state)
}

impl Explainer for Triangles {
    fn properties(&self) -> TopicProperties {
        TopicProperties { focus: Focus::Shapes, is_timeless: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let walk = walk(explanation).ok_or(msg!("needs-two-triangles"))?;
        for side in 0..walk.sign_tests().min(walk.reached.max(1)) {
            out.note(msg!(["heights-of-a", "heights-of-b"][side]));
            let each = walk.heights(side).into_iter().zip(walk.working.heights[side]);
            let values: Vec<String> =
                each.map(|(shown, height)| Ink::of_sign(height).mark(&shown.alone())).collect();
            let values = if walk.reached == 0 {
                "?".to_owned()
            } else {
                format!("({})", values.join(r",\; "))
            };
            let tex = small(&format!(r"h_{} =\; {values}", ["A", "B"][side]));
            out.answer(tex, "ask-reaches", (walk.reached > 0).then(|| walk.reaches(side)));
        }
        if let Some(([a, b], (d, _))) = walk.intervals().zip(walk.working.line) {
            out.note(msg!("common-line"));
            out.math(format!(
                r"D = \mathrm{{unit}}(n_A \times n_B) {}",
                Number::direction(d).equals()
            ));
            let [a0, a1, b0, b1] = [
                (Ink::Wall, "a_0"),
                (Ink::Wall, "a_1"),
                (Ink::Sphere, "b_0"),
                (Ink::Sphere, "b_1"),
            ]
            .map(|(ink, name)| ink.mark(name));
            for (names, ends) in [([&a0, &a1], a), ([&b0, &b1], b)] {
                out.math(small(&format!(
                    r"{} {},\quad {} {}",
                    names[0],
                    ends[0].equals(),
                    names[1],
                    ends[1].equals()
                )));
            }
            let [start, end] = [format!(r"\max({a0}, {b0})"), format!(r"\min({a1}, {b1})")];
            out.compare(
                &start,
                Comparison::AtMost,
                &end,
                "ask-overlap",
                walk.is_finished().then_some(walk.is_hit),
            );
            if walk.is_too_close_to_show() {
                out.note(msg!("exact-signs-decide"));
            }
        }
        let why = match (walk.working.line, walk.is_hit) {
            _ if !walk.reaches(0) => "why-a-on-one-side",
            _ if !walk.reaches(1) => "why-b-on-one-side",
            (None, true) => "why-flat-overlap",
            (None, false) => "why-flat-apart",
            (_, true) => "why-intervals-overlap",
            (_, false) => "why-intervals-apart",
        };
        let badge = msg!(if walk.is_hit { "badge-hit" } else { "badge-miss" });
        out.conclusion =
            walk.is_finished().then_some(Conclusion { is_yes: walk.is_hit, badge, why: msg!(why) });
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let walk = walk(explanation)?;
        let mut values = Vec::new();
        for side in 0..walk.sign_tests().min(walk.reached) {
            values.push((
                ["ha", "hb"][side],
                Number::row_of(&walk.working.heights[side].map(Number::new)),
            ));
            values.push((["side-a", "side-b"][side], Number::flag(!walk.reaches(side))));
        }
        if let Some([a, b]) = walk.intervals() {
            values.extend([("a", Number::row_of(&a)), ("b", Number::row_of(&b))]);
            values.extend(
                (walk.is_finished() && !walk.is_too_close_to_show())
                    .then(|| ("overlap", Number::flag(walk.is_hit))),
            );
        }
        Some((
            Listing::new("triangles", include_str!("listing.c"), include_str!("listing.rs")),
            values,
        ))
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        match walk(explanation) {
            Some(walk) => sketch::draw(sketch, &walk),
            None => sphere_step::draw(sketch, explanation),
        }
    }

    fn stage_count(&self, explanation: &Explanation) -> usize {
        walk(explanation).map_or(0, |walk| walk.stage_count())
    }

    fn shapes(&self, simulation: &Simulation, view_state: &ViewState) -> Option<[Target; 2]> {
        Some(TriangleWalk::new(simulation, view_state)?.parties)
    }

    fn angles(&self, explanation: &Explanation) -> Option<[f64; 2]> {
        walk(explanation).as_ref().map(sketch::angles)
    }

    fn fit(&self, explanation: &Explanation, _: Aabb, points: &mut Vec<DVec3>) {
        if let Some(walk) = walk(explanation) {
            let corners = walk.triangles.concat();
            let middle = Aabb::around(corners.iter().copied()).center();
            *points = corners.into_iter().map(|corner| middle.lerp(corner, 1.2)).collect();
        }
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        match quantity {
            Quantity::Touching => Some(FactValue::Flag(walk(explanation)?.is_hit)),
            Quantity::Straddles => {
                walk(explanation).map(|walk| FactValue::Flag(walk.reaches(0) && walk.reaches(1)))
            }
            _ => None,
        }
    }
}
