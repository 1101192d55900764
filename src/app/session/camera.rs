//! The camera's behavior over time: what it holds on to, what it follows, and how it glides.

use glam::DVec2;

use crate::explain::Explanation;
use crate::explain::framing::Anchor;
use crate::figure::eye::Eye;
use crate::scene::{Camera, Framing};

/// Seconds taken to catch up with a subject that has jumped.
const EASE: f64 = 0.22;

#[derive(Default)]
pub struct Rig {
    /// While a handle is dragged, the camera keeps still under it.
    pub is_held: bool,
    anchor: Option<Anchor>,
    /// A whole-scene view is fitted when it is chosen, and again only until the flight is known.
    is_settled: bool,
    eye: Option<Eye>,
    glide: Option<Glide>,
    wanted_glide: Option<f64>,
}

struct Glide {
    from: Eye,
    elapsed: f64,
    seconds: f64,
}

impl Rig {
    /// Fits the framing afresh, and takes this long to get there.
    pub fn reframe(&mut self, seconds: f64) {
        self.anchor = None;
        self.wanted_glide = Some(seconds);
    }

    /// The subject may have jumped.
    pub fn ease(&mut self) {
        self.wanted_glide = self.wanted_glide.or(Some(EASE));
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Some(glide) = &mut self.glide {
            glide.elapsed += seconds;
        }
        self.glide.take_if(|glide| glide.elapsed >= glide.seconds);
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn aim(&mut self, explanation: &Explanation, is_playing: bool, size: DVec2) -> Eye {
        let camera = &explanation.view_state.view.camera;
        let follows = matches!(camera.framing, Framing::CloseUp | Framing::EdgeOn)
            && explanation.shapes.is_none();
        let anchor = match self.anchor.take() {
            Some(held) if self.is_held => held,
            Some(mut held) if self.is_settled && !follows => {
                // A diagram of two shapes is seen from wherever shows their gap.
                held.angles = explanation.topic.angles(explanation).unwrap_or(held.angles);
                held.ride(explanation);
                held
            }
            old => {
                let mut anchor = Anchor::new(camera.framing, explanation, is_playing);
                // In flight, a close-up does not swing round to each new wall.
                if let (Some(old), Framing::CloseUp, true) = (old, camera.framing, is_playing) {
                    anchor.angles = old.angles;
                }
                self.is_settled = explanation.simulation.has_looked_ahead()
                    || explanation.simulation.timeline.tracks.is_empty();
                anchor
            }
        };
        let wanted = anchor.eye(camera, size);
        self.anchor = Some(anchor);
        if !self.is_held
            && let Some(seconds) = self.wanted_glide.take()
            && let Some(from) = self.eye
            && from != wanted
        {
            let left = self.glide.as_ref().map_or(0.0, |glide| glide.seconds - glide.elapsed);
            self.glide = Some(Glide { from, elapsed: 0.0, seconds: seconds.max(left) });
        }
        let gliding = self.glide.as_ref().filter(|glide| glide.seconds > 0.0);
        *self.eye.insert(
            gliding.map_or(wanted, |glide| {
                glide.from.glide_to(&wanted, glide.elapsed / glide.seconds)
            }),
        )
    }

    /// The camera to save, so that a fresh fit of its framing gives the picture that is on show
    /// now.
    pub fn as_saved(&self, explanation: &Explanation, size: DVec2) -> Camera {
        let camera = explanation.view_state.view.camera;
        let Some(now) = self.anchor.as_ref().map(|anchor| anchor.eye(&camera, size)) else {
            return camera;
        };
        let fresh =
            Anchor::new(camera.framing, explanation, false).eye(&Camera::of(camera.framing), size);
        let tidy = |x: f64| crate::figure::number::rounded(x, 4);
        let pan = now.target - fresh.target;
        Camera {
            framing: camera.framing,
            angles: ((now.yaw, now.pitch) != (fresh.yaw, fresh.pitch))
                .then(|| [tidy(now.yaw), tidy(now.pitch)]),
            zoom: tidy(fresh.radius / now.radius).clamp(Camera::ZOOM.0, Camera::ZOOM.1),
            pan: pan.map(|x| {
                if x.abs() < 1e-4 * now.radius { 0.0 } else { tidy(x).clamp(-1e15, 1e15) }
            }),
        }
    }
}
