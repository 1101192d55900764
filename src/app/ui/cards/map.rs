//! The map's card: a color and a pattern for each cause, with axes and a legend. A click or a drag
//! moves the scene there.

use bevy_egui::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, RichText, Sense, Stroke, Ui, Vec2, pos2,
    vec2,
};

use super::frame::card;
use crate::analysis::map::FailureMap;
use crate::app::session::Command;
use crate::app::ui::convert::color;
use crate::app::ui::page::Page;
use crate::figure::number::{round_step, rounded};
use crate::figure::{Ink, Number};
use crate::methods::{Cause, Method};
use crate::scene::{MapAxis, Scene};
use crate::text::keyword::Keyword;
use crate::text::msg;

const INKS: [Ink; 7] =
    [Ink::Wall, Ink::Negative, Ink::Hit, Ink::W, Ink::U, Ink::Positive, Ink::Sphere];
/// Each is one or two strokes through its place. Seven colors and six of these give every cause a
/// look of its own.
const PATTERNS: [&[Vec2]; 6] = [
    &[vec2(0.3, 0.0), vec2(0.0, 0.3)],
    &[vec2(1.0, 1.0)],
    &[vec2(1.0, 0.0)],
    &[vec2(0.8, 0.8), vec2(0.8, -0.8)],
    &[vec2(0.0, 1.0)],
    &[vec2(1.0, -1.0)],
];
/// From one stroke of a pattern to the next, in points.
const WEAVE: f32 = 8.0;

/// `height` is for all of it, legend included.
pub fn show(ui: &mut Ui, page: &mut Page, scale: f32, height: f32) {
    let picture = page.picture;
    let Some(map) = &picture.map else { return };
    card(ui, page, scale, |ui, page| match map {
        Err(cause) => _ = ui.label(page.tell(cause)),
        Ok(_) if picture.view_state.hides_result => _ = ui.label("?"),
        Ok(map) => contents(ui, page, map, scale, height),
    });
}

fn contents(ui: &mut Ui, page: &mut Page, map: &FailureMap, scale: f32, height: f32) {
    let method = page.picture.view_state.scene.method;
    let title = if method == Method::REFERENCE {
        msg!("map-of-reference")
    } else {
        msg!("map-title", method = method.name())
    };
    let title = ui.label(RichText::new(page.tell(&title)).size(12.5 * scale)).rect;
    let [width, rows] = map.plan().size;
    let mut causes: Vec<Option<Cause>> = Vec::new();
    for cause in (0..rows).flat_map(|y| (0..width).map(move |x| map.cause_at([x, y]))) {
        if !causes.contains(&cause) && (cause.is_some() || map.is_complete()) {
            causes.push(cause);
        }
    }
    causes.sort();
    let (legend, legend_height) = legend(ui, page, &causes, scale);
    let (whole, _) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            (height - title.height() - 12.0 * scale).max(legend_height + 110.0),
        ),
        Sense::hover(),
    );
    let area = Rect::from_min_max(
        whole.min + vec2(40.0, 24.0) * scale,
        whole.max - vec2(12.0 * scale, 38.0 * scale + legend_height),
    );
    let painter = ui.painter().clone();
    paint_cells(&painter, area, map, page);
    paint_axes(&painter, area, whole, map, page, scale);
    for (cause, offset, text) in legend {
        let swatch = Rect::from_min_size(
            pos2(whole.min.x, whole.max.y - legend_height) + offset,
            vec2(2.0 * WEAVE, 2.0 * WEAVE),
        );
        painter.rect_filled(swatch, 2.0, fill(cause, page));
        paint_pattern(&painter, swatch, page, |_| cause);
        painter.galley(
            swatch.right_center() + vec2(5.0, -text.size().y / 2.0),
            text,
            page.ink(Ink::Text),
        );
    }
    let [x, y] = [0, 1].map(|side| {
        Some(share_of(map, side, map.plan().places[side].get(&page.picture.view_state.scene)?))
    });
    if let Some(here) = x
        .zip(y)
        .map(|(x, y)| area.lerp_inside(vec2(x, 1.0 - y)))
        .filter(|here| area.expand(0.5).contains(*here))
    {
        painter.circle_stroke(here, 6.5 * scale, (5.0, color(page.palette.view)));
        painter.circle_stroke(here, 6.5 * scale, (2.2, page.ink(Ink::Text)));
    }
    interact(ui, area, map, page);
}

