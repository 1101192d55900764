//! Mesh against mesh: a descent of both bounding volume hierarchies at once, so that only triangles
//! that are near each other get tested.

use glam::{DAffine3, DMat3};

use super::record::Recorder;
use super::triangles::{self, Triangle};
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, DVec3, LEAF_SIZE, Mesh};

#[derive(Clone, Debug, Default)]
pub struct MeshIntersection {
    /// The triangles that meet, by their numbers in each mesh, in the order in which they were
    /// found.
    pub pairs: Vec<[u32; 2]>,
    /// How many pairs of boxes, and of triangles, were compared.
    pub box_pairs: u64,
    pub triangle_pairs: u64,
    /// The search reached its limit on work, so `pairs` may be incomplete.
    pub is_cut_short: bool,
}

/// One pair of boxes that was compared, and the counts once that was done.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub nodes: [usize; 2],
    pub depths: [u32; 2],
    pub outcome: VisitOutcome,
    pub triangle_pairs: u64,
    pub found: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VisitOutcome {
    Apart,
    /// The box of mesh 0 or 1 is replaced by its two children.
    Opens(usize),
    /// Both boxes are leaves, so their triangles are tested.
    Leaves,
}

/// A node of each tree, waiting to be visited.
struct NodePair {
    nodes: [usize; 2],
    depths: [u32; 2],
    is_apart: bool,
}

/// Finds the triangles of `a` and `b` that meet. Gives up after `most_work` pairs of boxes and of
/// triangles in all.
pub fn crossings(
    a: &Mesh,
    b: &Mesh,
    most_work: u64,
    recorder: &mut impl Recorder<Visit>,
) -> MeshIntersection {
    let trees = [&a.surface.tree, &b.surface.tree];
    let mut found = MeshIntersection::default();
    if trees[0].is_empty() || trees[1].is_empty() {
        return found;
    }
    let b_from_a = LocalFrame::new(a, b);
    let a_from_b = LocalFrame::new(b, a);
    let mut leaves = [Leaf::new(), Leaf::new()];
    let boxes_of = |nodes: [usize; 2]| [trees[0].bounds_of(nodes[0]), trees[1].bounds_of(nodes[1])];
    let are_apart =
        |[of_a, of_b]: [&Aabb; 2]| b_from_a.is_apart(of_a, of_b) | a_from_b.is_apart(of_b, of_a);
    // Two children are compared as soon as their parent is opened, so that the processor can work
    // on both at once.
    let mut waiting =
        vec![NodePair { nodes: [0, 0], depths: [0, 0], is_apart: are_apart(boxes_of([0, 0])) }];
    while let Some(NodePair { nodes, depths, is_apart }) = waiting.pop() {
        if found.box_pairs + found.triangle_pairs >= most_work {
            return MeshIntersection { is_cut_short: true, ..found };
        }
        found.box_pairs += 1;
        let outcome = if is_apart {
            VisitOutcome::Apart
        } else {
            let boxes = boxes_of(nodes);
            let children = [trees[0].children(nodes[0]), trees[1].children(nodes[1])];
            // Opening the larger box keeps the two about the same size, so that they are found
            // apart soonest.
            let is_b_larger =
                b.scale * boxes[1].size().element_sum() > a.scale * boxes[0].size().element_sum();
            let side = usize::from(children[0].is_none() || (children[1].is_some() && is_b_larger));
            if let Some([first, second]) = children[side] {
                for child in [second, first] {
                    let mut nodes = nodes;
                    let mut depths = depths;
                    nodes[side] = child;
                    depths[side] += 1;
                    waiting.push(NodePair { nodes, depths, is_apart: are_apart(boxes_of(nodes)) });
                }
                VisitOutcome::Opens(side)
            } else {
                leaves[0].place(a, nodes[0]);
                leaves[1].place(b, nodes[1]);
                test_leaves(&leaves, &mut found);
                VisitOutcome::Leaves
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

/// The other mesh's boxes, seen in this mesh's local space. Every length is doubled, which saves
/// halving each box.
struct LocalFrame {
    transform: DAffine3,
    /// Takes the size of a box to the size of the axis-aligned box around it, once it is rotated.
    reach: DMat3,
    /// Rounding must never part two boxes whose triangles touch.
    margin: f64,
}

impl LocalFrame {
    fn new(own: &Mesh, other: &Mesh) -> Self {
        let transform = own.to_local * other.to_world;
        let margin = MARGIN * (own.magnitude() + other.magnitude()) / own.scale;
        let transform = DAffine3 { translation: 2.0 * transform.translation, ..transform };
        Self { transform, reach: transform.matrix3.abs(), margin: 2.0 * margin }
    }

    /// Whether one of this mesh's three axes separates the two boxes.
    #[inline]
    fn is_apart(&self, own: &Aabb, other: &Aabb) -> bool {
        let distance =
            (self.transform.transform_point3(other.min + other.max) - (own.min + own.max)).abs();
        let gap = distance - (self.reach * other.size() + own.size());
        (gap.x > self.margin) | (gap.y > self.margin) | (gap.z > self.margin)
    }
}

/// A leaf's triangles where they are in the scene, each with its box.
struct Leaf<'a> {
    node: Option<usize>,
    numbers: &'a [u32],
    triangles: [Triangle; LEAF_SIZE],
    boxes: [Aabb; LEAF_SIZE],
}

impl<'a> Leaf<'a> {
    fn new() -> Self {
        Self {
            node: None,
            numbers: &[],
            triangles: [[DVec3::ZERO; 3]; LEAF_SIZE],
            boxes: [Aabb::EMPTY; LEAF_SIZE],
        }
    }

    /// Loads a leaf's triangles. One leaf usually meets several of the other mesh's in a row, and
    /// is loaded once for them all.
    fn place(&mut self, mesh: &'a Mesh, node: usize) {
        if self.node.replace(node) == Some(node) {
            return;
        }
        self.numbers = mesh.surface.tree.items_of(node);
        for (slot, &number) in self.numbers.iter().enumerate() {
            let [a, b, c] = mesh.corners(number as usize);
            self.triangles[slot] = [a, b, c];
            self.boxes[slot] = Aabb { min: a.min(b).min(c), max: a.max(b).max(c) };
        }
    }
}

fn test_leaves([a, b]: &[Leaf; 2], found: &mut MeshIntersection) {
    // Every pair is written down, and kept only if its boxes overlap. An `if` here would be
    // mispredicted half the time.
    let mut near = [(0_u8, 0_u8); LEAF_SIZE * LEAF_SIZE];
    let mut count = 0;
    for (i, ours) in (0..).zip(&a.boxes[..a.numbers.len()]) {
        for (j, theirs) in (0..).zip(&b.boxes[..b.numbers.len()]) {
            near[count] = (i, j);
            count += usize::from(ours.overlaps(theirs));
        }
    }
    found.triangle_pairs += count as u64;
    for &(i, j) in &near[..count] {
        let i = usize::from(i);
        let j = usize::from(j);
        if triangles::meet(a.triangles[i], b.triangles[j]) {
            found.pairs.push([a.numbers[i], b.numbers[j]]);
        }
    }
}
