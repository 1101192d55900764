//! Mesh against mesh: down both trees of boxes at once, so that only triangles that are near each other get tested.

use glam::{DAffine3, DMat3};

use super::record::Recorder;
use super::triangles::{self, Triangle};
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, DVec3, LEAF_SIZE, Mesh};

#[derive(Clone, Debug, Default)]
pub struct Crossings {
    /// The triangles that meet, by their numbers in each mesh, in the order in which they were found.
    pub pairs: Vec<[u32; 2]>,
    pub box_pairs: u64,
    pub triangle_pairs: u64,
    /// The work ran past its limit, so there may be more.
    pub is_cut_short: bool,
}

/// One pair of boxes that was compared, and the counts once that was done.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub nodes: [usize; 2],
    pub depths: [u32; 2],
    pub outcome: Outcome,
    pub triangle_pairs: u64,
    pub found: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Apart,
    /// The box of this mesh, 0 or 1, is opened.
    Opens(usize),
    /// Neither holds any more boxes, so their triangles are tested.
    Leaves,
}

/// The search is given up after `most_work` pairs of boxes and of triangles in all.
pub fn crossings(a: &Mesh, b: &Mesh, most_work: u64, recorder: &mut impl Recorder<Visit>) -> Crossings {
    let (trees, mut found) = ([&a.surface.tree, &b.surface.tree], Crossings::default());
    if trees[0].is_empty() || trees[1].is_empty() {
        return found;
    }
    let (b_from_a, a_from_b) = (Viewpoint::new(a, b), Viewpoint::new(b, a));
    let mut waiting: Vec<([usize; 2], [u32; 2])> = vec![([0, 0], [0, 0])];
    while let Some((nodes, depths)) = waiting.pop() {
        if found.box_pairs + found.triangle_pairs >= most_work {
            return Crossings { is_cut_short: true, ..found };
        }
        found.box_pairs += 1;
        let boxes = [trees[0].bounds_of(nodes[0]), trees[1].bounds_of(nodes[1])];
        let outcome = if b_from_a.is_apart(boxes[0], boxes[1]) | a_from_b.is_apart(boxes[1], boxes[0]) {
            Outcome::Apart
        } else {
            let children = [trees[0].children(nodes[0]), trees[1].children(nodes[1])];
            // Opening the larger box keeps the two about the same size, and then they part soonest.
            let is_b_larger = b.scale * boxes[1].size().element_sum() > a.scale * boxes[0].size().element_sum();
            let side = usize::from(children[0].is_none() || (children[1].is_some() && is_b_larger));
            if let Some([first, second]) = children[side] {
                for child in [second, first] {
                    let (mut nodes, mut depths) = (nodes, depths);
                    (nodes[side], depths[side]) = (child, depths[side] + 1);
                    waiting.push((nodes, depths));
                }
                Outcome::Opens(side)
            } else {
                test_leaves(a, b, nodes, &mut found);
                Outcome::Leaves
            }
        };
        recorder.note(|| Visit {
            nodes,
            depths,
            outcome,
            triangle_pairs: found.triangle_pairs,
            found: found.pairs.len(),
        });
    }
    found
}

/// One mesh's boxes, seen in the other's own space.
struct Viewpoint {
    place: DAffine3,
    /// Takes half the size of a box to half the size of the box around it, once it is turned.
    reach: DMat3,
    /// Rounding must never part two boxes whose triangles touch.
    margin: f64,
}

impl Viewpoint {
    fn new(own: &Mesh, other: &Mesh) -> Self {
        let place = own.to_local * other.to_world;
        Self { place, reach: place.matrix3.abs(), margin: MARGIN * (own.magnitude() + other.magnitude()) / own.scale }
    }

    /// Whether one of its own three axes separates the two.
    #[inline]
    fn is_apart(&self, own: &Aabb, other: &Aabb) -> bool {
        let distance = (self.place.transform_point3(other.center()) - own.center()).abs();
        let gap = distance - (self.reach * other.size() + own.size()) / 2.0;
        (gap.x > self.margin) | (gap.y > self.margin) | (gap.z > self.margin)
    }
}

fn test_leaves(a: &Mesh, b: &Mesh, nodes: [usize; 2], found: &mut Crossings) {
    let (of_a, of_b) = (a.surface.tree.items_of(nodes[0]), b.surface.tree.items_of(nodes[1]));
    let (mut ours, mut theirs) =
        ([([DVec3::ZERO; 3], Aabb::EMPTY); LEAF_SIZE], [([DVec3::ZERO; 3], Aabb::EMPTY); LEAF_SIZE]);
    for (slot, &i) in ours.iter_mut().zip(of_a) {
        *slot = boxed(a.corners(i as usize));
    }
    for (slot, &j) in theirs.iter_mut().zip(of_b) {
        *slot = boxed(b.corners(j as usize));
    }
    // Every pair is written down, and kept only if its boxes overlap. An `if` here would be mispredicted half the time.
    let (mut near, mut count) = ([(0, 0); LEAF_SIZE * LEAF_SIZE], 0);
    for (i, (_, bounds)) in ours[..of_a.len()].iter().enumerate() {
        for (j, (_, other_bounds)) in theirs[..of_b.len()].iter().enumerate() {
            near[count] = (i, j);
            count += usize::from(bounds.overlaps(other_bounds));
        }
    }
    found.triangle_pairs += count as u64;
    for &(i, j) in &near[..count] {
        if triangles::meet(ours[i].0, theirs[j].0) {
            found.pairs.push([of_a[i], of_b[j]]);
        }
    }
}

#[inline]
fn boxed([a, b, c]: Triangle) -> (Triangle, Aabb) {
    ([a, b, c], Aabb { min: a.min(b).min(c), max: a.max(b).max(c) })
}