type Legend = Vec<(Option<Cause>, Vec2, std::sync::Arc<bevy_egui::egui::Galley>)>;

/// Each entry with its place, in rows, and the height of them all.
fn legend(ui: &Ui, page: &Page, causes: &[Option<Cause>], scale: f32) -> (Legend, f32) {
    let mut entries = Vec::new();
    let mut at = Vec2::ZERO;
    let pitch = 20.0 * scale.max(1.0);
    for &cause in causes {
        let text =
            ui.painter().layout_job(page.prose(&words(cause, page), 12.5 * scale, Ink::Text));
        let width = 2.0 * WEAVE + 17.0 + text.size().x;
        if at.x > 0.0 && at.x + width > ui.available_width() + 12.0 {
            at = vec2(0.0, at.y + pitch);
        }
        entries.push((cause, at, text));
        at.x += width;
    }
    (entries, at.y + pitch)
}

fn words(cause: Option<Cause>, page: &Page) -> String {
    cause.map_or_else(|| page.say("map-invalid"), |cause| page.language.label("cause", cause))
}

/// Its place among the causes that are faults.
fn fault_number(cause: Option<Cause>) -> Option<usize> {
    (cause? as usize).checked_sub(Cause::Agrees as usize + 1)
}

fn fill(cause: Option<Cause>, page: &Page) -> Color32 {
    let blank = color(page.palette.view);
    match fault_number(cause) {
        Some(number) => blank.lerp_to_gamma(page.ink(INKS[number % INKS.len()]), 0.72),
        None if cause.is_some() => blank.lerp_to_gamma(page.ink(Ink::Faint), 0.25),
        None => blank,
    }
}

fn cell_at(map: &FailureMap, area: Rect, at: Pos2) -> [usize; 2] {
    let shares = [(at.x - area.min.x) / area.width(), (area.max.y - at.y) / area.height()];
    [0, 1].map(|side| {
        ((shares[side] * map.plan().size[side] as f32) as usize).min(map.plan().size[side] - 1)
    })
}

/// How far across the picture a value is. Each sample is in the middle of its cell.
fn share_of(map: &FailureMap, side: usize, x: f64) -> f32 {
    let MapAxis { low, high, .. } = &map.plan().axes[side];
    let count = map.plan().size[side] as f64;
    let along = if x == *low { 0.0 } else { (x - low) / (high - low) };
    ((along * (count - 1.0) + 0.5) / count) as f32
}

fn paint_cells(painter: &Painter, area: Rect, map: &FailureMap, page: &Page) {
    let [width, rows] = map.plan().size;
    let mut mesh = Mesh::default();
    let corner = |x: usize, y: usize| {
        area.lerp_inside(vec2(x as f32 / width as f32, 1.0 - y as f32 / rows as f32))
    };
    for y in 0..rows {
        let causes = (0..width).map(|x| map.cause_at([x, y])).collect::<Vec<_>>();
        let mut x = 0;
        for run in causes.chunk_by(|a, b| a == b) {
            mesh.add_colored_rect(
                Rect::from_two_pos(corner(x, y), corner(x + run.len(), y + 1)),
                fill(run[0], page),
            );
            x += run.len();
        }
    }
    painter.add(mesh);
    paint_pattern(painter, area, page, |at| map.cause_at(cell_at(map, area, at)));
}

