//! The test of the explained pair that is on show, and what the tick made of it.

use std::sync::Arc;

use super::pair::in_this_tick;
use super::simulation::Simulation;
use super::view_state::ViewState;
use crate::collision::response::Response;
use crate::figure::listing::{Dialect, Stage};
use crate::figure::{ListingLine, Touch, Trace};
use crate::geometry::{DVec3, Shape};
use crate::methods::{Algorithm, Input, Method, TestKind};
use crate::script::Run;
use crate::sim::{self, Hit, Leg, Pair, Target, Test};
use crate::text::keyword::keywords;

/// A hit this little after a contact, as a fraction of the tick, may have been taken first by file
/// order.
const TIE: f64 = 1e-12;

keywords! {
    pub enum Verdict {
        Hit = "hit",
        Miss = "miss",
        /// The sphere is on the wall to within rounding, so the response counts a hit at once,
        /// whatever the test says.
        StillTouching = "still-touching",
        // The test is true, and yet there is no hit.
        OtherFirst = "other-first",
        AtRest = "at-rest",
        AlreadyBounced = "already-bounced",
        AlreadyPassing = "already-passing",
        NotApproaching = "not-approaching",
        /// The sphere was lying on the wall, which takes gravity's push.
        Lying = "lying",
        Piled = "piled",
        Crushed = "crushed",
        /// With many pairs, only those that come near each other are tested.
        NotAsked = "not-asked",
        CannotTest = "cannot-test",
    }
}

impl Verdict {
    pub fn is_hit(self) -> bool {
        matches!(self, Self::Hit | Self::StillTouching)
    }
}

pub struct PairTest {
    pub pair: Pair,
    pub method: Algorithm,
    /// The leg that was tested, as the wall sees it, or in a sweep, the other sphere.
    pub leg: Leg,
    pub hit: Option<Hit>,
    pub verdict: Verdict,
    pub trace: Trace,
    /// The statements of a learner's code, which are then the trace's stages.
    pub run: Option<Arc<Run>>,
}

impl PairTest {
    /// Under the scene's own method this is a test that the tick made. Any other is tried out on
    /// the same step.
    pub fn new(
        simulation: &Simulation,
        view_state: &ViewState,
        pair: Pair,
        method: Method,
    ) -> Option<Self> {
        let setup = simulation.setup();
        let frame = &simulation.frame;
        let is_simulated = method == setup.scene.method;
        let r = setup.spheres[pair.sphere].radius;
        let method = setup.algorithm(method);
        let spec =
            if let Target::Wall(wall) = pair.target { Some(&setup.walls[wall]) } else { None };
        let shape = spec.map(|spec| spec.shape_at(frame.log.tick.saturating_sub(1).into()));
        let wall = shape.as_deref();
        let wall_velocity = spec.map_or(DVec3::ZERO, |spec| spec.velocity);
        let can_test = wall.map_or(method.can_test_spheres(), |shape| method.can_test(shape));
        let has_halted = simulation.timeline.fault.is_some()
            && simulation.timeline.halted_at.is_some_and(|tick| tick < frame.log.tick);
        let has_run = frame.log.tick > 0 && can_test && !has_halted;
        let hits = frame.log.hits.iter().filter(|hit| is_simulated && hit.is_of(pair));
        let hit = in_this_tick(hits, view_state.l).copied();
        let tested = hit.map_or(pair, |hit| hit.pair());
        let time = if method.kind() == TestKind::Snapshot || view_state.l >= 1.0 {
            0.0
        } else {
            view_state.l
        };
        let tests = (is_simulated && has_run).then(|| simulation.tests(tested));
        let made = tests.and_then(|tests| on_show(&tests, hit, time).cloned());
        // Before its first tick, or after its last, a learner's code is not run just to learn what
        // it would be given.
        let tried =
            if has_run || method.is_built_in() { method.method() } else { Method::REFERENCE };
        let leg_of = |sphere: usize| frame.leg_at(sphere, time);
        let mut test =
            made.or_else(|| sim::test_of_pair(tried, setup, tested, frame.log.tick, leg_of))?;
        // A box or a hull is explained by one face, if that face was tested.
        if let Some(face) = wall.and_then(|shape| shape.face(tested.face)) {
            if let Some(part) = test.record.of_face(tested.face).cloned() {
                let answer = part.contact.map(|contact| contact.l);
                test = Test { shape: Shape::Flat(face), record: part.record, answer, ..test };
            } else if !can_test {
                test.shape = Shape::Flat(face);
            }
        }
        let Test { leg, v, shape, side, record, answer, is_extra, .. } = test;
        let input = Input { v, side, ..leg.input(r, shape.convex()?) };
        let listing = method.listing(&input);
        let is_own = is_simulated && !method.is_built_in();
        let run =
            if is_own && has_run { simulation.step_through((tested, leg), &input) } else { None };
        let (entries, answer) =
            if has_run { (record.entries().to_vec(), answer) } else { (Vec::new(), None) };
        let verdict = match (hit, answer) {
            _ if !can_test => Verdict::CannotTest,
            (Some(hit), Some(l)) if hit.l == leg.time_at(l) => Verdict::Hit,
            (Some(_), _) => Verdict::StillTouching,
            (None, None) => Verdict::Miss,
            (None, Some(_)) if !is_simulated => Verdict::Hit,
            (None, Some(_)) if is_own && is_extra => Verdict::NotAsked,
            (None, Some(l)) => why_ignored(simulation, pair, &leg, l),
        };
        let responds = hit.is_some() && setup.scene.response != Response::Pass;
        let stages = match &run {
            Some(run) => vec![Stage { tag: "statement", entries: 0 }; run.steps.len()],
            None if has_run && !is_own => listing.stages(&entries, answer.is_some(), responds),
            None => Vec::new(),
        };
        let touch = hit.map(|hit| hit.seen_from(wall_velocity)).map(
            |Hit { center, normal, feature, leg, rebound, .. }| Touch {
                center,
                normal,
                feature,
                is_on_a_sphere: wall.is_none(),
                step: leg.step(),
                rebound,
            },
        );
        let r = (!method.sees_a_point()).then_some(r);
        let reached = view_state.reached(stages.len());
        let trace = Trace {
            listing,
            p0: leg.p0,
            v,
            p1: leg.p1,
            r,
            shape,
            side,
            entries,
            answer,
            touch,
            stages,
            reached,
        };
        Some(Self { pair, method, leg, hit, verdict, trace, run })
    }

