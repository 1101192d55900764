//! The formula card: the test's working, row by row, and its verdict.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{self, Align2, FontId, Sense, Ui, vec2};

use super::frame::card;
use crate::app::ui::convert::color;
use crate::app::ui::math::Math;
use crate::app::ui::page::{FORMULA_CARD, Page};
use crate::figure::{Check, ColorRole, Conclusion, Row};

const EM: f32 = 17.0;

pub fn show(ui: &mut Ui, page: &mut Page, scale: f32) {
    let reasoning = page.explanation.reasoning();
    let rect = card(ui, page, scale, |ui, page| {
        for row in &reasoning.rows {
            match row {
                Row::Math { tex, check } => math_row(ui, page, tex, *check, scale),
                Row::Note(message) => {
                    ui.add_space(2.0 * scale);
                    ui.label(page.prose(&page.tell(message), 12.5 * scale, ColorRole::Faint));
                }
            }
        }
        if let Some(conclusion) = &reasoning.conclusion {
            verdict(ui, page, conclusion, scale);
        }
    });
    page.cards[FORMULA_CARD] = Some(rect);
}

/// A row that is too wide is set smaller, never cut off.
fn math_row(ui: &mut Ui, page: &mut Page, tex: &str, check: Option<Check>, scale: f32) {
    let Some(math) = Math::display(tex) else {
        ui.monospace(tex);
        return;
    };
    let words =
        check.map(|check| ui.painter().layout_job(question_and_answer(page, check, 12.5 * scale)));
    let whole = ui.available_width();
    let wanted = EM * scale;
    let beside = whole - words.as_ref().map_or(0.0, |words| words.size().x + 8.0 * scale);
    // The answer goes under a row that it would squeeze too much.
    let is_under = words.is_some() && math.size(0.8 * wanted).x > beside;
    let em = wanted.min(if is_under { whole } else { beside } / math.size(1.0).x);
    let height = math.size(em).y.max(1.1 * wanted) + 6.0 * scale;
    let (mut rect, _) = ui.allocate_exact_size(vec2(whole, height), Sense::hover());
    if ui.is_rect_visible(rect) {
        math.paint(
            ui.painter(),
            rect.left_center() - vec2(0.0, math.size(em).y / 2.0),
            em,
            page.color_role(ColorRole::Text),
            page,
        );
    }
    let Some(words) = words else { return };
    if is_under {
        (rect, _) = ui.allocate_exact_size(vec2(whole, words.size().y), Sense::hover());
    }
    ui.painter().galley(
        rect.right_center() - words.size() * vec2(1.0, 0.5),
        words,
        page.color_role(ColorRole::Text),
    );
}

fn question_and_answer(page: &Page, check: Check, size: f32) -> LayoutJob {
    let (key, color_role) =
        if check.holds { ("fact-yes", ColorRole::Hit) } else { ("fact-no", ColorRole::Text) };
    let mut job = page.prose(&page.say(check.question), size, ColorRole::Faint);
    job.append(
        &page.say(key),
        0.4 * size,
        TextFormat::simple(FontId::proportional(1.15 * size), page.color_role(color_role)),
    );
    job
}

/// A badge such as "hit", with the reason beside it.
fn verdict(ui: &mut Ui, page: &Page, conclusion: &Conclusion, scale: f32) {
    let (fill, paint) = if conclusion.is_yes {
        (page.color_role(ColorRole::Hit), color(page.palette.view))
    } else {
        (color(page.palette.control), page.color_role(ColorRole::Text))
    };
    let painter = ui.painter().clone();
    let badge = painter.layout_no_wrap(
        page.tell(&conclusion.badge),
        FontId::proportional(14.0 * scale),
        paint,
    );
    let pill = vec2(badge.size().x + 22.0 * scale, 25.0 * scale);
    let mut why = page.prose(&page.tell(&conclusion.why), 12.5 * scale, ColorRole::Text);
    why.wrap.max_width = ui.available_width() - pill.x - 8.0;
    let why = painter.layout_job(why);
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), why.size().y.max(36.0 * scale) + 2.0),
        Sense::hover(),
    );
    let pill = Align2::LEFT_CENTER.anchor_size(rect.left_center(), pill);
    painter.rect_filled(pill, egui::CornerRadius::same(13), fill);
    painter.galley(pill.center() - badge.size() / 2.0, badge, paint);
    painter.galley(pill.right_center() + vec2(8.0, -why.size().y / 2.0), why, paint);
}
