//! Every test that can make a hit goes through here, so that those of the pair on show can be
//! recorded as they run.

use bevy::prelude::Resource;

use super::log::{Hit, Pair, Target};
use super::rules::Rules;
use super::segment::PathSegment;
use super::sphere::Sphere;
use crate::collision::{KnownSide, Record};
use crate::geometry::{DVec3, Piece, Shape, Solid};
use crate::methods::{Algorithm, Answer, CollisionTest, Input, Method, TestKind};
use crate::scene::Setup;

#[derive(Resource)]
pub struct TestRunner {
    method: Algorithm,
    watched: Option<Pair>,
    pub tests: Vec<Test>,
}

/// One test, with what it was given and all that it wrote.
#[derive(Clone, Debug)]
pub struct Test {
    /// The sphere's motion relative to the wall, or in a sweep, to the other sphere.
    pub segment: PathSegment,
    pub v: DVec3,
    pub shape: Shape,
    pub side: Option<KnownSide>,
    pub record: Record,
    /// The time of impact, if the test found a hit.
    pub answer: Option<f64>,
    /// The hits that the tick went on to report for it.
    pub hits: Vec<Hit>,
    /// The broad phase ruled the pair out, and the test was run only to be shown.
    pub is_extra: bool,
}

impl Test {
    fn run(
        method: &dyn CollisionTest,
        segment: PathSegment,
        input: &Input,
    ) -> (Self, Option<Answer>) {
        let mut record = Record::on();
        let answer = method.test(input, &mut record);
        let shape = match input.piece {
            Piece::Flat(flat) => Shape::Flat(*flat),
            Piece::Solid(solid) => Shape::Solid(solid.clone()),
        };
        let Input { v, side, .. } = *input;
        let l = answer.map(|answer| answer.contact.l);
        (
            Self { segment, v, shape, side, record, answer: l, hits: Vec::new(), is_extra: false },
            answer,
        )
    }
}

impl TestRunner {
    pub fn new(method: Algorithm, watched: Option<Pair>) -> Self {
        Self { method, watched, tests: Vec::new() }
    }

    pub fn is_watching(&self) -> bool {
        self.watched.is_some()
    }

    /// `pair.face` counts only if the piece is flat. A solid is tested whole.
    #[inline]
    pub fn test(&mut self, pair: Pair, segment: &PathSegment, input: &Input) -> Option<Answer> {
        if let Some(watched) = self.watched
            && (watched.sphere, watched.target) == (pair.sphere, pair.target)
            && (watched.face == pair.face || input.flat().is_none())
        {
            let (test, answer) = Test::run(&*self.method, *segment, input);
            self.tests.push(test);
            return answer;
        }
        self.method.test(input, &mut Record::off())
    }

    /// A hit comes from the latest search, since any older one would be stale.
    pub fn note_hit(&mut self, hit: &Hit) {
        if self.watched.is_some_and(|watched| hit.is_of(watched))
            && let Some(test) = self.tests.last_mut()
        {
            test.hits.push(*hit);
        }
    }

    /// Most pairs are ruled out by their bounding boxes, and never tested. The watched one is
    /// tested all the same.
    pub fn cover(&mut self, spheres: &[&mut Sphere], rules: &Rules, tick: u32) {
        let Some(pair) = self.watched else { return };
        let segment_of = |sphere: usize| spheres[sphere].segment();
        let segment = match pair.target {
            Target::Wall(wall) => {
                segment_of(pair.sphere).seen_from(rules.setup.walls[wall].velocity)
            }
            Target::Sphere(other) => {
                against_sphere(self.method.kind(), spheres[pair.sphere], spheres[other]).0
            }
        };
        // A snapshot looks only once.
        let is_covered = self.tests.last().is_some_and(|last| {
            last.segment == segment || self.method.kind() == TestKind::Snapshot
        });
        if !is_covered {
            self.tests.extend(test_of_pair(
                self.method.method(),
                &rules.setup,
                pair,
                tick,
                segment_of,
            ));
        }
    }
}

/// The segment of `first`, and the ball, that a method is given to test two spheres.
#[inline]
pub fn against_sphere(kind: TestKind, first: &Sphere, second: &Sphere) -> (PathSegment, Solid) {
    between(kind, first.segment(), second.segment(), second.radius)
}

#[inline]
fn between(
    kind: TestKind,
    ours: PathSegment,
    theirs: PathSegment,
    radius: f64,
) -> (PathSegment, Solid) {
    if kind == TestKind::Snapshot {
        return (ours, Solid::ball(theirs.p1, radius));
    }
    // Seen from the other sphere, it stands still and this one has the difference of their
    // velocities.
    let since = ours.since.max(theirs.since);
    let p0 = ours.position_at(since);
    let velocity = ours.velocity - theirs.velocity;
    (
        PathSegment { since, p0, p1: p0 + (1.0 - since) * velocity, velocity },
        Solid::ball(theirs.position_at(since), radius),
    )
}

/// A method's test of one pair, with each sphere on the segment given.
pub fn test_of_pair(
    method: Method,
    setup: &Setup,
    pair: Pair,
    tick: u32,
    segment_of: impl Fn(usize) -> PathSegment,
) -> Option<Test> {
    // A fresh instance of the method, so that a script that fails here does not halt the flight.
    let method = setup.algorithm(method);
    let segment = segment_of(pair.sphere);
    let r = setup.spheres[pair.sphere].radius;
    let run = |segment: PathSegment, piece: Piece| {
        Some(Test { is_extra: true, ..Test::run(&*method, segment, &segment.input(r, piece)).0 })
    };
    match pair.target {
        Target::Sphere(other) => {
            let (segment, ball) =
                between(method.kind(), segment, segment_of(other), setup.spheres[other].radius);
            run(segment, Piece::Solid(&ball))
        }
        Target::Wall(wall) => {
            let wall = &setup.walls[wall];
            // At tick 0 no time passes.
            let segment = if tick == 0 {
                PathSegment { velocity: segment.velocity - wall.velocity, ..segment }
            } else {
                segment.seen_from(wall.velocity)
            };
            match &*wall.shape_at(tick.saturating_sub(1).into()) {
                Shape::Solid(solid) => run(segment, Piece::Solid(solid)),
                shape => run(segment, Piece::Flat(&shape.face(pair.face)?)),
            }
        }
    }
}
