//! The separating axis test for two oriented boxes. They are apart exactly when their shadows
//! (projections) are apart on one of fifteen axes.

use crate::geometry::tolerance::MARGIN;
use crate::geometry::{DVec3, unit};

/// Two edges count as parallel when the sine between them is smaller than this. Their cross product
/// would be mostly rounding error, and the face normals stand in for it.
const MIN_SINE: f64 = 1e-7;

/// An oriented bounding box, named as in the listing on screen.
#[derive(Clone, Copy, Debug)]
pub struct TurnedBox {
    pub center: DVec3,
    /// The unit vectors along the box's edges.
    pub axes: [DVec3; 3],
    /// Half the length of each edge.
    pub half: DVec3,
}

impl TurnedBox {
    /// Half the length of the box's shadow on `axis`.
    pub fn reach(&self, axis: DVec3) -> f64 {
        (0..3).map(|i| self.half[i] * self.axes[i].dot(axis).abs()).sum()
    }

    /// A corner that lies farthest in the direction `toward`.
    pub fn corner(&self, toward: DVec3) -> DVec3 {
        self.center
            + (0..3)
                .map(|i| self.half[i].copysign(self.axes[i].dot(toward)) * self.axes[i])
                .sum::<DVec3>()
    }
}

/// Where an axis comes from: the normal of a face of box 0 or 1, or the cross product of an edge of
/// each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AxisSource {
    Face { of: usize, axis: usize },
    Edges([usize; 2]),
}

/// The two shadows on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Shadows {
    pub axis: DVec3,
    /// Half the length of each shadow.
    pub reaches: [f64; 2],
    /// The distance between the middles of the shadows.
    pub distance: f64,
    /// Negative if the shadows overlap, and 0 if rounding cannot tell them from touching.
    pub gap: f64,
}

/// Each axis in turn, up to the first that separates. Parallel edges give no axis.
pub fn try_axes(a: &TurnedBox, b: &TurnedBox) -> Vec<(AxisSource, Option<Shadows>)> {
    let faces = (0..6).map(|i| AxisSource::Face { of: i / 3, axis: i % 3 });
    let mut tried = Vec::new();
    for source in faces.chain((0..9).map(|i| AxisSource::Edges([i / 3, i % 3]))) {
        let axis = match source {
            AxisSource::Face { of, axis } => Some([a, b][of].axes[axis]),
            AxisSource::Edges([i, j]) => {
                let n = a.axes[i].cross(b.axes[j]);
                if n.length() > MIN_SINE { unit(n) } else { None }
            }
        };
        let shadows = axis.map(|axis| {
            let reaches = [a.reach(axis), b.reach(axis)];
            let distance = (b.center - a.center).dot(axis).abs();
            let gap = distance - (reaches[0] + reaches[1]);
            let gap = if gap.abs() <= MARGIN * distance { 0.0 } else { gap };
            Shadows { axis, reaches, distance, gap }
        });
        tried.push((source, shadows));
        if shadows.is_some_and(|shadows| shadows.gap > 0.0) {
            break;
        }
    }
    tried
}

/// The index and shadows of the axis that separates the boxes. If none does, of the axis with the
/// least overlap, which is the shortest way out.
pub fn decisive(tried: &[(AxisSource, Option<Shadows>)]) -> Option<(usize, Shadows)> {
    let mut best: Option<(usize, Shadows)> = None;
    for (index, &(_, shadows)) in tried.iter().enumerate() {
        let Some(shadows) = shadows else { continue };
        // On a tie, to within rounding, the earlier axis stays.
        if best.is_none_or(|(_, best)| shadows.gap > best.gap + MARGIN * best.gap.abs()) {
            best = Some((index, shadows));
        }
    }
    best
}
