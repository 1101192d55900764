//! Everything that a sphere can hit, and the convex pieces that it is made of.

use super::{Aabb, DVec3, Flat, Mesh, Nearest, Polytope, Rod, unit};

/// A convex shape with an inside. A ball is a capsule of no length.
#[derive(Clone, Debug, PartialEq)]
pub enum Solid {
    Capsule(Rod),
    Cylinder(Rod),
    Polytope(Polytope),
}

impl Solid {
    pub fn ball(center: DVec3, radius: f64) -> Self {
        Self::Capsule(Rod { from: center, to: center, radius })
    }
}

/// The shape of a wall, in world space.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Flat(Flat),
    Solid(Solid),
    Mesh(Mesh),
}

/// A convex shape, or one face of a mesh.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Flat(&'a Flat),
    Solid(&'a Solid),
}

impl<'a> Piece<'a> {
    /// The piece's flat faces. A round shape has none.
    pub fn faces(self) -> &'a [Flat] {
        match self {
            Self::Flat(flat) => std::slice::from_ref(flat),
            Self::Solid(Solid::Polytope(polytope)) => &polytope.faces,
            Self::Solid(_) => &[],
        }
    }

    pub fn nearest(self, p: DVec3) -> Nearest {
        match self {
            Self::Flat(flat) => flat.nearest(p),
            Self::Solid(Solid::Capsule(rod)) => rod.nearest_on_capsule(p),
            Self::Solid(Solid::Cylinder(rod)) => rod.nearest_on_cylinder(p),
            Self::Solid(Solid::Polytope(polytope)) => polytope.nearest(p),
        }
    }

    /// The radius by which the piece's core is grown. A capsule is a segment (its core) grown by a
    /// radius. Every other piece is its own core.
    pub fn border_radius(self) -> f64 {
        if let Self::Solid(Solid::Capsule(rod)) = self { rod.radius } else { 0.0 }
    }

    /// Whether the piece's core has a curved surface, as only a cylinder's has.
    pub fn is_curved(self) -> bool {
        matches!(self, Self::Solid(Solid::Cylinder(_)))
    }

    /// A point well inside the piece.
    pub fn middle(self) -> DVec3 {
        match self {
            Self::Flat(flat) => flat.center(),
            Self::Solid(Solid::Polytope(polytope)) => polytope.middle,
            Self::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) => (rod.from + rod.to) / 2.0,
        }
    }

    /// The point of the core that lies farthest in `direction`.
    #[inline(always)]
    pub fn core_support(self, direction: DVec3) -> DVec3 {
        match self {
            Self::Flat(flat) => farthest(flat.corners(), direction),
            Self::Solid(Solid::Polytope(polytope)) => polytope.support(direction),
            Self::Solid(Solid::Capsule(rod)) => farthest(&[rod.from, rod.to], direction),
            Self::Solid(Solid::Cylinder(rod)) => {
                farthest(&[rod.from, rod.to], direction)
                    + rod.radius * rod.sideways(direction).unwrap_or_default()
            }
        }
    }

    /// The support point: the point of the piece that lies farthest in `direction`.
    pub fn support(self, direction: DVec3) -> DVec3 {
        self.core_support(direction) + self.border_radius() * unit(direction).unwrap_or_default()
    }

    pub fn bounds(self) -> Aabb {
        match self {
            Self::Flat(flat) => flat.bounds(),
            Self::Solid(_) => Aabb::around(
                DVec3::AXES.into_iter().flat_map(|x| [self.support(x), self.support(-x)]),
            ),
        }
    }
}

#[inline]
fn farthest(points: &[DVec3], direction: DVec3) -> DVec3 {
    let mut best = 0;
    let mut reach = f64::NEG_INFINITY;
    for (index, point) in points.iter().enumerate() {
        let along = point.dot(direction);
        if along > reach {
            best = index;
            reach = along;
        }
    }
    points[best]
}

impl Shape {
    /// The whole shape as one convex piece. `None` for a mesh.
    pub fn convex(&self) -> Option<Piece<'_>> {
        match self {
            Self::Flat(flat) => Some(Piece::Flat(flat)),
            Self::Solid(solid) => Some(Piece::Solid(solid)),
            Self::Mesh(_) => None,
        }
    }

    pub fn shifted(&self, by: DVec3) -> Self {
        let moved = |rod: &Rod| Rod { from: rod.from + by, to: rod.to + by, radius: rod.radius };
        match self {
            Self::Flat(flat) => Self::Flat(flat.shifted(by)),
            Self::Solid(Solid::Capsule(rod)) => Self::Solid(Solid::Capsule(moved(rod))),
            Self::Solid(Solid::Cylinder(rod)) => Self::Solid(Solid::Cylinder(moved(rod))),
            Self::Solid(Solid::Polytope(polytope)) => {
                Self::Solid(Solid::Polytope(polytope.shifted(by)))
            }
            Self::Mesh(mesh) => Self::Mesh(mesh.shifted(by)),
        }
    }

    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Flat(flat) => flat.bounds(),
            Self::Solid(solid) => Piece::Solid(solid).bounds(),
            Self::Mesh(mesh) => mesh.bounds,
        }
    }

    pub fn nearest(&self, p: DVec3) -> Nearest {
        match self {
            Self::Flat(flat) => flat.nearest(p),
            Self::Solid(solid) => Piece::Solid(solid).nearest(p),
            Self::Mesh(mesh) => mesh.nearest(p),
        }
    }

    pub fn face_count(&self) -> usize {
        match self {
            Self::Mesh(mesh) => mesh.surface.triangles.len(),
            _ => self.convex().map_or(0, |piece| piece.faces().len()),
        }
    }

    /// A face by its index. Round shapes have none.
    pub fn face(&self, index: usize) -> Option<Flat> {
        match self {
            Self::Flat(flat) => Some(*flat),
            Self::Solid(solid) => Piece::Solid(solid).faces().get(index).copied(),
            Self::Mesh(mesh) => (index < mesh.surface.triangles.len()).then(|| mesh.face(index)),
        }
    }

    /// Visits the pieces, with their face index, that may come within `reach` of the step from `p0`
    /// by `v`. `visit` returns the latest l that still matters, so that pieces beyond it are
    /// skipped.
    pub fn pieces_along(
        &self,
        p0: DVec3,
        v: DVec3,
        reach: f64,
        visit: &mut impl FnMut(usize, Piece) -> f64,
    ) {
        if let Self::Mesh(mesh) = self {
            mesh.faces_along(p0, v, reach, &mut |face| visit(face, Piece::Flat(&mesh.face(face))));
        } else if let Some(piece) = self.convex() {
            visit(0, piece);
        }
    }
}
