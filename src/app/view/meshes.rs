//! Turns collision shapes into Bevy meshes.

use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use glam::{DAffine3, DQuat};

use crate::figure::sketch::directions;
use crate::geometry::{DVec3, Flat, Piece, Shape, Solid, hull};

/// Where a shape's mesh goes in the scene. The mesh itself is near the origin, where f32 is fine
/// enough.
pub fn placement(shape: &Shape) -> DAffine3 {
    match shape {
        Shape::Mesh(mesh) => {
            mesh.to_world * DAffine3::from_translation(mesh.surface.bounds().center())
        }
        Shape::Solid(Solid::Capsule(rod) | Solid::Cylinder(rod)) => {
            let rotation = DQuat::from_rotation_arc(DVec3::Y, rod.axis());
            DAffine3::from_rotation_translation(rotation, (rod.from + rod.to) / 2.0)
        }
        _ => DAffine3::from_translation(shape.bounds().center()),
    }
}

/// Whether one mesh serves for both shapes, with only its placement changed.
pub fn is_same_mesh(a: &Shape, b: &Shape) -> bool {
    match (a, b) {
        (Shape::Mesh(a), Shape::Mesh(b)) => Arc::ptr_eq(&a.surface, &b.surface),
        _ => a == b,
    }
}

pub fn of_shape(shape: &Shape) -> Mesh {
    let center = shape.bounds().center();
    match shape {
        Shape::Flat(flat) => flat_shaded([*flat], center),
        Shape::Solid(Solid::Polytope(polytope)) => {
            flat_shaded(polytope.faces.iter().copied(), center)
        }
        Shape::Mesh(mesh) => {
            let faces = mesh.surface.triangles.iter().copied().map(Flat::triangle);
            flat_shaded(faces, mesh.surface.bounds().center())
        }
        Shape::Solid(Solid::Capsule(rod)) => {
            let length = rod.from.distance(rod.to) as f32;
            Capsule3d::new(rod.radius as f32, length).mesh().longitudes(48).latitudes(24).build()
        }
        Shape::Solid(Solid::Cylinder(rod)) => {
            let length = rod.from.distance(rod.to) as f32;
            Cylinder::new(rod.radius as f32, length).mesh().resolution(48).build()
        }
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    position: DVec3,
    normal: DVec3,
}

/// The faces, each with its own normal, with `center` moved to the origin.
fn flat_shaded(faces: impl IntoIterator<Item = Flat>, center: DVec3) -> Mesh {
    let mut vertices = Vec::new();
    for face in faces {
        for corner in face.triangles().flatten() {
            vertices.push(Vertex { position: corner - center, normal: face.plane.n });
        }
    }
    triangle_list(&vertices)
}

/// The shape grown by a radius, with `center` moved to the origin: the convex hull of its support
/// points, each pushed out by the radius.
pub fn grown(piece: Piece, radius: f64, center: DVec3) -> Mesh {
    let mut surface = Vec::new();
    let mut push_out = |point: DVec3, normal: DVec3| {
        surface.push(Vertex { position: point + radius * normal - center, normal });
    };
    for direction in directions(500) {
        push_out(piece.support(direction), direction);
    }
    // The flat parts need their own normals, which no even spread of directions would hit exactly.
    let sides: &[f64] = if matches!(piece, Piece::Flat(_)) { &[1.0, -1.0] } else { &[1.0] };
    for face in piece.faces().iter().take(100) {
        for &side in sides {
            for &corner in face.corners() {
                push_out(corner, side * face.plane.n);
            }
        }
    }
    let points: Vec<DVec3> = surface.iter().map(|vertex| vertex.position).collect();
    let indices = hull::triangulate(&points).triangles.into_iter().flatten();
    let vertices: Vec<Vertex> = indices.map(|index| surface[index]).collect();
    triangle_list(&vertices)
}

/// Each three vertices make a triangle.
fn triangle_list(vertices: &[Vertex]) -> Mesh {
    let positions: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position.as_vec3()).collect();
    let normals: Vec<Vec3> =
        vertices.iter().map(|vertex| vertex.normal.as_vec3().normalize_or(Vec3::Y)).collect();
    // Bevy's own shapes have UVs. With the same attributes, one pipeline draws them all.
    let uvs = vec![Vec2::ZERO; vertices.len()];
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
}
