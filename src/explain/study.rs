//! The simulation of the scene on show: its timeline, the other methods' timelines, and the current tick.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use bevy::prelude::World;

use super::Shot;
use super::walks::Growth;
use crate::collision::Method;
use crate::keyword::Keyword;
use crate::scene::{Scene, Setup};
use crate::sim::compare::{self, Cause};
use crate::sim::{self, Frame, Hit, Timeline, is_past};

pub struct Study {
    pub timeline: Timeline,
    pub frame: Frame,
    rivals: Vec<Timeline>,
    growth: OnceLock<Vec<Growth>>,
}

impl Study {
    /// Puts the scene into `world`, whose entities then follow the tick on show.
    pub fn new(scene: Arc<Scene>, world: &mut World) -> Self {
        let setup = Setup::new(scene);
        let method = setup.scene.method;
        sim::load(world, &setup, method);
        Self {
            timeline: Timeline::new(setup, method),
            frame: Frame::at_start(world),
            rivals: Vec::new(),
            growth: OnceLock::new(),
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.timeline.setup
    }

    /// Works toward the shot's tick, and then ahead, until the deadline.
    pub fn follow(&mut self, shot: &Shot, world: &mut World, deadline: Option<Instant>) {
        if self.setup().scene != shot.scene {
            *self = Self::new(shot.scene.clone(), world);
        }
        let tick = shot.view.tick.min(shot.scene.ticks);
        if self.frame.log.tick != tick {
            self.timeline.extend(tick, deadline);
            let reached = (self.timeline.known() >= tick).then(|| self.timeline.seek(world, tick, deadline));
            let Some(frame) = reached.flatten() else { return };
            self.frame = frame;
        }
        self.timeline.extend(u32::MAX, deadline);
        while !self.is_complete() && !is_past(deadline) {
            let wants_more = self.rivals.last().is_some_and(|rival| !is_settled(rival));
            match (self.rivals.last_mut(), wants_more) {
                (Some(rival), true) => rival.extend(rival.known() + 1, None),
                _ => {
                    let others = Method::ALL.iter().filter(|&&method| method != self.timeline.method);
                    let next = others.copied().nth(self.rivals.len());
                    self.rivals.extend(
                        next.map(|method| Timeline::new(self.timeline.setup.clone(), method).without_keyframes()),
                    );
                }
            }
        }
    }

    pub fn is_complete(&self) -> bool {
        self.timeline.is_complete() && self.rivals.len() == Method::ALL.len() - 1 && self.rivals.iter().all(is_settled)
    }

    /// From 0 to 1, while the scene's own timeline is being worked out.
    pub fn progress(&self) -> Option<f32> {
        (!self.timeline.is_complete()).then(|| self.timeline.known() as f32 / self.setup().scene.ticks as f32)
    }

    pub fn timeline_of(&self, method: Method) -> Option<&Timeline> {
        std::iter::once(&self.timeline).chain(&self.rivals).find(|timeline| timeline.method == method)
    }

    /// A method's first hit and why it differs from the true one, once both are known.
    pub fn comparison(&self, method: Method) -> Option<(Option<&Hit>, Cause)> {
        let first = |method: Method| {
            let timeline =
                self.timeline_of(method).filter(|timeline| timeline.is_complete() || !timeline.hits.is_empty());
            timeline.map(|timeline| timeline.hits.first())
        };
        let found = first(method)?;
        Some((found, compare::cause(self.setup(), method, found, first(Method::Swept)?)))
    }

    pub fn growth(&self) -> &[Growth] {
        self.growth.get_or_init(|| Growth::measure(&self.setup().scene))
    }
}

/// A crowd has no paths to race, and `plane-sign` would rattle for ever between the endless planes of a
/// large mesh. Such rivals are only needed up to their first hit.
fn is_settled(rival: &Timeline) -> bool {
    let is_trapped =
        || rival.method == Method::PlaneSign && rival.setup.walls.iter().any(|wall| wall.shape.face_count() > 2_000);
    rival.is_complete() || (!rival.hits.is_empty() && (rival.tracks.is_empty() || is_trapped()))
}
