//! From a method's answers to hits. Each [`Kind`] of answer needs its own care, so that no hit leaks.

mod approach;
mod behind;
mod crossing;
mod lift;
mod passage;
mod seam;
mod search;
mod snapshot;
mod spheres;
mod sweep;
mod thin;
mod wedge;

use bevy::prelude::{Deref, DerefMut, Resource};

pub use search::Search;
pub use spheres::SpherePairs;

use crate::methods::Kind;

#[derive(Resource, Deref, DerefMut)]
pub struct WallDetector(Box<dyn search::Detector>);

impl WallDetector {
    pub fn new(kind: Kind) -> Self {
        Self(match kind {
            Kind::Snapshot => Box::new(snapshot::Snapshots::default()),
            Kind::Crossing => Box::new(crossing::Crossings::default()),
            Kind::Sweep => Box::new(sweep::Sweeps),
        })
    }
}
