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

/// Triangles that face outward, as indices into `points`, and whether they enclose a volume.
/// Points in one plane give a fan; points on one line give one triangle of no area.
pub fn triangles(points: &[DVec3]) -> (Vec<[usize; 3]>, bool) {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&i, &j| {
        points[i].to_array().partial_cmp(&points[j].to_array()).unwrap_or(i.cmp(&j))
    });
    let (Some(&a), Some(&b)) = (order.first(), order.last()) else { return (Vec::new(), false) };
    let turn =
        |corners: [usize; 3], axis: usize| area_sign(corners.map(|i| shadow(points[i], axis)));
    let off_the_line =
        |&c: &usize| (0..3).find(|&axis| turn([a, b, c], axis) != 0).map(|axis| (c, axis));
    let Some((c, axis)) = order.iter().find_map(off_the_line) else {
        return (vec![[a, b, b]], false);
    };
    let Some(&d) = order.iter().find(|&&d| side(points, [a, b, c], d) != 0) else {
        return (fan(&order, |corners| turn(corners, axis)), false);
    };
    let (b, c) = if side(points, [a, b, c], d) > 0 { (c, b) } else { (b, c) };
    let middle = points.iter().sum::<DVec3>() / points.len() as f64;
    order.sort_by(|&i, &j| {
        points[j].distance_squared(middle).total_cmp(&points[i].distance_squared(middle))
    });
    // In a scrambled order the expected work is n log n, however the points lie.
    if let Some(rest) = order.get_mut(FAR_FIRST..) {
        rest.sort_unstable_by_key(|&i| (i as u32).wrapping_mul(2_654_435_761));
    }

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
    (
        hull.faces.into_iter().filter(|face| !face.is_removed).map(|face| face.corners).collect(),
        true,
    )
}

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
    /// A point that saw a removed face either sees one of those that replace it, or is now inside.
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
        let (mut new, mut unlisted) = (Vec::new(), Vec::new());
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

/// Andrew's monotone chain over points that are already sorted, cut into triangles.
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
