//! A step's picture in small.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{Id, Painter, Rect, Shape, Stroke, Vec2, vec2};
use glam::DVec2;

use crate::app::session::opening_view;
use crate::app::ui::convert::color;
use crate::app::ui::page::Page;
use crate::explain::framing::Anchor;
use crate::explain::{Simulation, ViewState, explanation_of};
use crate::figure::eye::Lens;
use crate::figure::{Ink, Pen};
use crate::platform::clock::Instant;
use crate::scene::{LessonStep, Scene, View};
use crate::sim;

pub const SIZE: Vec2 = vec2(78.0, 50.0);
/// It is sketched so many times as large, and then shrunk, so that its arrows keep their
/// proportions.
const SHRINK: f64 = 6.0;
/// A long flight is shown as far as it gets in this time.
const PATIENCE: Duration = Duration::from_millis(60);
const MOST_SHAPES: usize = 1_500;

struct Thumbnail {
    of: (Arc<Scene>, View),
    /// From the middle of the picture. Two points are a line, and more are filled.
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
            Instant::now() + PATIENCE,
        );
        let size = SHRINK * DVec2::new(SIZE.x.into(), SIZE.y.into());
        view_state.eye = Anchor::new(
            view_state.view.camera.framing,
            &explanation_of(&simulation, &view_state),
            false,
        )
        .eye(&view_state.view.camera, size);
        let explanation = explanation_of(&simulation, &view_state);
        let lens = Lens::new(view_state.eye, DVec2::ZERO, size);
        let sketch = explanation.sketch(lens, None);
        let balls = explanation.setup.spheres.iter().enumerate().take(MOST_SHAPES / 3).map(
            |(index, sphere)| {
                let center = explanation.center(index);
                (
                    sketch
                        .silhouette(center, sphere.radius.max(2.0 * SHRINK * lens.unit_at(center))),
                    Pen::hair(Ink::Sphere).faded(0.6),
                )
            },
        );
        let lines = sketch
            .strokes
            .iter()
            .take(MOST_SHAPES)
            .map(|stroke| (vec![stroke.a, stroke.b], stroke.pen));
        let project =
            |p| lens.project(p).map(|at| vec2((at.x / SHRINK) as f32, (at.y / SHRINK) as f32));
        let shapes = sketch.fills.iter().take(MOST_SHAPES).cloned().chain(balls).chain(lines);
        let shapes = shapes
            .map(|(points, pen)| (points.into_iter().filter_map(project).collect(), pen))
            .collect();
        Self { of: (step.scene.clone(), step.view.clone()), shapes }
    }
}

/// One that is out of date is made anew if `may_make`, which is then used up.
pub fn paint(
    painter: &Painter,
    rect: Rect,
    page: &Page,
    (index, step): (usize, &LessonStep),
    may_make: &mut bool,
) {
    let context = painter.ctx();
    let id = Id::new(("thumbnail", index));
    let mut kept: Option<Arc<Thumbnail>> = context.data(|data| data.get_temp(id));
    if kept
        .as_ref()
        .is_none_or(|kept| !Arc::ptr_eq(&kept.of.0, &step.scene) || kept.of.1 != step.view)
    {
        if std::mem::take(may_make) {
            let made = kept.insert(Arc::new(Thumbnail::new(step))).clone();
            context.data_mut(|data| _ = data.insert_temp(id, made));
        }
        context.request_repaint();
    }
    let painter = painter.with_clip_rect(rect.intersect(painter.clip_rect()));
    painter.rect_filled(rect, 0.0, color(page.palette.view));
    for (points, pen) in kept.iter().flat_map(|kept| &kept.shapes) {
        let points = points.iter().map(|&at| rect.center() + at).collect::<Vec<_>>();
        let paint = page.faded(pen.ink, pen.opacity);
        painter.add(match points[..] {
            [a, b] => Shape::line_segment([a, b], (0.45 * pen.weight.width(), paint)),
            _ => Shape::convex_polygon(points, paint, Stroke::NONE),
        });
    }
}
