//! Puts the simulated `Wall` entities on screen, each with a mesh of its own.

use std::sync::Arc;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use glam::DAffine3;

use super::fills::{FillMaterial, FillMaterialHandle, FillTriangles, has_own_fill_meshes};
use super::materials::{MaterialCache, OPAQUE};
use super::meshes;
use super::palette::{Palette, Rgb};
use crate::app::session::Picture;
use crate::explain::Explanation;
use crate::figure::{ColorRole, Sketch};
use crate::geometry::{DVec3, Shape, Solid};
use crate::scene::BodyKind;
use crate::sim::{Target, Wall};

/// Gives each quad or triangle a see-through mesh at the corners of its `Wall` component.
///
/// The corners go into the mesh in view coordinates, and the `Transform` stays the identity. A
/// close-up may magnify a wall a million times, which an f32 transform could not place exactly.
pub fn place_flat_walls(
    mut walls: Query<(Entity, &Wall, Option<FlatMesh>)>,
    picture: Res<Picture>,
    material: Res<FillMaterialHandle>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) -> Result {
    let Some(sketch) = &picture.sketch else { return Ok(()) };
    if !has_own_fill_meshes(&picture) {
        return Ok(());
    }
    let explanation = picture.explanation();
    for (entity, wall, old) in &mut walls {
        let Shape::Flat(flat) = &*wall.shape else { continue };
        // The sketch chooses the color. From close up it gives none, and tints the part in view.
        let mut triangles = FillTriangles::default();
        if let Some(pen) = sketch.pen_of_wall(wall.index) {
            let shown = flat.shifted(shift_within_tick(wall, &explanation));
            triangles.add_polygon(shown.corners(), pen, &picture);
        }
        match old {
            Some((_, old_triangles)) if *old_triangles == triangles => {}
            Some((mesh, mut old_triangles)) => {
                meshes.insert(&mesh.0, triangles.to_mesh())?;
                *old_triangles = triangles;
            }
            None => {
                commands.entity(entity).insert((
                    Mesh3d(meshes.add(triangles.to_mesh())),
                    MeshMaterial3d(material.0.clone()),
                    Transform::IDENTITY,
                    NoFrustumCulling,
                    triangles,
                ));
            }
        }
    }
    Ok(())
}

type FlatMesh = (&'static Mesh3d, &'static mut FillTriangles);

/// Gives each box, rod, hull or triangle mesh a lit mesh, placed from its `Wall` component.
pub fn place_solid_walls(
    mut walls: Query<(Entity, &Wall, Option<SolidMesh>)>,
    picture: Res<Picture>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: MaterialCache,
    mut commands: Commands,
) {
    let explanation = picture.explanation();
    let theme = picture.look.theme;
    let palette = Palette::of(theme);
    for (entity, wall, old) in &mut walls {
        if matches!(*wall.shape, Shape::Flat(_)) {
            continue;
        }
        let shift = DAffine3::from_translation(shift_within_tick(wall, &explanation));
        let transform = picture.to_view_transform(shift * meshes::placement(&wall.shape));
        let (color, opacity) =
            color_and_opacity(wall, &explanation, picture.sketch.as_ref(), palette);
        let material = materials.get(theme, color, opacity);
        // The mesh is made from the wall at tick 0, so that a moving wall needs no new one.
        let shape = &explanation.setup.walls[wall.index].shape;
        if let Some((source, mut old_transform, mut old_material)) = old
            && (Arc::ptr_eq(&source.0, shape) || meshes::is_same_mesh(&source.0, shape))
        {
            old_transform.set_if_neq(transform);
            old_material.set_if_neq(material);
        } else {
            let mesh = Mesh3d(meshes.add(meshes::of_shape(shape)));
            commands.entity(entity).insert((mesh, material, transform, MeshSource(shape.clone())));
        }
    }
}

type SolidMesh =
    (&'static MeshSource, &'static mut Transform, &'static mut MeshMaterial3d<StandardMaterial>);

/// The shape from which a solid wall's mesh was made.
#[derive(Component)]
pub struct MeshSource(Arc<Shape>);

/// How far from its `Wall` component a wall is drawn. The component holds a moving wall where it
/// was when the tick began, and the picture may be of a later moment, or seen from another wall.
fn shift_within_tick(wall: &Wall, explanation: &Explanation) -> DVec3 {
    let shown_offset = explanation.offset(wall.index);
    let at_start = &explanation.setup.walls[wall.index].shape;
    if Arc::ptr_eq(&wall.shape, at_start) {
        return shown_offset;
    }
    let simulated_offset = wall.shape.bounds().center() - at_start.bounds().center();
    shown_offset - simulated_offset
}

/// The opacity is in percent. A topic about two shapes colors the second like a sphere, and fades
/// out all others.
fn color_and_opacity(
    wall: &Wall,
    explanation: &Explanation,
    sketch: Option<&Sketch>,
    palette: Palette,
) -> (Rgb, u8) {
    let setup = explanation.setup;
    let is_opaque = sketch.is_some_and(|sketch| sketch.has_opaque_shapes);
    let is_close_up = sketch.is_some_and(|sketch| sketch.is_detailed);
    let body = &setup.scene.bodies[setup.walls[wall.index].body];
    let is_vine = body.form.kind() == BodyKind::Vine;
    let target = Target::Wall(wall.index);
    let color = match explanation.shapes {
        Some([_, second]) if second == target => palette.sphere,
        _ if is_vine => palette.surface(ColorRole::Green),
        _ => palette.surface(explanation.color_role_of(target)),
    };
    let opacity = match explanation.shapes {
        Some(shapes) if !shapes.contains(&target) => 6,
        None if explanation.is_of_vectors() => 0,
        _ if is_vine && matches!(*wall.shape, Shape::Solid(Solid::Capsule(_))) => OPAQUE,
        Some(_) if is_opaque => OPAQUE,
        Some(_) => 30,
        // A walk's close-up shows the level by its section.
        None if setup.is_walk() && is_close_up => 14,
        None => 42,
    };
    (color, opacity)
}

/// Entities are reused from one scene to the next, so a wall may carry the wrong kind of mesh.
pub fn remove_stale_meshes(
    drawn_solid: Query<(Entity, &Wall), With<MeshSource>>,
    drawn_flat: Query<(Entity, &Wall), With<FillTriangles>>,
    picture: Res<Picture>,
    mut commands: Commands,
) {
    for (entity, wall) in &drawn_solid {
        if matches!(*wall.shape, Shape::Flat(_)) {
            commands
                .entity(entity)
                .remove::<(Mesh3d, MeshMaterial3d<StandardMaterial>, MeshSource)>();
        }
    }
    for (entity, wall) in &drawn_flat {
        if !matches!(*wall.shape, Shape::Flat(_)) || !has_own_fill_meshes(&picture) {
            commands.entity(entity).remove::<(
                Mesh3d,
                MeshMaterial3d<FillMaterial>,
                NoFrustumCulling,
                FillTriangles,
            )>();
        }
    }
}
