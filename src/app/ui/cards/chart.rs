//! The small charts: a wall face-on in s and t, and the work of the broad phase.

use bevy_egui::egui::{Align2, FontId, Painter, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::DVec2;

use super::frame::card;
use crate::app::ui::glyphs::{inset, paint_glyph};
use crate::app::ui::page::Page;
use crate::collision::broad::BroadPhase;
use crate::explain::MovablePoint;
use crate::figure::Glyph;
use crate::figure::Ink;
use crate::figure::number::Number;
use crate::geometry::{Extent, Shape};
use crate::scene::Panel;
use crate::text::keyword::Keyword;

/// The wall in its own coordinates, and where the path crosses its plane. Returns false if there is
/// no such wall.
pub fn ranges(painter: &Painter, rect: Rect, page: &Page) -> bool {
    let explanation = &page.explanation;
    // On an infinite plane, no range of s and t is special.
    let is_walked = explanation.properties.movable_point == Some(MovablePoint::Wall)
        && !explanation.properties.is_infinite_plane;
    let is_flat = explanation
        .wall()
        .is_some_and(|wall| matches!(*explanation.setup.walls[wall].shape, Shape::Flat(_)));
    let Some(flat) = explanation.flat() else { return false };
    if !((explanation.shows_code() && is_flat) || is_walked) {
        return false;
    }
    let point = if is_walked {
        Some(DVec2::from(page.view().point))
    } else {
        explanation.crossing_on_wall()
    };
    let point = point.filter(|point| point.is_finite() && !page.picture.view_state.hides_result);
    inset(painter, rect, &page.say(if is_walked { "chart-point" } else { "chart-crossing" }), page);

    let (s, t) = flat.extent.ranges();
    let low = DVec2::new(s[0], t[0]);
    let high = DVec2::new(s[1], t[1]);
    let shown = point.map(|point| point.clamp(low - 1.5 * (high - low), high + 1.5 * (high - low)));
    let from = low.min(shown.unwrap_or(low));
    let to = high.max(shown.unwrap_or(high));
    let area = Rect::from_min_max(rect.min + vec2(34.0, 26.0), rect.max - vec2(20.0, 35.0));
    // The chart runs the same way as the wall does on screen, so that the two are not mirror
    // images.
    let lens = page.picture.lens();
    let edges = [flat.u, flat.w].map(|edge| edge.normalize_or_zero());
    let [across, up] =
        if edges[0].dot(lens.up).abs() > edges[1].dot(lens.up).abs() { [1, 0] } else { [0, 1] };
    let place = |p: DVec2| {
        let share = |axis: usize, is_reversed: bool| {
            let share = ((p[axis] - from[axis]) / (to[axis] - from[axis])) as f32;
            if is_reversed { 1.0 - share } else { share }
        };
        area.lerp_inside(vec2(
            share(across, edges[across].dot(lens.right) < -1e-9),
            share(up, edges[up].dot(lens.up) >= 0.0),
        ))
    };
    let corners = [low, high.with_y(low.y), high, low.with_y(high.y)]
        .into_iter()
        .filter(|&corner| flat.extent != Extent::Triangle || corner != high);
    painter.add(bevy_egui::egui::Shape::convex_polygon(
        corners.map(place).collect(),
        page.faded(Ink::Wall, 0.18),
        (1.2, page.ink(Ink::Wall)),
    ));
    let font = FontId::proportional(10.5);
    let [u, w] = [Ink::U, Ink::W].map(|ink| page.ink(ink));
    for corner in [low, high] {
        painter.text(
            pos2(place(corner).x, area.max.y + 2.0),
            Align2::CENTER_TOP,
            Number::new(corner[across]).marked(),
            font.clone(),
            [u, w][across],
        );
        painter.text(
            pos2(area.min.x - 5.0, place(corner).y),
            Align2::RIGHT_CENTER,
            Number::new(corner[up]).marked(),
            font.clone(),
            [u, w][up],
        );
    }
    if let Some((point, shown)) = point.zip(shown) {
        let at = place(shown);
        painter.line_segment([pos2(area.min.x, at.y), at], (1.0, [u, w][across]));
        painter.line_segment([pos2(at.x, area.max.y), at], (1.0, [u, w][up]));
        paint_glyph(
            painter,
            at,
            if point == shown { Glyph::Ring(4.0) } else { Glyph::Burst(7.0) },
            Stroke::new(2.0, page.ink(Ink::Hit)),
        );
        let [s, t] = [("s", point.x, s), ("t", point.y, t)]
            .map(|(name, x, range)| format!("{name} {}", Number::beside(x, &range).equals_text()));
        let font = FontId::proportional(
            10.5_f32.min(195.0 / (s.chars().count() + t.chars().count()) as f32),
        );
        painter.text(rect.left_bottom() + vec2(7.0, -4.0), Align2::LEFT_BOTTOM, s, font.clone(), u);
        painter.text(rect.right_bottom() + vec2(-7.0, -4.0), Align2::RIGHT_BOTTOM, t, font, w);
    }
    true
}

/// The funnel from all pairs down to true hits, and for a crowd, how each grows with the number of
/// bodies.
pub fn funnel(ui: &mut Ui, page: &mut Page, scale: f32) {
    let rows = page.explanation.topic.funnel(&page.explanation);
    let Some(&(_, all, _)) = rows.first().filter(|_| !page.picture.view_state.hides_result) else {
        return;
    };
    card(ui, page, scale, |ui, page| {
        for (key, count, ink) in rows {
            let (rect, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), 21.0 * scale), Sense::hover());
            let painter = ui.painter();
            let font = FontId::proportional(12.5 * scale);
            let share = (count as f32 / all.max(1) as f32).min(1.0);
            // The longest bar must leave room for its number.
            let digits =
                painter.layout_no_wrap(all.to_string(), font.clone(), page.ink(Ink::Text)).size().x;
            let longest = (0.34 * rect.width()).min(0.58 * rect.width() - digits - 10.0).max(0.0);
            let bar = Rect::from_min_size(
                rect.left_top() + vec2(0.42 * rect.width(), 4.0 * scale),
                vec2(1.5 + longest * share, 13.0 * scale),
            );
            painter.text(
                rect.left_center(),
                Align2::LEFT_CENTER,
                page.say(key),
                font.clone(),
                page.ink(Ink::Text),
            );
            painter.rect_filled(bar, 2.0, page.ink(ink));
            painter.text(
                rect.right_center(),
                Align2::RIGHT_CENTER,
                count.to_string(),
                font,
                page.ink(Ink::Text),
            );
        }
    });
    if page.explanation.is_crowd() && page.view().has(Panel::Chart) {
        card(ui, page, scale, |ui, page| growth(ui, page, scale));
    }
}

