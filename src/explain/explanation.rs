//! What there is to explain in a shot, and what a topic is.

use std::borrow::Cow;
use std::sync::Arc;

use super::fact_value::FactValue;
use super::pair;
use super::pair_test::PairTest;
use super::simulation::Simulation;
use super::view_state::ViewState;
use crate::figure::{Ink, Listing, Number, Reasoning, Sketch};
use crate::geometry::{Aabb, DVec3, Flat, Shape};
use crate::methods::Method;
use crate::scene::fact::Quantity;
use crate::scene::{Overlay, Scene, Setup};
use crate::sim::{Frame, Hit, Pair, Target, Track};
use crate::text::{Message, Words};

/// A topic: something that the formulas and the picture can be about.
pub trait Explainer: Sync {
    fn properties(&self) -> TopicProperties {
        TopicProperties::default()
    }

    /// The error says what the scene lacks for this topic.
    fn formula(&self, explanation: &Explanation, out: &mut Reasoning) -> Result<(), Message>;

    /// Adds the topic's own lines to the picture.
    fn sketch(&self, explanation: &Explanation, sketch: &mut Sketch);

    /// The test whose code is shown and stepped through.
    fn code(&self, _scene: &Scene) -> Option<Method> {
        None
    }

    /// With no test to step through, its own few lines, and the value of each line's tag.
    fn working(&self, _subject: &Explanation) -> Option<(Listing, Vec<(&'static str, Number)>)> {
        None
    }

    /// Counts to draw as bars, from all that might have been tested down to the hits: a text's key,
    /// the count and a color.
    fn funnel(&self, _subject: &Explanation) -> Vec<(&'static str, u64, Ink)> {
        Vec::new()
    }

    /// With no code, how many stages there are to step through.
    fn stage_count(&self, _subject: &Explanation) -> usize {
        0
    }

    /// With no code, how far through the tick the spheres are drawn.
    fn moment(&self, explanation: &Explanation) -> f64 {
        explanation.view_state.l
    }

    /// With [`Focus::Shapes`], the two bodies, if the scene has two that suit.
    fn shapes(&self, _study: &Simulation, _shot: &ViewState) -> Option<[Target; 2]> {
        None
    }

    /// The yaw and pitch of a diagram, which is always seen whole.
    fn angles(&self, _subject: &Explanation) -> Option<[f64; 2]> {
        None
    }

    /// Changes the points that the whole view must take in. `bodies` is the box around the scene at
    /// its start.
    fn fit(&self, _subject: &Explanation, _bodies: Aabb, _points: &mut Vec<DVec3>) {}

    /// The value of a fact of its own, for captions on any topic.
    fn fact(&self, _subject: &Explanation, _quantity: Quantity) -> Option<FactValue> {
        None
    }
}

/// How the rest of the screen suits itself to a topic.
#[derive(Clone, Copy, Default)]
pub struct TopicProperties {
    pub focus: Focus,
    /// It is the scene's own test, so it is named after the method and compared with the others.
    pub is_the_method: bool,
    /// The tick makes no difference to it.
    pub is_timeless: bool,
    /// What a point walks over, under the viewer's control.
    pub movable_point: Option<MovablePoint>,
    /// It is about the wall's infinite plane, so the border would only mislead.
    pub is_infinite_plane: bool,
    /// It draws the normal at a hit, in place of the wall's.
    pub has_own_normal: bool,
    /// It draws the velocity at tick 0, whatever the overlays.
    pub has_own_velocity: bool,
    /// It takes the sphere where it is drawn, and has no use for its flight.
    pub is_about_a_place: bool,
    /// The key that it turns on, which the panels then offer even where it is not set.
    pub own_key: Option<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Focus {
    /// One sphere and what it hits, in the usual scenery.
    #[default]
    Pair,
    /// All the spheres and their boxes.
    Crowd,
    /// Two shapes side by side.
    Shapes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MovablePoint {
    Line,
    Wall,
}

pub struct Explanation<'a> {
    pub simulation: &'a Simulation,
    pub view_state: &'a ViewState,
    pub setup: &'a Setup,
    /// The velocity of whoever is looking: 0, or that of the explained wall. They are at the
    /// scene's own coordinates when the tick begins.
    pub viewer: DVec3,
    /// The tick as they see it.
    pub frame: Cow<'a, Frame>,
    pub topic: &'static dyn Explainer,
    pub properties: TopicProperties,
    pub pair: Option<Pair>,
    pub pair_test: Option<PairTest>,
    /// The two bodies of a topic about shapes.
    pub shapes: Option<[Target; 2]>,
}

impl<'a> Explanation<'a> {
    pub fn new(
        topic: &'static dyn Explainer,
        simulation: &'a Simulation,
        view_state: &'a ViewState,
    ) -> Self {
        let setup = simulation.setup();
        let pair = pair::choose(simulation, view_state);
        let method = topic.code(&setup.scene).unwrap_or(setup.scene.method);
        let pair_test = pair.and_then(|pair| PairTest::new(simulation, view_state, pair, method));
        let properties = topic.properties();
        let shapes = topic.shapes(simulation, view_state);
        let frame = Cow::Borrowed(&simulation.frame);
        let mut explanation = Self {
            simulation,
            view_state,
            setup,
            viewer: DVec3::ZERO,
            frame,
            topic,
            properties,
            pair,
            pair_test,
            shapes,
        };
        // The code's values are as the wall sees them, so while it is stepped, the picture is too.
        let is_stepping = explanation.shows_code() && view_state.view.stage.is_some();
        if (view_state.view.shows(Overlay::WallView) || is_stepping)
            && explanation.has_moving_wall()
        {
            explanation.viewer = explanation.wall_velocity();
            explanation.frame = Cow::Owned(simulation.frame.seen_from(explanation.viewer));
        }
        explanation
    }

