//! The sketch's lines, as Bevy gizmos.

use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::prelude::*;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::{Render, RenderApp, RenderSystems};

use super::palette::{Palette, Rgb};
use super::{DrawStage, Stage};
use crate::explain::sketch::Weight;

/// A gizmo group has one width, so there is a group for each weight.
#[derive(Default, Reflect, GizmoConfigGroup)]
struct Nib<const WEIGHT: u8>;

pub fn plugin(app: &mut App) {
    add::<{ Weight::Hair as u8 }>(app, Weight::Hair);
    add::<{ Weight::Thin as u8 }>(app, Weight::Thin);
    add::<{ Weight::Bold as u8 }>(app, Weight::Bold);
    add::<{ Weight::Lit as u8 }>(app, Weight::Lit);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Render, draw_last.after(RenderSystems::Queue).before(RenderSystems::PhaseSort));
    }
}

/// Bevy draws gizmos before see-through meshes, so that a faint line would cut a hole in them.
fn draw_last(mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>) {
    for item in phases.values_mut().flat_map(|phase| phase.items.values_mut()) {
        if matches!(item.sorting_info, TransparentSortingInfo3d::AlwaysOnTop) {
            item.sorting_info = TransparentSortingInfo3d::Sorted { mesh_center: Vec3::ZERO, depth_bias: f32::MAX };
        }
    }
}

fn add<const WEIGHT: u8>(app: &mut App, weight: Weight) {
    let configure = move |stage: Res<Stage>, mut store: ResMut<GizmoConfigStore>| {
        let (config, _) = store.config_mut::<Nib<WEIGHT>>();
        config.line.width = weight.width() * stage.viewport.pixels_per_point;
        // The sketch has already dashed what is hidden, so lines go over all meshes, and bolder over finer.
        config.depth_bias = -0.8 - 0.06 * f32::from(WEIGHT);
    };
    let draw = move |stage: Res<Stage>, mut gizmos: Gizmos<Nib<WEIGHT>>| {
        let palette = Palette::of(stage.look.theme);
        for stroke in
            stage.sketch.iter().flat_map(|sketch| &sketch.strokes).filter(|stroke| stroke.pen.weight == weight)
        {
            gizmos.line(
                stage.to_view(stroke.a),
                stage.to_view(stroke.b),
                tint(&palette, palette.ink(stroke.pen.ink), stroke.pen.opacity),
            );
        }
    };
    app.init_gizmo_group::<Nib<WEIGHT>>().add_systems(Update, (configure, draw).chain().in_set(DrawStage));
}

pub fn color([red, green, blue]: Rgb, alpha: f32) -> Color {
    Color::srgb_u8(red, green, blue).with_alpha(alpha)
}

/// A see-through color. Bevy blends light, not its appearance, so the alpha is corrected to look as faint as asked.
pub fn tint(palette: &Palette, ink: Rgb, opacity: f32) -> Color {
    let (back, front) = (color(palette.view, 1.0).to_srgba(), color(ink, 1.0).to_srgba());
    let alpha = (back.mix(&front, opacity).luminance() - back.luminance()) / (front.luminance() - back.luminance());
    color(ink, if alpha.is_finite() { alpha.clamp(0.0, 1.0) } else { opacity })
}
