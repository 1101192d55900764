//! The 3D view: a camera, meshes on the sphere and wall entities, and gizmo lines.
//!
//! The graphics card works in f32. So everything is drawn relative to the camera's target and in
//! view radii, which keeps a close-up sharp at any place and scale.

mod fills;
pub mod handles;
pub mod lines;
mod meshes;
pub mod palette;
mod solids;

use std::time::Instant;

use bevy::camera::SubCameraView;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::message::{MessageRegistry, ShouldUpdateMessages};
use bevy::prelude::*;
use glam::DVec2;

use crate::explain::eye::{Lens, NEAR};
use crate::explain::listing::Dialect;
use crate::explain::sketch::Sketch;
use crate::explain::{Shot, Study, Subject};
use crate::geometry::DVec3;
use crate::session::preferences::Theme;
use crate::sim;
use crate::text::Language;
use palette::Palette;

/// Everything that one frame shows. The window and the film renderer each fill it in their own way.
#[derive(Resource)]
pub struct Stage {
    pub shot: Shot,
    pub study: Study,
    pub look: Look,
    pub viewport: Viewport,
    pub sketch: Option<Sketch>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub language: Language,
    pub dialect: Dialect,
}

/// The part of the screen that the panels leave for the 3D view, in egui's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub center: DVec2,
    pub size: DVec2,
    pub pixels_per_point: f32,
}

impl Stage {
    pub fn new(shot: Shot, look: Look, world: &mut World) -> Self {
        let viewport =
            Viewport { center: DVec2::new(570.0, 330.0), size: DVec2::new(660.0, 590.0), pixels_per_point: 1.0 };
        Self { study: Study::new(shot.scene.clone(), world), shot, look, viewport, sketch: None }
    }

    /// Brings the simulation to a shot, as far as the deadline allows.
    pub fn show(&mut self, shot: &Shot, world: &mut World, deadline: Option<Instant>) {
        self.shot.clone_from(shot);
        self.study.follow(shot, world, deadline);
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject::new(&self.study, &self.shot)
    }

    pub fn lens(&self) -> Lens {
        Lens::new(self.shot.eye, self.viewport.center, self.viewport.size)
    }

    fn to_view(&self, p: DVec3) -> Vec3 {
        ((p - self.shot.eye.target) / self.shot.eye.radius).as_vec3()
    }
}

/// The systems that make the 3D view match the [`Stage`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct DrawStage;

pub fn plugin(app: &mut App) {
    sim::install(app.world_mut());
    // Ticks are run on demand, by whoever needs one. Bevy's own fixed clock must never add any.
    // That clock is also what retires old messages, so they are retired every frame instead.
    app.world_mut().resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Always;
    app.insert_resource(Time::<Fixed>::from_duration(std::time::Duration::from_secs(u32::MAX.into())))
        .insert_resource(GlobalAmbientLight { brightness: 420.0, ..default() })
        .add_plugins((fills::plugin, lines::plugin, solids::plugin))
        .add_systems(Update, aim_camera.in_set(DrawStage));
}

/// One camera draws both the 3D view and the panels, with a lamp above its left shoulder.
pub fn camera() -> impl Bundle {
    let lamp = (
        DirectionalLight { illuminance: 2_000.0, ..default() },
        Transform::default().looking_to(Vec3::new(0.4, -0.6, -0.7), Vec3::Y),
    );
    (Camera3d::default(), Tonemapping::None, DebandDither::Disabled, bevy_egui::PrimaryEguiContext, children![lamp])
}

fn aim_camera(stage: Res<Stage>, camera: Single<(&mut Camera, &mut Projection, &mut Transform)>) {
    // The camera covers the whole screen, so its axis is shifted to the middle of the viewport.
    const FRAME: u32 = 1024;
    let (mut camera, mut projection, mut transform) = camera.into_inner();
    let (lens, scale) = (stage.lens(), f64::from(stage.viewport.pixels_per_point));
    let half = f64::from(FRAME) / 2.0;
    let (fov, size) =
        (2.0 * (half / (lens.focal_length() * scale)).atan(), camera.physical_target_size().unwrap_or(UVec2::ONE));
    camera.sub_camera_view =
        Some(SubCameraView { full_size: UVec2::splat(FRAME), offset: (half - lens.center * scale).as_vec2(), size });
    camera.clear_color = lines::color(Palette::of(stage.look.theme).view, 1.0).into();
    let near = 0.5 * NEAR as f32;
    let near_clip_plane = Vec4::new(0.0, 0.0, -1.0, -near);
    *projection = PerspectiveProjection { fov: fov as f32, near, near_clip_plane, far: 1e12, ..default() }.into();
    *transform =
        Transform::from_translation(stage.to_view(lens.position)).looking_to(-lens.back.as_vec3(), lens.up.as_vec3());
}
