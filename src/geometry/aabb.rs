//! Axis-aligned bounding boxes.

use super::DVec3;

/// The slab test divides, so a step that grazes an edge may seem to leave the box just before it
/// enters. This relative error is forgiven.
const GRAZE: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    /// The box that holds no point. Its union with any box is that box.
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let mut bounds = Self::EMPTY;
        for p in points {
            bounds = bounds.union(Self { min: p, max: p });
        }
        bounds
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn shifted(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn center(&self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    /// The largest absolute coordinate, which sets the size of rounding errors.
    pub fn magnitude(&self) -> f64 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Whether two boxes overlap or touch.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // One comparison, where six would each be a branch to mispredict. A difference of f64s
        // never has the wrong sign.
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        let gap = |axis: usize| {
            larger(self.min[axis] - other.max[axis], other.min[axis] - self.max[axis])
        };
        larger(larger(gap(0), gap(1)), gap(2)) <= 0.0
    }

    /// The point of the box nearest to `p`, which is `p` itself if that is inside.
    pub fn nearest_point(&self, p: DVec3) -> DVec3 {
        p.max(self.min).min(self.max)
    }

    /// The distance from `p` to the box, which is 0 inside.
    pub fn distance(&self, p: DVec3) -> f64 {
        (p - self.nearest_point(p)).length()
    }

    /// The first and last l at which `p0 + l·v` is between the box's two faces across `axis`. A
    /// line that is parallel to those faces is between them always or never.
    #[inline]
    pub fn slab_span(&self, axis: usize, p0: DVec3, v: DVec3) -> Option<[f64; 2]> {
        let low = self.min[axis] - p0[axis];
        let high = self.max[axis] - p0[axis];
        if v[axis] != 0.0 {
            let a = low / v[axis];
            let b = high / v[axis];
            Some([a.min(b), a.max(b)])
        } else if low > 0.0 || high < 0.0 {
            None
        } else {
            Some([f64::NEG_INFINITY, f64::INFINITY])
        }
    }

    /// The slab test: the least l in [0, 1] at which `p0 + l·v` is in the box. A graze counts as a
    /// hit.
    #[inline]
    pub fn entry(&self, p0: DVec3, v: DVec3) -> Option<f64> {
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        for axis in 0..3 {
            let [first, last] = self.slab_span(axis, p0, v)?;
            enter = enter.max(first);
            leave = leave.min(last);
        }
        (enter <= leave * (1.0 + GRAZE)).then_some(enter)
    }

    /// Bits 0, 1 and 2 of a corner's index choose its x, y and z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|i| {
            DVec3::select([i & 1 != 0, i & 2 != 0, i & 4 != 0].into(), self.max, self.min)
        })
    }
}
