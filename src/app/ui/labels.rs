//! The labels in the 3D view, placed so that they keep out of each other's way.

use bevy_egui::egui::{FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::convert::{color, to_pos};
use super::math::{Math, baseline};
use super::page::Page;
use crate::figure::eye::{Projector, where_all_hold};
use crate::figure::sketch::Label;

/// A place costs its gap from the anchor in points, and these for each radian that it is turned
/// from the label's chosen side and for each line that it covers.
const COST_PER_RADIAN: f32 = 22.0;
const COST_PER_LINE: f32 = 90.0;
/// What it costs to have the whole of a label over a body.
const COST_OF_COVERING: f32 = 400.0;

pub struct LabelPlacer {
    /// Every label must be inside this.
    pub bounds: Rect,
    /// No label may overlap these.
    pub occupied: Vec<Rect>,
    /// A label avoids these if it can.
    pub lines: Vec<[Pos2; 2]>,
    /// The boxes of the bodies, which a label also avoids if it can.
    pub bodies: Vec<Rect>,
}

impl LabelPlacer {
    /// Takes the cheapest free place around `anchor`. A minor label gets none unless there is one
    /// close by that covers no line.
    fn place(&mut self, anchor: Pos2, side: Vec2, size: Vec2, is_minor: bool) -> Option<Rect> {
        let gaps: &[f32] = if is_minor { &[4.0, 11.0] } else { &[9.0, 26.0, 48.0, 76.0, 110.0] };
        let turns: &[f32] = if is_minor {
            &[0.0, 0.8, -0.8]
        } else {
            &[0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3, 3.1]
        };
        let mut best = None;
        let mut least_cost = if is_minor { COST_PER_LINE } else { f32::INFINITY };
        for &gap in gaps {
            for &turn in turns {
                let direction = Vec2::angled(side.angle() + turn);
                let to_center = (direction * 1.6).clamp(-Vec2::ONE, Vec2::ONE) * size / 2.0;
                let rect = Rect::from_center_size(anchor + direction * gap + to_center, size);
                if !self.is_free(rect) {
                    continue;
                }
                let covered = self.lines.iter().filter(|&&line| crosses(line, rect.expand(3.0)));
                let cost = gap
                    + COST_PER_RADIAN * turn.abs()
                    + COST_PER_LINE * covered.count() as f32
                    + COST_OF_COVERING * self.share_over_bodies(rect);
                if cost < least_cost {
                    least_cost = cost;
                    best = Some(rect);
                }
            }
        }
        self.occupied.extend(best);
        best
    }

    /// How much of a rectangle lies over the body that it covers most, from 0 to 1.
    fn share_over_bodies(&self, rect: Rect) -> f32 {
        let overlaps =
            self.bodies.iter().map(|body| body.intersect(rect)).filter(Rect::is_positive);
        overlaps.map(|overlap| overlap.area() / rect.area()).fold(0.0, f32::max)
    }

    fn is_free(&self, rect: Rect) -> bool {
        self.bounds.contains_rect(rect)
            && !self.occupied.iter().any(|other| other.expand(1.5).intersects(rect))
    }
}

/// Whether some part of a line is inside all four sides of a rectangle.
fn crosses([a, b]: [Pos2; 2], rect: Rect) -> bool {
    let depths = |p: Pos2| {
        [p.x - rect.min.x, rect.max.x - p.x, p.y - rect.min.y, rect.max.y - p.y].map(f64::from)
    };
    where_all_hold(depths(a).into_iter().zip(depths(b))).is_some()
}

/// Paints a label's formula and then its words on one baseline, if the placer finds room for them.
pub fn paint_label(
    painter: &Painter,
    placer: &mut LabelPlacer,
    projector: &Projector,
    label: &Label,
    page: &mut Page,
) {
    let em = if label.is_minor { 14.0 } else { 17.0 };
    let text_color = page.color_role(label.color_role);
    let math = if label.tex.is_empty() { None } else { Math::inline(&label.tex) };
    let words = label.words.as_ref().map(|words| {
        let text = page.tell(words).replace('\n', " ");
        painter.layout_no_wrap(text, FontId::proportional(0.84 * em + 1.0), text_color)
    });

    let math_size = math.as_ref().map_or(Vec2::ZERO, |math| math.size(em));
    let ascent = math.as_ref().map_or(0.0, |math| math.ascent(em));
    let words_width = words.as_ref().map_or(0.0, |galley| galley.size().x);
    let gap = if math.is_some() && words.is_some() { 7.0 } else { 0.0 };
    let padding = if label.is_minor { vec2(1.0, 0.0) } else { vec2(5.0, 2.0) };
    let above = ascent.max(0.82 * em);
    let below = (math_size.y - ascent).max(0.24 * em);
    let size = vec2(math_size.x + gap + words_width, above + below) + 2.0 * padding;

    let Some(anchor) = projector.project(label.at).map(to_pos) else { return };
    let side = to_pos(label.side).to_vec2();
    let Some(rect) = placer.place(anchor + label.standoff * side, side, size, label.is_minor)
    else {
        return;
    };

    if !label.is_minor {
        let is_hovered = label.symbol.is_some() && label.symbol == page.picture.view_state.hovered;
        let background = if is_hovered {
            color(page.palette.chosen)
        } else {
            page.tint(color(page.palette.view), 0.85)
        };
        painter.rect_filled(rect, 5.0, background);
    }
    // A label that stands far from its point gets a leader line.
    if rect.distance_to_pos(anchor) > 18.0 {
        painter.line_segment([anchor, rect.clamp(anchor)], (1.0, page.tint(text_color, 0.5)));
    }
    let start = rect.min + padding + vec2(0.0, above);
    if let Some(math) = math {
        math.paint(painter, start - vec2(0.0, ascent), em, text_color, page);
    }
    if let Some(galley) = words {
        painter.galley(start + vec2(math_size.x + gap, -baseline(&galley)), galley, text_color);
    }
    if painter.ctx().pointer_hover_pos().is_some_and(|at| rect.contains(at)) {
        page.pointed = label.symbol.or(page.pointed);
    }
}