    /// That of the wall being explained.
    pub fn wall_velocity(&self) -> DVec3 {
        self.wall().map_or(DVec3::ZERO, |wall| self.setup.walls[wall].velocity)
    }

    pub fn has_moving_wall(&self) -> bool {
        self.wall_velocity() != DVec3::ZERO && !self.is_diagram()
    }

    /// Whether the test's own numbers fit the picture, in which the explained wall must then stand
    /// still.
    pub fn sees_as_the_test(&self) -> bool {
        self.viewer == self.wall_velocity()
    }

    /// How far the viewer has come before this tick.
    pub fn ridden(&self) -> DVec3 {
        f64::from(self.tick().saturating_sub(1)) * self.viewer
    }

    /// Where the viewer sees something that is at `p` at this time.
    pub fn seen(&self, p: DVec3, time: f64) -> DVec3 {
        p - (time * self.viewer - self.ridden())
    }

    /// How far from its start a wall is drawn.
    pub fn offset(&self, wall: usize) -> DVec3 {
        (self.setup.walls[wall].velocity - self.viewer) * self.time() + self.ridden()
    }

    /// A wall, where it is drawn.
    pub fn shape(&self, wall: usize) -> Arc<Shape> {
        self.setup.walls[wall].shifted(self.offset(wall))
    }

    /// The explained pair's hit in this tick, as the viewer sees it.
    pub fn hit(&self) -> Option<Hit> {
        Some(self.pair_test.as_ref()?.hit?.seen_from(self.viewer))
    }

    /// The same for the contact of a sphere that is lying on the wall.
    pub fn press(&self) -> Option<Hit> {
        self.frame
            .log
            .presses
            .iter()
            .find(|press| self.pair.is_some_and(|pair| press.is_of(pair)))
            .copied()
    }

    pub fn is_crowd(&self) -> bool {
        self.properties.focus == Focus::Crowd
    }

    /// Whether the topic draws a picture of its own, in place of the usual scenery.
    pub fn is_diagram(&self) -> bool {
        self.is_crowd() || self.shapes.is_some()
    }

    pub fn reasoning(&self) -> Reasoning {
        let mut out = Reasoning::default();
        if let Err(lack) = self.topic.formula(self, &mut out) {
            out.note(lack);
        }
        out
    }

    /// The second of the explained pair, if it is a sphere.
    pub fn other_sphere(&self) -> Option<usize> {
        if let Target::Sphere(other) = self.pair?.target { Some(other) } else { None }
    }

    pub fn called(&self, party: Target) -> Words {
        self.view_state.view.called(party.name(self.setup))
    }

    /// The tick on show. While a long flight is being worked out, it lags behind the shot's.
    pub fn tick(&self) -> u32 {
        self.frame.log.tick
    }

    /// How far through the tick the spheres are drawn. While the code is stepped, they wait at p0.
    pub fn l(&self) -> f64 {
        match &self.pair_test {
            Some(pair_test)
                if self.shows_code()
                    && self.tick() > 0
                    && (self.view_state.hides_result || !pair_test.trace.is_finished()) =>
            {
                pair_test.leg.since
            }
            _ => self.topic.moment(self),
        }
    }

    pub fn time(&self) -> f64 {
        (f64::from(self.tick()) - 1.0 + self.l()).max(0.0)
    }

    /// Whether the topic is a test, with a listing to step through.
    pub fn shows_code(&self) -> bool {
        self.topic.code(&self.setup.scene).is_some()
    }

    /// Whether that test is the learner's.
    pub fn shows_own_code(&self) -> bool {
        self.topic.code(&self.setup.scene) == Some(Method::Script)
    }

    /// How many stages there are to step through in this tick.
    pub fn stage_count(&self) -> u32 {
        match &self.pair_test {
            Some(pair_test) if self.shows_code() => pair_test.trace.stages.len() as u32,
            _ => self.topic.stage_count(self) as u32,
        }
    }

    /// The sphere being explained, even if there is nothing for it to hit.
    pub fn sphere(&self) -> Option<usize> {
        self.pair.map(|pair| pair.sphere).or((!self.setup.spheres.is_empty()).then_some(0))
    }

    pub fn center(&self, sphere: usize) -> DVec3 {
        self.frame.position(sphere, self.l())
    }

    /// For each sphere, whether to mark it as hit in this tick. Only a crowd is marked so, since it
    /// has no trails.
    pub fn struck_spheres(&self) -> Vec<bool> {
        let mut is_struck = vec![false; self.setup.spheres.len()];
        if self.simulation.timeline.tracks.is_empty() && self.view_state.view.shows(Overlay::Hit) {
            for hit in &self.frame.log.hits {
                is_struck[hit.sphere] = true;
                if let Target::Sphere(other) = hit.target {
                    is_struck[other] = true;
                }
            }
        }
        is_struck
    }

    pub fn track(&self, sphere: usize) -> Option<&'a Track> {
        self.simulation.timeline.tracks.get(sphere)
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
        let wall = self.wall()?;
        let face = self.pair.map_or(0, |pair| pair.face);
        Some(
            self.setup.walls[wall]
                .shape
                .face(face)
                .filter(Flat::has_area)?
                .shifted(self.offset(wall)),
        )
    }
}
