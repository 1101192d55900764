//! The broad phase: which bounding boxes overlap? Only those pairs are worth an exact test.
//!
//! All three algorithms find the same pairs. They differ in how many boxes they compare to do so.

mod grid;
mod pairs;
pub mod sweep_and_prune;

pub use grid::Grid;
pub use pairs::{MAX_PAIRS, OverlappingPairs};

use crate::geometry::{Aabb, Bvh};
use crate::text::keyword::keywords;

keywords! {
    #[derive(Default)]
    pub enum BroadPhase {
        AllPairs = "all-pairs",
        SweepAndPrune = "sweep-and-prune",
        #[default]
        Grid = "grid",
    }
}

impl BroadPhase {
    pub fn find(self, boxes: &[Aabb]) -> OverlappingPairs {
        match self {
            Self::AllPairs => all_pairs(boxes),
            Self::SweepAndPrune => sweep_and_prune::find(boxes, &mut ()),
            Self::Grid => Grid::fill(boxes).1,
        }
    }
}

fn all_pairs(boxes: &[Aabb]) -> OverlappingPairs {
    let mut found = OverlappingPairs::default();
    for (j, later) in boxes.iter().enumerate() {
        for (i, earlier) in boxes[..j].iter().enumerate() {
            found.compare((i, earlier), (j, later));
        }
        if found.is_too_many() {
            break;
        }
    }
    found
}

/// Finds the pairs with a bounding volume hierarchy, which suits boxes of any shapes and sizes. The
/// grid is quicker for a crowd, but one cell size cannot suit long slabs.
pub fn with_a_tree(boxes: &[Aabb]) -> OverlappingPairs {
    let tree = Bvh::new(boxes);
    let mut found = OverlappingPairs::default();
    // A pair is found from whichever comes first, so that a pile reaches the limit after a few
    // boxes.
    let mut is_done = vec![false; boxes.len()];
    for j in tree.items() {
        is_done[j] = true;
        tree.search(&|bounds| bounds.overlaps(&boxes[j]).then_some(0.0), &mut |i| {
            if !is_done[i] {
                found.compare((i, &boxes[i]), (j, &boxes[j]));
            }
            0.0
        });
        if found.is_too_many() {
            break;
        }
    }
    found
}

/// How many pairs n bodies make: n(n − 1)/2.
pub fn pair_count(bodies: usize) -> u64 {
    bodies as u64 * bodies.saturating_sub(1) as u64 / 2
}
