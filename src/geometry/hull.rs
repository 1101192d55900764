//! The convex hull of a set of points, built a point at a time.
//!
//! Each new point removes the faces that it can see and joins itself to the edge of the hole.
//! Exact signs decide what it sees, so coplanar and repeated points need no special care. Every
//! point still to come is listed under one face that it sees, so that no search is needed.

use std::collections::HashMap;

use super::DVec3;
use super::exact::{area_sign, shadow, volume_sign};

/// This many far points go first. They swallow most of the rest, which then add no faces.
const FAR_FIRST: usize = 64;

pub struct Triangulation {
    /// The triangles face outward. Their corners are indices into the points.
    pub triangles: Vec<[usize; 3]>,
    /// False when all the points lie in one plane.
    pub has_volume: bool,
}

/// The surface of the hull. Points in one plane give a fan, and points on one line give one
/// triangle of no area.
pub fn triangulate(points: &[DVec3]) -> Triangulation {
    let flat = |triangles| Triangulation { triangles, has_volume: false };
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&i, &j| {
        points[i].to_array().partial_cmp(&points[j].to_array()).unwrap_or(i.cmp(&j))
    });

    // Start from a tetrahedron: a and b, a point c off their line, and a point d off that plane.
    let (Some(&a), Some(&b)) = (order.first(), order.last()) else { return flat(Vec::new()) };
    let turn =
        |corners: [usize; 3], axis: usize| area_sign(corners.map(|i| shadow(points[i], axis)));
    let off_the_line =
        |&c: &usize| (0..3).find(|&axis| turn([a, b, c], axis) != 0).map(|axis| (c, axis));
    let Some((c, axis)) = order.iter().find_map(off_the_line) else {
        return flat(vec![[a, b, b]]);
    };
    let Some(&d) = order.iter().find(|&&d| side(points, [a, b, c], d) != 0) else {
        return flat(fan(&order, |corners| turn(corners, axis)));
    };
    // The face a, b, c must look away from d.
    let (b, c) = if side(points, [a, b, c], d) > 0 { (c, b) } else { (b, c) };

    sort_for_insertion(&mut order, points);
    let mut hull = Hull {
        points,
        faces: Vec::new(),
        face_of_edge: HashMap::new(),
        sees: vec![None; points.len()],
    };
    hull.add_faces(&[[a, b, c], [b, a, d], [c, b, d], [a, c, d]], &order);
    for p in order {
        hull.add_point(p);
    }
    let kept = hull.faces.into_iter().filter(|face| !face.is_removed);
    Triangulation { triangles: kept.map(|face| face.corners).collect(), has_volume: true }
}

/// Puts the farthest points first, and scrambles the rest. In a scrambled order the expected work
/// is n log n, however the points lie.
fn sort_for_insertion(order: &mut [usize], points: &[DVec3]) {
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    order.sort_by(|&i, &j| {
        points[j].distance_squared(middle).total_cmp(&points[i].distance_squared(middle))
    });
    if let Some(rest) = order.get_mut(FAR_FIRST..) {
        // Knuth's multiplicative hash.
        rest.sort_unstable_by_key(|&i| (i as u32).wrapping_mul(2_654_435_761));
    }
}

/// +1 when the point `p` sees the face, that is, lies in front of it.
fn side(points: &[DVec3], [a, b, c]: [usize; 3], p: usize) -> i32 {
    volume_sign([points[a], points[b], points[c], points[p]])
}

fn edges([a, b, c]: [usize; 3]) -> [(usize, usize); 3] {
    [(a, b), (b, c), (c, a)]
}

struct Hull<'a> {
    points: &'a [DVec3],
    faces: Vec<Face>,
    face_of_edge: HashMap<(usize, usize), usize>,
    /// For each point that is still outside, the face that it is listed under.
    sees: Vec<Option<usize>>,
}

struct Face {
    corners: [usize; 3],
    outside: Vec<usize>,
    is_removed: bool,
}

impl Hull<'_> {
    /// Adds faces, and lists each `unlisted` point under one that it sees. A point that saw a
    /// removed face either sees one of those that replace it, or is inside the hull.
    fn add_faces(&mut self, new: &[[usize; 3]], unlisted: &[usize]) {
        let first = self.faces.len();
        for &corners in new {
            self.face_of_edge.extend(edges(corners).map(|edge| (edge, self.faces.len())));
            self.faces.push(Face { corners, outside: Vec::new(), is_removed: false });
        }
        for &p in unlisted {
            self.sees[p] = new
                .iter()
                .position(|&corners| side(self.points, corners, p) > 0)
                .map(|i| first + i);
            if let Some(face) = self.sees[p] {
                self.faces[face].outside.push(p);
            }
        }
    }

    fn add_point(&mut self, p: usize) {
        let Some(start) = self.sees[p] else { return };
        // The faces that a point sees form one patch, so they are found by spreading from neighbor
        // to neighbor.
        self.faces[start].is_removed = true;
        let mut seen = Vec::new();
        let mut unvisited = vec![start];
        while let Some(face) = unvisited.pop() {
            seen.push(face);
            for (from, to) in edges(self.faces[face].corners) {
                let neighbor = self.face_of_edge[&(to, from)];
                if !self.faces[neighbor].is_removed
                    && side(self.points, self.faces[neighbor].corners, p) > 0
                {
                    self.faces[neighbor].is_removed = true;
                    unvisited.push(neighbor);
                }
            }
        }
        seen.sort_unstable();
        let mut new = Vec::new();
        let mut unlisted = Vec::new();
        for &face in &seen {
            unlisted.extend(std::mem::take(&mut self.faces[face].outside));
            for (from, to) in edges(self.faces[face].corners) {
                if !self.faces[self.face_of_edge[&(to, from)]].is_removed {
                    new.push([from, to, p]);
                }
            }
        }
        self.add_faces(&new, &unlisted);
    }
}

/// The 2D hull of points that are already sorted, by Andrew's monotone chain, cut into a fan of
/// triangles.
fn fan(sorted: &[usize], turn: impl Fn([usize; 3]) -> i32) -> Vec<[usize; 3]> {
    let chain = |points: &mut dyn Iterator<Item = &usize>| {
        let mut kept: Vec<usize> = Vec::new();
        for &p in points {
            while kept.last_chunk().is_some_and(|&[a, b]| turn([a, b, p]) <= 0) {
                kept.pop();
            }
            kept.push(p);
        }
        kept.pop();
        kept
    };
    let outline = [chain(&mut sorted.iter()), chain(&mut sorted.iter().rev())].concat();
    (2..outline.len()).map(|i| [outline[0], outline[i - 1], outline[i]]).collect()
}
