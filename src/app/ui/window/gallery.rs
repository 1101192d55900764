//! Pictures to choose from, in groups. The lists of scenes, lessons and steps are made of these.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, FontId, Label, Layout, Painter, Rect, Response, RichText, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::context::AppWindow;
use super::thumbnail::{self, Pictured};
use super::widgets::{self, Icon};
use crate::app::ui::convert::color;
use crate::figure::ColorRole;

const TILE_GAP: f32 = 6.0;
const GROUP_GAP: f32 = 22.0;
/// Room for two lines under a picture.
const TITLE_HEIGHT: f32 = 38.0;

/// One thing to choose.
pub struct Tile<'a> {
    pub pictured: Pictured<'a>,
    pub title: String,
    /// A few words over the corner of the picture, such as how far the learner has got.
    pub status: Option<(String, ColorRole)>,
    pub tip: String,
    /// Whether it is what the window has on show.
    pub is_open: bool,
    /// Whether Enter chooses it, until the arrow keys move on.
    pub is_default: bool,
}

/// Tiles under a heading, which may be empty.
pub struct TileGroup<'a> {
    pub heading: String,
    pub tiles: Vec<Tile<'a>>,
}

/// The width of so many tiles in a row.
pub fn row_width(count: usize, picture: Vec2) -> f32 {
    count as f32 * (picture.x + TILE_GAP) - TILE_GAP
}

/// A dialog's heading, a remark beside it, and a cross. Returns whether the cross was clicked.
pub fn heading(ui: &mut Ui, window: &AppWindow, title: &str, remark: &str) -> bool {
    let row = ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let cross = widgets::icon(ui, Icon::Cross, vec2(24.0, 24.0));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(title).heading()).truncate());
                ui.add_space(10.0);
                ui.label(RichText::new(remark).weak());
            });
            cross.on_hover_text(window.say("tip-button-close")).clicked()
        })
    });
    row.inner.inner
}

/// Shows the groups, side by side where they fit. Returns what the chosen tile pictures.
pub fn show<'a>(
    ui: &mut Ui,
    window: &AppWindow,
    groups: &[TileGroup<'a>],
    picture: Vec2,
) -> Option<Pictured<'a>> {
    let room = ui.available_width();
    let width_of = |group: &TileGroup| row_width(group.tiles.len().max(1), picture).min(room);
    let mut rows: Vec<Vec<&TileGroup>> = Vec::new();
    let mut room_left = 0.0;
    for group in groups {
        match rows.last_mut() {
            Some(row) if width_of(group) <= room_left => row.push(group),
            _ => {
                rows.push(vec![group]);
                room_left = room;
            }
        }
        room_left -= width_of(group) + GROUP_GAP;
    }

    let mut chosen = None;
    for row in rows {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GROUP_GAP;
            for group in row {
                ui.vertical(|ui| {
                    // The half point keeps rounding from wrapping the last tile.
                    ui.set_width(width_of(group) + 0.5);
                    chosen = show_group(ui, window, group, picture).or(chosen);
                });
            }
        });
    }
    chosen
}

fn show_group<'a>(
    ui: &mut Ui,
    window: &AppWindow,
    group: &TileGroup<'a>,
    picture: Vec2,
) -> Option<Pictured<'a>> {
    if !group.heading.is_empty() {
        let heading = RichText::new(&group.heading).color(window.color_role(ColorRole::Wall));
        ui.add(Label::new(heading).truncate());
    }
    let mut chosen = None;
    ui.spacing_mut().item_spacing = Vec2::splat(TILE_GAP);
    ui.horizontal_wrapped(|ui| {
        for tile in &group.tiles {
            if show_tile(ui, window, tile, picture).clicked() {
                chosen = Some(tile.pictured);
            }
        }
    });
    chosen
}

fn show_tile(ui: &mut Ui, window: &AppWindow, tile: &Tile, picture: Vec2) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(picture + vec2(0.0, TITLE_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &tile.title));
    if tile.is_default && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    // Only the keys scroll the list. A click elsewhere hands the focus back to the default tile.
    let had_focus = widgets::remember(ui.ctx(), response.id, response.has_focus());
    if response.has_focus()
        && had_focus != Some(true)
        && !ui.input(|input| input.pointer.any_click())
    {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
        let fill = if tile.is_open { window.palette.chosen } else { window.palette.control };
        painter.rect_filled(rect, 4.0, color(fill));
        let (above, below) = rect.split_top_bottom_at_y(rect.min.y + picture.y);
        thumbnail::paint(&painter, above.shrink(1.0), window, tile.pictured);
        paint_title(&painter, below.shrink2(vec2(5.0, 1.0)), window, &tile.title);
        if let Some((status, color_role)) = &tile.status {
            paint_status(&painter, above.shrink(1.0), window, status, *color_role);
        }
        if response.has_focus() || response.hovered() {
            painter.rect_stroke(
                rect,
                4.0,
                (2.0, window.color_role(ColorRole::Wall)),
                StrokeKind::Inside,
            );
        }
    }
    response.on_hover_text(format!("{}\n{}", tile.title, tile.tip))
}

fn paint_title(painter: &Painter, rect: Rect, window: &AppWindow, title: &str) {
    let paint = window.color_role(ColorRole::Text);
    let mut job =
        LayoutJob::simple(title.to_owned(), FontId::proportional(12.0), paint, rect.width());
    job.wrap.max_rows = 2;
    painter.galley(rect.min, painter.layout_job(job), paint);
}

fn paint_status(
    painter: &Painter,
    picture: Rect,
    window: &AppWindow,
    status: &str,
    color_role: ColorRole,
) {
    let paint = window.color_role(color_role);
    let galley =
        painter.layout(status.to_owned(), FontId::proportional(11.0), paint, picture.width() - 6.0);
    let size = galley.size() + vec2(6.0, 0.0);
    let back = Rect::from_min_size(picture.max - size, size);
    painter.rect_filled(back, 0.0, color(window.palette.view));
    painter.galley(back.min + vec2(3.0, 0.0), galley, paint);
}
