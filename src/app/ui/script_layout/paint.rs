//! Paints what goes around a script's text, and answers the pointer there.

use bevy_egui::egui::layers::ShapeIdx;
use bevy_egui::egui::text::CCursor;
use bevy_egui::egui::{Align2, FontId, Galley, Pos2, Rect, Sense, Shape, Ui, pos2, vec2};

use super::{CHAR_WIDTH, Note, NoteKind, ScriptLayout};
use crate::app::session::{Command, Seek};
use crate::app::ui::convert::color;
use crate::app::ui::page::Page;
use crate::explain::SteppedScript;
use crate::figure::ColorRole;
use crate::script::tokens::{self, TokenKind};

impl ScriptLayout {
    /// Paints all but the text, whose top left is at `corner`. `backdrop` is a shape reserved
    /// behind the text. Returns where the current line is.
    pub fn paint(
        &self,
        ui: &Ui,
        page: &mut Page,
        galley: &Galley,
        corner: Pos2,
        backdrop: ShapeIdx,
    ) -> Option<Rect> {
        let mut behind = Vec::new();
        let mut current = None;
        let across = corner.x - self.gutter - 5.0..=corner.x + self.width + 5.0;
        for (number, line) in self.lines(galley) {
            let notes = self.notes.get(&number).map_or(&[][..], Vec::as_slice);
            let mut below = corner.y + line.end.y + self.row_height();
            let room = self.room.get(&number).copied().unwrap_or(0.0);
            let band = Rect::from_x_y_ranges(
                across.clone(),
                corner.y + line.top - 2.0..=below + room - 2.0,
            );
            if Some(number) == self.current {
                behind.push(Shape::rect_filled(band, 0.0, color(page.palette.chosen)));
                current = Some(band);
            }
            if !ui.is_rect_visible(band) {
                continue;
            }
            let is_at_fault = notes.iter().any(|note| matches!(note.kind, NoteKind::Fault(_)));
            if is_at_fault {
                behind.push(Shape::rect_filled(
                    band.with_max_x(band.min.x + 3.0),
                    0.0,
                    page.color_role(ColorRole::Positive),
                ));
            }
            self.paint_number(ui, page, number, pos2(corner.x, corner.y + line.top), is_at_fault);
            for note in notes {
                let size = note.galley.size();
                let is_right_aligned = note.kind == NoteKind::Values;
                let x =
                    if is_right_aligned { corner.x + self.width - size.x } else { corner.x + 4.0 };
                let y = if note.is_beside { corner.y + line.end.y + 1.0 } else { below - 1.0 };
                if !note.is_beside {
                    below += size.y + 3.0;
                }
                behind.push(note.paint(ui, page, pos2(x, y)));
            }
        }
        behind.extend(self.highlight_names(ui, page, galley, corner));
        ui.painter().set(backdrop, Shape::Vec(behind));
        current
    }

    /// Paints a line's number. A click on it steps to the next time that the line runs.
    fn paint_number(
        &self,
        ui: &Ui,
        page: &mut Page,
        number: usize,
        start: Pos2,
        is_at_fault: bool,
    ) {
        let font = FontId::monospace(self.em);
        let color_role = if is_at_fault { ColorRole::Positive } else { ColorRole::Faint };
        ui.painter().text(
            start - vec2(CHAR_WIDTH * self.em, 0.0),
            Align2::RIGHT_TOP,
            number,
            font,
            page.color_role(color_role),
        );
        let area = Rect::from_min_size(
            start - vec2(self.gutter, 0.0),
            vec2(self.gutter - 2.0, self.row_height()),
        );
        if !ui.rect_contains_pointer(area) {
            return;
        }
        let Some(SteppedScript { run, .. }) = SteppedScript::of(&page.explanation) else { return };
        let stages = || {
            (1..).zip(&run.steps).filter(|(_, step)| step.line == number).map(|(stage, _)| stage)
        };
        let Some(stage) =
            stages().find(|&stage| Some(stage) > page.view().stage).or_else(|| stages().next())
        else {
            return;
        };
        if ui
            .interact(area, ui.id().with(number), Sense::CLICK)
            .on_hover_text(page.say("tip-code-line"))
            .clicked()
        {
            page.commands.push(Command::Seek(Seek::Stage(Some(stage))));
        }
    }

    /// Notes which name is under the pointer, and returns a patch for each use of the hovered
    /// name.
    fn highlight_names(
        &self,
        ui: &Ui,
        page: &mut Page,
        galley: &Galley,
        corner: Pos2,
    ) -> Vec<Shape> {
        let mut patches = Vec::new();
        let mut letters = 0;
        let pointer = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| ui.rect_contains_pointer(galley.rect.translate(corner.to_vec2())));
        let under_pointer = pointer.map(|pointer| galley.cursor_from_pos(pointer - corner).index.0);
        for token in tokens::all(galley.text()) {
            let span = letters..=letters + token.text.chars().count();
            letters = *span.end();
            let Some(&(symbol, _)) =
                self.symbols.get(token.text).filter(|_| token.kind == TokenKind::Name)
            else {
                continue;
            };
            let is_hovered = Some(symbol) == page.picture.view_state.hovered;
            if !is_hovered && under_pointer.is_none_or(|letter| !span.contains(&letter)) {
                continue;
            }
            let start = galley
                .pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(*span.start()) })
                .min;
            let size = vec2(CHAR_WIDTH * self.em * token.text.len() as f32, self.row_height());
            let area = Rect::from_min_size(corner + start.to_vec2() - vec2(0.0, 2.0), size)
                .expand2(vec2(2.0, 0.0));
            if pointer.is_some_and(|pointer| area.contains(pointer)) {
                page.pointed = Some(symbol);
            }
            if is_hovered {
                patches.push(Shape::rect_filled(
                    area,
                    3.0,
                    color(page.palette.control)
                        .lerp_to_gamma(page.color_role(ColorRole::Faint), 0.35),
                ));
                page.hovered_at.push(area.center());
            }
        }
        patches
    }
}

impl Note {
    /// Returns the shape to put behind it. A click on an error in another tick goes to that tick.
    fn paint(&self, ui: &Ui, page: &mut Page, corner: Pos2) -> Shape {
        let area = Rect::from_min_size(corner, self.galley.size()).expand2(vec2(3.0, 1.0));
        ui.painter().galley(corner, self.galley.clone(), page.color_role(ColorRole::Text));
        if let NoteKind::Fault(Some(tick)) = self.kind {
            let response = ui.interact(area, ui.id().with("fault"), Sense::CLICK);
            if response.on_hover_text(page.say("tip-code-fault")).clicked() {
                page.commands.push(Command::Seek(Seek::Tick(tick)));
            }
        }
        Shape::rect_filled(area, 3.0, color(page.palette.view))
    }
}
