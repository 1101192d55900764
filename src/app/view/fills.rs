//! The sketch's flat walls and other see-through patches, as one mesh. Drawn in space, they stay
//! under the lines and behind solid things.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::palette::Palette;
use crate::app::session::Picture;

const SHADER: Handle<Shader> = uuid_handle!("6f0c1f0e-5b0a-4c57-9a53-0d6f3e1c7a21");
const WGSL: &str = "#import bevy_pbr::forward_io::VertexOutput
@fragment fn fragment(in: VertexOutput) -> @location(0) vec4<f32> { return in.color; }";

/// The vertices' own colors. On a software driver, an unlit `StandardMaterial` costs as much as a
/// lit one.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct FillMaterial {}

impl Material for FillMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        pipeline.primitive.cull_mode = None;
        Ok(())
    }
}

pub fn spawn(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<FillMaterial>>,
) -> Result {
    commands.spawn((
        Mesh3d(meshes.add(mesh([]))),
        MeshMaterial3d(materials.add(FillMaterial {})),
        NoFrustumCulling,
    ));
    Ok(shaders.insert(&SHADER, Shader::from_wgsl(WGSL, "fill.wgsl"))?)
}

pub fn fill_flat_walls(
    picture: Res<Picture>,
    patches: Single<&Mesh3d, With<MeshMaterial3d<FillMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let palette = Palette::of(picture.look.theme);
    let mut vertices = Vec::new();
    for (corners, pen) in picture.sketch.iter().flat_map(|sketch| &sketch.fills) {
        let color = palette.tint(palette.surface(pen.ink), pen.opacity).to_linear().to_vec4();
        let fan = (2..corners.len()).flat_map(|i| [0, i - 1, i]);
        vertices.extend(fan.map(|i| (picture.to_view(corners[i]), color)));
    }
    Ok(meshes.insert(&patches.0, mesh(vertices))?)
}

/// Bevy cannot hold an empty mesh, so each starts with a triangle of no size.
fn mesh(vertices: impl IntoIterator<Item = (Vec3, Vec4)>) -> Mesh {
    let (positions, colors): (Vec<Vec3>, Vec<Vec4>) =
        [(Vec3::ZERO, Vec4::ZERO); 3].into_iter().chain(vertices).unzip();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}
