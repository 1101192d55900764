//! The picture without controls: the view, the reasoning and the caption. Films and presenter mode
//! use it.

use bevy_egui::egui::{Rect, Ui, UiBuilder, Vec2, vec2};

use super::convert::color;
use super::page::Page;
use super::{cards, overlay, rich};
use crate::explain::Aids;
use crate::scene::{Document, Panel};
use crate::text::Message;

/// A slide is laid out on a sheet with this many points across its shorter side, and then scaled to
/// fit.
pub const SHORT_SIDE: f32 = 576.0;
const MARGIN: f32 = 12.0;

/// The width and height that a caption should keep within, and the size of its text.
fn caption_room(slide: Vec2) -> ([f32; 2], f32) {
    ([slide.x - 4.0 * MARGIN, 0.36 * slide.y], 18.0)
}

/// What in a lesson's words will not show rightly on a 16:9 slide.
pub fn faults(document: &Document) -> Vec<Message> {
    rich::faults(document, caption_room(vec2(16.0 / 9.0, 1.0) * SHORT_SIDE))
}

/// Returns the part left for the 3D view. `footer` points under the caption are kept free, and
/// returned too.
pub fn show(ui: &mut Ui, page: &mut Page, aids: &Aids, footer: f32) -> (Rect, Rect) {
    let mut view = ui.max_rect();
    let fill = color(page.palette.panel);
    if aids.is_map_alone {
        ui.painter().rect_filled(view, 0.0, fill);
        cards::map::show(
            &mut ui.new_child(UiBuilder::new().max_rect(view.shrink(MARGIN))),
            page,
            1.15,
            view.height() - 2.0 * MARGIN,
        );
        return (view, Rect::NOTHING);
    }
    let is_upright = view.width() < 1.15 * view.height();
    let (room, em) = caption_room(view.size());
    let caption = cards::Caption::new(ui.painter(), page, room, em);
    let band = caption.as_ref().map_or(0.0, |caption| caption.height() + 1.6 * MARGIN) + footer;
    let below = view.with_min_y(view.max.y - band);
    view.max.y = below.min.y;
    ui.painter().rect_filled(below, 0.0, fill);
    if let Some(caption) = &caption {
        caption.paint(ui.painter(), below.min + vec2(2.0 * MARGIN, 0.8 * MARGIN), page);
    }

    let shown = page.view();
    let with_code = shown.has(Panel::Code)
        && (!aids.hides_code
            || !shown.has(Panel::Formula)
            || shown.stage.is_some()
            || page.explanation.shows_own_code());
    // The comparison is the point of a step that asks for it alone. Otherwise it takes the code's
    // place on request.
    let is_asked_for =
        aids.shows_comparison || (shown.has(Panel::Compare) && !shown.has(Panel::Code));
    let with_compare = is_asked_for && cards::compare::applies(page);
    let with_code = with_code && !with_compare;
    let with_map = shown.has(Panel::Map);
    if shown.has(Panel::Formula) || with_code || with_compare || with_map {
        let side = if is_upright {
            view.with_min_y(view.max.y - 0.47 * view.height())
        } else {
            view.with_min_x(view.max.x - if with_map { 0.48 } else { 0.38 } * view.width())
        };
        view = if is_upright { view.with_max_y(side.min.y) } else { view.with_max_x(side.min.x) };
        ui.painter().rect_filled(side, 0.0, fill);
        let column = |ui: &mut Ui, page: &mut Page, scale: f32| {
            cards::heading(ui, &cards::title(page), scale);
            cards::all(ui, page, [shown.has(Panel::Formula), with_code, with_compare], scale);
        };
        let side = side.shrink(MARGIN);
        // The map needs the whole column to be read from the back.
        if with_map {
            cards::map::show(
                &mut ui.new_child(UiBuilder::new().max_rect(side)),
                page,
                1.1,
                side.height(),
            );
        } else {
            fitted(ui, side, page, &column);
        }
    }
    if page.view().has(Panel::Timeline)
        && !aids.hides_plot
        && caption.is_none()
        && page.explanation.sphere().is_some()
    {
        let strip = view.with_min_y(view.max.y - 72.0);
        view.max.y = strip.min.y;
        ui.painter().rect_filled(strip, 0.0, fill);
        cards::plot::paint(ui.painter(), strip.shrink2(vec2(MARGIN, 4.0)), page);
    }
    overlay::paint(ui, view, Vec::new(), page);
    (view, below.with_min_y(below.max.y - footer).shrink2(vec2(2.0 * MARGIN, 0.0)))
}

/// Nothing can be scrolled in a film, so the column is tried unseen at falling sizes until it fits.
pub fn fitted(ui: &mut Ui, rect: Rect, page: &mut Page, column: &dyn Fn(&mut Ui, &mut Page, f32)) {
    let mut fits = |scale: &f32| {
        let mut trial = ui.new_child(
            UiBuilder::new().id_salt(("trial", scale.to_bits())).max_rect(rect).invisible(),
        );
        column(&mut trial, &mut Page::new(page.picture), *scale);
        trial.min_rect().height() <= rect.height()
    };
    let scale = [1.15, 1.0, 0.88, 0.77, 0.66, 0.56].into_iter().find(&mut fits).unwrap_or(0.46);
    column(&mut ui.new_child(UiBuilder::new().max_rect(rect)), page, scale);
}
