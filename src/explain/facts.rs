//! The value of each [`Fact`], so that a caption stays true when the scene is changed.

use super::number::Number;
use super::walks::{ConvexWalk, SweepWalk};
use super::{Probe, Shot, Subject};
use crate::collision::broad::pair_count;
use crate::collision::{Method, Var, c_trap};
use crate::geometry::DVec3;
use crate::keyword::Keyword;
use crate::scene::fact::{Condition, Fact, Operand, Quantity, Relation, fill_placeholders};
use crate::scene::{Topic, View};
use crate::text::{Language, Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Flag(bool),
    Number(f64),
    Vector(DVec3),
    Words(Message),
    /// There is no such thing, such as the tick of a hit that never comes.
    Nothing,
}

impl Answer {
    fn as_number(&self) -> Option<f64> {
        match self {
            Self::Flag(flag) => Some(f64::from(*flag)),
            Self::Number(x) => Some(*x),
            _ => None,
        }
    }

    /// Whether a learner's number is right. Three significant digits are enough, unless it is a whole number.
    pub fn accepts(&self, guess: f64) -> bool {
        self.as_number()
            .is_some_and(|x| (guess - x).abs() <= if x.fract() == 0.0 { 1e-9 } else { 0.011 * x.abs().min(10.0) })
    }
}

