//! Everything that decides one picture.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::figure::Symbol;
use crate::figure::eye::Eye;
use crate::geometry::DVec3;
use crate::scene::{Scene, View};
use crate::text::Words;

/// Equal shots give equal pictures.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewState {
    pub scene: Arc<Scene>,
    pub view: View,
    /// How far through `view.tick`, from 0 to 1.
    pub l: f64,
    pub eye: Eye,
    /// The symbol being pointed at.
    pub hovered: Option<Symbol>,
    /// The result is hidden, for a prediction.
    pub hides_result: bool,
    pub caption: Option<Caption>,
    /// Only a recording has any.
    pub aids: Aids,
}

/// What the presenter added to the picture, or took from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    pub halo: Option<PointerRing>,
    /// The last key pressed.
    pub keys: Option<String>,
    pub shows_comparison: bool,
    pub hides_code: bool,
    pub hides_plot: bool,
    /// The map is the whole picture.
    pub is_map_alone: bool,
}

/// The ring round the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PointerRing {
    pub at: PointerPlace,
    pub is_pressed: bool,
}

/// A film has a layout of its own, so the pointer is noted by what it is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PointerPlace {
    Scene(DVec3),
    /// The formula's card (0) or the code's (1), and the shares of the way across it and down it.
    Card(usize, [f32; 2]),
    Elsewhere,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub title: Words,
    pub paragraphs: Vec<Words>,
}

impl ViewState {
    pub fn new(scene: Arc<Scene>, view: View) -> Self {
        Self {
            scene,
            view,
            l: 1.0,
            eye: Eye::default(),
            hovered: None,
            hides_result: false,
            caption: None,
            aids: Aids::default(),
        }
    }

    /// How many of a topic's `count` stages are on show. During a prediction, none is.
    pub fn reached(&self, count: usize) -> usize {
        if self.hides_result {
            0
        } else {
            self.view.stage.map_or(count, |stage| count.min(stage as usize))
        }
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
