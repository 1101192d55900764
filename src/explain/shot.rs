//! Everything that decides one picture.

use std::sync::Arc;

use crate::figure::Symbol;
use crate::figure::eye::Eye;
use crate::scene::{Scene, View};
use crate::text::Words;

/// Equal shots give equal pictures.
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
