//! "Stop at hits": play slows into the next hit, moves the camera in, and rests at the end of that
//! tick. When play goes on, the camera pulls back.

use super::camera::CameraRig;
use super::followed_hit::missed_hit;
use crate::explain::{Simulation, ViewState};
use crate::scene::{Camera, FilmSettings, Framing};

/// How long play takes to slow from the usual rate to that of the hit's tick.
const BRAKING_SECONDS: f64 = 1.8;
/// The hit's tick takes this many times as long as in a film, since the window has more to look at.
const SLOWER_THAN_A_FILM: f64 = 1.5;

#[derive(Default)]
pub struct HitStop {
    /// The tick of the hit that play is heading for.
    ahead: Option<u32>,
    /// The tick of the hit that play last closed in on.
    closed_in_on: Option<u32>,
    /// The camera from before the close-up, to go back to.
    usual_camera: Option<Camera>,
    /// The seconds since the camera began to pull back, while it does.
    leaving_for: Option<f64>,
}

impl HitStop {
    /// Finds the next hit, or the tick in which the method misses one.
    pub fn look_ahead(&mut self, view_state: &ViewState, simulation: &Simulation) {
        self.ahead = None;
        if view_state.view.stop_at_hits {
            let missed = missed_hit(simulation).map(|missed| missed.tick);
            let mut ticks = simulation.timeline.hit_ticks().chain(missed);
            self.ahead = ticks.find(|&tick| f64::from(tick) > view_state.time());
        }
    }

    /// The time at which play must stop, if a hit is ahead.
    pub fn end(&self) -> Option<u32> {
        self.ahead
    }

    /// Whether the tick on show is that of the hit that play closed in on.
    pub fn is_at_hit(&self, view_state: &ViewState) -> bool {
        self.closed_in_on == Some(view_state.view.tick)
    }

    /// Plays for `seconds`, moving the camera in or out as needed. Returns the time that is
    /// reached.
    pub fn play(
        &mut self,
        seconds: f64,
        view_state: &mut ViewState,
        camera: &mut CameraRig,
        film: &FilmSettings,
    ) -> f64 {
        let now = view_state.time();
        let rate = view_state.view.rate;
        let Some(tick) = self.ahead else {
            self.pull_back(view_state, camera, film);
            return now + rate * self.gather_speed(seconds, film);
        };
        let approach = Approach::new(rate, film);
        let seconds_left = approach.seconds_to_cover(f64::from(tick) - now);
        let seconds_to_the_tick = seconds_left - approach.slow_seconds();
        if seconds_to_the_tick > BRAKING_SECONDS {
            self.pull_back(view_state, camera, film);
        }
        let seconds = self.gather_speed(seconds, film);
        let is_braking = seconds_to_the_tick - seconds <= BRAKING_SECONDS;
        if is_braking && self.closed_in_on != Some(tick) {
            self.closed_in_on = Some(tick);
            // The camera arrives a little before the sphere does.
            let glide = film.glide.max(0.75 * seconds_to_the_tick.min(BRAKING_SECONDS));
            self.move_in(glide, view_state, camera, film);
        }
        if seconds_to_the_tick >= 0.0 && seconds > seconds_to_the_tick {
            // The camera stops following the sphere, and settles on the tick's step.
            camera.ease_for(film.glide / 2.0);
        }
        let ticks_left = approach.ticks_covered_in((seconds_left - seconds).max(0.0));
        // Rounding must not turn time back.
        now.max(f64::from(tick) - ticks_left)
    }

    fn move_in(
        &mut self,
        seconds: f64,
        view_state: &mut ViewState,
        camera: &mut CameraRig,
        film: &FilmSettings,
    ) {
        if film.close_up && view_state.view.camera.framing == Framing::Whole {
            self.usual_camera = Some(view_state.view.camera);
            view_state.view.camera = Camera::of(Framing::CloseUp);
            camera.reframe(seconds);
        }
    }

    fn pull_back(
        &mut self,
        view_state: &mut ViewState,
        camera: &mut CameraRig,
        film: &FilmSettings,
    ) {
        if self.usual_camera.is_some() {
            self.restore_camera(view_state, camera, film.glide);
            self.leaving_for = Some(0.0);
        }
        self.closed_in_on = None;
    }

    /// Undoes the close-up, if it was play that moved in.
    pub fn restore_camera(
        &mut self,
        view_state: &mut ViewState,
        camera: &mut CameraRig,
        seconds: f64,
    ) {
        self.closed_in_on = None;
        if let Some(usual) = self.usual_camera.take() {
            view_state.view.camera = usual;
            camera.reframe(seconds);
        }
    }

    /// The user has chosen a framing, which play must not take back.
    pub fn keep_camera(&mut self) {
        self.usual_camera = None;
    }

    /// How much of `seconds` counts as play. The sphere starts slowly while the camera pulls back,
    /// or it would leave the picture.
    fn gather_speed(&mut self, seconds: f64, film: &FilmSettings) -> f64 {
        let Some(before) = self.leaving_for else { return seconds };
        let after = before + seconds;
        self.leaving_for = (after < film.glide).then_some(after);
        // The speed grows as the cube of the time, and this is its integral.
        let played_by = |time: f64| {
            if time < film.glide {
                film.glide * (time / film.glide).powi(4) / 4.0
            } else {
                film.glide / 4.0 + (time - film.glide)
            }
        };
        played_by(after) - played_by(before)
    }
}

/// The pace of play toward a hit: the usual rate, then steady braking, then the hit's own tick in
/// slow motion. Ticks and seconds are both counted back from the end of that tick.
struct Approach {
    /// In ticks a second.
    rate: f64,
    slow_rate: f64,
}

impl Approach {
    fn new(rate: f64, film: &FilmSettings) -> Self {
        let slow_seconds = (SLOWER_THAN_A_FILM * film.slow_motion).max(1.0 / rate);
        Self { rate, slow_rate: rate.min(1.0 / slow_seconds) }
    }

    /// How long the hit's own tick takes.
    fn slow_seconds(&self) -> f64 {
        1.0 / self.slow_rate
    }

    fn deceleration(&self) -> f64 {
        (self.rate - self.slow_rate) / BRAKING_SECONDS
    }

    fn ticks_covered_in(&self, seconds: f64) -> f64 {
        let slow = seconds.min(self.slow_seconds());
        let braking = (seconds - slow).min(BRAKING_SECONDS);
        let usual = seconds - slow - braking;
        self.slow_rate * (slow + braking)
            + self.deceleration() * braking * braking / 2.0
            + self.rate * usual
    }

    /// The inverse of [`Self::ticks_covered_in`].
    fn seconds_to_cover(&self, ticks: f64) -> f64 {
        let slow = ticks.min(1.0);
        let braking = (ticks - slow).min((self.rate + self.slow_rate) / 2.0 * BRAKING_SECONDS);
        let usual = ticks - slow - braking;
        let fastest = (self.slow_rate.powi(2) + 2.0 * self.deceleration() * braking).sqrt();
        let mean_braking_rate = (self.slow_rate + fastest) / 2.0;
        slow / self.slow_rate + braking / mean_braking_rate + usual / self.rate
    }
}
