//! Gravity: the step that ends on the parabola, and what is left of g for a sphere that lies on a
//! wall.

use super::vectors::{self, row, tidy};
use crate::explain::{Explainer, Subject, Traits, step};
use crate::figure::{Glyph, Ink, Listing, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::DVec3;
use crate::sim::{Hit, Leg};
use crate::text::{Message, msg};

pub struct Gravity;

/// The velocity before the tick and the step proposed, if there is a sphere that falls in it.
fn falling(subject: &Subject) -> Result<(usize, DVec3, Leg), Message> {
    let sphere = subject.sphere().ok_or(msg!("needs-pair"))?;
    if !subject.setup.scene.has_gravity() {
        Err(msg!("needs-gravity"))
    } else if subject.tick() == 0 {
        Err(msg!("nothing-moved"))
    } else if subject.frame.is_crushed(sphere) {
        Err(msg!("why-crushed"))
    } else {
        Ok((sphere, subject.frame.first_velocity(sphere), subject.frame.proposed[sphere]))
    }
}

/// The wall that the sphere lies on, if nothing else pushes it in this tick.
fn only_support(subject: &Subject, sphere: usize) -> Option<Hit> {
    let log = &subject.frame.log;
    let press = subject.press()?;
    let is_another =
        |other: &Hit| other.sphere == sphere && other.normal.distance(press.normal) > 1e-9;
    let is_hit = log.hits.iter().any(|hit| hit.involves(sphere));
    (!is_hit && !log.leaning.contains(&sphere) && !log.presses.iter().any(is_another))
        .then_some(press)
}

impl Explainer for Gravity {
    fn traits(&self) -> Traits {
        Traits { own_key: Some("gravity"), ..Traits::default() }
    }

    fn formula(&self, subject: &Subject, out: &mut Reasoning) -> Result<(), Message> {
        let (g, name) = (subject.setup.scene.gravity, Ink::W.mark("g"));
        let step = symbols(&format!(r"@p1 = @p0 + @v + \tfrac{{1}}{{2}}{name}"));
        let (sphere, v, leg) = falling(subject).inspect_err(|_| out.math(step.clone()))?;
        let size = v.length() + g.length();
        let end = subject.frame.ends[sphere];
        out.math(format!("{} {}", Symbol::V.tex(), tidy(v, size).equals()));
        out.note(msg!("gravity-step"));
        row(out, subject, &step, &Number::vector(leg.p1));
        let is_turned = subject.frame.legs(sphere).nth(1).is_some();
        if !is_turned {
            row(out, subject, &symbols(&format!("v' = @v + {name}")), &tidy(end.1, size));
        } else if let Some(press) = only_support(subject, sphere) {
            let into = g.project_onto_normalized(press.normal);
            let [normal_part, wall_part] =
                [(Ink::Negative, "g_n"), (Ink::U, "g_t")].map(|(ink, name)| ink.mark(name));
            out.note(msg!("gravity-lying", name = subject.called(press.target)));
            row(
                out,
                subject,
                &symbols(&format!(r"{normal_part} = ({name} \cdot @n)\,@n")),
                &tidy(into, g.length()),
            );
            row(
                out,
                subject,
                &format!("{wall_part} = {name} - {normal_part}"),
                &tidy(g - into, g.length()),
            );
            row(out, subject, "v'", &tidy(end.1, size));
        } else {
            out.note(msg!("gravity-turned"));
            row(out, subject, "v'", &tidy(end.1, size));
        }
        out.note(msg!("gravity-energy"));
        let energy = Number::new(subject.setup.energy(sphere, subject.study.frame.ends[sphere]));
        row(out, subject, &format!(r"E = \tfrac{{1}}{{2}}m|v'|^2 - m\,{name} \cdot p"), &energy);
        Ok(())
    }

    fn working(&self, subject: &Subject) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let mut values = Vec::new();
        if let Ok((_, v, leg)) = falling(subject) {
            let g = subject.setup.scene.gravity;
            let size = v.length() + g.length();
            values = vec![
                ("step", tidy(leg.velocity, size)),
                ("end", Number::vector(leg.p1)),
                ("last", tidy(v + g, size)),
            ];
        }
        Some((Listing::new("fall", include_str!("listing.c"), include_str!("listing.rs")), values))
    }

    fn sketch(&self, subject: &Subject, sketch: &mut Sketch) {
        let (Ok((sphere, v, leg)), true) = (falling(subject), sketch.is_detailed) else {
            return step::draw(sketch, subject);
        };
        let g = subject.setup.scene.gravity;
        let up = subject.setup.up();
        if subject.hit().is_some() || subject.shot.veiled {
            return step::draw(sketch, subject);
        }
        if let Some(press) = only_support(subject, sphere) {
            let center = subject.center(sphere);
            vectors::contact(sketch, subject, &Hit { center, ..press });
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
