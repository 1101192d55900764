//! Convex solids with flat faces: boxes and hulls.

use glam::DMat3;

use super::{Aabb, DVec3, Feature, Flat, Nearest, hull};

#[derive(Clone, Debug, PartialEq)]
pub struct Polytope {
    pub vertices: Vec<DVec3>,
    pub middle: DVec3,
    /// Their normals point out.
    pub faces: Vec<Flat>,
    /// False when the vertices lie in one plane, so that there is no inside.
    pub has_volume: bool,
}

impl Polytope {
    pub fn cuboid(center: DVec3, size: DVec3, rotation: DMat3) -> Self {
        const FACES: [[usize; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corners = Aabb { min: -size / 2.0, max: size / 2.0 }.corners().map(|p| center + rotation * p);
        let faces = FACES.map(|face| Flat::parallelogram(face.map(|i| corners[i])));
        Self {
            vertices: corners.to_vec(),
            middle: center,
            has_volume: faces.iter().all(Flat::has_area),
            faces: faces.to_vec(),
        }
    }

    /// The convex hull of `points`, which must not be empty.
    pub fn hull(points: &[DVec3]) -> Self {
        let (triangles, has_volume) = hull::triangles(points);
        let mut used: Vec<usize> = triangles.concat();
        used.sort_unstable();
        used.dedup();
        Self {
            middle: used.iter().map(|&i| points[i]).sum::<DVec3>() / used.len() as f64,
            vertices: used.into_iter().map(|i| points[i]).collect(),
            faces: triangles.into_iter().map(|face| Flat::triangle(face.map(|i| points[i]))).collect(),
            has_volume,
        }
    }

    /// The face through which a point inside gets out soonest, and its (negative) height there.
    pub fn nearest_exit(&self, p: DVec3) -> Option<(usize, f64)> {
        let heights = self.faces.iter().enumerate().filter(|(_, face)| face.has_area());
        let highest = heights.map(|(i, face)| (i, face.height(p))).max_by(|a, b| a.1.total_cmp(&b.1));
        highest.filter(|(_, height)| self.has_volume && *height <= 0.0)
    }

    pub fn nearest(&self, p: DVec3) -> Nearest {
        if let Some((face, height)) = self.nearest_exit(p) {
            let n = self.faces[face].plane.n;
            return Nearest { face, ..Nearest::new(p - height * n, height, n, Feature::Face) };
        }
        let each = self.faces.iter().enumerate().map(|(face, flat)| Nearest { face, ..flat.nearest(p) });
        each.min_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap_or(Nearest::NOTHING)
    }

    /// The edges at which the surface bends: those worth drawing.
    pub fn creases(&self) -> Vec<(DVec3, DVec3)> {
        let key = |a: DVec3, b: DVec3| [a, b].map(|p| p.to_array().map(f64::to_bits));
        let sides = || self.faces.iter().flat_map(|face| face.edges().map(|(a, b)| (a, b, face.plane.n)));
        let normals: std::collections::HashMap<_, _> = sides().map(|(a, b, n)| (key(a, b), n)).collect();
        let bends = |&(a, b, n): &(DVec3, DVec3, DVec3)| match normals.get(&key(b, a)) {
            Some(other) => key(a, b) < key(b, a) && other.dot(n) < 1.0 - 1e-9,
            None => true,
        };
        sides().filter(bends).map(|(a, b, _)| (a, b)).collect()
    }
}
