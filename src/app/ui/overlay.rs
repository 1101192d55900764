//! What is painted over the 3D view: marks, labels that keep out of each other's way, and the
//! insets.

use bevy_egui::egui::{self, Align2, FontId, Painter, Pos2, Rect, Vec2, vec2};

use super::convert::{color, to_pos};
use super::glyphs::paint_marks;
use super::insets;
use super::math::{Math, baseline};
use super::page::Page;
use crate::figure::eye::Lens;
use crate::figure::number::{Number, round_step};
use crate::figure::sketch::Label;
use crate::figure::{Glyph, Ink, Pen, Symbol};
use crate::geometry::DVec3;
use crate::scene::Overlay;

/// `taken` is what the window's own buttons cover.
pub fn paint(ui: &egui::Ui, rect: Rect, mut taken: Vec<Rect>, page: &mut Page) {
    let Some(sketch) = &page.picture.sketch else { return };
    let painter = ui.painter().with_clip_rect(rect);
    paint_marks(&painter, sketch, page);
    if page.view().shows(Overlay::Grid) {
        taken.push(compass(&painter, rect, &sketch.lens, page));
    }
    let discs: Vec<Rect> =
        sketch.discs.iter().filter_map(|&disc| insets::square_around(&sketch.lens, disc)).collect();
    insets::paint(&painter, rect, &discs, &mut taken, page);
    // A label may stand inside a large see-through ball, but must not hide a small one.
    taken.extend(
        discs
            .iter()
            .filter(|disc| disc.width() < 90.0)
            .take(8)
            .map(|disc| disc.shrink(0.1 * disc.width())),
    );
    let ends = |a: DVec3, b: DVec3| {
        Some([to_pos(sketch.lens.project(a)?), to_pos(sketch.lens.project(b)?)])
    };
    let lines: Vec<([Pos2; 2], Option<Symbol>)> = sketch
        .pointable
        .iter()
        .filter_map(|line| Some((ends(line.a, line.b)?, line.pen.symbol)))
        .collect();
    let points = sketch
        .marks
        .iter()
        .filter(|mark| mark.pen.symbol.is_some())
        .filter_map(|mark| Some((ends(mark.at, mark.at)?, mark.pen.symbol)));
    let pointable: Vec<([Pos2; 2], Option<Symbol>)> = points.chain(lines).collect();
    if let Some(pointer) = ui.ctx().pointer_hover_pos()
        && ui.rect_contains_pointer(rect)
    {
        page.pointed = pointable
            .iter()
            .find(|(ends, _)| distance_to(*ends, pointer) < 7.0)
            .and_then(|(_, symbol)| *symbol)
            .or(page.pointed);
    }
    let is_cut = page.explanation.flat().is_some_and(|flat| sketch.lens.is_edge_on(&flat));
    let arrows = pointable
        .iter()
        // A label may cross a ball's rim, or a wall's border, but not a wall that is seen as a
        // line.
        .filter(|([a, b], symbol)| match symbol {
            Some(Symbol::R | Symbol::P1) => a == b,
            Some(Symbol::Plane) => is_cut,
            _ => true,
        })
        .map(|(ends, _)| *ends);
    let trail = sketch
        .strokes
        .iter()
        .filter(|line| line.pen == Pen::hair(Ink::Sphere).faded(line.pen.opacity));
    let trail = trail.filter_map(|line| ends(line.a, line.b));
    let large = sketch
        .marks
        .iter()
        .filter(|mark| matches!(mark.glyph, Glyph::Burst(_) | Glyph::Target))
        .filter_map(|mark| sketch.lens.project(mark.at));
    taken.extend(large.take(4).map(|at| Rect::from_center_size(to_pos(at), Vec2::splat(28.0))));
    let mut placer = Placer {
        bounds: rect.shrink(3.0),
        taken,
        lines: arrows.take(200).chain(trail.take(100)).collect(),
    };
    for label in sketch.labels.iter().take(120) {
        place_label(&painter, &mut placer, &sketch.lens, label, page);
    }
}

