//! A crowd's spheres as one mesh of billboards: squares that face the camera, each shaded to look
//! like a ball.
//!
//! A software driver takes seconds over ten thousand real balls, nearly all of it on triangles
//! smaller than a pixel.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::palette::{self, Palette};
use super::spheres::SphereStyle;
use crate::app::session::Picture;
use crate::figure::ColorRole;

const SHADER: Handle<Shader> = uuid_handle!("b3d6a0c4-27f1-4e0b-8a6d-5c1e9f47d302");
/// The lamp and the ambient light are those of `camera.rs`, as Bevy's exposure scales them.
const WGSL: &str = "#import bevy_pbr::forward_io::VertexOutput
@fragment fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let out_squared = dot(in.uv, in.uv);
    let normal = vec3(in.uv, sqrt(max(1.0 - out_squared, 0.0)));
    let light = 0.42 + 0.64 * max(dot(normal, vec3(-0.4, 0.6, 0.7)), 0.0);
    let cover = clamp(0.5 + (1.0 - sqrt(out_squared)) / fwidth(in.uv.x), 0.0, 1.0);
    return vec4(in.color.rgb * light, cover);
}";

/// A billboard's corners, in radii from its center. The shader gets them as `uv`.
const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct CrowdMaterial {}

impl Material for CrowdMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::AlphaToCoverage
    }
}

pub fn spawn(
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<CrowdMaterial>>,
) -> Result {
    let material = MeshMaterial3d(materials.add(CrowdMaterial {}));
    commands.spawn((Mesh3d(meshes.add(mesh(&[]))), material, NoFrustumCulling, Visibility::Hidden));
    Ok(shaders.insert(&SHADER, Shader::from_wgsl(WGSL, "crowd.wgsl"))?)
}

struct Billboard {
    corners: [Vec3; 4],
    color: Vec4,
}

pub fn draw_crowd(
    picture: Res<Picture>,
    crowd: Single<(&Mesh3d, &mut Visibility), With<MeshMaterial3d<CrowdMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let explanation = picture.explanation();
    let projector = picture.projector();
    let palette = Palette::of(picture.look.theme);
    let usual = palette::color(palette.sphere, 1.0).to_linear().to_vec4();
    let struck = palette::color(palette.color_role(ColorRole::Hit), 1.0).to_linear().to_vec4();
    let is_struck = explanation.struck_spheres();
    let offsets = CORNERS
        .map(|corner| f64::from(corner.x) * projector.right + f64::from(corner.y) * projector.up);
    let mut billboards = Vec::new();
    for (index, sphere) in explanation.setup.spheres.iter().enumerate() {
        if SphereStyle::of(index, &picture, &explanation) == SphereStyle::Billboard {
            let center = explanation.center(index);
            let corners = offsets.map(|offset| picture.to_view(center + sphere.radius * offset));
            let color = if is_struck[index] { struck } else { usual };
            billboards.push(Billboard { corners, color });
        }
    }
    let (handle, mut visibility) = crowd.into_inner();
    if billboards.is_empty() {
        visibility.set_if_neq(Visibility::Hidden);
    } else {
        visibility.set_if_neq(Visibility::Visible);
        meshes.insert(&handle.0, mesh(&billboards))?;
    }
    Ok(())
}

/// Bevy cannot hold an empty mesh, so each starts with a billboard of no size.
fn mesh(billboards: &[Billboard]) -> Mesh {
    let mut positions = Vec::new();
    let mut uvs = Vec::new();
    let mut colors = Vec::new();
    let mut indices = Vec::new();
    let empty = Billboard { corners: [Vec3::ZERO; 4], color: Vec4::ZERO };
    for billboard in std::iter::once(&empty).chain(billboards) {
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner: u32| positions.len() as u32 + corner));
        positions.extend(billboard.corners);
        uvs.extend(CORNERS);
        colors.extend([billboard.color; 4]);
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(indices))
}
