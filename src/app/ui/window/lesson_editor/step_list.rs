//! The list of steps. A click goes to one, and dropping one on another moves it there.

use bevy_egui::egui::{
    Align2, FontId, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::thumbnail::{self, SIZE};
use crate::app::session::{Command, StepEdit};
use crate::app::ui::convert::color;
use crate::app::ui::window::context::Window;
use crate::figure::Ink;

pub fn show(ui: &mut Ui, window: &mut Window) {
    let session = window.session;
    // Each needs its step simulated, so a frame makes only one.
    let mut may_make = !window.pointer.is_pressing;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_wrapped(|ui| {
            for (index, step) in session.file.document.steps.iter().enumerate() {
                let (rect, response) =
                    ui.allocate_exact_size(SIZE + vec2(0.0, 15.0), Sense::click_and_drag());
                let title = format!("{} {}", index + 1, step.title.get(window.language));
                response.widget_info(|| {
                    WidgetInfo::labeled(WidgetType::Button, true, title.trim_end())
                });
                let is_current = session.lesson.step == Some(index);
                let was_current = ui.data_mut(|data| {
                    std::mem::replace(data.get_temp_mut_or(response.id, false), is_current)
                });
                if is_current && !was_current {
                    response.scroll_to_me(None);
                }
                if ui.is_rect_visible(rect) {
                    let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
                    painter.rect_filled(
                        rect,
                        4.0,
                        color(if is_current {
                            window.palette.chosen
                        } else {
                            window.palette.control
                        }),
                    );
                    thumbnail::paint(
                        &painter,
                        rect.with_max_y(rect.min.y + SIZE.y),
                        window,
                        (index, step),
                        &mut may_make,
                    );
                    let font = FontId::proportional(11.0);
                    painter.text(
                        rect.left_bottom() + vec2(3.0, -1.0),
                        Align2::LEFT_BOTTOM,
                        &title,
                        font,
                        window.ink(Ink::Text),
                    );
                    if is_current || response.has_focus() {
                        painter.rect_stroke(
                            rect,
                            4.0,
                            (2.0, window.ink(Ink::Wall)),
                            StrokeKind::Inside,
                        );
                    }
                }
                let response =
                    response.on_hover_text(format!("{title}\n{}", window.say("tip-step")));
                response.dnd_set_drag_payload(index);
                if let Some(from) =
                    response.dnd_hover_payload::<usize>().filter(|from| **from != index)
                {
                    let x = if *from < index { rect.max.x + 2.0 } else { rect.min.x - 2.0 };
                    ui.painter().vline(x, rect.y_range(), (3.0, window.ink(Ink::Hit)));
                }
                if let Some(from) = response.dnd_release_payload::<usize>() {
                    window
                        .commands
                        .push(Command::EditSteps(StepEdit::Move { from: *from, to: index }));
                } else if response.clicked() {
                    window.commands.push(Command::GoToStep(index));
                }
            }
        })
    });
}