fn paint_pattern(
    painter: &Painter,
    area: Rect,
    page: &Page,
    cause_at: impl Fn(Pos2) -> Option<Cause>,
) {
    let stroke = Stroke::new(1.1, color(page.palette.view).gamma_multiply(0.75));
    for (column, row) in (0..(area.width() / WEAVE) as u32)
        .flat_map(|column| (0..(area.height() / WEAVE) as u32).map(move |row| (column, row)))
    {
        let at = area.min + WEAVE * vec2(column as f32 + 0.5, row as f32 + 0.5);
        for arm in
            fault_number(cause_at(at)).map_or(&[][..], |number| PATTERNS[number % PATTERNS.len()])
        {
            painter.line_segment([at - 2.4 * *arm, at + 2.4 * *arm], stroke);
        }
    }
}

fn paint_axes(
    painter: &Painter,
    area: Rect,
    whole: Rect,
    map: &FailureMap,
    page: &Page,
    scale: f32,
) {
    let font = FontId::proportional(11.5 * scale);
    let faint = page.ink(Ink::Faint);
    let [x, y] = &map.plan().axes;
    painter.text(
        pos2(area.center().x, area.max.y + 19.0 * scale),
        Align2::CENTER_TOP,
        format!("{} →", x.path),
        font.clone(),
        page.ink(Ink::Text),
    );
    painter.text(
        pos2(whole.min.x, area.min.y - 6.0 * scale),
        Align2::LEFT_BOTTOM,
        format!("↑ {}", y.path),
        font.clone(),
        page.ink(Ink::Text),
    );
    for (side, axis, room) in [(0, x, area.width() / 55.0), (1, y, area.height() / 30.0)] {
        for value in ticks(axis, f64::from(room / scale)) {
            let share = share_of(map, side, value);
            let (at, out, align) = match side {
                0 => (area.lerp_inside(vec2(share, 1.0)), vec2(0.0, 3.0), Align2::CENTER_TOP),
                _ => (
                    area.lerp_inside(vec2(0.0, 1.0 - share)),
                    vec2(-3.0, 0.0),
                    Align2::RIGHT_CENTER,
                ),
            };
            painter.line_segment([at, at + out], (1.0, faint));
            painter.text(at + 1.6 * out, align, Number::in_full(value).text, font.clone(), faint);
        }
    }
}

/// Round values within the range, and no more than `most`.
fn ticks(axis: &MapAxis, most: f64) -> Vec<f64> {
    let low = axis.low.min(axis.high);
    let high = axis.low.max(axis.high);
    if low == high {
        return vec![low];
    }
    let step = round_step((high - low) / most.max(2.0));
    (0..40)
        .map(|index| rounded(((low / step).floor() + f64::from(index)) * step, 13))
        .filter(|x| (low..=high).contains(x))
        .collect()
}

fn interact(ui: &Ui, area: Rect, map: &FailureMap, page: &mut Page) {
    let response = ui.interact(area, ui.id().with("map"), Sense::CLICK | Sense::DRAG);
    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let plan = map.plan();
    let cell = cell_at(map, area, area.clamp(at));
    let values = plan.values(cell);
    let [x, y] = [0, 1].map(|side| {
        format!("{} {}", plan.axes[side].path, Number::new(values[side]).equals_text())
    });
    if response.interact_pointer_pos().is_none() {
        response.on_hover_text_at_pointer(format!(
            "{x}\n{y}\n{}\n{}",
            words(map.cause_at(cell), page),
            page.say("tip-map-cell")
        ));
        return;
    }
    let mut scene = Scene::clone(&page.picture.view_state.scene);
    if plan.places.iter().zip(values).all(|(place, x)| place.set(&mut scene, x).is_ok())
        && scene.check().is_ok()
    {
        // Axes that were chosen to suit the scene must not follow it about.
        page.show(|view| view.map = plan.axes.to_vec());
        page.commands.push(Command::Edit(scene, Some(response.id.value())));
    }
}
