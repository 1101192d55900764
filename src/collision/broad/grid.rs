//! A uniform grid: each box is filed under the cell of its lowest corner.
//!
//! A box can only meet boxes filed nearby, and a cell holds about one, so the work grows linearly.
//! The few boxes much larger than the rest are kept aside and compared with everything.

use std::ops::Range;

use glam::UVec3;

use super::pairs::OverlappingPairs;
use crate::geometry::{Aabb, DVec3};

/// Ends a linked list of refiled entries.
const END: u32 = u32::MAX;
/// How many boxes are looked at to choose the cell size.
const SAMPLE: usize = 256;
/// Points that all lie in one place still need a cell size to divide by.
const SMALLEST_CELL: f64 = 1e-100;

pub struct Grid {
    cells: Cells,
    /// Sorted by cell, so that neighbors in space are neighbors in memory. Refiled boxes follow.
    entries: Vec<Entry>,
    /// Where each cell's entries start. One more cell, the last, holds the oversized boxes.
    starts: Vec<u32>,
    /// Each cell's newest refiled entry. It links to older ones.
    refiled: Vec<u32>,
    /// Where in `entries` each box is.
    places: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Aabb,
    index: u32,
    /// The next older refiled entry of the same cell.
    next: u32,
}

impl Grid {
    /// Files the boxes and finds the overlapping pairs.
    pub fn fill(boxes: &[Aabb]) -> (Self, OverlappingPairs) {
        let cells = Cells::sized_for(boxes);
        let mut places: Vec<u32> = boxes.iter().map(|bounds| cells.home(bounds) as u32).collect();
        // A counting sort: count each cell's boxes, add the counts up, and deal the boxes out.
        let mut starts = vec![0_u32; cells.oversized() + 2];
        for &home in &places {
            starts[home as usize] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut order = vec![0_u32; boxes.len()];
        for (index, place) in (0..).zip(&mut places) {
            starts[*place as usize] -= 1;
            *place = starts[*place as usize];
            order[*place as usize] = index;
        }
        let mut entries = Vec::with_capacity(boxes.len() + boxes.len() / 8);
        entries.extend(order.into_iter().map(|index| Entry {
            bounds: boxes[index as usize],
            index,
            next: END,
        }));
        let grid =
            Self { refiled: vec![END; cells.oversized() + 1], cells, entries, starts, places };
        let found = grid.pairs();
        (grid, found)
    }

    /// The overlapping pairs of a grid in which nothing has been refiled.
    fn pairs(&self) -> OverlappingPairs {
        let mut found = OverlappingPairs::default();
        for (place, entry) in self.entries.iter().enumerate() {
            // Each pair is found from the box that is filed first.
            let own_layer = self.cells.of(entry.bounds.min).z;
            self.cells.rows(&entry.bounds, own_layer, |row| {
                let first = (self.starts[row.start] as usize).max(place + 1);
                let end = self.starts[row.end] as usize;
                for other in self.entries.get(first..end).unwrap_or_default() {
                    found.compare(
                        (entry.index as usize, &entry.bounds),
                        (other.index as usize, &other.bounds),
                    );
                }
            });
            if found.is_too_many() {
                break;
            }
        }
        found
    }

    /// Gives a box new bounds, after a hit has changed its sphere's path, and refiles it if its
    /// cell has changed.
    pub fn replace(&mut self, index: usize, bounds: Aabb) {
        let place = self.places[index] as usize;
        let home = self.cells.home(&bounds);
        let old = std::mem::replace(&mut self.entries[place].bounds, bounds);
        if self.cells.home(&old) != home {
            self.entries[place].bounds = Aabb::EMPTY;
            self.places[index] = self.entries.len() as u32;
            let next = std::mem::replace(&mut self.refiled[home], self.places[index]);
            self.entries.push(Entry { bounds, index: index as u32, next });
        }
    }

    /// Reports every box that overlaps `bounds`.
    pub fn overlapping(&self, bounds: &Aabb, found: &mut impl FnMut(usize)) {
        let mut compare = |entry: &Entry| {
            if entry.bounds.overlaps(bounds) {
                found(entry.index as usize);
            }
        };
        self.cells.rows(bounds, 0, |row| {
            for entry in
                &self.entries[self.starts[row.start] as usize..self.starts[row.end] as usize]
            {
                compare(entry);
            }
            for mut link in self.refiled[row].iter().copied() {
                while let Some(entry) = self.entries.get(link as usize) {
                    compare(entry);
                    link = entry.next;
                }
            }
        });
    }
}

/// How space is cut up. Cells are numbered along x, then y, then z.
struct Cells {
    origin: DVec3,
    /// 1 / the size of a cell.
    per_unit: f64,
    /// The coordinates of the last cell.
    last: UVec3,
    /// The size of the largest box that is filed in a cell.
    reach: f64,
}

impl Cells {
    /// Chooses the cells. Percentiles keep one stray or huge box from stretching the grid: strays
    /// share the outer cells.
    fn sized_for(boxes: &[Aabb]) -> Self {
        let count = boxes.len().min(SAMPLE);
        let pick = |i: usize| {
            if count == boxes.len() { i } else { i.wrapping_mul(2_654_435_761) % boxes.len() }
        };
        let percentile = |share: f64, measure: &dyn Fn(&Aabb) -> f64| {
            let mut values: Vec<f64> = (0..count).map(|i| measure(&boxes[pick(i)])).collect();
            values.sort_unstable_by(f64::total_cmp);
            values.get((share * count as f64) as usize).copied().unwrap_or(0.0)
        };
        let corner = |share: f64| {
            DVec3::from_array([0, 1, 2].map(|axis| percentile(share, &|b| b.min[axis])))
        };
        let origin = corner(0.01);
        let span = corner(0.99) - corner(0.01);
        let usual = 2.0 * percentile(0.9, &|bounds| bounds.size().max_element());
        let sizes = boxes.iter().map(|bounds| bounds.size().max_element());
        let reach = sizes.filter(|&size| size <= usual).fold(0.0, f64::max) * 1.1;
        let mut cell = reach.max(span.max_element() / boxes.len().max(1) as f64).max(SMALLEST_CELL);
        while ((span / cell).floor() + 1.0).element_product() > boxes.len() as f64 + 1.0 {
            cell *= 1.1;
        }
        let last = (span / cell).as_uvec3();
        Self { origin, per_unit: 1.0 / cell, last, reach }
    }

