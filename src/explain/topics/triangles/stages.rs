//! The test of two triangles, in stages: A's signs, B's signs, the two intervals, and the result.

use crate::collision::triangles::{PlaneCuts, Triangle, is_on_one_side, meet};
use crate::explain::{Simulation, ViewState, pair};
use crate::figure::Number;
use crate::geometry::{Extent, Shape};
use crate::sim::Target;

pub struct TriangleStages {
    pub bodies: [Target; 2],
    pub triangles: [Triangle; 2],
    pub cuts: PlaneCuts,
    pub is_hit: bool,
    /// 0 shows only the triangles.
    pub reached: usize,
}

impl TriangleStages {
    pub fn new(simulation: &Simulation, view_state: &ViewState) -> Option<Self> {
        let corners = |shape: &Shape| match shape {
            Shape::Flat(flat) if flat.extent == Extent::Triangle => flat.triangles().next(),
            _ => None,
        };
        let [(first, a), (second, b)] =
            pair::shapes(simulation, view_state, |_, shape| corners(shape).is_some())?;
        let a = corners(&a)?;
        let b = corners(&b)?;
        let cuts = PlaneCuts::of(a, b)?;
        let stages = Self {
            bodies: [first, second],
            triangles: [a, b],
            cuts,
            is_hit: meet(a, b),
            reached: 0,
        };
        Some(Self { reached: view_state.reached(stages.stage_count()), ..stages })
    }

    /// Whether triangle 0 or 1 reaches the other's plane.
    pub fn reaches(&self, side: usize) -> bool {
        !is_on_one_side(self.cuts.heights[side].map(|h| i32::from(h > 0.0) - i32::from(h < 0.0)))
    }

    /// How many of the two sign tests run.
    pub fn sign_tests(&self) -> usize {
        if self.reaches(0) { 2 } else { 1 }
    }

    pub fn stage_count(&self) -> usize {
        self.sign_tests() + usize::from(self.cuts.line.is_some()) + 1
    }

    pub fn is_finished(&self) -> bool {
        self.reached == self.stage_count()
    }

    /// The signed distances of triangle 0's or 1's corners from the other's plane, as printed.
    pub fn heights(&self, side: usize) -> [Number; 3] {
        self.cuts.heights[side].map(|h| Number::new(h).signed())
    }

    /// Each triangle's interval on the line that the planes share, once that stage is reached. Each
    /// end keeps enough digits to be told from the other interval's.
    pub fn intervals(&self) -> Option<[[Number; 2]; 2]> {
        if self.reached < 3 {
            return None;
        }
        let (d, segments) = self.cuts.line?;
        let [a, b] = segments.map(|ends| ends.map(|end| d.dot(end)));
        let shown = |ends: [f64; 2], other: [f64; 2]| {
            ends.map(|end| {
                if self.is_too_close_to_show() {
                    Number::new(end)
                } else {
                    Number::beside(end, &other)
                }
            })
        };
        Some([shown(a, b), shown(b, a)])
    }

    /// Whether the intervals' ends differ only by rounding error. The verdict comes from exact
    /// signs, so it might then contradict them.
    pub fn is_too_close_to_show(&self) -> bool {
        let size =
            self.triangles.as_flattened().iter().map(|corner| corner.length()).fold(0.0, f64::max);
        self.cuts.line.is_some_and(|(d, [a, b])| {
            let gap = d.dot(a[0] - b[1]).max(d.dot(b[0] - a[1]));
            (gap <= 0.0) != self.is_hit || (gap != 0.0 && gap.abs() <= 1e-13 * size)
        })
    }
}
