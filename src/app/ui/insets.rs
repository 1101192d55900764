//! The small pictures in the corners of the 3D view, wherever they cover the least of the subject.

use bevy_egui::egui::{Align2, Painter, Rect, Shape, Stroke, Vec2, vec2};

use super::cards;
use super::convert::{from_pos, to_pos};
use super::glyphs::{paint_inset_frame, paint_marks};
use super::page::Page;
use crate::explain::framing::Anchor;
use crate::figure::eye::Lens;
use crate::geometry::DVec3;
use crate::scene::{Camera, Framing, Overlay, Panel};

const OVERVIEW: Vec2 = vec2(138.0, 112.0);
const CHART: Vec2 = vec2(138.0, 134.0);

/// Where a ball is on screen.
pub fn square_around(lens: &Lens, (center, radius): (DVec3, f64)) -> Option<Rect> {
    let across = (2.0 * radius / lens.unit_at(center)).max(14.0) as f32;
    Some(Rect::from_center_size(to_pos(lens.project(center)?), Vec2::splat(across)))
}

/// `discs` are the balls on screen. Each inset is added to `taken`.
pub fn paint(painter: &Painter, view: Rect, discs: &[Rect], taken: &mut Vec<Rect>, page: &Page) {
    let slot = free_corner(view, OVERVIEW, discs, taken);
    if page.view().shows(Overlay::Inset) && overview(painter, slot, page) {
        taken.push(slot);
    }
    // The chart is only for where s and t are the point.
    let solves_for_s = page
        .explanation
        .pair_test
        .as_ref()
        .is_some_and(|pair_test| pair_test.trace.listing.names("s"));
    let wants_chart = solves_for_s
        || !page.explanation.shows_code()
        || page.view().camera.framing == Framing::FaceOn;
    let slot = free_corner(view, CHART, discs, taken);
    if wants_chart && page.view().has(Panel::Chart) && cards::wall_chart::paint(painter, slot, page)
    {
        taken.push(slot);
    }
}

fn free_corner(view: Rect, size: Vec2, discs: &[Rect], taken: &[Rect]) -> Rect {
    let corners = [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP];
    // Each is also tried one row of buttons, and one compass, away from the edge.
    let slots = [0.0, 30.0, 72.0].into_iter().flat_map(|inward| {
        corners.map(|corner| {
            corner.align_size_within_rect(size, view.shrink2(vec2(8.0, 8.0 + inward)))
        })
    });
    let covered = |slot: &Rect| {
        let depth =
            |disc: &Rect| (disc.width() / 2.0 + 4.0 - slot.distance_to_pos(disc.center())).max(0.0);
        discs.iter().map(depth).sum::<f32>()
            + 1e4 * taken.iter().filter(|other| other.intersects(*slot)).count() as f32
    };
    slots.min_by(|a, b| covered(a).total_cmp(&covered(b))).unwrap_or(view)
}

/// The whole scene in small, when the view is too close to show it.
fn overview(painter: &Painter, rect: Rect, page: &Page) -> bool {
    let area = rect.with_min_y(rect.min.y + 16.0).shrink(3.0);
    let size = from_pos(area.size().to_pos2());
    let main = page.picture.view_state.eye;
    let mut anchor = Anchor::new(Framing::Whole, &page.explanation, false);
    let mut eye = anchor.eye(&Camera::of(Framing::Whole), size);
    // From the other side, it would be the main view's mirror image.
    if eye.axes()[0].dot(main.axes()[0]) < 0.0 {
        anchor.angles[0] = main.yaw;
        eye = anchor.eye(&Camera::of(Framing::Whole), size);
    }
    if main.radius > eye.radius / 3.0 {
        return false;
    }
    paint_inset_frame(painter, rect, &page.say("whole-scene"), page);
    let sketch = page.explanation.overview(Lens::new(eye, from_pos(area.center()), size));
    let painter = painter.with_clip_rect(area);
    for (corners, pen) in &sketch.fills {
        let points =
            corners.iter().filter_map(|&corner| sketch.lens.project(corner).map(to_pos)).collect();
        painter.add(Shape::convex_polygon(points, page.faded(pen.ink, pen.opacity), Stroke::NONE));
    }
    for stroke in &sketch.strokes {
        if let Some((a, b)) = sketch.lens.project(stroke.a).zip(sketch.lens.project(stroke.b)) {
            painter.line_segment(
                [to_pos(a), to_pos(b)],
                (1.0, page.faded(stroke.pen.ink, stroke.pen.opacity)),
            );
        }
    }
    paint_marks(&painter, &sketch, page);
    true
}
