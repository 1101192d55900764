//! Which pieces of two shapes meet. A mesh's pieces are its triangles, and any other shape is one
//! piece, number 0.

use std::borrow::Cow;

use super::{distance, meshes};
use crate::geometry::tolerance::MARGIN;
use crate::geometry::{Aabb, Mesh, Piece, Shape};

/// The most pairs of boxes and of triangles, in all, that one search compares.
pub const MAX_WORK: u64 = 10_000_000;

/// The pairs of pieces that meet, sorted. `None` if finding them would take more than
/// [`MAX_WORK`].
pub fn pairs(a: &Shape, b: &Shape) -> Option<Vec<[u32; 2]>> {
    let mut pairs = match (as_mesh(a), as_mesh(b), a.convex(), b.convex()) {
        (Some(first), Some(second), ..) => {
            let found = meshes::crossings(&first, &second, MAX_WORK, &mut ());
            if found.is_cut_short {
                return None;
            }
            found.pairs
        }
        (.., Some(first), Some(second)) => {
            if touch(first, second) {
                vec![[0, 0]]
            } else {
                Vec::new()
            }
        }
        (Some(mesh), _, _, Some(solid)) => {
            faces_in(&mesh, solid).into_iter().map(|face| [face, 0]).collect()
        }
        (_, Some(mesh), Some(solid), _) => {
            faces_in(&mesh, solid).into_iter().map(|face| [0, face]).collect()
        }
        _ => Vec::new(),
    };
    // A quad was tested as two triangles, but counts as one piece.
    for (side, shape) in [a, b].into_iter().enumerate() {
        if shape.convex().is_some() {
            for pair in &mut pairs {
                pair[side] = 0;
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Some(pairs)
}

/// A mesh or a flat, as a mesh. `None` for a solid.
pub fn as_mesh(shape: &Shape) -> Option<Cow<'_, Mesh>> {
    match shape {
        Shape::Mesh(mesh) => Some(Cow::Borrowed(mesh)),
        Shape::Flat(flat) => Some(Cow::Owned(Mesh::of_triangles(flat.triangles().collect()))),
        Shape::Solid(_) => None,
    }
}

fn touch(a: Piece, b: Piece) -> bool {
    distance::between(a, b, &mut (), &mut ()).distance <= 0.0
}

/// The faces of a mesh that touch a solid, or lie inside it.
fn faces_in(mesh: &Mesh, solid: Piece) -> Vec<u32> {
    let bounds = solid.bounds().grown(MARGIN * (solid.bounds().magnitude() + mesh.magnitude()));
    let near = Aabb::around(bounds.corners().map(|p| mesh.to_local.transform_point3(p)));
    let mut faces = Vec::new();
    mesh.surface.tree.search(&|node| node.overlaps(&near).then_some(0.0), &mut |face| {
        if touch(Piece::Flat(&mesh.face(face)), solid) {
            faces.push(face as u32);
        }
        f64::INFINITY
    });
    faces
}
