//! Two turned boxes. They are apart exactly when their shadows are apart on one of fifteen axes.

use crate::geometry::tolerance::MARGIN;
use crate::geometry::{DVec3, unit};

/// Edges whose sine is smaller are parallel. The axis between them would be mostly rounding, and
/// the faces stand in for it.
const LEAST_SINE: f64 = 1e-7;

#[derive(Clone, Copy, Debug)]
pub struct TurnedBox {
    pub center: DVec3,
    /// The directions of its edges, at length 1.
    pub axes: [DVec3; 3],
    pub half: DVec3,
}

impl TurnedBox {
    /// Half the length of its shadow on `axis`.
    pub fn reach(&self, axis: DVec3) -> f64 {
        (0..3).map(|i| self.half[i] * self.axes[i].dot(axis).abs()).sum()
    }

    /// A corner that lies farthest that way.
    pub fn corner(&self, toward: DVec3) -> DVec3 {
        self.center
            + (0..3)
                .map(|i| self.half[i].copysign(self.axes[i].dot(toward)) * self.axes[i])
                .sum::<DVec3>()
    }
}

/// Where an axis comes from: the normal of a face of box 0 or 1, or square to an edge of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AxisSource {
    Face { of: usize, axis: usize },
    Edges([usize; 2]),
}

/// The two shadows on one axis.
#[derive(Clone, Copy, Debug)]
pub struct Shadows {
    pub axis: DVec3,
    pub reaches: [f64; 2],
    /// Between their middles.
    pub distance: f64,
    /// Negative if they overlap, and 0 if rounding cannot tell them from touching.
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
                Some(a.axes[i].cross(b.axes[j])).filter(|n| n.length() > LEAST_SINE).and_then(unit)
            }
        };
        let shadows = axis.map(|axis| {
            let reaches = [a.reach(axis), b.reach(axis)];
            let distance = (b.center - a.center).dot(axis).abs();
            let gap = distance - (reaches[0] + reaches[1]);
            Shadows {
                axis,
                reaches,
                distance,
                gap: if gap.abs() <= MARGIN * distance { 0.0 } else { gap },
            }
        });
        tried.push((source, shadows));
        if shadows.is_some_and(|shadows| shadows.gap > 0.0) {
            break;
        }
    }
    tried
}

/// The axis that separates them, or else the one with the least overlap, which is the shortest way
/// out.
pub fn decisive(tried: &[(AxisSource, Option<Shadows>)]) -> Option<(usize, Shadows)> {
    let usable =
        tried.iter().enumerate().filter_map(|(index, (_, shadows))| Some((index, (*shadows)?)));
    usable.reduce(
        |best, next| if next.1.gap > best.1.gap + MARGIN * best.1.gap.abs() { next } else { best },
    )
}
