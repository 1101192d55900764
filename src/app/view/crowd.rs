//! A crowd's spheres as one mesh of squares that face the camera, each shaded to look like a ball.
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
use crate::app::session::Picture;
use crate::explain::Explanation;
use crate::figure::Ink;
use crate::geometry::DVec3;

/// With more spheres than this, only those in question have meshes of their own.
const MOST_MESHES: usize = 100;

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

/// How one sphere is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    Mesh,
    /// Close up, a sphere must not hide its own center and arrows.
    SeeThrough,
    Square,
    /// In a close-up of a crowd, the bystanders would only be in the way.
    Hidden,
}

pub fn likeness(picture: &Picture, explanation: &Explanation, sphere: usize) -> Likeness {
    let eye = picture.view_state.eye;
    let is_many = explanation.setup.spheres.len() > MOST_MESHES;
    let is_close =
        picture.sketch.as_ref().is_some_and(|sketch| sketch.is_detailed) && !explanation.is_crowd();
    if is_close || explanation.shapes.is_some() {
        let is_far = explanation.center(sphere).distance(eye.target) > 1.5 * eye.radius;
        if is_far && explanation.simulation.timeline.tracks.is_empty() {
            Likeness::Hidden
        } else {
            Likeness::SeeThrough
        }
    } else if is_many {
        Likeness::Square
    } else {
        Likeness::Mesh
    }
}

struct Square {
    corners: [Vec3; 4],
    color: Vec4,
}

pub fn draw_crowd(
    picture: Res<Picture>,
    crowd: Single<(&Mesh3d, &mut Visibility), With<MeshMaterial3d<CrowdMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let explanation = picture.explanation();
    let lens = picture.lens();
    let palette = Palette::of(picture.look.theme);
    let [usual, struck] = [palette.sphere, palette.ink(Ink::Hit)]
        .map(|color| palette::color(color, 1.0).to_linear().to_vec4());
    let is_struck = explanation.struck_spheres();
    let mut squares = Vec::new();
    for (index, sphere) in explanation.setup.spheres.iter().enumerate() {
        if likeness(&picture, &explanation, index) == Likeness::Square {
            let center = explanation.center(index);
            let offset = |corner: Vec2| -> DVec3 {
                f64::from(corner.x) * lens.right + f64::from(corner.y) * lens.up
            };
            let corners =
                CORNERS.map(|corner| picture.to_view(center + sphere.radius * offset(corner)));
            squares.push(Square { corners, color: if is_struck[index] { struck } else { usual } });
        }
    }
    let (handle, mut visibility) = crowd.into_inner();
    visibility.set_if_neq(if squares.is_empty() {
        Visibility::Hidden
    } else {
        Visibility::Visible
    });
    if !squares.is_empty() {
        meshes.insert(&handle.0, mesh(&squares))?;
    }
    Ok(())
}

/// Bevy cannot hold an empty mesh, so each starts with a square of no size.
fn mesh(squares: &[Square]) -> Mesh {
    let mut positions = Vec::new();
    let mut places = Vec::new();
    let mut colors = Vec::new();
    let mut indices = Vec::new();
    for square in [Square { corners: [Vec3::ZERO; 4], color: Vec4::ZERO }].iter().chain(squares) {
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner: u32| positions.len() as u32 + corner));
        positions.extend(square.corners);
        places.extend(CORNERS);
        colors.extend([square.color; 4]);
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
        .with_inserted_indices(Indices::U32(indices))
}
