//! How the work of the broad phase grows with the size of a crowd.

use std::sync::Arc;

use crate::collision::broad::{BroadPhase, pair_count};
use crate::methods::Method;
use crate::scene::{Body, BodyKind, Form, Scene, Setup};
use crate::sim::{self, Frame};
use crate::text::keyword::Keyword;

const SIZES: [u32; 6] = [27, 64, 216, 512, 1_000, 2_197];
/// Ticks to run before counting, so that the spheres have left their lattice.
const MIXING_TICKS: u32 = 6;

/// The work of one tick, for a crowd of one size.
pub struct Growth {
    pub bodies: u32,
    /// The comparisons made by each of [`BroadPhase::ALL`].
    pub comparisons: Vec<u64>,
    /// The pairs whose bounding boxes overlap.
    pub box_pairs: u64,
    pub hits: usize,
}

impl Growth {
    /// Crowds as dense as the scene's own, of growing size, each after it has had time to mix.
    pub fn measure(scene: &Scene) -> Vec<Self> {
        let own = scene.bodies.iter().find(|body| body.form.kind() == BodyKind::Crowd);
        let crowd = own.map_or(Form::blank(BodyKind::Crowd), |body| body.form.clone());
        SIZES.map(|bodies| Self::of(crowd.clone(), bodies)).into()
    }

    fn of(mut form: Form, bodies: u32) -> Self {
        if let Form::Crowd { count, speed, spacing, .. } = &mut form {
            *count = bodies;
            *speed = speed.min(*spacing);
        }
        let scene = Scene { bodies: vec![Body::new(String::new(), form)], ..Scene::default() };
        let setup = Setup::new(Arc::new(scene));
        let mut world = sim::scratch_world(&setup, Method::REFERENCE);
        for _ in 0..MIXING_TICKS {
            sim::run_tick(&mut world);
        }
        let frame = Frame::next(&mut world);
        let boxes = frame.swept_boxes();
        let count = |&phase: &BroadPhase| {
            if phase == BroadPhase::AllPairs {
                pair_count(boxes.len())
            } else {
                phase.find(&boxes).comparisons
            }
        };
        Self {
            bodies,
            comparisons: BroadPhase::ALL.iter().map(count).collect(),
            box_pairs: frame.log.funnel.box_pairs,
            hits: frame.log.sphere_hits(),
        }
    }
}