/// Both axes are logarithmic, so the slope of a line is the power by which it grows.
fn growth(ui: &mut Ui, page: &Page, scale: f32) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 215.0 * scale), Sense::hover());
    let painter = ui.painter();
    let font = FontId::proportional(11.0 * scale);
    let faint = page.ink(Ink::Faint);
    let crowds = page.explanation.simulation.growth();
    let area = Rect::from_min_max(
        rect.min + vec2(54.0, 24.0) * scale,
        rect.max - vec2(104.0, 18.0) * scale,
    );
    let place = |bodies: u32, count: u64| {
        area.lerp_inside(vec2(
            ((bodies as f32).log10() - 1.35) / 2.0,
            1.0 - (count.max(1) as f32).log10() / 6.5,
        ))
    };
    painter.text(rect.min, Align2::LEFT_TOP, page.say("growth-title"), font.clone(), faint);
    for count in [1, 100, 10_000, 1_000_000] {
        painter.hline(area.x_range(), place(1, count).y, (1.0, page.tint(faint, 0.25)));
        painter.text(
            pos2(area.min.x - 4.0, place(1, count).y),
            Align2::RIGHT_CENTER,
            count.to_string(),
            font.clone(),
            faint,
        );
    }
    for bodies in [30, 100, 300, 1_000] {
        painter.text(
            pos2(place(bodies, 1).x, rect.max.y),
            Align2::CENTER_BOTTOM,
            bodies.to_string(),
            font.clone(),
            faint,
        );
    }
    painter.text(
        rect.right_bottom(),
        Align2::RIGHT_BOTTOM,
        page.say("growth-bodies"),
        font.clone(),
        faint,
    );
    let phases = BroadPhase::ALL.iter().enumerate().map(|(i, &phase)| {
        (
            page.language.label("phase", phase),
            Ink::of_phase(phase),
            crowds.iter().map(|crowd| crowd.comparisons[i]).collect(),
        )
    });
    let found: [(String, Ink, Vec<u64>); 2] = [
        (page.say("funnel-boxes"), Ink::U, crowds.iter().map(|crowd| crowd.box_pairs).collect()),
        (page.say("funnel-hits"), Ink::Hit, crowds.iter().map(|crowd| crowd.hits as u64).collect()),
    ];
    let mut last_y = f32::NEG_INFINITY;
    for (name, ink, counts) in phases.chain(found) {
        let points: Vec<_> = crowds
            .iter()
            .zip(counts)
            .filter(|(_, count)| *count > 0)
            .map(|(crowd, count)| place(crowd.bodies, count))
            .collect();
        last_y = points.last().map_or(area.max.y, |end| end.y).max(last_y + 12.0 * scale);
        painter.text(
            pos2(area.max.x + 4.0, last_y),
            Align2::LEFT_CENTER,
            name,
            font.clone(),
            page.ink(ink),
        );
        painter.line(points, (2.0, page.ink(ink)));
    }
}
