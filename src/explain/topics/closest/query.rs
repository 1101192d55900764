//! Runs the closest-point query for the explained pair, and keeps its record.

use crate::collision::{Record, closest};
use crate::explain::Explanation;
use crate::explain::topics::rows::without_noise;
use crate::explain::topics::target::{SimpleShape, simple_target};
use crate::figure::Number;
use crate::geometry::DVec3;

pub struct ClosestPoint {
    /// The sphere's center.
    pub p: DVec3,
    /// The sphere's radius.
    pub r: f64,
    pub shape: SimpleShape,
    /// The point of the shape that is closest to `p`. For a capsule, it is on the segment inside.
    pub q: DVec3,
    pub record: Record,
}

impl ClosestPoint {
    pub fn new(explanation: &Explanation) -> Option<Self> {
        let sphere = explanation.sphere()?;
        let p = explanation.center(sphere);
        let r = explanation.setup.spheres[sphere].radius;
        let shape = simple_target(explanation)?;
        let mut record = Record::on();
        let q = match &shape {
            SimpleShape::Capsule(rod) => closest::on_segment(rod.from, rod.to, p, &mut record),
            SimpleShape::Flat(flat) => closest::on_flat(flat, p, &mut record),
            SimpleShape::Box(bounds) => closest::on_box(bounds, p, &mut record),
        };
        Some(Self { p, r, shape, q, record })
    }

    /// A number that the query for this kind of shape always records.
    pub fn number(&self, name: &str) -> f64 {
        self.record.find(name).unwrap_or_default()
    }

    /// A vector that the query for this kind of shape always records.
    pub fn vector(&self, name: &str) -> DVec3 {
        self.record.vectors(name).next().unwrap_or_default()
    }

    /// Whether the perpendicular from `p` lands within a flat wall.
    pub fn is_foot_inside(&self) -> bool {
        self.record.checks("inside").next() == Some(true)
    }

    pub fn distance(&self) -> f64 {
        self.p.distance(self.q)
    }

    /// The radius of a capsule around its segment, and 0 for any other shape.
    pub fn thickness(&self) -> f64 {
        if let SimpleShape::Capsule(rod) = self.shape { rod.radius } else { 0.0 }
    }

    /// The greatest distance at which the sphere touches the shape.
    pub fn reach(&self) -> f64 {
        self.r + self.thickness()
    }

    pub fn is_touching(&self) -> bool {
        self.distance() <= self.reach()
    }

    /// A vector of this query, as it is printed.
    pub fn shown(&self, v: DVec3) -> Number {
        without_noise(v, self.p.length() + self.q.length())
    }

    /// A recorded fraction of the segment, with enough digits to tell it from 0 and 1.
    pub fn shown_fraction(&self, name: &str) -> Number {
        Number::beside(self.number(name), &[0.0, 1.0])
    }
}
