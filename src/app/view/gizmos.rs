//! Draws the wall's normal, the perpendicular from the sphere to the wall, and every other line as
//! Bevy gizmos.
//!
//! Each frame, `Explanation::sketch` lists the lines as strokes, and dashes what lies behind a
//! wall:
//!
//! | line | worked out in |
//! |---|---|
//! | the normal | `explain::normal::draw_normal` |
//! | the perpendicular | `explain::perpendicular::draw_perpendiculars` |
//!
//! [`draw_gizmos`] then turns each stroke into one gizmo line.

use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::prelude::*;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::{Render, RenderApp, RenderSystems};

use super::palette::Palette;
use crate::app::session::Picture;
use crate::figure::Weight;

/// Draws the normal, the perpendicular and the sketch's other strokes.
pub fn draw_gizmos(
    picture: Res<Picture>,
    mut hair: Gizmos<HairLines>,
    mut thin: Gizmos<ThinLines>,
    mut bold: Gizmos<BoldLines>,
    mut highlighted: Gizmos<HighlightedLines>,
) {
    let Some(sketch) = &picture.sketch else { return };
    let mut draw_line = |start: Vec3, end: Vec3, color: Color, weight: Weight| match weight {
        Weight::Hair => hair.line(start, end, color),
        Weight::Thin => thin.line(start, end, color),
        Weight::Bold => bold.line(start, end, color),
        Weight::Lit => highlighted.line(start, end, color),
    };

    // A gizmo group that has been empty shows its first lines a frame late, and a film draws each
    // picture only once. So each group always gets an invisible line, behind the camera.
    let projector = picture.projector();
    let behind = |radii: f64| {
        picture.to_view(projector.position + radii * projector.eye.radius * projector.back)
    };
    for weight in [Weight::Hair, Weight::Thin, Weight::Bold, Weight::Lit] {
        draw_line(behind(1.0), behind(2.0), Color::NONE, weight);
    }

    let palette = Palette::of(picture.look.theme);
    for stroke in &sketch.strokes {
        let color = palette.tint(palette.color_role(stroke.pen.color_role), stroke.pen.opacity);
        draw_line(picture.to_view(stroke.a), picture.to_view(stroke.b), color, stroke.pen.weight);
    }
}

/// A gizmo group has one line width, so there is a group for each [`Weight`].
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct Lines<const WEIGHT: u8>;

type HairLines = Lines<0>;
type ThinLines = Lines<1>;
type BoldLines = Lines<2>;
type HighlightedLines = Lines<3>;

pub fn plugin(app: &mut App) {
    app.init_gizmo_group::<HairLines>()
        .init_gizmo_group::<ThinLines>()
        .init_gizmo_group::<BoldLines>()
        .init_gizmo_group::<HighlightedLines>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let sort = sort_gizmos_last.after(RenderSystems::Queue).before(RenderSystems::PhaseSort);
        renderer.add_systems(Render, sort);
    }
}

pub fn set_line_widths(picture: Res<Picture>, mut store: ResMut<GizmoConfigStore>) {
    let configure = |config: &mut GizmoConfig, weight: Weight| {
        config.line.width = weight.width() * picture.viewport.pixels_per_point;
        // The sketch has already dashed what is hidden, so lines go over all meshes, and bolder
        // over finer.
        config.depth_bias = -0.8 - 0.06 * f32::from(weight as u8);
    };
    configure(store.config_mut::<HairLines>().0, Weight::Hair);
    configure(store.config_mut::<ThinLines>().0, Weight::Thin);
    configure(store.config_mut::<BoldLines>().0, Weight::Bold);
    configure(store.config_mut::<HighlightedLines>().0, Weight::Lit);
}

/// Left alone, Bevy draws gizmos before see-through meshes, and a faint line cuts a hole in them.
fn sort_gizmos_last(mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>) {
    for item in phases.values_mut().flat_map(|phase| phase.items.values_mut()) {
        if matches!(item.sorting_info, TransparentSortingInfo3d::AlwaysOnTop) {
            item.sorting_info =
                TransparentSortingInfo3d::Sorted { mesh_center: Vec3::ZERO, depth_bias: f32::MAX };
        }
    }
}
