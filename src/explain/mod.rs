//! From what the algorithms recorded to what is shown: formulas, code lines, captions and a sketch.
//!
//! Nothing here draws. A [`Shot`] says what to show, a [`Study`] holds the simulation, and a
//! [`Subject`] is the two together at one moment.

pub mod eye;
pub mod facts;
pub mod formula;
pub mod framing;
pub mod listing;
pub mod number;
mod pair;
pub mod probe;
pub mod sketch;
mod study;
mod symbol;
pub mod walks;

use std::sync::Arc;

pub use pair::Pair;
pub use probe::{Probe, Verdict};
pub use study::Study;
pub use symbol::{Ink, Symbol};

use crate::geometry::{DVec3, Flat};
use crate::scene::{Scene, Setup, Topic, View};
use crate::sim::{Frame, Target, Track};
use crate::text::Words;
use eye::Eye;
use walks::{ConvexWalk, SweepWalk};

/// Everything that decides one picture. Equal shots give equal pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    pub scene: Arc<Scene>,
    pub view: View,
    /// How far through `view.tick`, from 0 to 1.
    pub l: f64,
    pub eye: Eye,
    /// The symbol being pointed at.
    pub lit: Option<Symbol>,
    /// The result is hidden, for a prediction.
    pub veiled: bool,
    pub caption: Option<Caption>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub title: Words,
    pub paragraphs: Vec<Words>,
}

impl Shot {
    pub fn new(scene: Arc<Scene>, view: View) -> Self {
        Self { scene, view, l: 1.0, eye: Eye::default(), lit: None, veiled: false, caption: None }
    }

    /// In ticks since the start.
    pub fn time(&self) -> f64 {
        (f64::from(self.view.tick) - 1.0 + self.l).max(0.0)
    }

    pub fn set_time(&mut self, time: f64) {
        let time = time.clamp(0.0, self.scene.ticks.into());
        self.view.tick = time.ceil() as u32;
        self.l = time - (time.ceil() - 1.0);
    }
}

/// What there is to explain in a shot.
pub struct Subject<'a> {
    pub study: &'a Study,
    pub shot: &'a Shot,
    pub setup: &'a Setup,
    pub frame: &'a Frame,
    pub pair: Option<Pair>,
    pub probe: Option<Probe>,
    pub sweep: Option<SweepWalk>,
    pub convex: Option<ConvexWalk>,
}

impl<'a> Subject<'a> {
    pub fn new(study: &'a Study, shot: &'a Shot) -> Self {
        let (topic, pair) = (shot.view.topic, Pair::choose(study, shot));
        Self {
            study,
            shot,
            setup: study.setup(),
            frame: &study.frame,
            pair,
            probe: pair.and_then(|pair| Probe::new(study, shot, pair, study.setup().scene.method)),
            sweep: (topic == Topic::BroadPhase).then(|| SweepWalk::new(study, &shot.view)),
            convex: (topic == Topic::Convex).then(|| ConvexWalk::new(study, shot)).flatten(),
        }
    }

    /// The second of the explained pair, if it is a sphere.
    pub fn other_sphere(&self) -> Option<usize> {
        if let Target::Sphere(other) = self.pair?.target { Some(other) } else { None }
    }

    pub fn called(&self, party: Target) -> Words {
        self.shot.view.called(party.name(self.setup))
    }

    /// The tick on show. While a long flight is being worked out, it lags behind the shot's.
    pub fn tick(&self) -> u32 {
        self.frame.log.tick
    }

    /// How far through the tick the spheres are drawn. While the code is stepped, they wait at p0.
    pub fn l(&self) -> f64 {
        let is_stepping = self.shows_code() && self.probe.as_ref().is_some_and(|probe| !probe.is_finished());
        match &self.probe {
            _ if self.sweep.is_some() => {
                if self.shot.view.stage.is_some() {
                    0.0
                } else {
                    self.shot.l
                }
            }
            Some(probe) if (is_stepping || (self.shot.veiled && self.shows_code())) && self.tick() > 0 => {
                probe.leg.since
            }
            // A lone bounce is explained at its contact.
            Some(Probe { hit: Some(hit), .. })
                if self.shot.view.topic == Topic::Bounce && self.shot.l >= 1.0 && self.frame.log.hits.len() == 1 =>
            {
                hit.l
            }
            _ => self.shot.l,
        }
    }

    pub fn time(&self) -> f64 {
        (f64::from(self.tick()) - 1.0 + self.l()).max(0.0)
    }

    /// Whether the topic is a method, with a listing to step through.
    pub fn shows_code(&self) -> bool {
        matches!(self.shot.view.topic, Topic::Method | Topic::CTrap)
    }

    /// How many stages there are to step through in this tick.
    pub fn stage_count(&self) -> u32 {
        let count = match (&self.sweep, &self.convex, &self.probe) {
            (Some(sweep), ..) => sweep.stops.len(),
            (_, Some(convex), _) => convex.stage_count(),
            (.., Some(probe)) if self.shows_code() => probe.stages.len(),
            _ if matches!(self.shot.view.topic, Topic::Line | Topic::Plane) => 3,
            _ => 0,
        };
        count as u32
    }

    /// The sphere being explained, even if there is nothing for it to hit.
    pub fn sphere(&self) -> Option<usize> {
        self.pair.map(|pair| pair.sphere).or((!self.setup.spheres.is_empty()).then_some(0))
    }

    pub fn center(&self, sphere: usize) -> DVec3 {
        self.frame.position(sphere, self.l())
    }

    pub fn track(&self, sphere: usize) -> Option<&'a Track> {
        self.study.timeline.tracks.get(sphere)
    }

    /// The wall being explained, even if there is no sphere to hit it.
    pub fn wall(&self) -> Option<usize> {
        match self.pair.map(|pair| pair.target) {
            Some(Target::Wall(wall)) => Some(wall),
            Some(Target::Sphere(_)) => None,
            None => (!self.setup.walls.is_empty()).then_some(0),
        }
    }

    /// The flat wall, or the face, being explained.
    pub fn flat(&self) -> Option<Flat> {
        let face = self.pair.map_or(0, |pair| pair.face);
        self.setup.walls[self.wall()?].shape.face(face).filter(Flat::has_area)
    }
}
