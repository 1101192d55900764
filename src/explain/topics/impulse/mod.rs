//! Two masses: one impulse along the line of centers, which each sphere takes in its own direction.

use super::vectors::{self, row, tidy};
use crate::collision::response::Response;
use crate::explain::{Explainer, Explanation, TopicProperties, sphere_step};
use crate::figure::{Glyph, Ink, Listing, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::DVec3;
use crate::sim::{Hit, Target};
use crate::text::{Message, msg};

pub struct Impulse;

struct Exchange {
    hit: Hit,
    other: usize,
    masses: [f64; 2],
    /// The size of the impulse.
    j: f64,
    after: [DVec3; 2],
    /// The size of the velocities.
    size: f64,
}

/// The hit, if it is one between two spheres that goes by the formula.
fn exchange(explanation: &Explanation) -> Result<Exchange, Message> {
    let other = explanation.other_sphere().ok_or(msg!("needs-two-spheres"))?;
    let hit = explanation.hit().ok_or(msg!("no-hit-this-tick"))?;
    if matches!(explanation.setup.scene.response, Response::Stop | Response::Pass) {
        return Err(msg!("needs-exchange"));
    } else if hit.rebound == hit.incoming && hit.approach >= 0.0 {
        return Err(msg!("why-not-approaching"));
    }
    let masses = [hit.sphere, other].map(|sphere| explanation.setup.spheres[sphere].mass);
    let after = [hit.rebound, hit.their_rebound];
    // The lighter sphere's change has more digits.
    let changes = [after[0] - hit.incoming, hit.theirs - after[1]];
    let lighter = usize::from(masses[1] < masses[0]);
    let j = masses[lighter] * changes[lighter].dot(hit.normal);
    let size = hit.incoming.length() + hit.theirs.length();
    Ok(Exchange { hit, other, masses, j, after, size })
}

impl Explainer for Impulse {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            has_own_normal: true,
            own_key: Some("mass"),
            ..TopicProperties::default()
        }
    }

    fn moment(&self, explanation: &Explanation) -> f64 {
        vectors::moment(explanation)
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let name = Ink::Hit.mark("j");
        let impulse =
            symbols(&format!(r"{name} = -\frac{{(1 + e)\,(v_1 - v_2) \cdot @n}}{{1/m_1 + 1/m_2}}"));
        let Exchange { hit, other, masses, j, after, size } =
            exchange(explanation).inspect_err(|_| out.math(impulse.clone()))?;
        let [first, second] =
            [hit.sphere, other].map(|sphere| explanation.called(Target::Sphere(sphere)));
        let scene = &explanation.setup.scene;
        let e = if scene.response == Response::Slide { 0.0 } else { scene.restitution };
        out.note(msg!("impulse-parties", first = first, second = second));
        let [m1, m2, e] = [masses[0], masses[1], e].map(|x| Number::new(x).equals());
        out.math(format!(r"m_1 {m1},\quad m_2 {m2},\quad e {e}"));
        out.math(format!(
            "{} {}",
            symbols(r"(v_1 - v_2) \cdot @n"),
            Number::new(hit.approach).equals()
        ));
        row(out, explanation, &impulse, &Number::new(j));
        row(
            out,
            explanation,
            &symbols(&format!(r"v_1' = v_1 + {name}\,@n / m_1")),
            &tidy(after[0], size),
        );
        row(
            out,
            explanation,
            &symbols(&format!(r"v_2' = v_2 - {name}\,@n / m_2")),
            &tidy(after[1], size),
        );
        out.note(msg!("impulse-momentum"));
        let momentum =
            tidy(masses[0] * after[0] + masses[1] * after[1], masses[0].max(masses[1]) * size);
        row(out, explanation, "m_1 v_1' + m_2 v_2'", &momentum);
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let mut values = Vec::new();
        if let Ok(Exchange { hit, j, after, size, .. }) = exchange(explanation) {
            values = vec![("approach", Number::new(hit.approach)), ("j", Number::new(j))];
            values.extend([("first", tidy(after[0], size)), ("second", tidy(after[1], size))]);
        }
        Some((
            Listing::new("impulse", include_str!("listing.c"), include_str!("listing.rs")),
            values,
        ))
    }

    /// From each center: the velocity before, the change along the line of centers, and their sum.
    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let (Ok(Exchange { hit, other, after, .. }), true) =
            (exchange(explanation), sketch.is_detailed)
        else {
            return sphere_step::draw(sketch, explanation);
        };
        let n = hit.normal;
        let centers = [hit.center, explanation.frame.position(other, hit.l)];
        let longest = [hit.incoming, hit.theirs, after[0], after[1]]
            .map(DVec3::length)
            .into_iter()
            .fold(0.0, f64::max);
        let (scale, mut words) = vectors::scale(sketch, 1.5 * longest);
        let reach = sketch.lens.eye.radius * n;
        sketch.line(
            centers[0] + reach,
            centers[1] - reach,
            Pen::thin(Ink::Wall).dotted().standing_for(Symbol::N),
        );
        vectors::contact(sketch, explanation, &hit);
        sketch.ghost(centers[1], explanation.setup.spheres[other].radius, Pen::thin(Ink::Sphere));
        sketch.mark(centers[1], Glyph::Dot, Pen::bold(Ink::Sphere));
        for (side, (before, sign)) in
            [(hit.incoming, ""), (hit.theirs, "-")].into_iter().enumerate()
        {
            let at = centers[side];
            let number = side + 1;
            let old = at + scale * before;
            let new = at + scale * after[side];
            // Head on, all three arrows lie on one line, so they are drawn one above the other.
            let is_head_on = before.cross(n).length() <= 0.1 * before.length();
            let up = vectors::upward(sketch, n);
            let row = |number: f64| {
                if is_head_on { number * 30.0 * sketch.lens.unit() * up } else { DVec3::ZERO }
            };
            let top = row(2.0);
            let middle = row(1.0);
            let bottom = row(-1.0);
            let away = |side: DVec3, otherwise: DVec3| if is_head_on { side } else { otherwise };
            let words = words.take_if(|_| before != DVec3::ZERO);
            let name = format!("v_{number}");
            vectors::named(
                sketch,
                [at + top, old + top],
                away(up, old - new),
                Pen::of(Symbol::V),
                name,
                words,
            );
            if !explanation.view_state.hides_result {
                let ends = [old + middle, new + middle];
                let name = format!(r"{sign}j\,n / m_{number}");
                vectors::named(
                    sketch,
                    ends,
                    away(up, old + new - 2.0 * at),
                    Pen::bold(Ink::Hit),
                    name,
                    None,
                );
                let ends = [at + bottom, new + bottom];
                let name = format!("v_{number}'");
                vectors::named(
                    sketch,
                    ends,
                    away(-up, new - old),
                    Pen::bold(Ink::Sphere),
                    name,
                    None,
                );
            }
        }
    }
}
