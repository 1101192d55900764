//! Names for what the simulation knows, such as `swept.hit_tick` or `p1.z`.
//!
//! Captions quote them in double braces, questions ask for them, and challenges compare them.

use std::fmt;

use super::node::Data;
use super::value::{FieldValue, text, unknown};
use crate::methods::Method;
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Message, Words, msg};

keywords! {
    #[derive(Default)]
    pub enum Quantity {
        // The whole flight. These come first.
        #[default]
        Hit = "hit",
        Hits = "hits",
        HitTick = "hit-tick",
        HitL = "hit-l",
        HitCenter = "hit-center",
        HitNormal = "hit-normal",
        Cause = "cause",
        MostHits = "most-hits",
        End = "end",
        Rebound = "rebound",
        OtherRebound = "other-rebound",
        EndVelocity = "end-velocity",
        // The explained sphere and wall.
        Start = "start",
        V = "v",
        R = "r",
        Speed = "speed",
        Origin = "origin",
        U = "u",
        W = "w",
        N = "n",
        D = "d",
        Count = "count",
        Restitution = "restitution",
        Ticks = "ticks",
        Gravity = "gravity",
        Mass = "mass",
        OtherMass = "other-mass",
        WallVelocity = "wall-velocity",
        // The tick on show.
        Tick = "tick",
        TickHit = "tick-hit",
        TickHits = "tick-hits",
        P0 = "p0",
        P1 = "p1",
        Position = "position",
        Velocity = "velocity",
        Before = "before",
        After = "after",
        Product = "product",
        Det = "det",
        L = "l",
        S = "s",
        T = "t",
        Distance = "distance",
        Drift = "drift",
        CTick = "c-tick",
        // The points that walk over the line and the plane.
        Along = "along",
        LinePoint = "line-point",
        OnSegment = "on-segment",
        PointS = "point-s",
        PointT = "point-t",
        PlanePoint = "plane-point",
        OnWall = "on-wall",
        // Many bodies, and two convex shapes.
        Bodies = "bodies",
        AllPairs = "all-pairs",
        BoxPairs = "box-pairs",
        Comparisons = "comparisons",
        SphereHits = "sphere-hits",
        Gap = "gap",
        Depth = "depth",
        Touching = "touching",
        GjkSteps = "gjk-steps",
        Axes = "axes",
        Straddles = "straddles",
        TrianglePairs = "triangle-pairs",
        Crossings = "crossings",
        // The closest point, and the ray.
        Closest = "closest",
        ClosestT = "closest-t",
        ClosestDistance = "closest-distance",
        Within = "within",
        RayHit = "ray-hit",
        RayL = "ray-l",
        RayExit = "ray-exit",
        Discriminant = "discriminant",
    }
}

/// `[method.]quantity[.x|.y|.z]`. Without a method, the scene's own applies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fact {
    pub method: Option<Method>,
    pub quantity: Quantity,
    pub axis: Option<usize>,
}

const AXES: [&str; 3] = ["x", "y", "z"];

impl Fact {
    /// Whether it takes more than the tick on show to know.
    pub fn is_about_the_flight(self) -> bool {
        self.quantity <= Quantity::EndVelocity
    }

    /// Whether it is answered with "hit" or "miss", more than with "yes" or "no".
    pub fn is_about_a_hit(self) -> bool {
        matches!(self.quantity, Quantity::Hit | Quantity::TickHit | Quantity::RayHit)
    }

    pub fn parse(text: &str) -> Result<Self, Message> {
        let mut parts = text.trim().split('.').peekable();
        let method = parts.next_if(|part| Method::parse(part).is_some()).and_then(Method::parse);
        let name = parts.next().unwrap_or("");
        let quantity = Quantity::parse(name).ok_or_else(|| unknown(name, &Quantity::names()))?;
        let rest = parts.collect::<Vec<_>>().join(".");
        let axis = AXES.iter().position(|axis| *axis == rest);
        if axis.is_none() && !rest.is_empty() {
            return Err(unknown(&rest, &AXES));
        }
        Ok(Self { method, quantity, axis })
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.method.map(Method::name),
            Some(self.quantity.name()),
            self.axis.map(|axis| AXES[axis]),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("."))
    }
}

keywords! {
    #[derive(Default)]
    pub enum Relation {
        #[default]
        Equal = "==",
        Unequal = "!=",
        AtMost = "<=",
        AtLeast = ">=",
        Less = "<",
        Greater = ">",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Fact(Fact),
    Number(f64),
}

/// A comparison such as `parametric.hits == 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub fact: Fact,
    pub relation: Relation,
    pub other: Operand,
}

impl Default for Condition {
    fn default() -> Self {
        Self { fact: Fact::default(), relation: Relation::Equal, other: Operand::Number(1.0) }
    }
}

impl Condition {
    pub fn parse(text: &str) -> Result<Self, Message> {
        let split =
            |&relation: &Relation| text.split_once(relation.name()).map(|sides| (relation, sides));
        let (relation, (left, right)) =
            Relation::ALL.iter().find_map(split).ok_or(msg!("want-comparison"))?;
        let other = match right.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Operand::Number(number),
            _ => Operand::Fact(Fact::parse(right)?),
        };
        Ok(Self { fact: Fact::parse(left)?, relation, other })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} ", self.fact, self.relation.name())?;
        match self.other {
            Operand::Fact(fact) => fact.fmt(out),
            Operand::Number(number) => number.fmt(out),
        }
    }
}

macro_rules! written_as_text {
    ($($kind:ty),+) => {
        $(impl FieldValue for $kind {
            fn read(&mut self, data: &Data) -> Result<(), Message> {
                Self::parse(text(data)?).map(|parsed| *self = parsed)
            }

            fn write(&self) -> Data {
                Data::Text(self.to_string())
            }

            fn schema(&self) -> serde_json::Value {
                String::new().schema()
            }
        })+
    };
}
written_as_text!(Fact, Condition);

/// Replaces each `{{name}}` or `{{ name }}`. Other braces, such as TeX's, are left alone.
pub fn fill_placeholders(text: &str, mut fill: impl FnMut(&str) -> String) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some(open) = rest.find("{{") {
        let inside = rest[open + 2..].trim_start_matches(' ');
        let length = inside
            .find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
            .unwrap_or(inside.len());
        // No fact starts with a digit, so TeX's `x^{{2}}` is left alone too.
        if inside.starts_with(|c: char| c.is_ascii_alphabetic())
            && let Some(after) = inside[length..].trim_start_matches(' ').strip_prefix("}}")
        {
            filled += &rest[..open];
            filled += &fill(&inside[..length]);
            rest = after;
        } else {
            filled += &rest[..=open];
            rest = &rest[open + 1..];
        }
    }
    filled + rest
}

pub fn check_placeholders(text: &str) -> Result<(), Message> {
    let mut fault = None;
    fill_placeholders(text, |name| {
        // The list of every fact is too long for a line.
        let cause = |cause: Message| {
            if cause.key == "unknown-choose" { msg!("no-such-fact", name = name) } else { cause }
        };
        fault = fault.take().or(Fact::parse(name).err().map(cause));
        String::new()
    });
    fault.map_or(Ok(()), Err)
}

/// The facts that a text quotes, in either language.
pub fn facts_in(words: &Words) -> Vec<Fact> {
    let mut facts = Vec::new();
    for text in [&words.english, &words.japanese] {
        fill_placeholders(text, |name| {
            facts.extend(Fact::parse(name));
            String::new()
        });
    }
    facts
}
