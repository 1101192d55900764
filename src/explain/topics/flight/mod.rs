//! A point in flight: adding v once a tick, beside multiplying v by the number of ticks.

use super::points::{line_point, mark_result, mark_start, write_line_point};
use crate::collision::response::Response;
use crate::explain::shadows::draw_drop_line;
use crate::explain::sphere_step::draw_velocity;
use crate::explain::{Explainer, Explanation, FactValue, TopicFigure, TopicProperties};
use crate::figure::{ColorRole, Number, Pen, Reasoning, Sketch, Symbol, is};
use crate::geometry::DVec3;
use crate::scene::Overlay;
use crate::scene::fact::Quantity;
use crate::sim::Track;
use crate::text::{Message, msg};

/// Only the latest ticks have their arrows drawn.
const MAX_ARROWS: usize = 300;

pub struct FlightTopic;

/// Whether the sphere is seen to add the same v in each tick.
fn is_steady(explanation: &Explanation) -> bool {
    !explanation.setup.scene.has_gravity() && explanation.viewer == DVec3::ZERO
}

/// The position after this tick, by adding v in each tick and by multiplying.
fn both_positions(explanation: &Explanation, sphere: usize) -> [DVec3; 2] {
    [explanation.frame.ends[sphere].0, line_point(explanation, sphere, explanation.tick().into())]
}

impl Explainer for FlightTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties { has_own_velocity: true, ..TopicProperties::default() }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let sphere = explanation.sphere().ok_or(msg!("needs-pair"))?;
        if !is_steady(explanation) {
            return Err(msg!("flight-is-for-steady"));
        }
        let tick = explanation.tick();
        let hides_result = explanation.view_state.hides_result;
        let [added, multiplied] = both_positions(explanation, sphere);
        let p = Symbol::P1.mark("p");
        let v = Symbol::V.tex();
        let result =
            if hides_result { r"=\;?".to_owned() } else { is(Symbol::P1, &Number::vector(added)) };
        out.note(msg!("by-adding", ticks = tick));
        out.worked(format!(r"{p} \leftarrow {p} + {v}\qquad {p}"), Some(result));
        out.note(msg!("by-multiplying"));
        write_line_point(out, explanation, sphere, tick.into());
        if hides_result || added == multiplied {
            return Ok(());
        }
        let hits = &explanation.simulation.timeline.hits;
        let has_hit = hits.iter().any(|hit| hit.involves(sphere) && hit.tick <= tick);
        if has_hit && explanation.setup.scene.response != Response::Pass {
            out.note(msg!("has-turned"));
        } else {
            write_drift(out, added, multiplied);
        }
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) -> TopicFigure {
        if let Some(sphere) = explanation.sphere()
            && let Some(track) = explanation.track(sphere)
        {
            if !is_steady(explanation) {
                return TopicFigure::Usual;
            }
            draw_steps(sketch, explanation, sphere, track);
        }
        TopicFigure::Own
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        if quantity != Quantity::Drift {
            return None;
        }
        let [added, multiplied] = both_positions(explanation, explanation.sphere()?);
        Some(FactValue::Number(added.distance(multiplied)))
    }
}

/// Writes every digit of the coordinate in which rounding has moved the two positions most apart.
fn write_drift(out: &mut Reasoning, added: DVec3, multiplied: DVec3) {
    let axis = (added - multiplied).abs().max_position();
    let name = ["x", "y", "z"][axis];
    let by_adding = Symbol::P1.mark(&format!("p.{name}"));
    let by_multiplying = ColorRole::Hit.mark(&format!("(P + Lv).{name}"));
    out.note(msg!("drifted", gap = Number::new(added.distance(multiplied)).marked()));
    out.math(format!("{by_adding} = {}", Number::in_full(added[axis]).tex));
    out.math(format!("{by_multiplying} = {}", Number::in_full(multiplied[axis]).tex));
}

/// Draws guides from the point of the ground below `p` to the x and z axes. With the drop line,
/// they let the coordinates be read off.
fn draw_coordinates(sketch: &mut Sketch, p: DVec3, has_numbers: bool) {
    let foot = p.with_y(0.0);
    let pen = Pen::thin(ColorRole::Sphere);
    let guides = [("x", p.x, foot.with_x(0.0)), ("y", p.y, p), ("z", p.z, foot.with_z(0.0))];
    for (name, value, end) in guides {
        // The guide along y is the drop line, which every sphere has.
        if name != "y" {
            draw_drop_line(sketch, foot, end, pen);
        }
        if has_numbers && sketch.span(foot, end) > 30.0 {
            let tex = format!("{name} {}", Number::new(value).equals());
            let away = if name == "z" { sketch.projector.up } else { sketch.projector.right };
            sketch.label_line(foot, end, away, pen, tex, None);
        }
    }
}

/// Draws one arrow for each tick so far, head to tail.
fn draw_steps(sketch: &mut Sketch, explanation: &Explanation, sphere: usize, track: &Track) {
    mark_start(sketch, explanation, sphere);
    let ticks = explanation.tick() as usize;
    let center = explanation.center(sphere);
    if explanation.shows(Overlay::Grid) && !explanation.view_state.hides_result {
        draw_coordinates(sketch, center, ticks == 0);
    }
    let steps = track.marks.windows(2).enumerate().take(ticks);
    for (tick, ends) in steps.skip(ticks.saturating_sub(MAX_ARROWS)) {
        let tip = if tick + 1 == ticks { center } else { ends[1] };
        sketch.arrow(ends[0], tip, Pen::of(Symbol::V));
        if sketch.span(ends[0], ends[1]) > 40.0 {
            let pen = Pen::hair(ColorRole::Text).standing_for(Symbol::V);
            sketch.label_line(ends[0], ends[1], sketch.projector.up, pen, "+v".to_owned(), None);
        }
    }
    if ticks == 0 {
        draw_velocity(sketch, explanation, sphere);
    } else if explanation.l() >= 1.0 {
        let away = -sketch.projector.up + 0.5 * sketch.projector.right;
        mark_result(sketch, explanation, "p", center, away);
    }
}
