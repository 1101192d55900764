//! The inset that shows a flat wall face-on, in its own coordinates s and t, with the point where
//! the sphere's path crosses its plane.

use bevy_egui::egui::{self, Align2, FontId, Painter, Pos2, Rect, Stroke, pos2, vec2};
use glam::DVec2;

use crate::app::ui::glyphs::{paint_glyph, paint_inset_frame};
use crate::app::ui::page::Page;
use crate::explain::MovablePoint;
use crate::figure::eye::Projector;
use crate::figure::number::Number;
use crate::figure::{ColorRole, Glyph};
use crate::geometry::{Extent, Flat, Shape};

/// The colors of s and t, which are those of the edge vectors that they multiply.
const COLOR_ROLES: [ColorRole; 2] = [ColorRole::U, ColorRole::W];

/// Returns false, and paints nothing, if the picture is not about a flat wall's s and t.
pub fn paint(painter: &Painter, rect: Rect, page: &Page) -> bool {
    let explanation = &page.explanation;
    let Some(flat) = explanation.flat() else { return false };
    // On an infinite plane, no range of s and t is special.
    let has_movable_point = explanation.properties.movable_point == Some(MovablePoint::Wall)
        && !explanation.properties.is_infinite_plane;
    let is_flat = |wall: usize| matches!(*explanation.setup.walls[wall].shape, Shape::Flat(_));
    let (title, point) = if has_movable_point {
        ("chart-point", Some(DVec2::from(page.view().point)))
    } else if explanation.shows_code() && explanation.wall().is_some_and(is_flat) {
        ("chart-crossing", explanation.crossing_on_wall())
    } else {
        return false;
    };
    let point = point.filter(|point| point.is_finite() && !explanation.view_state.hides_result);
    paint_inset_frame(painter, rect, &page.say(title), page);
    let chart = Chart::new(rect, &flat, point, &page.picture.projector());
    chart.paint_wall(painter, &flat, page);
    if let Some(point) = point {
        chart.paint_point(painter, point, page);
        paint_values(painter, rect, point, &flat, page);
    }
    true
}

/// Where (s, t) goes on screen.
struct Chart {
    area: Rect,
    /// The wall's least and greatest (s, t).
    low: DVec2,
    high: DVec2,
    /// The least and greatest (s, t) in `area`, which takes in the point too.
    from: DVec2,
    to: DVec2,
    horizontal: ChartAxis,
    vertical: ChartAxis,
}

#[derive(Clone, Copy)]
struct ChartAxis {
    /// 0 for s, and 1 for t.
    index: usize,
    /// Whether the coordinate grows leftward or upward, against egui's own.
    is_reversed: bool,
}

impl Chart {
    /// The chart runs the same way as the wall does on screen, so that it is no mirror image.
    fn new(rect: Rect, flat: &Flat, point: Option<DVec2>, projector: &Projector) -> Self {
        let edges = [flat.u, flat.w].map(|edge| edge.normalize_or_zero());
        let is_u_upright = edges[0].dot(projector.up).abs() > edges[1].dot(projector.up).abs();
        let [across, up] = if is_u_upright { [1, 0] } else { [0, 1] };
        let (s, t) = flat.extent.ranges();
        let low = DVec2::new(s[0], t[0]);
        let high = DVec2::new(s[1], t[1]);
        let mut chart = Self {
            area: Rect::from_min_max(rect.min + vec2(34.0, 26.0), rect.max - vec2(20.0, 35.0)),
            low,
            high,
            from: low,
            to: high,
            horizontal: ChartAxis {
                index: across,
                is_reversed: edges[across].dot(projector.right) < -1e-9,
            },
            vertical: ChartAxis { index: up, is_reversed: edges[up].dot(projector.up) >= 0.0 },
        };
        if let Some(point) = point {
            chart.from = low.min(chart.pulled_in(point));
            chart.to = high.max(chart.pulled_in(point));
        }
        chart
    }

    /// A far point is drawn nearer than it is, or the wall would shrink to nothing.
    fn pulled_in(&self, point: DVec2) -> DVec2 {
        let margin = 1.5 * (self.high - self.low);
        point.clamp(self.low - margin, self.high + margin)
    }

    fn place(&self, point: DVec2) -> Pos2 {
        let fractions = ((point - self.from) / (self.to - self.from)).as_vec2();
        let along = |axis: ChartAxis| {
            if axis.is_reversed { 1.0 - fractions[axis.index] } else { fractions[axis.index] }
        };
        self.area.lerp_inside(vec2(along(self.horizontal), along(self.vertical)))
    }

    fn paint_wall(&self, painter: &Painter, flat: &Flat, page: &Page) {
        let Self { area, low, high, .. } = *self;
        let mut corners = vec![low, high.with_y(low.y), high, low.with_y(high.y)];
        if flat.extent == Extent::Triangle {
            corners.retain(|&corner| corner != high);
        }
        let corners = corners.into_iter().map(|corner| self.place(corner)).collect();
        let color_role = page.explanation.own_color_role(ColorRole::Wall);
        let border = (1.2, page.color_role(color_role));
        painter.add(egui::Shape::convex_polygon(corners, page.faded(color_role, 0.18), border));
        for corner in [low, high] {
            let label = |at: Pos2, align: Align2, axis: ChartAxis| {
                let text = Number::new(corner[axis.index]).marked();
                painter.text(
                    at,
                    align,
                    text,
                    FontId::proportional(10.5),
                    page.color_role(COLOR_ROLES[axis.index]),
                );
            };
            let at = self.place(corner);
            label(pos2(at.x, area.max.y + 2.0), Align2::CENTER_TOP, self.horizontal);
            label(pos2(area.min.x - 5.0, at.y), Align2::RIGHT_CENTER, self.vertical);
        }
    }

    fn paint_point(&self, painter: &Painter, point: DVec2, page: &Page) {
        let shown = self.pulled_in(point);
        let at = self.place(shown);
        let stroke = |axis: ChartAxis| (1.0, page.color_role(COLOR_ROLES[axis.index]));
        painter.line_segment([pos2(self.area.min.x, at.y), at], stroke(self.horizontal));
        painter.line_segment([pos2(at.x, self.area.max.y), at], stroke(self.vertical));
        let glyph = if shown == point { Glyph::Ring(4.0) } else { Glyph::Burst(7.0) };
        paint_glyph(painter, at, glyph, Stroke::new(2.0, page.color_role(ColorRole::Hit)));
    }
}

/// The point's s and t, along the bottom of the inset.
fn paint_values(painter: &Painter, rect: Rect, point: DVec2, flat: &Flat, page: &Page) {
    let (s_range, t_range) = flat.extent.ranges();
    let s = format!("s {}", Number::beside(point.x, &s_range).equals_text());
    let t = format!("t {}", Number::beside(point.y, &t_range).equals_text());
    let characters = s.chars().count() + t.chars().count();
    let font = FontId::proportional(10.5_f32.min(195.0 / characters as f32));
    let left = rect.left_bottom() + vec2(7.0, -4.0);
    let right = rect.right_bottom() + vec2(-7.0, -4.0);
    painter.text(left, Align2::LEFT_BOTTOM, s, font.clone(), page.color_role(ColorRole::U));
    painter.text(right, Align2::RIGHT_BOTTOM, t, font, page.color_role(ColorRole::W));
}
