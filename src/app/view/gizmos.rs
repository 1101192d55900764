//! The sketch's lines, as Bevy gizmos.

use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::prelude::*;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::{Render, RenderApp, RenderSystems};

use super::palette::Palette;
use crate::app::session::Picture;
use crate::figure::Weight;

/// A gizmo group has one width, so there is a group for each weight, from the finest.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct Lines<const WEIGHT: u8>;

pub fn plugin(app: &mut App) {
    app.init_gizmo_group::<Lines<0>>().init_gizmo_group::<Lines<1>>();
    app.init_gizmo_group::<Lines<2>>().init_gizmo_group::<Lines<3>>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(
            Render,
            draw_last.after(RenderSystems::Queue).before(RenderSystems::PhaseSort),
        );
    }
}

/// Draws the wall's normal, the perpendicular from the sphere to the wall in each frame, and every
/// other line.
///
/// `Explanation::sketch` has worked out where they go, from the sphere and wall entities' tick, and has
/// dashed what lies behind a wall.
pub fn draw_gizmos(
    picture: Res<Picture>,
    mut hair: Gizmos<Lines<0>>,
    mut thin: Gizmos<Lines<1>>,
    mut bold: Gizmos<Lines<2>>,
    mut lit: Gizmos<Lines<3>>,
) {
    let Some(sketch) = &picture.sketch else { return };
    let palette = Palette::of(picture.look.theme);
    // A group that has been empty shows its first lines a frame late, and a film draws each shot
    // only once. So each always has a line, behind the camera.
    let lens = picture.lens();
    let [near, far] = [1.0, 2.0]
        .map(|radii| picture.to_view(lens.position + radii * lens.eye.radius * lens.back));
    hair.line(near, far, Color::NONE);
    thin.line(near, far, Color::NONE);
    bold.line(near, far, Color::NONE);
    lit.line(near, far, Color::NONE);
    for stroke in &sketch.strokes {
        let start = picture.to_view(stroke.a);
        let end = picture.to_view(stroke.b);
        let color = palette.tint(palette.ink(stroke.pen.ink), stroke.pen.opacity);
        match stroke.pen.weight {
            Weight::Hair => hair.line(start, end, color),
            Weight::Thin => thin.line(start, end, color),
            Weight::Bold => bold.line(start, end, color),
            Weight::Lit => lit.line(start, end, color),
        }
    }
}

pub fn set_line_widths(picture: Res<Picture>, mut store: ResMut<GizmoConfigStore>) {
    let configure = |config: &mut GizmoConfig, weight: Weight| {
        config.line.width = weight.width() * picture.viewport.pixels_per_point;
        // The sketch has already dashed what is hidden, so lines go over all meshes, and bolder
        // over finer.
        config.depth_bias = -0.8 - 0.06 * f32::from(weight as u8);
    };
    configure(store.config_mut::<Lines<0>>().0, Weight::Hair);
    configure(store.config_mut::<Lines<1>>().0, Weight::Thin);
    configure(store.config_mut::<Lines<2>>().0, Weight::Bold);
    configure(store.config_mut::<Lines<3>>().0, Weight::Lit);
}

/// Bevy draws gizmos before see-through meshes, so that a faint line would cut a hole in them.
fn draw_last(mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>) {
    for item in phases.values_mut().flat_map(|phase| phase.items.values_mut()) {
        if matches!(item.sorting_info, TransparentSortingInfo3d::AlwaysOnTop) {
            item.sorting_info =
                TransparentSortingInfo3d::Sorted { mesh_center: Vec3::ZERO, depth_bias: f32::MAX };
        }
    }
}
