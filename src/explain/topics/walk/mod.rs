//! A walk: the move that the walker wants in a tick, each sweep that its mover makes, and where it
//! ends. A walk is explained this way whatever topic its view names.

mod cuts;
mod level;
mod overlap;
mod stepping;
mod sweeps;
mod walker;

use self::overlap::WallOverlap;
use self::stepping::{has_answered, l_of, sweeps_so_far};
use crate::explain::{
    Explainer, Explanation, FactValue, TopicFigure, TopicProperties, ghost, scenery,
};
use crate::figure::{Number, Reasoning, Sketch, Symbol, is};
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::scene::Scene;
use crate::scene::fact::Quantity;
use crate::script::{self, Sweep};
use crate::sim::{Stride, Target};
use crate::text::{Message, msg};

/// Only the latest sweeps of a tick are listed. A mover that never ends makes thousands.
const MAX_LISTED_SWEEPS: usize = 4;

pub struct WalkTopic;

impl Explainer for WalkTopic {
    fn properties(&self) -> TopicProperties {
        TopicProperties { has_own_normal: true, ..TopicProperties::default() }
    }

    /// The built-in mover is a script too.
    fn code(&self, _: &Scene) -> Option<Method> {
        Some(Method::Script)
    }

    fn stage_count(&self, explanation: &Explanation) -> usize {
        explanation.walk_run.as_ref().map_or(0, |walk| walk.run.steps.len())
    }

    /// The walker waits at p until its mover has answered.
    fn tick_fraction(&self, explanation: &Explanation) -> f64 {
        if has_answered(explanation) { explanation.view_state.l } else { 0.0 }
    }

    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message> {
        let simulation = explanation.simulation;
        if simulation.has_stand_in() {
            return Err(msg!("walk-stand-in"));
        }
        if let Some(tick) = simulation.timeline.halted_at.filter(|&at| at <= explanation.tick()) {
            return Err(msg!("walk-halted", tick = tick));
        }
        let stride = explanation.frame.log.stride.ok_or(msg!("walk-not-begun"))?;
        out.math(format!("{} {}", Symbol::V.tex(), is(Symbol::V, &Number::vector(stride.v))));
        if stride.fall != DVec3::ZERO {
            out.note(msg!("walk-falls", fall = Number::vector(stride.fall).marked()));
        }
        let sweeps = sweeps_so_far(explanation);
        let skipped = sweeps.len().saturating_sub(MAX_LISTED_SWEEPS);
        for (index, sweep) in sweeps.iter().enumerate().skip(skipped) {
            out.note(describe_sweep(explanation, index + 1, sweep));
        }
        if has_answered(explanation) {
            out.note(describe_outcome(explanation, stride));
            if let Some(overlap) = WallOverlap::deepest(explanation) {
                out.note(overlap.describe(explanation));
            }
        }
        Ok(())
    }

    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch) -> TopicFigure {
        level::draw(sketch, explanation);
        if sketch.is_detailed {
            cuts::draw_section(sketch, explanation);
        } else {
            cuts::draw_contours(sketch, explanation);
        }
        ghost::draw(sketch, explanation);
        walker::draw(sketch, explanation);
        sweeps::draw(sketch, explanation);
        if explanation.l() == 1.0
            && let Some(overlap) = WallOverlap::deepest(explanation)
        {
            overlap.draw(sketch);
        }
        scenery::draw_challenge_target(sketch, explanation);
        TopicFigure::Own
    }

    fn fact(&self, explanation: &Explanation, quantity: Quantity) -> Option<FactValue> {
        let log = &explanation.frame.log;
        let stride = log.stride.filter(|_| !log.is_halted);
        let end = explanation.frame.ends.first()?.0;
        Some(match quantity {
            Quantity::Wanted => FactValue::Vector(log.stride?.v),
            Quantity::Moved => FactValue::Vector(end - stride?.p),
            Quantity::MovedDistance => FactValue::Number(end.distance(stride?.p)),
            Quantity::Sweeps => {
                FactValue::count(explanation.walk_run.as_ref()?.sweeps.len() as u64)
            }
            Quantity::GhostGap => {
                let ghost =
                    explanation.simulation.timeline_of(Method::REFERENCE)?.tracks.first()?;
                FactValue::Number(end.distance(*ghost.marks.get(log.tick as usize)?))
            }
            _ => return None,
        })
    }
}

fn describe_sweep(explanation: &Explanation, number: usize, sweep: &Sweep) -> Message {
    if sweep.contact.is_none() {
        return msg!("walk-sweep-free", number = number);
    }
    msg!(
        "walk-sweep-meets",
        number = number,
        wall = explanation.called(Target::Wall(sweep.wall)),
        l = l_of(sweep),
        // A line must not break within the numbers.
        normal = Number::direction(sweep.normal()).equals_text().replace(' ', "\u{a0}")
    )
}

/// Says how far the walker got and, if the built-in mover would have ended elsewhere, how far that
/// would.
fn describe_outcome(explanation: &Explanation, Stride { p, v, .. }: Stride) -> Message {
    let setup = explanation.setup;
    let end = explanation.frame.ends[0].0;
    let outcome = if end.distance(p + v) <= 1e-9 * v.length() {
        msg!("walk-moved-all")
    } else {
        let moved = Number::beside(end.distance(p), &[v.length()]).marked();
        let wanted = Number::beside(v.length(), &[end.distance(p)]).marked();
        msg!("walk-moved", moved = moved, wanted = wanted)
    };
    if !explanation.simulation.walks_on_built_in_mover()
        && let Some(level) = &setup.level
        && let Ok(built_in) = script::built_in_mover().script()
        && let Ok(theirs) = script::walk(built_in, level, p, v, setup.spheres[0].radius)
        // Less than this is only a difference of skin.
        && theirs.distance(end) > 0.05 * v.length()
    {
        let moved = Number::new(theirs.distance(p)).marked();
        return msg!("walk-built-in-moves", outcome = outcome, moved = moved);
    }
    outcome
}
