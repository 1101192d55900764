//! A moving wall: take its velocity off, treat it as a still wall, and add its velocity back.

use super::vectors::{self, row, tidy};
use crate::collision::response::Response;
use crate::explain::{Explainer, Explanation, TopicProperties, sphere_step};
use crate::figure::{Ink, Listing, Number, Pen, Reasoning, Sketch, Symbol, symbols};
use crate::geometry::DVec3;
use crate::sim::Hit;
use crate::text::{Message, msg};

pub struct MovingWall;

/// In the scene's own space, whoever is looking.
fn hit(explanation: &Explanation) -> Option<Hit> {
    explanation.pair_test.as_ref()?.hit.filter(|_| explanation.has_moving_wall())
}

/// Whether the hit is a bounce by the formula.
fn is_plain(explanation: &Explanation, hit: &Hit) -> bool {
    matches!(explanation.setup.scene.response, Response::Bounce | Response::PushOut)
        && hit.approach < 0.0
        && !hit.is_eased
        && !explanation.frame.log.crushed.contains(&hit.sphere)
}

impl Explainer for MovingWall {
    fn properties(&self) -> TopicProperties {
        TopicProperties {
            has_own_normal: true,
            own_key: Some("velocity"),
            ..TopicProperties::default()
        }
    }

    fn moment(&self, explanation: &Explanation) -> f64 {
        vectors::moment(explanation)
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = explanation.sphere().ok_or(msg!("needs-pair"))?;
        let wall = explanation.wall_velocity();
        let theirs = Ink::Wall.mark(r"v_\mathrm{w}");
        let relative = format!(r"{} = v_1 - {theirs}", Symbol::V.tex());
        if !explanation.has_moving_wall() {
            out.math(relative);
            return Err(msg!("needs-moving-wall"));
        }
        let hit = hit(explanation);
        let ours =
            hit.map_or(explanation.simulation.frame.proposed[sphere].velocity, |hit| hit.incoming);
        let size = ours.length() + wall.length();
        out.math(format!("v_1 {}", tidy(ours, size).equals()));
        out.math(format!("{theirs} {}", Number::vector(wall).equals()));
        out.note(msg!("wall-sees"));
        row(out, explanation, &relative, &tidy(ours - wall, size));
        let hit = hit.ok_or(msg!("no-hit-this-tick"))?;
        if explanation.frame.log.crushed.contains(&hit.sphere) {
            return Err(msg!("why-crushed"));
        }
        out.note(msg!("wall-responds"));
        let bounce = if is_plain(explanation, &hit) {
            symbols(r"v' = @v - (1 + e)(@v \cdot @n)\,@n")
        } else {
            "v'".to_owned()
        };
        row(out, explanation, &bounce, &tidy(hit.rebound - wall, size));
        out.note(msg!("wall-adds-back"));
        row(
            out,
            explanation,
            &format!("{} = v' + {theirs}", Ink::Sphere.mark("v_1'")),
            &tidy(hit.rebound, size),
        );
        Ok(())
    }

    fn working(&self, explanation: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        let mut values = Vec::new();
        if let Some(hit) = hit(explanation).filter(|hit| is_plain(explanation, hit)) {
            let size = hit.incoming.length() + hit.theirs.length();
            let all = [
                ("seen", hit.incoming - hit.theirs),
                ("turned", hit.rebound - hit.theirs),
                ("after", hit.rebound),
            ];
            values.extend(all.map(|(tag, v)| (tag, tidy(v, size))));
        }
        Some((
            Listing::new("moving-wall", include_str!("listing.c"), include_str!("listing.rs")),
            values,
        ))
    }

    /// Each velocity of the sphere is the wall's plus what the wall sees.
    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) {
        let (Some(hit), Some(seen), true) =
            (hit(explanation), explanation.hit(), sketch.is_detailed)
        else {
            return sphere_step::draw(sketch, explanation);
        };
        let at = seen.center;
        let wall = hit.theirs;
        let longest = [hit.incoming, hit.rebound, hit.incoming - wall]
            .map(|v| v.length())
            .into_iter()
            .fold(0.0, f64::max);
        let (scale, words) = vectors::scale(sketch, longest);
        vectors::contact(sketch, explanation, &seen);
        let before = at - scale * (hit.incoming - wall);
        let after = at + scale * (hit.rebound - wall);
        // Head on, the arrows lie on one line, so they are drawn one above the other: before the
        // hit, and then after it.
        let is_head_on =
            [hit.incoming, wall].iter().all(|v| v.cross(hit.normal).length() <= 0.1 * longest);
        let gap = 34.0 * sketch.lens.unit() * vectors::upward(sketch, hit.normal);
        let mut draw = |row: f64, ends: [DVec3; 2], away: DVec3, pen: Pen, name: &str, words| {
            let (ends, away) = if is_head_on {
                (ends.map(|end| end + row * gap), row * gap)
            } else {
                (ends, away)
            };
            vectors::named(sketch, ends, away, pen, name.to_owned(), words);
        };
        draw(1.0, [before, at], -hit.normal, Pen::of(Symbol::V), "v", words);
        if !explanation.view_state.hides_result {
            draw(-1.0, [at, after], -hit.normal, Pen::of(Symbol::V), "v'", None);
        }
        if !explanation.sees_as_the_test() {
            let start = at - scale * hit.incoming;
            let pen = Pen::bold(Ink::Wall);
            let name = r"v_\mathrm{w}";
            draw(3.0, [start, at], -hit.normal, Pen::bold(Ink::Sphere), "v_1", None);
            draw(2.0, [start, before], start - at, pen, name, None);
            if !explanation.view_state.hides_result {
                let end = at + scale * hit.rebound;
                draw(-1.0, [after, end], after - at, pen, name, None);
                draw(-2.0, [at, end], hit.normal, Pen::bold(Ink::Sphere), "v_1'", None);
            }
        }
    }
}
