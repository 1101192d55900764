//! The closest point, with the values on the way to it.

use crate::explain::Explanation;
use crate::explain::topics::target::{self, Plain};
use crate::geometry::{Aabb, DVec3, Flat, Rod, nearest_on_segment};

pub struct Found {
    pub p: DVec3,
    pub q: DVec3,
    pub r: f64,
    pub way: Way,
}

pub enum Way {
    /// `t` is as it was before it was clamped.
    Segment {
        rod: Rod,
        t: f64,
    },
    /// `on_edges` has each edge's closest point, and is empty if the foot is inside.
    Flat {
        flat: Box<Flat>,
        height: f64,
        foot: DVec3,
        on_edges: Vec<DVec3>,
    },
    Box(Aabb),
}

impl Found {
    pub fn new(explanation: &Explanation) -> Option<Self> {
        let sphere = explanation.sphere()?;
        let p = explanation.center(sphere);
        let (q, way) = match target::plain(explanation)? {
            Plain::Rod(rod) => {
                let e = rod.to - rod.from;
                let t = if e == DVec3::ZERO { 0.0 } else { (p - rod.from).dot(e) / e.dot(e) };
                (nearest_on_segment(rod.from, rod.to, p).0, Way::Segment { rod, t })
            }
            Plain::Flat(flat) => {
                let height = flat.height(p);
                let edges = flat.edges().filter(|_| !flat.is_over(p));
                let on_edges = edges.map(|(a, b)| nearest_on_segment(a, b, p).0).collect();
                (
                    flat.nearest(p).point,
                    Way::Flat {
                        flat: Box::new(flat),
                        height,
                        foot: p - height * flat.plane.n,
                        on_edges,
                    },
                )
            }
            Plain::Box(bounds) => (p.clamp(bounds.min, bounds.max), Way::Box(bounds)),
        };
        Some(Self { p, q, r: explanation.setup.spheres[sphere].radius, way })
    }

    pub fn distance(&self) -> f64 {
        self.p.distance(self.q)
    }

    /// The radius of a capsule around its segment.
    pub fn thickness(&self) -> f64 {
        if let Way::Segment { rod, .. } = self.way { rod.radius } else { 0.0 }
    }

    pub fn is_within(&self) -> bool {
        self.distance() <= self.r + self.thickness()
    }

    /// The size of the numbers that went in.
    pub fn size(&self) -> f64 {
        self.p.length() + self.q.length()
    }
}
