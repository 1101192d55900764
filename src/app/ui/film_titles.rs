//! The words that only a film has: a lesson's title, and the numbers that have just been changed.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, FontId, Painter, Rect, StrokeKind, vec2};

use super::convert::color;
use super::page::Page;
use crate::figure::ColorRole;
use crate::text::Words;

const MARGIN: f32 = 12.0;

/// Paints the title in the middle of `band`, as large as fits.
pub fn paint_title(painter: &Painter, band: Rect, title: &Words, page: &Page) {
    let color_role = page.color_role(ColorRole::Text);
    let lay_out = |size: f32| {
        let text = title.get(page.language).to_owned();
        let width = band.width() - 8.0 * MARGIN;
        let mut job = LayoutJob::simple(text, FontId::proportional(size), color_role, width);
        job.halign = Align::Center;
        job.wrap.max_rows = 5;
        painter.layout_job(job)
    };
    let mut galley = lay_out(46.0);
    for size in [38.0, 30.0, 22.0] {
        if galley.size().y > band.height() - 3.0 * MARGIN {
            galley = lay_out(size);
        }
    }
    painter.rect_filled(band, 0.0, color(page.palette.panel));
    painter.hline(band.x_range(), band.max.y, (3.0, page.color_role(ColorRole::Sphere)));
    painter.galley(band.center() - vec2(0.0, galley.size().y / 2.0), galley, color_role);
}

/// Paints a box at the top of the 3D view that says what has changed. Returns the area it covers.
pub fn paint_changes(painter: &Painter, view: Rect, page: &Page) -> Option<Rect> {
    let changes = &page.picture.view_state.aids.changes;
    if changes.is_empty() {
        return None;
    }
    let lines: Vec<String> = changes.iter().map(|change| page.tell(change)).collect();
    let color_role = page.color_role(ColorRole::Text);
    let font = FontId::proportional(if lines.len() > 2 { 15.0 } else { 20.0 });
    let galley = painter.layout(lines.join("\n"), font, color_role, view.width() - 4.0 * MARGIN);
    let padding = vec2(MARGIN, 5.0);
    let rect = Rect::from_min_size(view.min + vec2(MARGIN, MARGIN), galley.size() + 2.0 * padding);
    let border = (1.5, page.color_role(ColorRole::Hit));
    painter.rect(rect, 7.0, color(page.palette.panel), border, StrokeKind::Inside);
    painter.galley(rect.min + padding, galley, color_role);
    Some(rect)
}
