//! Gravity: the step that ends on the parabola, and what is left of g for a sphere that lies on a
//! wall.

use super::vectors::{self, row, tidy};
use crate::explain::{Explainer, Explanation, TopicProperties, sphere_step};
use crate::figure::{Glyph, Ink, Listing, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::DVec3;
use crate::sim::{Hit, Leg};
use crate::text::{Message, msg};

pub struct Gravity;

/// The velocity before the tick and the step proposed, if there is a sphere that falls in it.
fn falling(explanation: &Explanation) -> Result<(usize, DVec3, Leg), Message> {
    let sphere = explanation.sphere().ok_or(msg!("needs-pair"))?;
    if !explanation.setup.scene.has_gravity() {
        Err(msg!("needs-gravity"))
    } else if explanation.tick() == 0 {
        Err(msg!("nothing-moved"))
    } else if explanation.frame.is_crushed(sphere) {
        Err(msg!("why-crushed"))
    } else {
        Ok((sphere, explanation.frame.first_velocity(sphere), explanation.frame.proposed[sphere]))
    }
}

/// The wall that the sphere lies on, if nothing else pushes it in this tick.
fn only_support(explanation: &Explanation, sphere: usize) -> Option<Hit> {
    let log = &explanation.frame.log;
    let press = explanation.press()?;
    let is_another =
        |other: &Hit| other.sphere == sphere && other.normal.distance(press.normal) > 1e-9;
    let is_hit = log.hits.iter().any(|hit| hit.involves(sphere));
    (!is_hit && !log.leaning.contains(&sphere) && !log.presses.iter().any(is_another))
        .then_some(press)
}

impl Explainer for Gravity {
    fn properties(&self) -> TopicProperties {
        TopicProperties { own_key: Some("gravity"), ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let (g, name) = (explanation.setup.scene.gravity, Ink::W.mark("g"));
        let step = symbols(&format!(r"@p1 = @p0 + @v + \tfrac{{1}}{{2}}{name}"));
        let (sphere, v, leg) = falling(explanation).inspect_err(|_| out.math(step.clone()))?;
        let size = v.length() + g.length();
        let end = explanation.frame.ends[sphere];
        out.math(format!("{} {}", Symbol::V.tex(), tidy(v, size).equals()));
        out.note(msg!("gravity-step"));
        row(out, explanation, &step, &Number::vector(leg.p1));
        let is_turned = explanation.frame.legs(sphere).nth(1).is_some();
        if !is_turned {
            row(out, explanation, &symbols(&format!("v' = @v + {name}")), &tidy(end.1, size));
        } else if let Some(press) = only_support(explanation, sphere) {
            let into = g.project_onto_normalized(press.normal);
            let [normal_part, wall_part] =
                [(Ink::Negative, "g_n"), (Ink::U, "g_t")].map(|(ink, name)| ink.mark(name));
            out.note(msg!("gravity-lying", name = explanation.called(press.target)));
            row(
                out,
                explanation,
                &symbols(&format!(r"{normal_part} = ({name} \cdot @n)\,@n")),
                &tidy(into, g.length()),
            );
            row(
                out,
                explanation,
                &format!("{wall_part} = {name} - {normal_part}"),
                &tidy(g - into, g.length()),
            );
            row(out, explanation, "v'", &tidy(end.1, size));
        } else {
            out.note(msg!("gravity-turned"));
            row(out, explanation, "v'", &tidy(end.1, size));
        }
        out.note(msg!("gravity-energy"));
        let energy = Number::new(
            explanation.setup.energy(sphere, explanation.simulation.frame.ends[sphere]),
        );
        row(
            out,
            explanation,
            &format!(r"E = \tfrac{{1}}{{2}}m|v'|^2 - m\,{name} \cdot p"),
            &energy,
        );
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let mut values = Vec::new();
        if let Ok((_, v, leg)) = falling(explanation) {
            let g = explanation.setup.scene.gravity;
            let size = v.length() + g.length();
            values = vec![
                ("step", tidy(leg.velocity, size)),
                ("end", Number::vector(leg.p1)),
                ("last", tidy(v + g, size)),
            ];
        }
        Some((Listing::new("fall", include_str!("listing.c"), include_str!("listing.rs")), values))
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let (Ok((sphere, v, leg)), true) = (falling(explanation), sketch.is_detailed) else {
            return sphere_step::draw(sketch, explanation);
        };
        let g = explanation.setup.scene.gravity;
        let up = explanation.setup.up();
        if explanation.hit().is_some() || explanation.view_state.hides_result {
            return sphere_step::draw(sketch, explanation);
        }
        if let Some(press) = only_support(explanation, sphere) {
            let center = explanation.center(sphere);
            vectors::contact(sketch, explanation, &Hit { center, ..press });
            return vectors::split(sketch, center, ("g", g), press.normal, Pen::bold(Ink::W));
        }
        let curve =
            (-8..=24).map(|i| f64::from(i) / 16.0).map(|time| leg.p0 + time * (v + time / 2.0 * g));
        sketch.polyline(curve, Pen::hair(Ink::W));
        vectors::named(sketch, [leg.p0, leg.p0 + v], up, Pen::of(Symbol::V), "v".to_owned(), None);
        vectors::named(
            sketch,
            [leg.p0 + v, leg.p1],
            v,
            Pen::bold(Ink::W),
            r"\tfrac{1}{2}g".to_owned(),
            None,
        );
        vectors::named(
            sketch,
            [leg.p0, leg.p1],
            -up,
            Pen::bold(Ink::Sphere),
            String::new(),
            Some(msg!("the-step")),
        );
        for (symbol, name, p, away) in
            [(Symbol::P0, "p_0", leg.p0, -leg.velocity), (Symbol::P1, "p_1", leg.p1, -up)]
        {
            sketch.mark(p, Glyph::Dot, Pen::of(symbol));
            sketch.label(p, away, Pen::of(symbol), name.to_owned(), None);
        }
    }
}
