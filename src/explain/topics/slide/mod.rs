//! The slide: v split into its parts along the normal and along the wall, and the rest of the tick.

use super::vectors::{self, row, tidy};
use crate::collision::response::Response;
use crate::explain::{Explainer, Explanation, TopicProperties, sphere_step};
use crate::figure::{Glyph, Ink, Listing, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::DVec3;
use crate::sim::{Hit, Target};
use crate::text::{Message, msg};

pub struct Slide;

/// The hit as its wall sees it, if the sphere slid from it.
fn slid(explanation: &Explanation) -> Result<Hit, Message> {
    explanation.sphere().ok_or(msg!("needs-pair"))?;
    if explanation.setup.scene.response != Response::Slide {
        return Err(msg!("needs-slide"));
    }
    let hit = explanation.hit().ok_or(msg!("no-hit-this-tick"))?;
    match hit.target {
        Target::Sphere(_) => Err(msg!("slide-between-spheres")),
        _ if hit.approach >= 0.0 => Err(msg!("why-not-approaching")),
        _ => Ok(hit.seen_from(explanation.wall_velocity() - explanation.viewer)),
    }
}

/// Where it would end the tick, if nothing else were in the way and nothing else moved it.
fn end(explanation: &Explanation, hit: &Hit) -> Option<DVec3> {
    let is_steady = !explanation.setup.scene.has_gravity() && explanation.sees_as_the_test();
    is_steady.then(|| hit.center + (1.0 - hit.l) * hit.rebound)
}

impl Explainer for Slide {
    fn properties(&self) -> TopicProperties {
        TopicProperties { has_own_normal: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let hit =
            slid(explanation).inspect_err(|_| out.math(symbols(r"v' = @v - (@v \cdot @n)\,@n")))?;
        let size = hit.incoming.length();
        let into = hit.approach * hit.normal;
        let [normal_part, wall_part] =
            [(Ink::Negative, "v_n"), (Ink::U, "v_t")].map(|(ink, name)| ink.mark(name));
        if explanation.has_moving_wall() {
            out.note(msg!("bounce-seen-from", name = explanation.called(hit.target)));
        }
        out.math(format!("{} {}", Symbol::V.tex(), Number::vector(hit.incoming).equals()));
        out.math(format!("{} {}", Symbol::N.tex(), Number::direction(hit.normal).equals()));
        out.note(msg!("slide-into"));
        row(
            out,
            explanation,
            &symbols(&format!(r"{normal_part} = (@v \cdot @n)\,@n")),
            &tidy(into, size),
        );
        out.note(msg!("slide-along"));
        row(
            out,
            explanation,
            &symbols(&format!("{wall_part} = @v - {normal_part}")),
            &tidy(hit.incoming - into, size),
        );
        if hit.is_eased {
            out.note(msg!(if hit.rebound == DVec3::ZERO {
                "slide-in-a-corner"
            } else {
                "slide-in-a-crease"
            }));
            row(out, explanation, "v'", &tidy(hit.rebound, size));
        }
        out.note(msg!("slide-rest", l = Number::new(hit.l).equals_text()));
        if let Some(end) = end(explanation, &hit) {
            let kept = if hit.is_eased { "v'" } else { &wall_part };
            row(
                out,
                explanation,
                &symbols(&format!(r"p = c + (1 - @l)\,{kept}")),
                &tidy(end, hit.center.length() + size),
            );
        }
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let mut values = Vec::new();
        if let Ok(hit) = slid(explanation) {
            let size = hit.incoming.length();
            let into = hit.approach * hit.normal;
            values = vec![("into", tidy(into, size)), ("along", tidy(hit.incoming - into, size))];
            let end = end(explanation, &hit).filter(|_| !hit.is_eased);
            values.extend(end.map(|end| ("end", tidy(end, hit.center.length() + size))));
        }
        Some((
            Listing::new("slide-on", include_str!("listing.c"), include_str!("listing.rs")),
            values,
        ))
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let (Ok(slid), Some(hit), true) =
            (slid(explanation), explanation.hit(), sketch.is_detailed)
        else {
            return sphere_step::draw(sketch, explanation);
        };
        vectors::contact(sketch, explanation, &hit);
        sketch.line(hit.leg.p0, hit.center, Pen::bold(Ink::Sphere));
        sketch.mark(hit.leg.p0, Glyph::Dot, Pen::of(Symbol::P0));
        sketch.label(hit.leg.p0, -hit.leg.velocity, Pen::of(Symbol::P0), "p_0".to_owned(), None);
        sketch.label(
            hit.center,
            -hit.normal - slid.rebound.normalize_or_zero(),
            Pen::thin(Ink::Sphere),
            "c".to_owned(),
            None,
        );
        if explanation.view_state.hides_result {
            return;
        }
        vectors::split(sketch, hit.center, ("v", slid.incoming), hit.normal, Pen::of(Symbol::V));
        // The way that it really goes is drawn beside v_t, which it would otherwise lie on.
        let end = explanation.frame.ends[hit.sphere].0;
        let aside = 14.0 * sketch.lens.unit() * hit.normal;
        sketch.mark(end, Glyph::Dot, Pen::bold(Ink::Sphere));
        if explanation.frame.legs(hit.sphere).last().is_some_and(|last| last.since == hit.l) {
            let ends = [hit.center + aside, end + aside];
            let words = Some(msg!("rest-of-the-tick"));
            vectors::named(sketch, ends, hit.normal, Pen::bold(Ink::Sphere), String::new(), words);
        } else {
            let later = explanation
                .frame
                .legs(hit.sphere)
                .filter(|leg| leg.since >= hit.l)
                .map(|leg| leg.p0);
            sketch.polyline(later.take(50).chain([end]), Pen::bold(Ink::Sphere));
        }
    }
}