    /// The coordinates of the cell that holds `p`.
    #[inline]
    fn of(&self, p: DVec3) -> UVec3 {
        ((p - self.origin) * self.per_unit).as_uvec3().min(self.last)
    }

    #[inline]
    fn number(&self, cell: UVec3) -> usize {
        (cell.x + (self.last.x + 1) * (cell.y + (self.last.y + 1) * cell.z)) as usize
    }

    /// The number of the extra cell for boxes that are too large to file.
    #[inline]
    fn oversized(&self) -> usize {
        self.number(self.last) + 1
    }

    /// The number of the cell that a box is filed under.
    #[inline]
    fn home(&self, bounds: &Aabb) -> usize {
        if bounds.size().max_element() * 1.01 <= self.reach {
            self.number(self.of(bounds.min))
        } else {
            self.oversized()
        }
    }

    /// Visits the runs of cells, from the layer `least_z` up, that may hold a box that overlaps
    /// `bounds`.
    #[inline]
    fn rows(&self, bounds: &Aabb, least_z: u32, mut visit: impl FnMut(Range<usize>)) {
        let low = self.of(bounds.min - self.reach);
        let high = self.of(bounds.max);
        for z in low.z.max(least_z)..high.z + 1 {
            for y in low.y..high.y + 1 {
                let first = self.number(UVec3::new(low.x, y, z));
                let last = self.number(UVec3::new(high.x, y, z));
                visit(first..last + 1);
            }
        }
        visit(self.oversized()..self.oversized() + 1);
    }
}
