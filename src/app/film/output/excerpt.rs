//! Picks what `oneframe render` draws of a document: the part that `--step` and `--tick` ask for,
//! and the moment of each still.

use std::sync::Arc;

use crate::app::session::{caption_of, opening_view};
use crate::explain::ViewState;
use crate::scene::{Document, LessonStep, Scene, View, limits};
use crate::text::{Message, msg};

/// The document cut down to one step, counted from 1, and set to start at one tick.
pub fn excerpt(
    document: &Document,
    step: Option<usize>,
    tick: Option<u32>,
) -> Result<Document, Message> {
    let mut document = document.clone();
    if let Some(number) = step {
        if !(1..=document.steps.len()).contains(&number) {
            return Err(msg!("no-such-step", step = number, steps = document.steps.len()));
        }
        document.steps = vec![document.steps.swap_remove(number - 1)];
        // One step is a clip to put into something else.
        document.film.opening = 0.0;
    }
    if tick.is_some_and(|tick| tick > limits::TICKS) {
        return Err(msg!("too-many-ticks", limit = limits::TICKS));
    }
    for step in &mut document.steps {
        if let Some(tick) = tick {
            step.at_hit = false;
            start_at(tick, &mut step.view, &mut step.scene);
        } else {
            step.view.tick = step.view.tick.min(step.scene.ticks);
        }
    }
    if !document.is_lesson() {
        match tick {
            Some(tick) => start_at(tick, &mut document.view, &mut document.scene),
            // A scene that was saved paused at its hit is still filmed from its start.
            None => document.view.tick = 0,
        }
    }
    Ok(document)
}

/// Moves the view to `tick`, and makes the scene long enough to have that tick.
fn start_at(tick: u32, view: &mut View, scene: &mut Arc<Scene>) {
    view.tick = tick;
    view.play_to = None;
    Arc::make_mut(scene).ticks = scene.ticks.max(tick);
}

/// A scene as it was saved, or each step of a lesson as it ends, with its question answered.
pub fn stills(
    document: &Document,
    step: Option<usize>,
    tick: Option<u32>,
) -> Result<Vec<ViewState>, Message> {
    if document.is_lesson() {
        return Ok(excerpt(document, step, tick)?.steps.iter().map(end_of_step).collect());
    }
    let saved_tick = document.view.tick.min(document.scene.ticks);
    let document = excerpt(document, step, tick.or(Some(saved_tick)))?;
    Ok(vec![ViewState::new(document.scene, document.view)])
}

fn end_of_step(step: &LessonStep) -> ViewState {
    let played_to = step.view.play_to.unwrap_or(0).min(step.scene.ticks);
    let tick = played_to.max(opening_view(step).tick);
    let stage = if step.walk { None } else { step.view.stage };
    let mut state = ViewState::new(step.scene.clone(), View { tick, stage, ..step.view.clone() });
    state.caption = Some(caption_of(step, !step.is_to_be_solved()));
    state
}
