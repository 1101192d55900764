//! A small picture of a step, for the lesson editor's list.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{Id, Painter, Rect, Shape, Stroke, Vec2, vec2};
use glam::DVec2;

use crate::app::session::opening_view;
use crate::app::ui::convert::color;
use crate::app::ui::page::Page;
use crate::explain::framing::Anchor;
use crate::explain::{Simulation, ViewState, explanation_of};
use crate::figure::eye::Projector;
use crate::figure::{ColorRole, Pen};
use crate::platform::clock::Instant;
use crate::scene::{LessonStep, Scene, View};
use crate::sim;

pub const SIZE: Vec2 = vec2(78.0, 50.0);
/// A thumbnail is sketched this many times too large and then shrunk, so that its arrows keep
/// their proportions.
const SHRINK: f64 = 6.0;
/// A long flight is shown as far as it can be simulated in this time.
const TIME_LIMIT: Duration = Duration::from_millis(60);
const MOST_SHAPES: usize = 1_500;

struct Thumbnail {
    /// The scene and the view that the thumbnail was made from.
    scene: Arc<Scene>,
    view: View,
    /// Points measured from the middle of the picture. Two make a line, and more a filled polygon.
    shapes: Vec<(Vec<Vec2>, Pen)>,
}

impl Thumbnail {
    fn new(step: &LessonStep) -> Self {
        let mut view_state = ViewState::new(step.scene.clone(), opening_view(step));
        let mut world = sim::empty_world();
        let mut simulation = Simulation::new(step.scene.clone(), &mut world);
        simulation.follow(
            &view_state,
            &mut world,
            Simulation::horizon_for(&view_state),
            Instant::now() + TIME_LIMIT,
        );
        let size = SHRINK * DVec2::new(SIZE.x.into(), SIZE.y.into());
        view_state.eye = Anchor::new(
            view_state.view.camera.framing,
            &explanation_of(&simulation, &view_state),
            false,
        )
        .eye(&view_state.view.camera, size);
        let explanation = explanation_of(&simulation, &view_state);
        let projector = Projector::new(view_state.eye, DVec2::ZERO, size);
        let sketch = explanation.sketch(projector, None);

        let mut in_space: Vec<_> = sketch.fills.iter().take(MOST_SHAPES).cloned().collect();
        for (index, sphere) in explanation.setup.spheres.iter().enumerate().take(MOST_SHAPES / 3) {
            let center = explanation.center(index);
            let least_visible = 2.0 * SHRINK * projector.unit_at(center);
            let outline = sketch.silhouette(center, sphere.radius.max(least_visible));
            in_space.push((outline, Pen::hair(ColorRole::Sphere).faded(0.6)));
        }
        for stroke in sketch.strokes.iter().take(MOST_SHAPES) {
            in_space.push((vec![stroke.a, stroke.b], stroke.pen));
        }
        let project =
            |p| projector.project(p).map(|at| vec2((at.x / SHRINK) as f32, (at.y / SHRINK) as f32));
        let mut shapes = Vec::new();
        for (points, pen) in in_space {
            shapes.push((points.into_iter().filter_map(project).collect(), pen));
        }
        Self { scene: step.scene.clone(), view: step.view.clone(), shapes }
    }

    fn is_of(&self, step: &LessonStep) -> bool {
        Arc::ptr_eq(&self.scene, &step.scene) && self.view == step.view
    }
}

/// Paints the thumbnail of the step at `index`. One that is out of date is made again only if
/// `may_make` is true, which is then set to false.
pub fn paint(
    painter: &Painter,
    rect: Rect,
    page: &Page,
    index: usize,
    step: &LessonStep,
    may_make: &mut bool,
) {
    let context = painter.ctx();
    let id = Id::new(("thumbnail", index));
    let mut kept: Option<Arc<Thumbnail>> = context.data(|data| data.get_temp(id));
    if !kept.as_ref().is_some_and(|kept| kept.is_of(step)) {
        if std::mem::take(may_make) {
            let made = kept.insert(Arc::new(Thumbnail::new(step))).clone();
            context.data_mut(|data| data.insert_temp(id, made));
        }
        context.request_repaint();
    }
    let painter = painter.with_clip_rect(rect.intersect(painter.clip_rect()));
    painter.rect_filled(rect, 0.0, color(page.palette.view));
    for (points, pen) in kept.iter().flat_map(|kept| &kept.shapes) {
        let points = points.iter().map(|&at| rect.center() + at).collect::<Vec<_>>();
        let paint = page.faded(pen.color_role, pen.opacity);
        painter.add(match points[..] {
            [a, b] => Shape::line_segment([a, b], (0.45 * pen.weight.width(), paint)),
            _ => Shape::convex_polygon(points, paint, Stroke::NONE),
        });
    }
}
