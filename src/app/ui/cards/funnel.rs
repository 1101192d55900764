//! The cards of the broad phase: a funnel of bars from all pairs down to the true hits, and for a
//! crowd, a chart of how each count grows with the number of bodies.

use bevy_egui::egui::{Align2, FontId, Pos2, Rect, Sense, Ui, pos2, vec2};

use super::frame::card;
use crate::app::ui::page::Page;
use crate::collision::broad::BroadPhase;
use crate::figure::ColorRole;
use crate::scene::Panel;
use crate::text::keyword::Keyword;

pub fn show(ui: &mut Ui, page: &mut Page, scale: f32) {
    let rows = page.explanation.topic.funnel(&page.explanation);
    let Some(&(_, total, _)) = rows.first() else { return };
    if page.picture.view_state.hides_result {
        return;
    }
    card(ui, page, scale, |ui, page| {
        for (key, count, color_role) in rows {
            let size = vec2(ui.available_width(), 21.0 * scale);
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            let painter = ui.painter();
            let font = FontId::proportional(12.5 * scale);
            let text_color = page.color_role(ColorRole::Text);
            // The longest bar must leave room for its number.
            let digits =
                painter.layout_no_wrap(total.to_string(), font.clone(), text_color).size().x;
            let longest = (0.34 * rect.width()).min(0.58 * rect.width() - digits - 10.0).max(0.0);
            let fraction = (count as f32 / total.max(1) as f32).min(1.0);
            let corner = rect.left_top() + vec2(0.42 * rect.width(), 4.0 * scale);
            let bar = Rect::from_min_size(corner, vec2(1.5 + longest * fraction, 13.0 * scale));
            let name = page.say(key);
            painter.text(rect.left_center(), Align2::LEFT_CENTER, name, font.clone(), text_color);
            painter.rect_filled(bar, 2.0, page.color_role(color_role));
            painter.text(rect.right_center(), Align2::RIGHT_CENTER, count, font, text_color);
        }
    });
    if page.explanation.is_crowd() && page.view().has(Panel::Chart) {
        card(ui, page, scale, |ui, page| growth_chart(ui, page, scale));
    }
}

/// One line of the growth chart, with a count for each size of crowd.
struct Curve {
    name: String,
    color_role: ColorRole,
    counts: Vec<u64>,
}

fn curves(page: &Page) -> Vec<Curve> {
    let crowds = page.explanation.simulation.growth();
    let mut curves = Vec::new();
    for (index, &phase) in BroadPhase::ALL.iter().enumerate() {
        let name = page.language.label("phase", phase);
        let counts = crowds.iter().map(|crowd| crowd.comparisons[index]).collect();
        curves.push(Curve { name, color_role: ColorRole::of_phase(phase), counts });
    }
    let counts = crowds.iter().map(|crowd| crowd.box_pairs).collect();
    curves.push(Curve { name: page.say("funnel-boxes"), color_role: ColorRole::U, counts });
    let counts = crowds.iter().map(|crowd| crowd.hits as u64).collect();
    curves.push(Curve { name: page.say("funnel-hits"), color_role: ColorRole::Hit, counts });
    curves
}

/// Both axes are logarithmic, so the slope of a line is the power by which it grows.
fn growth_chart(ui: &mut Ui, page: &Page, scale: f32) {
    let size = vec2(ui.available_width(), 215.0 * scale);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let painter = ui.painter();
    let label = |at: Pos2, align: Align2, text: String, color_role: ColorRole| {
        painter.text(
            at,
            align,
            text,
            FontId::proportional(11.0 * scale),
            page.color_role(color_role),
        );
    };
    let top_left = rect.min + vec2(54.0, 24.0) * scale;
    let area = Rect::from_min_max(top_left, rect.max - vec2(104.0, 18.0) * scale);
    let place = |bodies: u32, count: u64| {
        let x = ((bodies as f32).log10() - 1.35) / 2.0;
        let y = 1.0 - (count.max(1) as f32).log10() / 6.5;
        area.lerp_inside(vec2(x, y))
    };

    label(rect.min, Align2::LEFT_TOP, page.say("growth-title"), ColorRole::Faint);
    for count in [1, 100, 10_000, 1_000_000] {
        let y = place(1, count).y;
        painter.hline(area.x_range(), y, (1.0, page.faded(ColorRole::Faint, 0.25)));
        label(pos2(area.min.x - 4.0, y), Align2::RIGHT_CENTER, count.to_string(), ColorRole::Faint);
    }
    for bodies in [30, 100, 300, 1_000] {
        let at = pos2(place(bodies, 1).x, rect.max.y);
        label(at, Align2::CENTER_BOTTOM, bodies.to_string(), ColorRole::Faint);
    }
    label(rect.right_bottom(), Align2::RIGHT_BOTTOM, page.say("growth-bodies"), ColorRole::Faint);

    let mut name_y = f32::NEG_INFINITY;
    for Curve { name, color_role, counts } in curves(page) {
        let mut points = Vec::new();
        for (crowd, count) in page.explanation.simulation.growth().iter().zip(counts) {
            if count > 0 {
                points.push(place(crowd.bodies, count));
            }
        }
        // Each name stands at its line's end, or lower if the last name is in the way.
        name_y = points.last().map_or(area.max.y, |end| end.y).max(name_y + 12.0 * scale);
        label(pos2(area.max.x + 4.0, name_y), Align2::LEFT_CENTER, name, color_role);
        painter.line(points, (2.0, page.color_role(color_role)));
    }
}
