//! The failure map's card: a color and a pattern for each cause, with axes and a legend. A click or
//! a drag moves the scene there.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, Color32, FontId, Galley, Mesh, Painter, Pos2, Rect, RichText, Sense, Stroke, Ui, Vec2,
    pos2, vec2,
};

use super::frame::card;
use crate::analysis::map::FailureMap;
use crate::app::session::Command;
use crate::app::ui::convert::color;
use crate::app::ui::page::Page;
use crate::figure::number::{round_step, rounded};
use crate::figure::{ColorRole, Number};
use crate::methods::{Cause, Method};
use crate::scene::{MapAxis, Scene};
use crate::text::keyword::Keyword;
use crate::text::msg;

const COLOR_ROLES: [ColorRole; 7] = [
    ColorRole::Wall,
    ColorRole::Negative,
    ColorRole::Hit,
    ColorRole::W,
    ColorRole::U,
    ColorRole::Positive,
    ColorRole::Sphere,
];
/// A hatching pattern is one or two short strokes, repeated. Seven colors and six patterns give
/// every cause a look of its own.
const PATTERNS: [&[Vec2]; 6] = [
    &[vec2(0.3, 0.0), vec2(0.0, 0.3)],
    &[vec2(1.0, 1.0)],
    &[vec2(1.0, 0.0)],
    &[vec2(0.8, 0.8), vec2(0.8, -0.8)],
    &[vec2(0.0, 1.0)],
    &[vec2(1.0, -1.0)],
];
/// From one stroke of a pattern to the next, in points.
const PATTERN_SPACING: f32 = 8.0;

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
    let legend = Legend::new(ui, page, map, scale);
    let height = (height - title.height() - 12.0 * scale).max(legend.height + 110.0);
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let area = Rect::from_min_max(
        whole.min + vec2(40.0, 24.0) * scale,
        whole.max - vec2(12.0 * scale, 38.0 * scale + legend.height),
    );
    let painter = ui.painter();
    paint_cells(painter, area, map, page);
    paint_axes(painter, area, whole, map, page, scale);
    legend.paint(painter, pos2(whole.min.x, whole.max.y - legend.height), page);
    if let Some(here) = place_of_scene(map, area, &page.picture.view_state.scene) {
        painter.circle_stroke(here, 6.5 * scale, (5.0, color(page.palette.view)));
        painter.circle_stroke(here, 6.5 * scale, (2.2, page.color_role(ColorRole::Text)));
    }
    interact(ui, area, map, page);
}

/// Where the scene's own two values are, if they are on the map.
fn place_of_scene(map: &FailureMap, area: Rect, scene: &Scene) -> Option<Pos2> {
    let x = fraction_along(map, 0, map.plan().places[0].get(scene)?);
    let y = fraction_along(map, 1, map.plan().places[1].get(scene)?);
    let place = area.lerp_inside(vec2(x, 1.0 - y));
    area.expand(0.5).contains(place).then_some(place)
}

/// A swatch and a name for each cause on the map, wrapped into rows.
struct Legend {
    entries: Vec<LegendEntry>,
    height: f32,
}

struct LegendEntry {
    /// `None` for cells whose scene is invalid.
    cause: Option<Cause>,
    offset: Vec2,
    name: Arc<Galley>,
}

impl Legend {
    fn new(ui: &Ui, page: &Page, map: &FailureMap, scale: f32) -> Self {
        let mut entries = Vec::new();
        let mut offset = Vec2::ZERO;
        let row_height = 20.0 * scale.max(1.0);
        for cause in causes_on(map) {
            let name = page.prose(&cause_name(cause, page), 12.5 * scale, ColorRole::Text);
            let name = ui.painter().layout_job(name);
            let width = 2.0 * PATTERN_SPACING + 17.0 + name.size().x;
            if offset.x > 0.0 && offset.x + width > ui.available_width() + 12.0 {
                offset = vec2(0.0, offset.y + row_height);
            }
            entries.push(LegendEntry { cause, offset, name });
            offset.x += width;
        }
        Self { entries, height: offset.y + row_height }
    }

    fn paint(&self, painter: &Painter, corner: Pos2, page: &Page) {
        for LegendEntry { cause, offset, name } in &self.entries {
            let swatch = Rect::from_min_size(corner + *offset, Vec2::splat(2.0 * PATTERN_SPACING));
            painter.rect_filled(swatch, 2.0, fill(*cause, page));
            paint_pattern(painter, swatch, page, |_| *cause);
            let beside = swatch.right_center() + vec2(5.0, -name.size().y / 2.0);
            painter.galley(beside, name.clone(), page.color_role(ColorRole::Text));
        }
    }
}

