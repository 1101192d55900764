//! The lesson editor's list of steps. A click goes to a step, and dragging one reorders them.

use bevy_egui::egui::{
    Align2, FontId, Painter, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use crate::app::session::{Command, StepEdit};
use crate::app::ui::convert::color;
use crate::app::ui::window::context::AppWindow;
use crate::app::ui::window::thumbnail::{self, Pictured};
use crate::app::ui::window::widgets;
use crate::figure::ColorRole;
use crate::scene::LessonStep;

const SIZE: Vec2 = vec2(78.0, 50.0);

pub fn show(ui: &mut Ui, window: &mut AppWindow) {
    let steps = &window.session.file.document.steps;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_wrapped(|ui| {
            for (index, step) in steps.iter().enumerate() {
                tile(ui, window, index, step);
            }
        })
    });
}

/// One step's thumbnail and title, which can be clicked, dragged, or dropped on.
fn tile(ui: &mut Ui, window: &mut AppWindow, index: usize, step: &LessonStep) {
    let (rect, response) = ui.allocate_exact_size(SIZE + vec2(0.0, 15.0), Sense::click_and_drag());
    let title = format!("{} {}", index + 1, step.title.get(window.language));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, title.trim_end()));
    let is_current = window.session.lesson.step == Some(index);
    let was_current = widgets::remember(ui.ctx(), response.id, is_current).unwrap_or(false);
    if is_current && !was_current {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
        let fill = if is_current { window.palette.chosen } else { window.palette.control };
        painter.rect_filled(rect, 4.0, color(fill));
        let picture = rect.with_max_y(rect.min.y + SIZE.y);
        thumbnail::paint(&painter, picture, window, Pictured::Step(index, step));
        paint_title(&painter, rect, window, &title);
        if is_current || response.has_focus() {
            painter.rect_stroke(
                rect,
                4.0,
                (2.0, window.color_role(ColorRole::Wall)),
                StrokeKind::Inside,
            );
        }
    }
    let response = response.on_hover_text(format!("{title}\n{}", window.say("tip-step")));
    response.dnd_set_drag_payload(index);
    if let Some(from) = response.dnd_hover_payload::<usize>()
        && *from != index
    {
        // A line shows on which side the dragged step will land.
        let x = if *from < index { rect.max.x + 2.0 } else { rect.min.x - 2.0 };
        ui.painter().vline(x, rect.y_range(), (3.0, window.color_role(ColorRole::Hit)));
    }
    if let Some(from) = response.dnd_release_payload::<usize>() {
        window.send(Command::EditSteps(StepEdit::Move { from: *from, to: index }));
    } else if response.clicked() {
        window.send(Command::GoToStep(index));
    }
}

fn paint_title(painter: &Painter, tile: Rect, window: &AppWindow, title: &str) {
    let corner = tile.left_bottom() + vec2(3.0, -1.0);
    let font = FontId::proportional(11.0);
    painter.text(corner, Align2::LEFT_BOTTOM, title, font, window.color_role(ColorRole::Text));
}
