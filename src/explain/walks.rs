//! The two walk-throughs: sweep and prune an endpoint at a time, and GJK and EPA an iteration at a time.

use std::sync::Arc;

use super::{Shot, Study, pair};
use crate::collision::broad::sweep_and_prune::{self, Stop};
use crate::collision::broad::{BroadPhase, pair_count};
use crate::collision::distance::{self, Separation};
use crate::collision::{Method, epa, gjk};
use crate::geometry::{Aabb, Shape, Solid};
use crate::keyword::Keyword;
use crate::scene::{Body, Form, Kind, Scene, Setup, View};
use crate::sim::{self, Frame, Target};

/// More spheres than this cannot be followed by eye.
pub const MOST_WALKED: usize = 40;

pub struct SweepWalk {
    /// The swept box of each sphere's proposed move.
    pub boxes: Vec<Aabb>,
    /// Empty for a large crowd.
    pub stops: Vec<Stop>,
    /// The endpoint that the walk has been stepped to.
    pub current: Option<usize>,
    /// The overlapping pairs found so far.
    pub pairs: Vec<(usize, usize)>,
    /// The comparisons that the scene's broad phase makes in the whole tick, and the pairs that it finds.
    pub comparisons: u64,
    pub box_pairs: u64,
    pub hits: usize,
}

impl SweepWalk {
    pub fn new(study: &Study, view: &View) -> Self {
        let (setup, frame) = (study.setup(), &study.frame);
        let boxes = swept_boxes(setup, frame);
        let (mut stops, mut pairs) = (Vec::new(), Vec::new());
        let mut funnel = frame.log.funnel;
        if boxes.len() <= MOST_WALKED {
            sweep_and_prune::find(&boxes, &mut |a, b| pairs.push((a, b)), &mut stops);
            funnel = sim::Funnel {
                comparisons: setup.scene.broad_phase.find(&boxes, &mut |_, _| {}),
                box_pairs: pairs.len() as u64,
            };
        }
        let current = view.stage.filter(|_| !stops.is_empty()).map(|stage| (stage as usize).clamp(1, stops.len()) - 1);
        if let Some(current) = current {
            let has_started = |index: usize| stops[..=current].iter().any(|stop| stop.index == index);
            pairs.retain(|&(a, b)| has_started(a) && has_started(b));
        }
        Self {
            boxes,
            stops,
            current,
            pairs,
            comparisons: funnel.comparisons,
            box_pairs: funnel.box_pairs,
            hits: sphere_hits(frame),
        }
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stops.get(self.current?)
    }
}

fn swept_boxes(setup: &Setup, frame: &Frame) -> Vec<Aabb> {
    frame.proposed.iter().zip(&setup.spheres).map(|(leg, sphere)| leg.swept_box(sphere.radius)).collect()
}

fn sphere_hits(frame: &Frame) -> usize {
    frame.log.hits.iter().filter(|hit| matches!(hit.target, Target::Sphere(_))).count()
}

/// One tick of a crowd of some size, counted.
pub struct Growth {
    pub bodies: u32,
    /// For each of [`BroadPhase::ALL`].
    pub comparisons: Vec<u64>,
    pub box_pairs: u64,
    pub hits: usize,
}

impl Growth {
    /// Crowds as dense as the scene's own, of growing size, each after it has had time to mix.
    pub fn measure(scene: &Scene) -> Vec<Self> {
        const MIXING_TICKS: u32 = 6;
        let own = scene.bodies.iter().map(|body| body.form.clone()).find(|form| form.kind() == Kind::Crowd);
        let measure = |bodies: u32| {
            let mut form = own.clone().unwrap_or(Form::blank(Kind::Crowd));
            if let Form::Crowd { count, speed, spacing, .. } = &mut form {
                (*count, *speed) = (bodies, speed.min(*spacing));
            }
            let setup =
                Setup::new(Arc::new(Scene { bodies: vec![Body { name: String::new(), form }], ..Scene::default() }));
            let mut world = sim::scratch_world(&setup, Method::Swept);
            (0..MIXING_TICKS).for_each(|_| _ = sim::run_tick(&mut world));
            let frame = Frame::next(&mut world);
            let boxes = swept_boxes(&setup, &frame);
            let count = |&phase: &BroadPhase| {
                if phase == BroadPhase::AllPairs { pair_count(boxes.len()) } else { phase.find(&boxes, &mut |_, _| {}) }
            };
            Self {
                bodies,
                comparisons: BroadPhase::ALL.iter().map(count).collect(),
                box_pairs: frame.log.funnel.box_pairs,
                hits: sphere_hits(&frame),
            }
        };
        [27, 64, 216, 512, 1_000, 2_197].map(measure).into()
    }
}

pub struct ConvexWalk {
    pub parties: [Target; 2],
    pub shapes: [Arc<Shape>; 2],
    pub separation: Separation,
    pub gjk: Vec<gjk::Iteration>,
    pub epa: Vec<epa::Iteration>,
    /// How many iterations have been stepped through. `None` shows the result, and 0 only the shapes.
    pub reached: Option<usize>,
}

impl ConvexWalk {
    /// The two convex bodies that the view names, or else the first two, walls before spheres.
    pub fn new(study: &Study, shot: &Shot) -> Option<Self> {
        let setup = study.setup();
        let shape_of = |party: Target| match party {
            Target::Wall(wall) => Some(setup.walls[wall].shape.clone()).filter(|shape| shape.convex().is_some()),
            Target::Sphere(i) => {
                Some(Arc::new(Shape::Solid(Solid::ball(study.frame.position(i, shot.l), setup.spheres[i].radius))))
            }
        };
        let named = shot.view.pair.iter().filter_map(|name| pair::find(setup, name));
        let everything = (0..setup.walls.len()).map(Target::Wall).chain((0..setup.spheres.len()).map(Target::Sphere));
        let mut convex = named.chain(everything).filter_map(|party| Some((party, shape_of(party)?)));
        let (first, a) = convex.next()?;
        let (second, b) = convex.find(|(party, _)| *party != first)?;
        let (mut gjk, mut epa) = (Vec::new(), Vec::new());
        let separation = distance::between(a.convex()?, b.convex()?, &mut gjk, &mut epa);
        let stage = shot.view.stage.map(|stage| stage as usize).filter(|&stage| stage <= gjk.len() + epa.len());
        Some(Self {
            parties: [first, second],
            shapes: [a, b],
            separation,
            gjk,
            epa,
            reached: if shot.veiled { Some(0) } else { stage },
        })
    }

    /// Every iteration, and then the result.
    pub fn stage_count(&self) -> usize {
        self.gjk.len() + self.epa.len() + 1
    }

    /// The GJK iteration on show, counting from 1.
    pub fn gjk_iteration(&self) -> Option<(usize, &gjk::Iteration)> {
        let number = self.reached?;
        Some((number, self.gjk.get(number.checked_sub(1)?)?))
    }

    pub fn epa_iteration(&self) -> Option<(usize, &epa::Iteration)> {
        let number = self.reached?.checked_sub(self.gjk.len())?;
        Some((number, self.epa.get(number.checked_sub(1)?)?))
    }
}
