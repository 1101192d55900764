//! Sweep and prune: the intervals on the x axis, the sweep line and the pairs that survive.

use super::stages::{MOST_WALKED, SweepWalk};
use crate::collision::broad::BroadPhase;
use crate::explain::Explanation;
use crate::explain::scenery::{boxes, outlines, wire_box};
use crate::figure::{Glyph, Ink, Pen, Sketch, Weight};
use crate::geometry::{Aabb, DVec3};
use crate::scene::Overlay;

pub fn draw(sketch: &mut Sketch, explanation: &Explanation, walk: &SweepWalk) {
    outlines(sketch, explanation);
    if walk.boxes.len() > MOST_WALKED {
        return boxes(sketch, explanation);
    }
    let stop = walk.stop();
    let shows_boxes = explanation.view_state.view.shows(Overlay::Boxes);
    let pairs = if explanation.view_state.hides_result { &[][..] } else { &walk.pairs };
    let pen_of = |index: usize| match stop {
        Some(stop) if stop.index == index => Pen::bold(Ink::Sphere),
        Some(stop) if stop.active.contains(&index) => Pen::thin(Ink::Negative),
        Some(_) => Pen::hair(Ink::Faint).faded(0.7),
        None if pairs.iter().any(|&(a, b)| a == index || b == index) => Pen::thin(Ink::U),
        None => Pen::hair(Ink::Text).faded(0.7),
    };
    for (index, bounds) in walk.boxes.iter().enumerate() {
        if shows_boxes {
            wire_box(sketch, bounds, pen_of(index));
        }
        sketch.label(
            explanation.center(index),
            DVec3::Y,
            Pen::thin(Ink::Text),
            (index + 1).to_string(),
            None,
        );
    }
    if !shows_boxes {
        for b in 0..walk.boxes.len() {
            for a in 0..b {
                sketch.line(
                    explanation.center(a),
                    explanation.center(b),
                    Pen::hair(Ink::Text).faded(0.6),
                );
            }
        }
        return;
    }
    for &(a, b) in pairs {
        let is_a_hit = stop.is_none()
            && explanation.frame.log.hits.iter().any(|hit| hit.involves(a) && hit.involves(b));
        sketch.line(
            explanation.center(a),
            explanation.center(b),
            Pen::bold(if is_a_hit { Ink::Hit } else { Ink::U }),
        );
    }
    if explanation.setup.scene.broad_phase == BroadPhase::SweepAndPrune || stop.is_some() {
        intervals(sketch, explanation, walk, &pen_of);
    }
}

/// Each box's shadow on the x axis, one to a row, below the front of the scene.
fn intervals(
    sketch: &mut Sketch,
    explanation: &Explanation,
    walk: &SweepWalk,
    pen_of: &dyn Fn(usize) -> Pen,
) {
    let around_all = walk.boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union);
    let room =
        if explanation.setup.walls.is_empty() { around_all } else { explanation.setup.wall_box };
    let size = room.size().max_element();
    let rows = walk.boxes.len() as f64;
    let place = |x: f64, row: f64| {
        DVec3::new(x, room.min.y - size * (0.08 + 0.42 * row / rows), room.max.z)
    };
    for (index, bounds) in walk.boxes.iter().enumerate() {
        let pen = Pen { weight: Weight::Bold, ..pen_of(index) };
        let row = index as f64;
        sketch.line(place(bounds.min.x, row), place(bounds.max.x, row), pen);
        sketch.mark(place(bounds.min.x, row), Glyph::Dot, pen);
        sketch.mark(place(bounds.max.x, row), Glyph::Square, pen);
        sketch.label(
            place(bounds.min.x, row),
            DVec3::NEG_X,
            Pen::hair(Ink::Text),
            (index + 1).to_string(),
            None,
        );
    }
    let axis = Pen::thin(Ink::Faint);
    sketch.arrow(place(room.min.x, rows), place(room.max.x + 0.08 * size, rows), axis);
    sketch.label(place(room.max.x + 0.08 * size, rows), DVec3::X, axis, "x".to_owned(), None);
    if let Some(stop) = walk.stop() {
        let sheet = [
            (room.min.y, room.min.z),
            (room.max.y, room.min.z),
            (room.max.y, room.max.z),
            (room.min.y, room.max.z),
        ];
        let sheet = sheet.map(|(y, z)| DVec3::new(stop.x, y, z));
        sketch.line(sheet[2], place(stop.x, rows), Pen::thin(Ink::Positive));
        sketch.polyline([sheet[3], sheet[0], sheet[1], sheet[2]], Pen::hair(Ink::Positive));
        sketch.fills.push((sheet.to_vec(), Pen::hair(Ink::Positive).faded(0.15)));
    }
}
