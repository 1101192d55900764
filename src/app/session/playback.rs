//! Time: playing, stepping and scrubbing. It only chooses which tick to show, so it cannot change a
//! result.

use super::command::Seek;
use super::follow::missed_hit;
use super::state::Session;
use crate::explain::{Simulation, explanation_of};
use crate::text::msg;

impl Session {
    /// Moves time and the camera on by `seconds`. Time waits while the simulation catches up.
    pub fn advance(&mut self, has_caught_up: bool, seconds: f64) {
        if has_caught_up && self.is_playing {
            self.play_on(seconds);
        }
        self.rig.advance(seconds);
    }

    pub(super) fn toggle_play(&mut self) {
        self.unveil();
        self.stop_at = None;
        self.view_state.view.stage = None;
        self.followed = None;
        self.is_playing = !self.is_playing;
        if !self.is_playing {
            // Pausing finishes the tick, so that the picture and the numbers are of the same
            // moment.
            self.view_state.l = 1.0;
        } else if self.view_state.time() >= self.view_state.scene.ticks.into() {
            self.view_state.set_time(0.0);
        }
        self.rig.ease();
    }

    fn play_on(&mut self, seconds: f64) {
        let end = f64::from(self.stop_at.unwrap_or(u32::MAX).min(self.view_state.scene.ticks));
        let time = self.view_state.time() + seconds * self.view_state.view.rate;
        if time < end {
            self.view_state.set_time(time);
        } else if self.view_state.view.looping && self.stop_at.is_none() && end > 0.0 {
            self.view_state.set_time(time % end);
        } else {
            self.view_state.set_time(end);
            self.is_playing = false;
            self.stop_at = None;
            self.rig.ease();
        }
    }

    pub(super) fn seek(&mut self, seek: Seek, simulation: &Simulation) {
        self.unveil();
        self.is_playing = false;
        self.stop_at = None;
        let now = self.view_state.view.tick;
        let is_inside = self.view_state.l < 1.0;
        let hits =
            || simulation.timeline.hit_ticks().chain(missed_hit(simulation).map(|(_, tick)| tick));
        if !matches!(seek, Seek::Stage(_) | Seek::Stages(_) | Seek::Within(_)) {
            self.followed = None;
        }
        let tick = match seek {
            Seek::Tick(tick) => tick,
            Seek::By(ticks) => now.saturating_add_signed(ticks - i32::from(is_inside && ticks > 0)),
            // Past the last hit, it goes round to the first.
            Seek::Hit(direction) => {
                let found = if direction > 0 {
                    hits().find(|&tick| tick > now).or_else(|| hits().next())
                } else {
                    hits().rfind(|&tick| tick < now).or_else(|| hits().next_back())
                };
                if simulation.timeline.is_complete() && found.is_none_or(|tick| tick == now) {
                    let ticks = self.view_state.scene.ticks;
                    self.report(Ok(if found.is_some() {
                        msg!("no-other-hit")
                    } else {
                        msg!("no-hit-within", ticks = ticks)
                    }));
                }
                found.unwrap_or(now)
            }
            Seek::Within(l) => {
                self.view_state.view.stage = None;
                self.view_state.view.tick = now.max(1).min(self.view_state.scene.ticks);
                return self.view_state.l = l.clamp(0.0, 1.0);
            }
            Seek::Stage(stage) => return self.view_state.view.stage = stage,
            Seek::Stages(by) => return self.step_stages(by, simulation),
        };
        self.view_state.view.tick = tick.min(self.view_state.scene.ticks);
        self.view_state.l = 1.0;
        self.view_state.view.stage = None;
        self.rig.ease();
    }

    /// From the finished picture, forward starts again at the first line and back goes to the last
    /// but one.
    fn step_stages(&mut self, by: i32, simulation: &Simulation) {
        let explanation = explanation_of(simulation, &self.view_state);
        let count = explanation.stage_count();
        let has_no_tick = explanation.tick() == 0 && explanation.shows_code();
        let stage = match self.view_state.view.stage {
            None if by > 0 => 1,
            stage => stage.unwrap_or(count).min(count).saturating_add_signed(by).max(1),
        };
        let is_result = explanation.shapes.is_some() && stage >= count;
        if has_no_tick {
            self.view_state.view.tick = self.view_state.scene.ticks.min(1);
        }
        self.view_state.l = 1.0;
        self.rig.ease();
        // A drag changes the number of iterations, and must not turn the result back into one of
        // them.
        self.view_state.view.stage =
            (!is_result).then_some(if has_no_tick { 1 } else { stage.min(count.max(1)) });
    }
}