impl Subject<'_> {
    pub fn answer(&self, fact: Fact) -> Answer {
        match (self.quantity(fact.quantity, fact.method.unwrap_or(self.setup.scene.method)), fact.axis) {
            (Some(Answer::Vector(v)), Some(axis)) => Answer::Number(v[axis]),
            (Some(answer), None) => answer,
            _ => Answer::Nothing,
        }
    }

    pub fn holds(&self, condition: &Condition) -> bool {
        let other = match condition.other {
            Operand::Fact(fact) => self.answer(fact).as_number(),
            Operand::Number(number) => Some(number),
        };
        let Some((a, b)) = self.answer(condition.fact).as_number().zip(other) else { return false };
        let is_equal = a == b || (b != 0.0 && (a - b).abs() <= 1e-9 * b.abs());
        match condition.relation {
            Relation::Equal => is_equal,
            Relation::Unequal => !is_equal,
            Relation::AtMost => a <= b,
            Relation::AtLeast => a >= b,
            Relation::Less => a < b,
            Relation::Greater => a > b,
        }
    }

    /// A fact as plain text.
    pub fn wording(&self, fact: Fact, language: Language) -> String {
        let signed = |number: Number| {
            if matches!(fact.quantity, Quantity::Before | Quantity::After) { number.signed() } else { number }
        };
        match self.answer(fact) {
            Answer::Flag(flag) if fact.is_about_a_hit() => language.say(if flag { "fact-hit" } else { "fact-miss" }),
            Answer::Flag(flag) => language.say(if flag { "fact-yes" } else { "fact-no" }),
            Answer::Number(x) => signed(Number::beside(x, &[0.0, 1.0])).marked(),
            Answer::Vector(v) => Number::vector(v).marked(),
            Answer::Words(message) => message.say(language),
            Answer::Nothing => language.say("fact-nothing"),
        }
    }

    /// A caption with its `{{facts}}` filled in.
    pub fn fill(&self, text: &str, language: Language) -> String {
        let fill = |name: &str| Fact::parse(name).map_or_else(|_| "?".to_owned(), |fact| self.wording(fact, language));
        fill_placeholders(text, fill).replace("= ≈", "≈ ")
    }

    fn quantity(&self, quantity: Quantity, method: Method) -> Option<Answer> {
        use Answer::{Flag, Vector};
        let number = Answer::Number;
        let count = |n: u64| Answer::Number(n as f64);
        let (view, timeline) = (&self.shot.view, self.study.timeline_of(method));
        let first = || timeline?.hits.first();
        let sphere = self.sphere().map(|index| (index, &self.setup.spheres[index]));
        let probe = |method: Method| Probe::new(self.study, &self.unstepped(), self.pair?, method);
        let recorded = |method: Method, var: Var| probe(method)?.number(var).map(number);
        let convex = || ConvexWalk::new(self.study, &self.unstepped());
        let [s, t] = view.point;
        Some(match quantity {
            Quantity::Hit => Flag(self.study.comparison(method)?.0.is_some()),
            Quantity::Hits => count(timeline.filter(|timeline| timeline.is_complete())?.total_hits()),
            Quantity::HitTick => number(first()?.tick.into()),
            Quantity::HitL => number(first()?.l),
            Quantity::HitCenter => Vector(first()?.center),
            Quantity::HitNormal => Vector(first()?.normal),
            Quantity::Cause => Answer::Words(msg!(format!("cause-{}", self.study.comparison(method)?.1.name()))),
            Quantity::MostHits => number((*timeline?.hit_counts.iter().max()?).into()),
            Quantity::End => Vector(*timeline?.tracks.get(sphere?.0)?.marks.last()?),
            Quantity::Rebound => Vector(first()?.rebound),
            Quantity::Start => Vector(sphere?.1.position),
            Quantity::V => Vector(sphere?.1.velocity),
            Quantity::R => number(sphere?.1.radius),
            Quantity::Speed => number(sphere?.1.velocity.length()),
            Quantity::Origin => Vector(self.flat()?.origin),
            Quantity::U => Vector(self.flat()?.u),
            Quantity::W => Vector(self.flat()?.w),
            Quantity::N => Vector(self.flat()?.plane.n),
            Quantity::D => number(self.flat()?.plane.d),
            Quantity::Count => count(self.setup.scene.bodies.iter().map(|body| body.form.body_count()).max()? as u64),
            Quantity::Restitution => number(self.setup.scene.restitution),
            Quantity::Ticks => number(self.setup.scene.ticks.into()),
            Quantity::Tick => number(self.tick().into()),
            Quantity::TickHit => Flag(probe(method)?.verdict.is_hit()),
            Quantity::TickHits => count(self.frame.log.hits.len() as u64),
            Quantity::P0 => Vector(self.frame.proposed[sphere?.0].p0),
            Quantity::P1 => Vector(self.frame.proposed[sphere?.0].p1),
            Quantity::Position => Vector(self.frame.ends[sphere?.0].0),
            Quantity::Velocity => Vector(self.frame.ends[sphere?.0].1),
            Quantity::Before => recorded(Method::PlaneSign, Var::Before)?,
            Quantity::After => recorded(Method::PlaneSign, Var::After)?,
            Quantity::Product => recorded(Method::PlaneSign, Var::Product)?,
            Quantity::Det => recorded(Method::Parametric, Var::Det)?,
            Quantity::L => probe(method)?.answer.map(number).or_else(|| recorded(method, Var::L))?,
            Quantity::S => recorded(Method::Parametric, Var::S)?,
            Quantity::T => recorded(Method::Parametric, Var::T)?,
            Quantity::Distance => recorded(Method::Overlap, Var::Distance)?,
            Quantity::Drift => {
                number(self.added_up(sphere?.0).distance(self.multiplied(sphere?.0, self.tick().into())))
            }
            Quantity::CTick => number(self.c_trap_tick()?.into()),
            Quantity::Along => number(view.along),
            Quantity::LinePoint => Vector(self.multiplied(sphere?.0, view.along)),
            Quantity::OnSegment => Flag((0.0..=self.setup.scene.ticks.into()).contains(&view.along)),
            Quantity::PointS => number(s),
            Quantity::PointT => number(t),
            Quantity::PlanePoint => Vector(self.flat()?.point_at(s, t)),
            Quantity::OnWall => Flag(self.flat()?.extent.margin(s, t) >= 0.0),
            Quantity::Bodies => count(self.setup.spheres.len() as u64),
            Quantity::AllPairs => count(pair_count(self.setup.spheres.len())),
            Quantity::BoxPairs => count(SweepWalk::new(self.study, view).box_pairs),
            Quantity::Comparisons => count(SweepWalk::new(self.study, view).comparisons),
            Quantity::SphereHits => count(SweepWalk::new(self.study, view).hits as u64),
            Quantity::Gap => number(convex()?.separation.distance),
            Quantity::Depth => number((-convex()?.separation.distance).max(0.0)),
            Quantity::Touching => Flag(convex()?.separation.distance <= 0.0),
            Quantity::GjkSteps => count(convex()?.gjk.len() as u64),
        })
    }

    /// Facts are about the whole tick, however far its code has been stepped.
    fn unstepped(&self) -> Shot {
        let view = View { stage: None, topic: Topic::Method, ..self.shot.view.clone() };
        Shot::new(self.shot.scene.clone(), view)
    }

    /// `start + L·v`.
    pub fn multiplied(&self, sphere: usize, along: f64) -> DVec3 {
        self.setup.spheres[sphere].position + along * self.setup.spheres[sphere].velocity
    }

    /// Where adding v once a tick has brought the sphere.
    pub fn added_up(&self, sphere: usize) -> DVec3 {
        self.frame.ends[sphere].0
    }

    /// The first tick in which the C trap fires, for a sphere that nothing else stops.
    fn c_trap_tick(&self) -> Option<u32> {
        let (sphere, flat) = (&self.setup.spheres[self.sphere()?], self.flat()?);
        let positions = std::iter::successors(Some(sphere.position), |p| Some(*p + sphere.velocity));
        (1..=self.setup.scene.ticks)
            .zip(positions)
            .find(|(_, p0)| c_trap::test(*p0, sphere.velocity, &flat, &mut ()))
            .map(|(tick, _)| tick)
    }
}
