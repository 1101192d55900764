//! Gives the sphere and solid wall entities their meshes.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use glam::DAffine3;

use super::crowd::{self, Likeness};
use super::meshes;
use super::palette::{self, Palette, Rgb};
use crate::app::session::Picture;
use crate::app::session::preferences::Theme;
use crate::figure::Ink;
use crate::geometry::{Shape, Solid};
use crate::scene::Overlay;
use crate::sim::{self, Target, Wall};

/// The shape that an entity's mesh was made for, and by how much it was grown.
#[derive(Component)]
pub struct MadeFor(Arc<Shape>, f64);

#[derive(Component)]
pub struct Grown;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Finish {
    color: Rgb,
    percent: u8,
}

#[derive(SystemParam)]
pub struct MeshWriter<'w, 's> {
    picture: Res<'w, Picture>,
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    drawn: Query<
        'w,
        's,
        (
            &'static mut Transform,
            &'static mut Mesh3d,
            &'static mut MeshMaterial3d<StandardMaterial>,
        ),
    >,
    finishes: Local<'s, HashMap<(Finish, Rgb), Handle<StandardMaterial>>>,
}

impl MeshWriter<'_, '_> {
    fn material(&mut self, finish: Finish) -> Handle<StandardMaterial> {
        let palette = Palette::of(self.picture.look.theme);
        let make = || {
            let is_opaque = finish.percent == 100;
            // Over white, a see-through solid's shadows would turn it grey.
            let glow = if is_opaque || self.picture.look.theme == Theme::Dark { 0.0 } else { 0.55 };
            self.materials.add(StandardMaterial {
                emissive: palette::color(finish.color, 1.0).to_linear() * glow,
                base_color: palette.tint(finish.color, f32::from(finish.percent) / 100.0),
                perceptual_roughness: 0.55,
                reflectance: if is_opaque { 0.3 } else { 0.0 },
                alpha_mode: if is_opaque { AlphaMode::Opaque } else { AlphaMode::Blend },
                double_sided: true,
                cull_mode: is_opaque.then_some(bevy::render::render_resource::Face::Back),
                ..default()
            })
        };
        self.finishes.entry((finish, palette.view)).or_insert_with(make).clone()
    }

    /// Without a `mesh`, the entity keeps the one that it has.
    fn show(
        &mut self,
        entity: Entity,
        transform: Transform,
        mesh: Option<Handle<Mesh>>,
        material: Handle<StandardMaterial>,
    ) {
        let Ok((mut old_transform, mut old_mesh, mut old_material)) = self.drawn.get_mut(entity)
        else {
            self.commands.entity(entity).insert((
                transform,
                Mesh3d(mesh.unwrap_or_default()),
                MeshMaterial3d(material),
            ));
            return;
        };
        old_transform.set_if_neq(transform);
        if let Some(mesh) = mesh {
            old_mesh.set_if_neq(Mesh3d(mesh));
        }
        if old_material.0 != material {
            old_material.0 = material;
        }
    }

    fn transform(&self, placement: DAffine3) -> Transform {
        let (scale, rotation, position) = placement.to_scale_rotation_translation();
        let scale = (scale / self.picture.view_state.eye.radius).as_vec3();
        Transform {
            translation: self.picture.to_view(position),
            rotation: rotation.as_quat(),
            scale,
        }
    }
}

/// Gives each `Sphere` entity a mesh, a material, and its place at this moment of the tick.
pub fn give_spheres_meshes(
    mut writer: MeshWriter,
    spheres: Query<(Entity, &sim::Sphere)>,
    picture: Res<Picture>,
    mut ball: Local<Option<Handle<Mesh>>>,
) {
    let explanation = picture.explanation();
    let palette = Palette::of(picture.look.theme);
    let kind = bevy::mesh::SphereKind::Ico { subdivisions: 8 };
    let ball = ball.get_or_insert_with(|| writer.meshes.add(Sphere::new(1.0).mesh().kind(kind)));
    let solid = Finish { color: palette.sphere, percent: 100 };
    let [usual, see_through, struck] =
        [solid, Finish { percent: 26, ..solid }, Finish { color: palette.ink(Ink::Hit), ..solid }]
            .map(|finish| writer.material(finish));
    let is_struck = explanation.struck_spheres();
    for (entity, sphere) in &spheres {
        let material = match crowd::likeness(&picture, &explanation, sphere.index) {
            Likeness::SeeThrough => &see_through,
            Likeness::Mesh if is_struck[sphere.index] => &struck,
            Likeness::Mesh => &usual,
            Likeness::Square | Likeness::Hidden => {
                if writer.drawn.contains(entity) {
                    writer.commands.entity(entity).remove::<Mesh3d>();
                }
                continue;
            }
        };
        let size = ((sphere.radius / picture.view_state.eye.radius) as f32).max(1e-6);
        let transform =
            Transform::from_translation(picture.to_view(explanation.center(sphere.index)))
                .with_scale(Vec3::splat(size));
        writer.show(entity, transform, Some(ball.clone()), material.clone());
    }
}

