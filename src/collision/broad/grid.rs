//! A uniform grid: each box is filed under the cell of its lowest corner.
//!
//! A box can only meet boxes filed nearby, and a cell holds about one, so the work grows linearly.
//! The few boxes much larger than the rest are kept aside and compared with everything.

use glam::UVec3;

use crate::geometry::{Aabb, DVec3};

const END: u32 = u32::MAX;
/// How many boxes are looked at to choose the cell size.
const SAMPLE: usize = 256;

pub struct Grid {
    origin: DVec3,
    cells_per_unit: f64,
    last_cell: UVec3,
    /// The size of the largest box that is filed in a cell.
    reach: f64,
    /// Each cell's newest entry. Entries link to older ones.
    heads: Vec<u32>,
    oversized: u32,
    entries: Vec<Entry>,
    /// Where in `entries` each box is.
    places: Vec<u32>,
}

struct Entry {
    bounds: Aabb,
    index: u32,
    next: u32,
}

impl Grid {
    /// Files the boxes and reports the overlapping pairs on the way. Also returns the comparisons made.
    pub fn fill(boxes: &[Aabb], found: &mut impl FnMut(usize, usize)) -> (Self, u64) {
        let (mut grid, mut comparisons) = (Self::sized_for(boxes), 0);
        for (j, bounds) in boxes.iter().enumerate() {
            comparisons += grid.overlapping(bounds, &mut |i| found(i, j));
            grid.insert(j, *bounds);
        }
        (grid, comparisons)
    }

    /// Percentiles keep one stray or huge box from stretching the grid. Strays share the outer cells.
    fn sized_for(boxes: &[Aabb]) -> Self {
        let count = boxes.len().min(SAMPLE);
        let pick = |i: usize| if count == boxes.len() { i } else { i.wrapping_mul(2_654_435_761) % boxes.len() };
        let percentile = |share: f64, measure: &dyn Fn(&Aabb) -> f64| {
            let mut values: Vec<f64> = (0..count).map(|i| measure(&boxes[pick(i)])).collect();
            values.sort_unstable_by(f64::total_cmp);
            values.get((share * count as f64) as usize).copied().unwrap_or(0.0)
        };
        let corner = |share: f64| DVec3::from_array([0, 1, 2].map(|axis| percentile(share, &|b| b.min[axis])));
        let (origin, span) = (corner(0.01), corner(0.99) - corner(0.01));
        let usual = 2.0 * percentile(0.9, &|bounds| bounds.size().max_element());
        let sizes = boxes.iter().map(|bounds| bounds.size().max_element());
        let reach = sizes.filter(|&size| size <= usual).fold(0.0, f64::max) * 1.1;
        let mut cell = reach.max(span.max_element() / boxes.len().max(1) as f64).max(1e-100);
        while ((span / cell).floor() + 1.0).element_product() > boxes.len() as f64 + 1.0 {
            cell *= 1.1;
        }
        let last_cell = (span / cell).as_uvec3();
        let heads = vec![END; (last_cell + 1).element_product() as usize];
        let entries = Vec::with_capacity(boxes.len() + boxes.len() / 8);
        Self {
            origin,
            cells_per_unit: 1.0 / cell,
            last_cell,
            reach,
            heads,
            oversized: END,
            entries,
            places: (0..boxes.len() as u32).collect(),
        }
    }

    #[inline]
    fn cell_of(&self, p: DVec3) -> UVec3 {
        ((p - self.origin) * self.cells_per_unit).as_uvec3().min(self.last_cell)
    }

    #[inline]
    fn slot(&self, cell: UVec3) -> usize {
        (cell.x + (self.last_cell.x + 1) * (cell.y + (self.last_cell.y + 1) * cell.z)) as usize
    }

    /// Files a box afresh, after a hit has changed its course.
    pub fn replace(&mut self, index: usize, bounds: Aabb) {
        let (place, fresh) = (self.places[index] as usize, self.entries.len() as u32);
        let old = std::mem::replace(&mut self.entries[place].bounds, Aabb::EMPTY);
        if self.home(&old) == self.home(&bounds) {
            self.entries[place].bounds = bounds;
        } else {
            self.places[index] = fresh;
            self.insert(index, bounds);
        }
    }

    /// The cell that a box is filed under, unless it is oversized.
    #[inline]
    fn home(&self, bounds: &Aabb) -> Option<usize> {
        (bounds.size().max_element() * 1.01 <= self.reach).then(|| self.slot(self.cell_of(bounds.min)))
    }

    fn insert(&mut self, index: usize, bounds: Aabb) {
        let head = match self.home(&bounds) {
            Some(slot) => &mut self.heads[slot],
            None => &mut self.oversized,
        };
        let next = std::mem::replace(head, self.entries.len() as u32);
        self.entries.push(Entry { bounds, index: index as u32, next });
    }

    /// Reports every filed box that overlaps `bounds`. Returns the number of comparisons made.
    pub fn overlapping(&self, bounds: &Aabb, found: &mut impl FnMut(usize)) -> u64 {
        let mut comparisons = 0;
        let mut links = [self.oversized; 32];
        let mut count = usize::from(self.oversized != END);
        // Which cells are empty cannot be predicted, so the others are gathered without a branch and walked together.
        let mut walk = |links: &mut [u32; 32], count: &mut usize| {
            while *count > 0 {
                for index in 0..std::mem::take(count) {
                    let entry = &self.entries[links[index] as usize];
                    comparisons += 1;
                    if entry.bounds.overlaps(bounds) {
                        found(entry.index as usize);
                    }
                    links[*count] = entry.next;
                    *count += usize::from(entry.next != END);
                }
            }
        };
        let (low, high) = (self.cell_of(bounds.min - self.reach), self.cell_of(bounds.max));
        for z in low.z..high.z + 1 {
            for y in low.y..high.y + 1 {
                let row = self.slot(UVec3::new(low.x, y, z));
                for &head in &self.heads[row..=row + (high.x - low.x) as usize] {
                    links[count] = head;
                    count += usize::from(head != END);
                    if count == links.len() {
                        walk(&mut links, &mut count);
                    }
                }
            }
        }
        walk(&mut links, &mut count);
        comparisons
    }
}
