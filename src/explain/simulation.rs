//! The simulation of the scene on show: its timeline, the other methods' timelines, and the current
//! tick.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use bevy::prelude::World;

use super::mesh_search::MeshSearch;
use super::view_state::ViewState;
use crate::analysis::growth::Growth;
use crate::analysis::{compare, late_faults};
use crate::geometry::Mesh;
use crate::methods::{Cause, Input, Method, ScriptError, TestKind};
use crate::platform::clock::Instant;
use crate::platform::terminal::ProgressLog;
use crate::scene::fact::{Fact, facts_in};
use crate::scene::{Scene, Setup};
use crate::script::{self, Code, Run};
use crate::sim::{self, Frame, Hit, Leg, Pair, Test, Timeline, is_past};

/// With more faces than this, a mesh's infinite planes leave a sphere no room to fly.
const MOST_PLANES: usize = 2_000;

/// A film or a still looks ahead of its tick by this many moves of one sphere, and within these
/// numbers of ticks.
const LOOK_AHEAD: (usize, RangeInclusive<usize>) = (200_000, 10..=10_000);

/// Code that has flown this many ticks of a longer scene counts as good.
const PROOF: u32 = 1_000;

pub struct Simulation {
    pub timeline: Timeline,
    pub frame: Frame,
    rivals: Vec<Timeline>,
    /// The last tick that is worked out ahead.
    horizon: u32,
    growth: OnceLock<Vec<Growth>>,
    watched: Mutex<Option<Watched>>,
    /// The latest version of the learner's code that flew with no fault.
    last_good: Option<Code>,
    /// What the scene's own code did wrong in flight, and in which tick, before that version took
    /// its place.
    set_aside_for: Option<(ScriptError, u32)>,
    stepped: Mutex<Option<Stepped>>,
    mesh_search: Mutex<Option<Arc<MeshSearch>>>,
}

/// The learner's code, stepped through for one pair on one leg.
struct Stepped {
    of: (Pair, Leg),
    run: Option<Arc<Run>>,
}

/// The tests of one pair in one tick, and the world in which they ran.
struct Watched {
    of: (u32, Pair),
    tests: Arc<[Test]>,
    world: World,
}

impl Simulation {
    /// Puts the scene into `world`, whose entities then follow the tick on show.
    pub fn new(scene: Arc<Scene>, world: &mut World) -> Self {
        Self::of(Setup::new(scene), world)
    }

