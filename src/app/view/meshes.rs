//! Triangles for the graphics card, from shapes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use glam::{DAffine3, DQuat};

use crate::figure::sketch::directions;
use crate::geometry::{DVec3, Flat, Piece, Rod, Shape, Solid, hull};

/// Where a shape's mesh goes in the scene. The mesh itself is near the origin, where f32 is fine
/// enough.
pub fn placement(shape: &Shape) -> DAffine3 {
    match shape {
        Shape::Mesh(mesh) => {
            mesh.to_world * DAffine3::from_translation(mesh.surface.bounds().center())
        }
        Shape::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) => {
            DAffine3::from_rotation_translation(
                DQuat::from_rotation_arc(DVec3::Y, rod.axis()),
                (rod.from + rod.to) / 2.0,
            )
        }
        _ => DAffine3::from_translation(shape.bounds().center()),
    }
}

/// Whether one mesh serves for both, with only its placement changed.
pub fn is_same_mesh(a: &Shape, b: &Shape) -> bool {
    match (a, b) {
        (Shape::Mesh(a), Shape::Mesh(b)) => std::sync::Arc::ptr_eq(&a.surface, &b.surface),
        _ => a == b,
    }
}

pub fn of_shape(shape: &Shape) -> Mesh {
    let size = |rod: &Rod| (rod.radius as f32, rod.from.distance(rod.to) as f32);
    let center = shape.bounds().center();
    let faceted = |faces: &mut dyn Iterator<Item = Flat>, center: DVec3| {
        from_corners(faces.flat_map(|face| {
            face.triangles()
                .flatten()
                .map(|corner| (corner - center, face.plane.n))
                .collect::<Vec<_>>()
        }))
    };
    match shape {
        Shape::Flat(flat) => faceted(&mut std::iter::once(*flat), center),
        Shape::Solid(Solid::Polytope(polytope)) => {
            faceted(&mut polytope.faces.iter().copied(), center)
        }
        Shape::Mesh(mesh) => faceted(
            &mut mesh.surface.triangles.iter().copied().map(Flat::triangle),
            mesh.surface.bounds().center(),
        ),
        Shape::Solid(Solid::Capsule(rod)) => {
            Capsule3d::new(size(rod).0, size(rod).1).mesh().longitudes(48).latitudes(24).build()
        }
        Shape::Solid(Solid::Cylinder(rod)) => {
            Cylinder::new(size(rod).0, size(rod).1).mesh().resolution(48).build()
        }
    }
}

/// The shape grown by a radius, around `center`: the hull of its support points, each pushed out by
/// the radius.
pub fn grown(piece: Piece, radius: f64, center: DVec3) -> Mesh {
    let mut surface: Vec<(DVec3, DVec3)> =
        directions(500).map(|way| (piece.support(way), way)).collect();
    // The flat parts need their own normals, which no spread of directions would hit exactly.
    for face in piece.faces().iter().take(100) {
        let back = matches!(piece, Piece::Flat(_)).then_some(-face.plane.n);
        surface.extend(
            std::iter::once(face.plane.n)
                .chain(back)
                .flat_map(|n| face.corners().iter().map(move |&corner| (corner, n))),
        );
    }
    let points: Vec<DVec3> =
        surface.iter().map(|&(point, way)| point + radius * way - center).collect();
    from_corners(
        hull::triangulate(&points)
            .triangles
            .into_iter()
            .flatten()
            .map(|index| (points[index], surface[index].1)),
    )
}

/// Each three points, with their normals, make a triangle.
fn from_corners(corners: impl Iterator<Item = (DVec3, DVec3)>) -> Mesh {
    let (positions, normals): (Vec<Vec3>, Vec<Vec3>) =
        corners.map(|(p, n)| (p.as_vec3(), n.as_vec3().normalize_or(Vec3::Y))).unzip();
    // The same attributes as Bevy's own shapes, so that one pipeline draws them all.
    let texture_places = vec![Vec2::ZERO; positions.len()];
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, texture_places)
}
