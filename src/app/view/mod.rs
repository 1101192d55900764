//! The 3D view: a camera, meshes on the sphere and wall entities, and gizmo lines.

mod bodies;
mod camera;
mod crowd;
pub mod drag;
mod fills;
mod gizmos;
pub mod handles;
mod meshes;
pub mod palette;

use bevy::prelude::*;

pub use camera::camera;

use self::crowd::CrowdMaterial;
use self::fills::FillMaterial;
use crate::app::session::FrameSystems;

/// Draws the [`Picture`](crate::app::session::Picture), in the window and in films alike.
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            camera::aim_camera,
            bodies::give_spheres_meshes,
            crowd::draw_crowd,
            bodies::give_walls_meshes,
            bodies::show_grown_shape,
            fills::fill_flat_walls,
            gizmos::set_line_widths,
            // The normal, each frame's perpendicular, the paths and every other line.
            gizmos::draw_gizmos,
        );
        app.insert_resource(GlobalAmbientLight { brightness: 420.0, ..default() })
            .add_plugins((
                MaterialPlugin::<CrowdMaterial>::default(),
                MaterialPlugin::<FillMaterial>::default(),
                gizmos::plugin,
            ))
            .add_systems(Startup, (crowd::spawn, fills::spawn).chain())
            .add_systems(Update, systems.chain().in_set(FrameSystems::Draw));
    }
}
