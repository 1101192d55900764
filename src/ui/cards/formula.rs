//! The formula card.

use bevy_egui::egui::{self, Align2, FontId, Painter, Pos2, Sense, Stroke, Ui, vec2};

use super::frame::card;
use crate::figure::Ink;
use crate::figure::{Conclusion, Row};
use crate::ui::convert::color;
use crate::ui::math::Math;
use crate::ui::page::Page;

const EM: f32 = 17.0;

pub fn show(ui: &mut Ui, page: &mut Page, scale: f32) {
    let reasoning = page.subject.reasoning();
    card(ui, page, scale, |ui, page| {
        for row in &reasoning.rows {
            match row {
                Row::Math { tex, holds } => math_row(ui, page, tex, *holds, scale),
                Row::Note(message) => {
                    ui.add_space(2.0 * scale);
                    ui.label(page.prose(&page.tell(message), 12.5 * scale, Ink::Faint));
                }
            }
        }
        if let Some(conclusion) = &reasoning.conclusion {
            verdict(ui, page, conclusion, scale);
        }
    });
}

/// A row that is too wide is set smaller, never cut off.
fn math_row(ui: &mut Ui, page: &mut Page, tex: &str, holds: Option<bool>, scale: f32) {
    let Some(math) = Math::display(tex) else { return drop(ui.monospace(tex)) };
    let room = ui.available_width() - if holds.is_some() { 26.0 * scale } else { 0.0 };
    let em = (EM * scale).min(room / math.size(1.0).x);
    let height = math.size(em).y.max(1.1 * EM * scale) + 6.0 * scale;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    if ui.is_rect_visible(rect) {
        math.paint(ui.painter(), rect.left_center() - vec2(0.0, math.size(em).y / 2.0), em, page.ink(Ink::Text), page);
    }
    if let Some(holds) = holds {
        let stroke = Stroke::new(2.2 * scale, page.ink(if holds { Ink::Hit } else { Ink::Faint }));
        tick_or_cross(ui.painter(), rect.right_center() - vec2(9.0 * scale, 0.0), holds, 6.0 * scale, stroke);
    }
}

pub fn tick_or_cross(painter: &Painter, center: Pos2, is_tick: bool, size: f32, stroke: Stroke) {
    let at = |x: f32, y: f32| center + size * vec2(x, y);
    if is_tick {
        painter.line(vec![at(-1.0, 0.1), at(-0.3, 0.8), at(1.1, -0.9)], stroke);
    } else {
        painter.line_segment([at(-0.8, -0.8), at(0.8, 0.8)], stroke);
        painter.line_segment([at(-0.8, 0.8), at(0.8, -0.8)], stroke);
    }
}

fn verdict(ui: &mut Ui, page: &Page, conclusion: &Conclusion, scale: f32) {
    let (fill, paint) = if conclusion.is_yes {
        (page.ink(Ink::Hit), color(page.palette.view))
    } else {
        (color(page.palette.control), page.ink(Ink::Text))
    };
    let painter = ui.painter().clone();
    let badge = painter.layout_no_wrap(page.tell(&conclusion.badge), FontId::proportional(14.0 * scale), paint);
    let pill = vec2(badge.size().x + 22.0 * scale, 25.0 * scale);
    let mut why = page.prose(&page.tell(&conclusion.why), 12.5 * scale, Ink::Text);
    why.wrap.max_width = ui.available_width() - pill.x - 8.0;
    let why = painter.layout_job(why);
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), why.size().y.max(36.0 * scale) + 2.0), Sense::hover());
    let pill = Align2::LEFT_CENTER.anchor_size(rect.left_center(), pill);
    painter.rect_filled(pill, egui::CornerRadius::same(13), fill);
    painter.galley(pill.center() - badge.size() / 2.0, badge, paint);
    painter.galley(pill.right_center() + vec2(8.0, -why.size().y / 2.0), why, paint);
}
