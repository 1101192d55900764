//! Sweep and prune: sort the ends of the boxes along x, and walk through them.
//!
//! A box is "active" from its start to its end. A starting box is compared with the active ones
//! only, since every other box is already clear of it along x. In a 3D crowd of n bodies about
//! n^(2/3) are active at once, so the work grows as n^(5/3).

use super::pairs::OverlappingPairs;
use crate::collision::Recorder;
use crate::geometry::Aabb;

/// The state of the sweep at one endpoint, for the window to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub x: f64,
    pub index: usize,
    /// Whether the box starts here, or ends.
    pub starts: bool,
    /// The other boxes that are active here.
    pub active: Vec<usize>,
}

pub fn find(boxes: &[Aabb], record: &mut impl Recorder<Stop>) -> OverlappingPairs {
    let mut endpoints = Vec::with_capacity(2 * boxes.len());
    for (index, bounds) in boxes.iter().enumerate() {
        // Adding 0 makes −0 into +0, so that the two sort as equal.
        endpoints.push(Endpoint { x: bounds.min.x + 0.0, is_end: false, index });
        endpoints.push(Endpoint { x: bounds.max.x + 0.0, is_end: true, index });
    }
    // At equal x, starts sort before ends, so that touching counts.
    endpoints.sort_unstable_by(|a, b| {
        a.x.total_cmp(&b.x).then((a.is_end, a.index).cmp(&(b.is_end, b.index)))
    });

    let mut active = Vec::<usize>::new();
    let mut found = OverlappingPairs::default();
    for Endpoint { x, is_end, index } in endpoints {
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

/// The start or the end of a box along x.
struct Endpoint {
    x: f64,
    is_end: bool,
    index: usize,
}
