//! The two boxes being compared, and the triangles that cross, with the curve that they make.

use crate::collision::meshes::{Visit, VisitOutcome};
use crate::explain::{MeshSearch, scenery};
use crate::figure::{Ink, Pen, Sketch};
use crate::geometry::{Mesh, Shape};

/// With more, their outlines would hide the curve.
const MOST_OUTLINED: usize = 150;

pub fn meshes(sketch: &mut Sketch, mesh_search: &MeshSearch) {
    for (side, mesh) in mesh_search.meshes.iter().enumerate() {
        scenery::outline(sketch, &Shape::Mesh(mesh.clone()), Pen::thin(Ink::PAIR[side]));
        let away = (mesh.bounds.center() - mesh_search.meshes[1 - side].bounds.center())
            .normalize_or_zero()
            + sketch.lens.up;
        let at = mesh.nearest(mesh.bounds.center() + mesh.bounds.size().length() * away).point;
        sketch.label(at, away, Pen::bold(Ink::PAIR[side]), ["A", "B"][side].to_owned(), None);
    }
}

/// The first `count` pairs that were found.
pub fn crossings(sketch: &mut Sketch, mesh_search: &MeshSearch, count: usize) {
    let pairs = &mesh_search.found.pairs[..count.min(mesh_search.curve.len())];
    for piece in mesh_search.curve[..pairs.len()].iter().flatten() {
        sketch.line(piece[0], piece[1], Pen::bold(Ink::Hit));
    }
    for (side, mesh) in mesh_search.meshes.iter().enumerate() {
        let mut faces: Vec<u32> = pairs.iter().map(|pair| pair[side]).collect();
        faces.sort_unstable();
        faces.dedup();
        for &face in &faces {
            sketch.fills.push((
                mesh.corners(face as usize).to_vec(),
                Pen::hair(Ink::PAIR[side]).faded(0.42),
            ));
            if faces.len() <= MOST_OUTLINED {
                triangle(sketch, mesh, face, Pen::hair(Ink::PAIR[side]));
            }
        }
    }
}

pub fn visit(sketch: &mut Sketch, mesh_search: &MeshSearch, visit: &Visit) {
    for (side, mesh) in mesh_search.meshes.iter().enumerate() {
        let node = visit.nodes[side];
        let tree = &mesh.surface.tree;
        turned_box(sketch, mesh, node, Pen::bold(Ink::PAIR[side]));
        for child in tree
            .children(node)
            .filter(|_| visit.outcome == VisitOutcome::Opens(side))
            .into_iter()
            .flatten()
        {
            turned_box(sketch, mesh, child, Pen::thin(Ink::U).dotted());
        }
        for &face in tree.items_of(node) {
            triangle(sketch, mesh, face, Pen::thin(Ink::PAIR[side]));
            sketch.fills.push((
                mesh.corners(face as usize).to_vec(),
                Pen::hair(Ink::PAIR[side]).faded(0.25),
            ));
        }
    }
}

fn triangle(sketch: &mut Sketch, mesh: &Mesh, face: u32, pen: Pen) {
    let [a, b, c] = mesh.corners(face as usize);
    sketch.polyline([a, b, c, a], pen);
}

fn turned_box(sketch: &mut Sketch, mesh: &Mesh, node: usize, pen: Pen) {
    let corners = mesh
        .surface
        .tree
        .bounds_of(node)
        .corners()
        .map(|corner| mesh.to_world.transform_point3(corner));
    scenery::wire_corners(sketch, corners, pen);
}
