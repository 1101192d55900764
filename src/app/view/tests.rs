//! The simulated sphere and wall entities are the ones that get meshes and are placed.

use bevy::prelude::*;

use super::fills::{self, FillMaterial, FillTriangles};
use super::{spheres, walls};
use crate::app::session::{FrameSystems, Look, Picture, PicturePlugin};
use crate::explain::ViewState;
use crate::geometry::DVec3;
use crate::scene::View;
use crate::sim::{Sphere, Wall};
use crate::testing::document;

const SPHERE: &str = "sphere = [{ position = [0, 0, -9], velocity = [0, 0, 1], radius = 0.1 }]";
const QUAD: &str =
    "quad = [{ origin = [0, 0, 0], u = [0.1, 0, 0], w = [0, 0.1, 0], s = [0, 1], t = [0, 1] }]";
const BOX: &str = "box = [{ position = [0, 0, 0], size = [1, 1, 1] }]";

/// The systems that place the entities, with no renderer.
fn app() -> App {
    let systems = (
        spheres::give_spheres_meshes,
        spheres::place_spheres,
        walls::remove_stale_meshes,
        walls::place_flat_walls,
        walls::place_solid_walls,
    );
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()))
        .add_plugins(PicturePlugin(Look::default()))
        .init_asset::<Shader>()
        .init_asset::<Mesh>()
        .init_asset::<StandardMaterial>()
        .init_asset::<FillMaterial>()
        .add_systems(Startup, fills::spawn)
        .add_systems(Update, systems.chain().in_set(FrameSystems::Draw));
    app
}

/// Runs one frame that shows the sphere and `wall` at a time in ticks.
fn show(app: &mut App, wall: &str, time: f64) {
    let scene = document(&format!("ticks = 8\n{SPHERE}\n{wall}")).scene;
    let mut view_state = ViewState::new(scene, View::default());
    view_state.set_time(time);
    view_state.eye.radius = 10.0;
    app.world_mut().resource_mut::<Picture>().view_state = view_state;
    app.update();
}

#[test]
fn a_sphere_is_placed_at_the_end_of_a_tick_or_part_of_the_way_through() {
    let mut app = app();
    for time in [3.0, 4.5, 0.0] {
        show(&mut app, QUAD, time);
        let world = app.world_mut();
        let wanted = world.resource::<Picture>().to_view(DVec3::new(0.0, 0.0, time - 9.0));
        let mut placed = world.query_filtered::<&Transform, (With<Sphere>, With<Mesh3d>)>();
        assert_eq!(placed.single(world).unwrap().translation, wanted);
    }
}

#[test]
fn a_wall_entity_has_the_mesh_of_its_shape_in_each_scene() {
    let mut app = app();
    for wall in [QUAD, BOX, QUAD] {
        show(&mut app, wall, 0.0);
        let world = app.world_mut();
        let mut walls = world.query_filtered::<EntityRef, (With<Wall>, With<Mesh3d>)>();
        let entity = walls.single(world).unwrap();
        let is_filled = entity.get::<FillTriangles>().is_some_and(|it| *it != default());
        assert_eq!(is_filled, wall == QUAD);
        assert_eq!(entity.contains::<MeshMaterial3d<StandardMaterial>>(), wall == BOX);
    }
}
