//! Two boxes, an axis below them, and their shadows on it.

use super::stages::AxisWalk;
use crate::collision::separating_axes::{AxisSource, Shadows, TurnedBox};
use crate::explain::{Explanation, scenery};
use crate::figure::eye::Eye;
use crate::figure::sketch::directions;
use crate::figure::{Glyph, Ink, Number, Pen, Sketch, Weight};
use crate::geometry::{DVec3, unit};
use crate::scene::Overlay;
use crate::sim::Target;
use crate::text::msg;

const USUAL: [f64; 2] = [-68.0, 20.0];

/// Square to the axis, so that the shadows have their true lengths and a gap can be seen through.
pub fn angles(walk: &AxisWalk) -> [f64; 2] {
    let usual = Eye { yaw: USUAL[0], pitch: USUAL[1], ..Eye::default() }.axes()[2];
    let Some((_, _, Some(Shadows { axis, .. }))) = walk.current() else { return USUAL };
    let square = Some(usual.reject_from_normalized(axis)).filter(|back| back.length() > 0.5);
    Eye::angles_toward(
        square.unwrap_or((DVec3::NEG_Z + 0.3 * DVec3::Y).reject_from_normalized(axis)),
    )
}

/// The axis is drawn through this point, clear of both boxes as they are seen from `back`, and that
/// far is `down`.
fn place(walk: &AxisWalk, axis: DVec3, [right, up, back]: [DVec3; 3]) -> (DVec3, DVec3) {
    let across = unit(axis.cross(back)).unwrap_or(-up);
    let down = across * across.dot(0.3 * right - up).signum();
    let middle = walk.boxes[0].center.midpoint(walk.boxes[1].center);
    let [a, b] = walk.boxes.map(|turned| (turned.center - middle).dot(down) + turned.reach(down));
    (middle + (a.max(b) + 0.15 * size(walk)) * down, down)
}

fn size(walk: &AxisWalk) -> f64 {
    walk.boxes[0].half.length() + walk.boxes[1].half.length()
}

/// All round, so that the scale stays as the view turns from axis to axis.
pub fn extent(walk: &AxisWalk) -> Vec<DVec3> {
    let reach = |turned: &TurnedBox, way: DVec3| {
        turned.center + (turned.half.length() + 0.24 * size(walk)) * way
    };
    directions(60).flat_map(|way| walk.boxes.iter().map(move |turned| reach(turned, way))).collect()
}

pub fn draw(sketch: &mut Sketch, explanation: &Explanation, walk: &AxisWalk) {
    let lens = sketch.lens;
    for (side, letter) in ["A", "B"].into_iter().enumerate() {
        if let Target::Wall(wall) = walk.parties[side] {
            scenery::outline(sketch, &explanation.shape(wall), Pen::thin(Ink::PAIR[side]));
            if explanation.view_state.view.shows(Overlay::Boxes) {
                scenery::wire_box(
                    sketch,
                    &explanation.shape(wall).bounds(),
                    Pen::thin(Ink::PAIR[side]).dotted(),
                );
            }
        }
        sketch.label(
            walk.boxes[side].corner(lens.up),
            lens.up,
            Pen::bold(Ink::PAIR[side]),
            letter.to_owned(),
            None,
        );
    }
    let Some((_, source, shadows)) = walk.current() else { return };
    let origins = match source {
        AxisSource::Face { of, axis } => vec![(of, axis)],
        AxisSource::Edges([i, j]) => vec![(0, i), (1, j)],
    };
    for (side, axis) in origins {
        let turned = &walk.boxes[side];
        let pen = Pen::bold(Ink::PAIR[side]);
        let way = turned.axes[axis];
        let name = format!("{}_{}", ["a", "b"][side], axis + 1);
        let tip = turned.center + turned.half[axis] * way;
        sketch.mark(turned.center, Glyph::Dot, pen);
        sketch.arrow(turned.center, tip, pen);
        sketch.label_line(turned.center, tip, lens.up, pen, name, None);
    }
    let Some(Shadows { axis, reaches, gap, .. }) = shadows else { return };
    let (through, down) = place(walk, axis, [lens.right, lens.up, lens.back]);
    let at = |p: DVec3| through + (p - through).dot(axis) * axis;
    let mut ends = Vec::new();
    for (side, turned) in walk.boxes.iter().enumerate() {
        let ink = Ink::PAIR[side];
        let offset = [-4.0, 4.0][side] * lens.unit() * down;
        let [low, high] = [-1.0, 1.0].map(|sign| at(turned.center + sign * reaches[side] * axis));
        for (end, toward) in [(low, -axis), (high, axis)] {
            sketch.line(turned.corner(toward + 1e-6 * down), end + offset, Pen::hair(ink).dotted());
        }
        sketch.line(low + offset, high + offset, Pen { weight: Weight::Lit, ..Pen::thin(ink) });
        ends.extend([low, high]);
    }
    ends.sort_by(|p, q| p.dot(axis).total_cmp(&q.dot(axis)));
    let margin = 30.0 * lens.unit() * axis;
    let pen = Pen::thin(Ink::Text);
    sketch.arrow(ends[0] - margin, ends[3] + margin, pen);
    sketch.label(ends[3] + margin, axis, Pen::bold(Ink::Text), "L".to_owned(), None);
    let ink = if gap > 0.0 { Ink::Negative } else { Ink::Hit };
    // If one shadow holds the other, the way out is longer than what they share, so no length is
    // drawn for it.
    let is_nested = (ends[1].distance(ends[2]) - gap.abs()).abs() > 1e-6 * size(walk);
    let [a, b] = [ends[1], ends[2]].map(|end| end + 14.0 * lens.unit() * down);
    sketch.line(a, b, Pen::bold(ink));
    let value = if is_nested { String::new() } else { Number::new(gap.abs()).alone() };
    sketch.label(
        a.midpoint(b),
        down,
        Pen::bold(ink),
        value,
        Some(msg!(if gap > 0.0 { "a-gap" } else { "an-overlap" })),
    );
}