    fn of(setup: Arc<Setup>, world: &mut World) -> Self {
        let method = setup.scene.method;
        sim::load(world, &setup, method);
        Self {
            timeline: Timeline::new(setup, method),
            frame: Frame::at_start(world),
            rivals: Vec::new(),
            horizon: u32::MAX,
            growth: OnceLock::new(),
            watched: Mutex::default(),
            last_good: None,
            set_aside_for: None,
            stepped: Mutex::default(),
            mesh_search: Mutex::default(),
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.timeline.setup
    }

    /// Works toward the shot's tick, and then ahead to `horizon`, until the deadline.
    pub fn follow(
        &mut self,
        view_state: &ViewState,
        world: &mut World,
        horizon: u32,
        deadline: Instant,
    ) {
        if self.setup().scene != view_state.scene {
            self.turn_to(&view_state.scene, world);
        }
        self.work(view_state, world, horizon, deadline);
        if let (Some(fault), Some(tick)) = (self.timeline.fault.clone(), self.timeline.halted_at)
            && let Some(good) = self.last_good.clone().filter(|good| *good != self.setup().code)
        {
            let setup = Setup::with_code(good.clone(), view_state.scene.clone());
            *self = Self {
                last_good: Some(good),
                set_aside_for: Some((fault, tick)),
                ..Self::of(setup, world)
            };
            self.work(view_state, world, horizon, deadline);
        }
    }

    /// Code that is being typed is broken most of the time, and then the last good version flies.
    fn turn_to(&mut self, scene: &Arc<Scene>, world: &mut World) {
        let old = self.setup();
        let timeline = &self.timeline;
        let has_flown = timeline.method == Method::Script
            && timeline.fault.is_none()
            && timeline.known() >= old.scene.ticks.min(PROOF);
        let last_good = if has_flown { Some(old.code.clone()) } else { self.last_good.clone() };
        // An edit changes the code or the bodies. If both are new, so is the scene.
        let last_good = last_good.filter(|_| {
            scene.bodies == old.scene.bodies || scene.script_code() == old.scene.script_code()
        });
        let stand_in = last_good
            .clone()
            .filter(|_| scene.script_code().script().is_err() && scene.method == Method::Script);
        let code = stand_in.unwrap_or_else(|| scene.script_code().clone());
        *self = Self { last_good, ..Self::of(Setup::with_code(code, scene.clone()), world) };
    }

    /// What is wrong with the scene's code, and the tick in which that came out, if it got so far.
    pub fn fault(&self) -> Option<(&ScriptError, Option<u32>)> {
        if let Err(fault) = self.setup().scene.script_code().script() {
            return Some((fault, None));
        }
        let in_flight =
            self.timeline_of(Method::Script).and_then(|own| own.fault.as_ref().zip(own.halted_at));
        let (fault, tick) =
            self.set_aside_for.as_ref().map(|(fault, tick)| (fault, *tick)).or(in_flight)?;
        Some((fault, Some(tick)))
    }

    /// Whether what flies is an earlier version of the scene's code.
    pub fn has_stand_in(&self) -> bool {
        self.setup().code != *self.setup().scene.script_code()
    }

    /// The code to step through: the scene's, even if it fails in flight, unless it cannot so much
    /// as start.
    pub fn stepped_code(&self) -> &Code {
        Some(self.setup().scene.script_code())
            .filter(|typed| typed.script().is_ok())
            .unwrap_or(&self.setup().code)
    }

    pub fn step_through(&self, of: (Pair, Leg), input: &Input) -> Option<Arc<Run>> {
        let script = self.stepped_code().script().as_ref().ok()?;
        let mut stepped = self.stepped.lock().unwrap_or_else(PoisonError::into_inner);
        stepped.take_if(|stepped| stepped.of != of);
        stepped
            .get_or_insert_with(|| Stepped {
                of,
                run: script::step_through(script, input).map(Arc::new),
            })
            .run
            .clone()
    }

    fn work(&mut self, view_state: &ViewState, world: &mut World, horizon: u32, deadline: Instant) {
        self.horizon = horizon;
        let tick = view_state.view.tick.min(view_state.scene.ticks);
        let deadline = Some(deadline);
        if self.frame.log.tick != tick {
            self.timeline.extend(tick, deadline);
            let reached =
                (self.timeline.known() >= tick).then(|| self.timeline.seek(world, tick, deadline));
            let Some(frame) = reached.flatten() else { return };
            self.frame = frame;
        }
        self.timeline.extend(horizon, deadline);
        while !self.is_complete() && !is_past(deadline) {
            if let Some(rival) = self.rivals.iter_mut().find(|rival| !is_settled(rival, horizon)) {
                rival.extend(rival.known() + 1, None);
            } else if let Some(&next) = self
                .setup()
                .scene
                .methods()
                .iter()
                .find(|&&method| self.timeline_of(method).is_none())
            {
                self.rivals.push(Timeline::new(self.setup().clone(), next).without_keyframes());
            }
        }
    }

    /// The same with no deadline, for a command, which shows its progress if that takes long.
    pub fn finish(&mut self, view_state: &ViewState, world: &mut World, horizon: u32) {
        let mut progress = ProgressLog::start();
        loop {
            self.follow(view_state, world, horizon, Instant::now() + Duration::from_millis(200));
            if self.is_complete()
                && self.frame.log.tick == view_state.view.tick.min(view_state.scene.ticks)
            {
                return;
            }
            let known = self.rivals.last().unwrap_or(&self.timeline).known();
            progress.note("at-tick", known as usize, horizon.min(view_state.scene.ticks) as usize);
        }
    }

    /// How far a picture of this shot needs the flight, so that it costs no more for a long scene
    /// than for a short one.
    pub fn horizon_for(view_state: &ViewState) -> u32 {
        let paragraphs = view_state.caption.iter().flat_map(|caption| &caption.paragraphs);
        if paragraphs.flat_map(facts_in).any(Fact::is_about_the_flight) {
            return u32::MAX;
        }
        let spheres: usize =
            view_state.scene.bodies.iter().map(|body| body.form.sphere_count()).sum();
        let (moves, ticks) = LOOK_AHEAD;
        view_state.view.tick + (moves / spheres.max(1)).clamp(*ticks.start(), *ticks.end()) as u32
    }

    /// Whether the scene's own flight is known as far as it is wanted.
    pub fn has_looked_ahead(&self) -> bool {
        self.timeline.is_complete() || self.timeline.known() >= self.horizon
    }

    pub fn is_complete(&self) -> bool {
        self.has_looked_ahead()
            && self.rivals.len() == self.setup().scene.methods().len() - 1
            && self.rivals.iter().all(|rival| is_settled(rival, self.horizon))
    }

    /// From 0 to 1, while the scene's own timeline is being worked out.
    pub fn progress(&self) -> Option<f32> {
        (!self.timeline.is_complete())
            .then(|| self.timeline.known() as f32 / self.setup().scene.ticks as f32)
    }

    pub fn timeline_of(&self, method: Method) -> Option<&Timeline> {
        std::iter::once(&self.timeline)
            .chain(&self.rivals)
            .find(|timeline| timeline.method == method)
    }

    /// A method's first hit and why it differs from the true one, once both are known.
    pub fn comparison(&self, method: Method) -> Option<(Option<&Hit>, Cause)> {
        let first = |method: Method| {
            let timeline = self.timeline_of(method).filter(|timeline| {
                (timeline.is_complete() && timeline.halted_at.is_none())
                    || !timeline.hits.is_empty()
            });
            timeline.map(|timeline| timeline.hits.first())
        };
        if self
            .timeline_of(method)
            .is_some_and(|timeline| timeline.fault.is_some() && timeline.hits.is_empty())
        {
            return Some((None, Cause::CodeFails));
        }
        let found = first(method)?;
        let setup = self.setup();
        let truth = first(Method::REFERENCE)?;
        let at_first = compare::cause(setup, method, found, truth);
        let [ours, theirs] = [self.timeline_of(method)?, self.timeline_of(Method::REFERENCE)?];
        let truth = truth.filter(|_| late_faults::may_matter(setup, at_first));
        let later = truth.and_then(|truth| {
            late_faults::cause(setup, method, &ours.ending, &theirs.ending, truth)
        });
        Some((found, later.unwrap_or(at_first)))
    }

    /// Every test of a pair that the tick on show makes. Which pair to explain depends on the
    /// tick's hits, so the same systems run it once more from the same state, with that pair
    /// watched.
    pub fn tests(&self, pair: Pair) -> Arc<[Test]> {
        let mut watched = self.watched.lock().unwrap_or_else(PoisonError::into_inner);
        let of = (self.frame.log.tick, pair);
        if let Some(known) = watched.as_ref().filter(|known| known.of == of) {
            return known.tests.clone();
        }
        let fresh = || sim::scratch_world(self.setup(), self.timeline.method);
        let mut world = watched.take().map_or_else(fresh, |last| last.world);
        let tests = self.frame.watch(pair, &mut world).into();
        watched.insert(Watched { of, tests, world }).tests.clone()
    }

    /// Every panel asks for it in every frame, so the last one is kept.
    pub fn mesh_search(&self, meshes: [&Mesh; 2]) -> Arc<MeshSearch> {
        let mut kept = self.mesh_search.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|mesh_search| mesh_search.meshes.each_ref() != meshes);
        kept.get_or_insert_with(|| Arc::new(MeshSearch::new(meshes))).clone()
    }

    pub fn growth(&self) -> &[Growth] {
        self.growth.get_or_init(|| Growth::measure(&self.setup().scene))
    }
}

/// A crowd has no paths to race, and a test for crossings would rattle for ever between the infinite
/// planes of a large mesh. Such rivals are only needed up to their first hit.
fn is_settled(rival: &Timeline, horizon: u32) -> bool {
    let is_trapped = || {
        let method = rival.setup.algorithm(rival.method);
        method.kind() == TestKind::Crossing
            && method.tests_infinite_plane()
            && rival.setup.walls.iter().any(|wall| wall.shape.face_count() > MOST_PLANES)
    };
    rival.is_complete()
        || rival.known() >= horizon
        || (!rival.hits.is_empty() && (rival.tracks.is_empty() || is_trapped()))
}
