//! The broad phase: which bounding boxes overlap? Only those pairs are worth an exact test.
//!
//! All three ways find the same pairs. They differ in how many boxes they compare to do so.

mod grid;
pub mod sweep_and_prune;

pub use grid::Grid;

use crate::geometry::Aabb;
use crate::keyword::keywords;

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
    /// Reports each overlapping pair once, the lower index first. Returns the number of comparisons made.
    pub fn find(self, boxes: &[Aabb], found: &mut impl FnMut(usize, usize)) -> u64 {
        match self {
            Self::AllPairs => all_pairs(boxes, found),
            Self::SweepAndPrune => sweep_and_prune::find(boxes, found, &mut ()),
            Self::Grid => Grid::fill(boxes, found).1,
        }
    }
}

fn all_pairs(boxes: &[Aabb], found: &mut impl FnMut(usize, usize)) -> u64 {
    for (j, later) in boxes.iter().enumerate() {
        for (i, earlier) in boxes[..j].iter().enumerate() {
            if earlier.overlaps(later) {
                found(i, j);
            }
        }
    }
    pair_count(boxes.len())
}

/// n(n − 1)/2.
pub fn pair_count(bodies: usize) -> u64 {
    bodies as u64 * bodies.saturating_sub(1) as u64 / 2
}
