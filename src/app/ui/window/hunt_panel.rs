//! The list of failures that the hunt has found, under the code editor. A click on a failure opens
//! it as a scene.

use bevy_egui::egui::{Button, Frame, Label, RichText, ScrollArea, Ui, vec2};

use super::context::AppWindow;
use crate::app::session::Command;
use crate::app::ui::convert::color;
use crate::figure::ColorRole;
use crate::marking::hunt::{Case, Report};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub fn show(ui: &mut Ui, window: &mut AppWindow, scale: f32) {
    if window.session.hunt.is_showing_case() && window.text_button(ui, "hunt-back", "tip-hunt-back")
    {
        window.send(Command::LeaveCase);
    }
    let Some(hunter) = &window.picture.hunter else { return };
    // The hunt runs on another thread. If the report were read first, the hunt could end in
    // between, and an unfinished report would be shown as final.
    let is_over = hunter.is_over();
    let report = hunter.report();
    let (key, color_role) = if window.picture.view_state.scene.script_code().script().is_err() {
        ("hunt-waiting", ColorRole::Faint)
    } else if !is_over {
        ("hunt-running", ColorRole::Faint)
    } else if report.has_passed() {
        ("hunt-passed", ColorRole::Negative)
    } else if report.is_wrong() {
        ("hunt-failed", ColorRole::Positive)
    } else {
        ("hunt-stopped", ColorRole::Positive)
    };
    let card = Frame::new()
        .fill(color(window.palette.card))
        .corner_radius(7.0)
        .inner_margin(vec2(9.0, 6.0));
    card.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let heading = RichText::new(window.tell(&msg!(key, tried = report.tried)));
        ui.add(Label::new(heading.size(12.5 * scale).color(window.color_role(color_role))).wrap());
        ScrollArea::vertical()
            .id_salt("failures")
            .min_scrolled_height(96.0 * scale)
            .max_height(96.0 * scale)
            .show(ui, |ui| rows(ui, window, &report, scale));
    });
}

fn rows(ui: &mut Ui, window: &mut AppWindow, report: &Report, scale: f32) {
    if let Some(error) = &report.error {
        row(ui, window, &error.cause, error.case.as_deref(), ColorRole::Text, scale);
    }
    if let Some(hint) = &report.hint {
        row(ui, window, hint, None, ColorRole::Text, scale);
    }
    for failure in &report.failures {
        let counts = failure.grade.fails();
        // Failures that do not count would distract from those that do.
        if !counts && !report.has_passed() {
            continue;
        }
        let grade = msg!(format!("grade-{}", failure.grade.name()));
        let words = msg!("hunt-row", sentence = failure.sentence(), grade = grade);
        let color_role = if counts { ColorRole::Text } else { ColorRole::Faint };
        row(ui, window, &words, Some(&failure.case), color_role, scale);
    }
}

/// A line of the report. With a case, the line is a button that opens it.
fn row(
    ui: &mut Ui,
    window: &mut AppWindow,
    words: &Message,
    case: Option<&Case>,
    color_role: ColorRole,
    scale: f32,
) {
    let text = window.prose(&window.tell(words), 12.5 * scale, color_role);
    let Some(case) = case else {
        ui.label(text);
        return;
    };
    let is_open = window.session.hunt.is_showing_case()
        && case.scene(None).bodies == window.picture.view_state.scene.bodies;
    let button = Button::new(text)
        .wrap()
        .selected(is_open)
        .min_size(vec2(ui.available_width(), 0.0))
        .right_text("›");
    let tip = format!("{}\n{}", case.text(), window.say("tip-hunt-failure"));
    if ui.add(button).on_hover_text(tip).clicked() {
        window.send(Command::ShowCase(Box::new(*case)));
    }
}
