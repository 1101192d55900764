//! What a broad phase has found, and the work that it took.

use crate::geometry::Aabb;

/// A search stops soon after finding this many pairs. All the pairs of a large pile would not fit
/// in memory.
pub const MAX_PAIRS: usize = 5_000_000;

#[derive(Default)]
pub struct OverlappingPairs {
    /// Each overlapping pair once, the lower index first.
    pub pairs: Vec<(usize, usize)>,
    pub comparisons: u64,
}

impl OverlappingPairs {
    /// Compares two boxes, each given with its index, and keeps the pair if they overlap.
    #[inline]
    pub fn compare(&mut self, (i, a): (usize, &Aabb), (j, b): (usize, &Aabb)) {
        self.comparisons += 1;
        if a.overlaps(b) {
            self.pairs.push((i.min(j), i.max(j)));
        }
    }

    pub fn is_too_many(&self) -> bool {
        self.pairs.len() > MAX_PAIRS
    }
}
