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
    let (words, color_role) = if window.picture.view_state.scene.script_code().script().is_err() {
        (msg!("hunt-waiting"), ColorRole::Faint)
    } else if !is_over {
        (msg!("hunt-running", tried = report.tried), ColorRole::Faint)
    } else if report.has_passed() {
        (report.pass_message(), ColorRole::Negative)
    } else if report.is_wrong() {
        (msg!("hunt-failed", tried = report.tried), ColorRole::Positive)
    } else {
        (msg!("hunt-stopped", tried = report.tried), ColorRole::Positive)
    };
    let mut required = hunter.script.task.requirements();
    required.retain(|(name, _)| !hunter.ignored.has_name(name));
    let card = Frame::new()
        .fill(color(window.palette.card))
        .corner_radius(7.0)
        .inner_margin(vec2(9.0, 6.0));
    card.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let heading = RichText::new(window.tell(&words));
        ui.add(Label::new(heading.size(12.5 * scale).color(window.color_role(color_role))).wrap());
        ScrollArea::vertical()
            .id_salt("failures")
            .min_scrolled_height(96.0 * scale)
            .max_height(96.0 * scale)
            .show(ui, |ui| {
                rows(ui, window, &report, scale);
                if !(is_over && report.has_passed()) {
                    requirements(ui, window, &required, scale);
                }
            });
    });
}

/// States the rules that the code is held to, in one quiet paragraph.
fn requirements(ui: &mut Ui, window: &AppWindow, required: &[(&str, Message)], scale: f32) {
    let sentences = required.iter().map(|(_, words)| words.clone());
    let Some(all) = sentences.reduce(|first, next| msg!("hunt-then", first = first, next = next))
    else {
        return;
    };
    // The lines are broken to fit a comment in the code.
    let text = window.tell(&msg!("hunt-required", rules = all)).replace('\n', " ");
    let text = RichText::new(text).size(11.5 * scale).color(window.color_role(ColorRole::Faint));
    ui.add(Label::new(text).wrap());
}

fn rows(ui: &mut Ui, window: &mut AppWindow, report: &Report, scale: f32) {
    if let Some(error) = &report.error {
        row(ui, window, &error.cause, error.case.as_deref(), ColorRole::Text, scale);
    }
    for failure in &report.failures {
        let counts = failure.grade.fails();
        // In an exercise, what does not count would read as a fault of a right answer.
        if !counts && window.session.is_an_exercise() {
            continue;
        }
        let grade = msg!(format!("grade-{}", failure.grade.name()));
        let words = msg!("hunt-row", sentence = failure.sentence(), grade = grade);
        let color_role = if counts { ColorRole::Text } else { ColorRole::Faint };
        row(ui, window, &words, Some(&failure.case), color_role, scale);
    }
    if let Some(hint) = &report.hint {
        row(ui, window, hint, None, ColorRole::Text, scale);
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