/// Gives each solid `Wall` entity a mesh of its shape, made anew only when the shape changes.
pub fn give_walls_meshes(
    mut writer: MeshWriter,
    walls: Query<(Entity, &Wall, Option<&MadeFor>)>,
    picture: Res<Picture>,
) {
    let explanation = picture.explanation();
    let palette = Palette::of(picture.look.theme);
    for (entity, Wall { index, .. }, made_for) in &walls {
        // The mesh is of the wall at its start, and is moved from there.
        let (index, wall) = (*index, &explanation.setup.walls[*index]);
        // The sketch fills flat walls. This entity may have been a solid in the last scene.
        if matches!(*wall.shape, Shape::Flat(_)) {
            if made_for.is_some() {
                writer.commands.entity(entity).remove::<(Mesh3d, MadeFor)>();
            }
            continue;
        }
        let is_made = made_for.is_some_and(|MadeFor(shape, _)| {
            Arc::ptr_eq(shape, &wall.shape) || meshes::is_same_mesh(shape, &wall.shape)
        });
        let mut mesh = None;
        if !is_made {
            mesh = Some(writer.meshes.add(meshes::of_shape(&wall.shape)));
            writer.commands.entity(entity).insert(MadeFor(wall.shape.clone(), 0.0));
        }
        let is_second = explanation.shapes.is_some_and(|shapes| shapes[1] == Target::Wall(index));
        let body = &explanation.setup.scene.bodies[wall.body];
        let is_vine = body.form.kind() == crate::scene::BodyKind::Vine;
        let is_bystander =
            explanation.shapes.is_some_and(|shapes| !shapes.contains(&Target::Wall(index)));
        let percent = match *wall.shape {
            _ if is_bystander => 6,
            Shape::Solid(Solid::Capsule(_)) if is_vine => 100,
            _ if explanation.shapes.is_some() => 30,
            _ => 42,
        };
        let color = if is_second {
            palette.sphere
        } else if is_vine {
            palette.ink(Ink::Negative)
        } else {
            palette.wall
        };
        let material = writer.material(Finish { color, percent });
        let transform = writer.transform(
            DAffine3::from_translation(explanation.offset(index)) * meshes::placement(&wall.shape),
        );
        writer.show(entity, transform, mesh, material);
    }
}

/// The explained shape grown by the sphere's radius: what the center, as a point, runs into.
pub fn show_grown_shape(
    mut writer: MeshWriter,
    existing: Query<(Entity, &MadeFor), With<Grown>>,
    picture: Res<Picture>,
) {
    let explanation = picture.explanation();
    let mut wanted = None;
    if picture.view_state.view.shows(Overlay::Grown)
        && explanation.shows_code()
        && let Some(pair_test) = &explanation.pair_test
        && let Some(radius) = pair_test.trace.r
        && radius > 0.0
    {
        // The trace may be of one face, and the picture is of the whole box or hull.
        wanted = Some(match explanation.wall().map(|wall| explanation.shape(wall)) {
            Some(whole) if whole.convex().is_some() => (whole, radius),
            Some(_) if let Some(face) = explanation.flat() => (Arc::new(Shape::Flat(face)), radius),
            _ => (Arc::new(pair_test.trace.shape.clone()), radius),
        });
    }
    let mut kept = None;
    for (entity, MadeFor(shape, radius)) in &existing {
        if wanted.as_ref().is_some_and(|wanted| (&wanted.0, wanted.1) == (shape, *radius)) {
            kept = Some(entity);
        } else {
            writer.commands.entity(entity).despawn();
        }
    }
    let Some((shape, radius)) = wanted else { return };
    let center = shape.bounds().center();
    let mut mesh = None;
    if let (None, Some(piece)) = (kept, shape.convex()) {
        mesh = Some(writer.meshes.add(meshes::grown(piece, radius, center)));
    }
    let entity =
        kept.unwrap_or_else(|| writer.commands.spawn((Grown, MadeFor(shape, radius))).id());
    let material =
        writer.material(Finish { color: Palette::of(picture.look.theme).ink(Ink::U), percent: 17 });
    let transform = writer.transform(DAffine3::from_translation(center));
    writer.show(entity, transform, mesh, material);
}
