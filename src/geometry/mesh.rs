//! Triangle meshes. A mesh is only its surface, so it can be a room.

use std::sync::Arc;

use glam::{DAffine3, DMat3};

use super::tolerance::MARGIN;
use super::{Aabb, Bvh, DVec3, Flat, Nearest};

/// Triangles as a file gives them, with their bounding volume hierarchy. Every mesh that is placed
/// from one file shares its surface.
#[derive(Debug, Default)]
pub struct Surface {
    pub triangles: Vec<[DVec3; 3]>,
    pub tree: Bvh,
}

impl Surface {
    pub fn new(triangles: Vec<[DVec3; 3]>) -> Self {
        let boxes: Vec<Aabb> = triangles.iter().map(|&corners| Aabb::around(corners)).collect();
        Self { tree: Bvh::new(&boxes), triangles }
    }

    pub fn area(&self) -> f64 {
        self.triangles.iter().map(|&[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }
}

impl PartialEq for Surface {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.triangles == other.triangles
    }
}

/// A surface placed in the scene. A query is transformed into the surface's local space, so moving
/// a mesh rebuilds nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    pub surface: Arc<Surface>,
    pub to_world: DAffine3,
    pub to_local: DAffine3,
    pub scale: f64,
    pub bounds: Aabb,
}

impl Mesh {
    pub fn new(surface: Arc<Surface>, position: DVec3, rotation: DMat3, scale: f64) -> Self {
        let to_world = DAffine3::from_mat3_translation(rotation * scale, position);
        let inverse = rotation.transpose() / scale;
        let to_local = DAffine3::from_mat3_translation(inverse, -(inverse * position));
        let bounds = Aabb::around(surface.bounds().corners().map(|p| to_world.transform_point3(p)));
        Self { surface, to_world, to_local, scale: scale.abs(), bounds }
    }

    /// A mesh of triangles that are already in world space.
    pub fn of_triangles(triangles: Vec<[DVec3; 3]>) -> Self {
        Self::new(Arc::new(Surface::new(triangles)), DVec3::ZERO, DMat3::IDENTITY, 1.0)
    }

    pub fn shifted(&self, by: DVec3) -> Self {
        let to_world = DAffine3 { translation: self.to_world.translation + by, ..self.to_world };
        let to_local = DAffine3 {
            translation: -(self.to_local.matrix3 * to_world.translation),
            ..self.to_local
        };
        Self { to_world, to_local, bounds: self.bounds.shifted(by), ..self.clone() }
    }

    pub fn face(&self, index: usize) -> Flat {
        Flat::triangle(self.corners(index))
    }

    /// The corners of a face, in world space.
    #[inline]
    pub fn corners(&self, index: usize) -> [DVec3; 3] {
        // Written out, since `map` is not inlined here, and that costs mesh against mesh a sixth of
        // its time.
        let [a, b, c] = self.surface.triangles[index];
        let to_world = &self.to_world;
        [to_world.transform_point3(a), to_world.transform_point3(b), to_world.transform_point3(c)]
    }

    /// The largest number that goes into placing the mesh, which sets the size of rounding errors.
    pub fn magnitude(&self) -> f64 {
        self.to_world.translation.abs().max_element()
            + self.scale * self.surface.bounds().magnitude()
    }

    /// Visits the faces that may come within `reach` of the step from `p0` by `v`. `visit` returns
    /// the latest l that still matters, so that faces beyond it are skipped.
    pub fn faces_along(
        &self,
        p0: DVec3,
        v: DVec3,
        reach: f64,
        visit: &mut impl FnMut(usize) -> f64,
    ) {
        let rounding = MARGIN * (self.bounds.magnitude() + p0.abs().max_element());
        let start = self.to_local.transform_point3(p0);
        let step = self.to_local.transform_vector3(v);
        let margin = (reach + rounding) / self.scale;
        self.surface.tree.search(&|bounds| bounds.grown(margin).entry(start, step), visit);
    }

    pub fn nearest(&self, p: DVec3) -> Nearest {
        let local = self.to_local.transform_point3(p);
        let mut best = Nearest::NOTHING;
        self.surface.tree.search(
            &|bounds| Some(bounds.distance(local) * self.scale),
            &mut |face| {
                let candidate = self.face(face).nearest(p);
                if candidate.distance < best.distance {
                    best = Nearest { face, ..candidate };
                }
                best.distance
            },
        );
        best
    }
}