fn distance_to([a, b]: [Pos2; 2], p: Pos2) -> f32 {
    let along = ((p - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0);
    p.distance(a.lerp(b, along))
}

struct Placer {
    bounds: Rect,
    taken: Vec<Rect>,
    lines: Vec<[Pos2; 2]>,
}

impl Placer {
    /// The free place nearest to where the label would like to be, preferring one that covers no
    /// arrow.
    fn find(&mut self, anchor: Pos2, side: Vec2, size: Vec2, is_minor: bool) -> Option<Rect> {
        let gaps: &[f32] = if is_minor { &[4.0, 11.0] } else { &[9.0, 26.0, 48.0, 76.0, 110.0] };
        let turns: &[f32] = if is_minor {
            &[0.0, 0.8, -0.8]
        } else {
            &[0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3, 3.1]
        };
        let candidates = gaps
            .iter()
            .flat_map(|&gap| turns.iter().map(move |&turn| (gap, turn)))
            .map(|(gap, turn)| {
                let way = Vec2::angled(side.angle() + turn);
                let rect = Rect::from_center_size(
                    anchor + way * gap + (way * 1.6).clamp(-Vec2::ONE, Vec2::ONE) * size / 2.0,
                    size,
                );
                (rect, gap + 22.0 * turn.abs())
            });
        let is_free = |rect: &Rect| {
            self.bounds.contains_rect(*rect)
                && !self.taken.iter().any(|other| other.expand(1.5).intersects(*rect))
        };
        let covered = |rect: Rect| {
            self.lines.iter().filter(|&&line| crosses(line, rect.expand(3.0))).count() as f32
        };
        let priced = candidates
            .filter(|(rect, _)| is_free(rect))
            .map(|(rect, cost)| (rect, cost + 90.0 * covered(rect)));
        let (rect, _) = priced
            .filter(|(_, cost)| !is_minor || *cost < 90.0)
            .min_by(|a, b| a.1.total_cmp(&b.1))?;
        self.taken.push(rect);
        Some(rect)
    }
}

fn crosses([a, b]: [Pos2; 2], rect: Rect) -> bool {
    let insides = |p: Pos2| {
        [p.x - rect.min.x, rect.max.x - p.x, p.y - rect.min.y, rect.max.y - p.y].map(f64::from)
    };
    crate::figure::eye::where_all_hold(insides(a).into_iter().zip(insides(b))).is_some()
}

fn place_label(
    painter: &Painter,
    placer: &mut Placer,
    lens: &Lens,
    label: &Label,
    page: &mut Page,
) {
    let em = if label.is_minor { 14.0 } else { 17.0 };
    let paint = page.ink(label.ink);
    let math = if label.tex.is_empty() { None } else { Math::inline(&label.tex) };
    let words = label.words.as_ref().map(|words| {
        painter.layout_no_wrap(
            page.tell(words).replace('\n', " "),
            FontId::proportional(0.84 * em + 1.0),
            paint,
        )
    });
    let (math_size, ascent) =
        math.as_ref().map_or((Vec2::ZERO, 0.0), |math| (math.size(em), math.ascent(em)));
    let gap = if math.is_some() && words.is_some() { 7.0 } else { 0.0 };
    let padding = if label.is_minor { vec2(1.0, 0.0) } else { vec2(5.0, 2.0) };
    let above = ascent.max(0.82 * em);
    let below = (math_size.y - ascent).max(0.24 * em);
    let size = vec2(
        math_size.x + gap + words.as_ref().map_or(0.0, |galley| galley.size().x),
        above + below,
    ) + 2.0 * padding;
    let Some(anchor) = lens.project(label.at).map(to_pos) else { return };
    let side = to_pos(label.side).to_vec2();
    let Some(rect) = placer.find(anchor + label.standoff * side, side, size, label.is_minor) else {
        return;
    };
    if !label.is_minor {
        let is_lit = label.symbol.is_some() && label.symbol == page.picture.view_state.hovered;
        painter.rect_filled(
            rect,
            5.0,
            if is_lit {
                color(page.palette.chosen)
            } else {
                page.tint(color(page.palette.view), 0.85)
            },
        );
    }
    if rect.distance_to_pos(anchor) > 18.0 {
        painter.line_segment([anchor, rect.clamp(anchor)], (1.0, page.tint(paint, 0.5)));
    }
    let start = rect.min + padding + vec2(0.0, above);
    if let Some(math) = math {
        math.paint(painter, start - vec2(0.0, ascent), em, paint, page);
    }
    if let Some(galley) = words {
        painter.galley(start + vec2(math_size.x + gap, -baseline(&galley)), galley, paint);
    }
    if painter.ctx().pointer_hover_pos().is_some_and(|at| rect.contains(at)) {
        page.pointed = label.symbol.or(page.pointed);
    }
}

/// The directions of the axes and a scale bar, for when the ground is out of sight.
fn compass(painter: &Painter, rect: Rect, lens: &Lens, page: &Page) -> Rect {
    let hub = rect.left_bottom() + vec2(36.0, -34.0);
    let paint = page.ink(Ink::Faint);
    let font = FontId::proportional(11.5);
    for (axis, name) in DVec3::AXES.into_iter().zip(["x", "y", "z"]) {
        let way = vec2(axis.dot(lens.right) as f32, -axis.dot(lens.up) as f32);
        if way.length() > 0.2 {
            painter.line_segment([hub, hub + 20.0 * way], (1.2, paint));
            painter.text(
                hub + 20.0 * way + 7.0 * way.normalized(),
                Align2::CENTER_CENTER,
                name,
                font.clone(),
                paint,
            );
        }
    }
    let length = round_step(30.0 * lens.unit());
    let [left, right] = [0.0, (length / lens.unit()) as f32].map(|x| hub + vec2(40.0 + x, 22.0));
    painter.line(vec![left - vec2(0.0, 4.0), left, right, right - vec2(0.0, 4.0)], (1.2, paint));
    painter.text(
        left.lerp(right, 0.5) - vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        Number::new(length).text,
        font,
        paint,
    );
    Rect::from_min_max(hub - vec2(30.0, 32.0), right + vec2(4.0, 10.0))
}