/// The distinct causes, in order. Until the map is complete, a cell with none is only unfinished.
fn causes_on(map: &FailureMap) -> Vec<Option<Cause>> {
    let [columns, rows] = map.plan().size;
    let mut causes = Vec::new();
    for y in 0..rows {
        for x in 0..columns {
            let cause = map.cause_at([x, y]);
            if !causes.contains(&cause) && (cause.is_some() || map.is_complete()) {
                causes.push(cause);
            }
        }
    }
    causes.sort();
    causes
}

fn cause_name(cause: Option<Cause>, page: &Page) -> String {
    cause.map_or_else(|| page.say("map-invalid"), |cause| page.language.label("cause", cause))
}

/// A cause's index among those that are faults.
fn fault_number(cause: Option<Cause>) -> Option<usize> {
    (cause? as usize).checked_sub(Cause::Agrees as usize + 1)
}

fn fill(cause: Option<Cause>, page: &Page) -> Color32 {
    let blank = color(page.palette.view);
    match fault_number(cause) {
        Some(number) => {
            blank.lerp_to_gamma(page.color_role(COLOR_ROLES[number % COLOR_ROLES.len()]), 0.72)
        }
        None if cause.is_some() => blank.lerp_to_gamma(page.color_role(ColorRole::Faint), 0.25),
        None => blank,
    }
}

fn cell_at(map: &FailureMap, area: Rect, at: Pos2) -> [usize; 2] {
    let fractions = [(at.x - area.min.x) / area.width(), (area.max.y - at.y) / area.height()];
    [0, 1].map(|index| {
        ((fractions[index] * map.plan().size[index] as f32) as usize)
            .min(map.plan().size[index] - 1)
    })
}

/// How far along axis `index` (0 for x, 1 for y) a value is, from 0 to 1. Each sample is in the
/// middle of its cell.
fn fraction_along(map: &FailureMap, index: usize, x: f64) -> f32 {
    let MapAxis { low, high, .. } = &map.plan().axes[index];
    let count = map.plan().size[index] as f64;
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
    for column in 0..(area.width() / PATTERN_SPACING) as u32 {
        for row in 0..(area.height() / PATTERN_SPACING) as u32 {
            let at = area.min + PATTERN_SPACING * vec2(column as f32 + 0.5, row as f32 + 0.5);
            let Some(number) = fault_number(cause_at(at)) else { continue };
            for &arm in PATTERNS[number % PATTERNS.len()] {
                painter.line_segment([at - 2.4 * arm, at + 2.4 * arm], stroke);
            }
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
    let faint = page.color_role(ColorRole::Faint);
    let [x, y] = &map.plan().axes;
    painter.text(
        pos2(area.center().x, area.max.y + 19.0 * scale),
        Align2::CENTER_TOP,
        format!("{} →", x.path),
        font.clone(),
        page.color_role(ColorRole::Text),
    );
    painter.text(
        pos2(whole.min.x, area.min.y - 6.0 * scale),
        Align2::LEFT_BOTTOM,
        format!("↑ {}", y.path),
        font.clone(),
        page.color_role(ColorRole::Text),
    );
    for (index, axis, room) in [(0, x, area.width() / 55.0), (1, y, area.height() / 30.0)] {
        for value in tick_marks(axis, f64::from(room / scale)) {
            let fraction = fraction_along(map, index, value);
            let (at, out, align) = match index {
                0 => (area.lerp_inside(vec2(fraction, 1.0)), vec2(0.0, 3.0), Align2::CENTER_TOP),
                _ => (
                    area.lerp_inside(vec2(0.0, 1.0 - fraction)),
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
fn tick_marks(axis: &MapAxis, most: f64) -> Vec<f64> {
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

/// Hovering tells a cell's values and cause. A click or a drag gives the scene those values.
fn interact(ui: &Ui, area: Rect, map: &FailureMap, page: &mut Page) {
    let response = ui.interact(area, ui.id().with("map"), Sense::CLICK | Sense::DRAG);
    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let plan = map.plan();
    let cell = cell_at(map, area, area.clamp(at));
    let values = plan.values(cell);
    let [x, y] = [0, 1].map(|index| {
        format!("{} {}", plan.axes[index].path, Number::new(values[index]).equals_text())
    });
    if response.interact_pointer_pos().is_none() {
        response.on_hover_text_at_pointer(format!(
            "{x}\n{y}\n{}\n{}",
            cause_name(map.cause_at(cell), page),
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
