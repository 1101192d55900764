//! The sketch's see-through patches, as one mesh. Drawn in space, they stay under the lines and behind solid things.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

use super::palette::Palette;
use super::{DrawStage, Stage, lines};

#[derive(Component)]
struct Patches;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, reshape.in_set(DrawStage));
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let material = StandardMaterial { unlit: true, alpha_mode: AlphaMode::Blend, cull_mode: None, ..default() };
    commands.spawn((Patches, Mesh3d(meshes.add(mesh([]))), MeshMaterial3d(materials.add(material)), NoFrustumCulling));
}

fn reshape(stage: Res<Stage>, patches: Single<&Mesh3d, With<Patches>>, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    let (palette, mut vertices) = (Palette::of(stage.look.theme), Vec::new());
    for (corners, pen) in stage.sketch.iter().flat_map(|sketch| &sketch.fills) {
        let color = lines::tint(&palette, palette.surface(pen.ink), pen.opacity).to_linear().to_vec4();
        let fan = (2..corners.len()).flat_map(|i| [0, i - 1, i]);
        vertices.extend(fan.map(|i| (stage.to_view(corners[i]), color)));
    }
    Ok(meshes.insert(&patches.0, mesh(vertices))?)
}

/// Bevy cannot hold an empty mesh, so each starts with a triangle of no size.
fn mesh(vertices: impl IntoIterator<Item = (Vec3, Vec4)>) -> Mesh {
    let (positions, colors): (Vec<Vec3>, Vec<Vec4>) = [(Vec3::ZERO, Vec4::ZERO); 3].into_iter().chain(vertices).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}