    /// Whether the leg is one sphere's motion as the other sees it.
    pub fn is_relative(&self) -> bool {
        self.method.kind() == TestKind::Sweep && matches!(self.pair.target, Target::Sphere(_))
    }

    /// The listing with its values, and then the response.
    pub fn lines(&self, dialect: Dialect, simulation: &Simulation) -> Vec<ListingLine> {
        let setup = simulation.setup();
        // A bounce between two spheres shares the change, which the wall's line would get wrong.
        let responds = self.method.method() == setup.scene.method
            && matches!(self.pair.target, Target::Wall(_));
        self.trace.lines(dialect, responds.then_some(setup.response_code()))
    }
}

/// The test that made the hit, or else the first on the leg that the sphere is on at `time`.
fn on_show(tests: &[Test], hit: Option<Hit>, time: f64) -> Option<&Test> {
    if let Some(hit) = hit {
        return tests.iter().find(|test| test.hits.contains(&hit));
    }
    let leg = tests.iter().rfind(|test| test.leg.since < time).or(tests.first())?.leg;
    tests.iter().find(|test| test.leg == leg)
}

fn why_ignored(simulation: &Simulation, pair: Pair, leg: &Leg, l: f64) -> Verdict {
    let scene = &simulation.setup().scene;
    let log = &simulation.frame.log;
    let turned_first = |hit: &Hit| {
        hit.involves(pair.sphere) && (leg.since..=leg.time_at(l) + TIE).contains(&hit.l)
    };
    let has_met = simulation.timeline.hits.iter().any(|hit| hit.tick < log.tick && hit.is_of(pair));
    let is_sweep = simulation.setup().method().kind() == TestKind::Sweep;
    match scene.response {
        _ if simulation.frame.is_crushed(pair.sphere) => Verdict::Crushed,
        _ if log.presses.iter().any(|press| press.is_of(pair)) => Verdict::Lying,
        Response::Stop if leg.velocity == DVec3::ZERO => Verdict::AtRest,
        response
            if response != Response::Pass
                && l > 0.0
                && log.hits.iter().chain(&log.presses).any(turned_first) =>
        {
            Verdict::OtherFirst
        }
        Response::Pass if has_met => Verdict::AlreadyPassing,
        _ if log.leaning.contains(&pair.sphere) => Verdict::Piled,
        _ if is_sweep => Verdict::NotApproaching,
        _ => Verdict::AlreadyBounced,
    }
}
