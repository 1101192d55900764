//! Sweep and prune: sort the ends of the boxes along x, and walk through them.
//!
//! A box is "active" from its start to its end. A starting box is compared with the active ones
//! only, since every other box is already clear of it along x. In a 3D crowd of n bodies about
//! n^(2/3) are active at once, so the work grows as n^(5/3).

use super::pairs::OverlappingPairs;
use crate::collision::Recorder;
use crate::geometry::Aabb;

/// What happened at one endpoint.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub x: f64,
    pub index: usize,
    pub starts: bool,
    /// The other boxes that are active here.
    pub active: Vec<usize>,
}

pub fn find(boxes: &[Aabb], record: &mut impl Recorder<Stop>) -> OverlappingPairs {
    // Adding 0 makes −0 into +0. At equal x, starts sort before ends, so that touching counts.
    let ends = |(index, bounds): (usize, &Aabb)| {
        [(bounds.min.x + 0.0, false, index), (bounds.max.x + 0.0, true, index)]
    };
    let mut endpoints: Vec<(f64, bool, usize)> = boxes.iter().enumerate().flat_map(ends).collect();
    endpoints.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));

    let mut active = Vec::<usize>::new();
    let mut found = OverlappingPairs::default();
    for (x, is_end, index) in endpoints {
        if is_end {
            active.retain(|&other| other != index);
        }
        record.note(|| Stop { x, index, starts: !is_end, active: active.clone() });
        if !is_end {
            for &other in &active {
                found.compare((other, &boxes[other]), (index, &boxes[index]));
            }
            active.push(index);
        }
        if found.is_too_many() {
            break;
        }
    }
    found
}
