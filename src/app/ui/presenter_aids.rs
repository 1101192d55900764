//! The pen's lines, the ring round the pointer and the last key pressed, in the window and in the
//! film of a recording.

use bevy_egui::egui::{self, Align2, FontId, Pos2, Rect, vec2};

use super::convert::{color, from_pos, to_pos};
use super::page::Page;
use crate::explain::{Aids, PointerPlace};
use crate::figure::ColorRole;

pub fn paint(context: &egui::Context, view: Rect, pointer: Option<Pos2>, aids: &Aids, page: &Page) {
    paint_drawing(&context.layer_painter(egui::LayerId::background()).with_clip_rect(view), page);
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "aids".into()));
    let paint = page.color_role(ColorRole::Hit);
    if let Some((halo, at)) = aids.halo.zip(pointer) {
        painter.circle(
            at,
            20.0,
            page.tint(paint, if halo.is_pressed { 0.5 } else { 0.22 }),
            (2.0, paint),
        );
    }
    if let Some(keys) = aids.keys.clone() {
        let galley = painter.layout_no_wrap(
            keys,
            FontId::proportional(22.0),
            page.color_role(ColorRole::Text),
        );
        let cap = Align2::CENTER_BOTTOM
            .anchor_size(view.center_bottom() - vec2(0.0, 12.0), galley.size() + vec2(26.0, 6.0));
        painter.rect_filled(cap, 7.0, color(page.palette.control));
        painter.galley(cap.center() - galley.size() / 2.0, galley, paint);
    }
}

fn paint_drawing(painter: &egui::Painter, page: &Page) {
    const WIDTH: f32 = 3.5;
    let projector = page.picture.projector();
    let color_role = page.color_role(ColorRole::Hit);
    for line in page.picture.view_state.drawing.chunk_by(|_, next| !next.starts_a_line) {
        let corners: Vec<Pos2> =
            line.iter().filter_map(|point| projector.project(point.at)).map(to_pos).collect();
        // Separate pieces with round joints: one path would grow spikes at a hand's sharp turns.
        for piece in corners.windows(2) {
            painter.line_segment([piece[0], piece[1]], (WIDTH, color_role));
        }
        for corner in corners {
            painter.circle_filled(corner, WIDTH / 2.0, color_role);
        }
    }
}

/// What the pointer is on, for a recording. `view` is the 3D view.
pub fn spot(pointer: Pos2, view: Rect, page: &Page) -> PointerPlace {
    for (index, card) in page.cards.iter().enumerate() {
        if let Some(card) = card.filter(|card| card.contains(pointer)) {
            return PointerPlace::Card(index, ((pointer - card.min) / card.size()).into());
        }
    }
    let projector = page.picture.projector();
    if view.contains(pointer) {
        PointerPlace::Scene(projector.unproject(from_pos(pointer), projector.eye.target))
    } else {
        PointerPlace::Elsewhere
    }
}

/// Paints a recording's aids. A film has a layout of its own, so the ring goes on whatever the
/// pointer was on in the window.
pub fn paint_recorded(context: &egui::Context, view: Rect, page: &Page) {
    let aids = &page.picture.view_state.aids;
    let pointer = aids.halo.and_then(|ring| position_of(ring.at, page));
    paint(context, view, pointer, aids, page);
}

fn position_of(place: PointerPlace, page: &Page) -> Option<Pos2> {
    match place {
        PointerPlace::Scene(at) => page.picture.projector().project(at).map(to_pos),
        PointerPlace::Card(index, fractions) => {
            // The ring snaps to the nearest use of the hovered symbol on the card.
            let card = (*page.cards.get(index)?)?;
            let rough = card.lerp_inside(fractions);
            let uses = page.hovered_at.iter().copied().filter(|&at| card.contains(at));
            let nearest = uses.min_by(|a, b| a.distance(rough).total_cmp(&b.distance(rough)));
            Some(nearest.unwrap_or(rough))
        }
        PointerPlace::Elsewhere => None,
    }
}
