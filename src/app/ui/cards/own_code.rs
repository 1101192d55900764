//! The card with a learner's code, where it cannot be edited: in films and presentations.

use bevy_egui::egui::{Sense, Shape, Ui, vec2};

use super::frame::card;
use crate::app::ui::page::Page;
use crate::app::ui::script_layout::{CHAR_WIDTH, ScriptLayout};
use crate::explain::SteppedScript;

/// Nothing can be scrolled here, so of longer code only the part around the current line is shown.
const MOST_LINES: usize = 24;
/// Longer lines are wrapped.
const MOST_COLUMNS: usize = 52;

pub fn show(ui: &mut Ui, page: &mut Page, scale: f32) {
    let code = page.picture.view_state.scene.script_code().text.clone();
    let lines: Vec<&str> = code.trim_end().lines().collect();
    let current = SteppedScript::of(&page.explanation)
        .and_then(|stepping| Some(stepping.state.current?.line));
    let current = current
        .or(page.explanation.simulation.fault().and_then(|(fault, _)| fault.line))
        .unwrap_or(1);
    let skipped =
        current.saturating_sub(MOST_LINES * 2 / 3).min(lines.len().saturating_sub(MOST_LINES));
    let lines = &lines[skipped..lines.len().min(skipped + MOST_LINES)];
    let columns =
        lines.iter().map(|line| line.chars().count()).max().unwrap_or(0).clamp(30, MOST_COLUMNS)
            + 4;
    let rect = card(ui, page, scale, |ui, page| {
        let em = (13.0 * scale)
            .min((ui.available_width() / (CHAR_WIDTH * columns as f32) * 4.0).floor() / 4.0);
        let text = lines.join("\n");
        let backdrop = ui.painter().add(Shape::Noop);
        let sheet = ScriptLayout::new(ui, page, &text, skipped, em);
        let galley = sheet.layout(ui, page, &text);
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), galley.size().y), Sense::hover());
        let corner = rect.min + vec2(sheet.gutter, 0.0);
        ui.painter().galley(corner, galley.clone(), ui.visuals().text_color());
        sheet.paint(ui, page, &galley, corner, backdrop);
    });
    page.cards[1] = Some(rect);
}
