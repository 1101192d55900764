//! What the hunt has found, under the editor. A click on a failure puts it on show.

use bevy_egui::egui::{Button, Frame, Label, RichText, ScrollArea, Ui, vec2};

use super::context::Window;
use crate::app::session::Command;
use crate::app::ui::convert::color;
use crate::figure::Ink;
use crate::marking::hunt::Case;
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub fn show(ui: &mut Ui, window: &mut Window, scale: f32) {
    if window.session.hunt.is_showing_case()
        && ui.button(window.say("hunt-back")).on_hover_text(window.say("tip-hunt-back")).clicked()
    {
        window.commands.push(Command::LeaveCase);
    }
    let Some(hunter) = &window.picture.hunter else { return };
    // Asked first, so that a hunt that ends just now is not said to be over with an older report.
    let is_over = hunter.is_over();
    let report = hunter.report();
    let (key, ink) = match (is_over, report.has_passed()) {
        _ if window.picture.view_state.scene.script_code().script().is_err() => {
            ("hunt-waiting", Ink::Faint)
        }
        (true, true) => ("hunt-passed", Ink::Negative),
        (true, false) if !report.is_wrong() => ("hunt-stopped", Ink::Positive),
        (true, false) => ("hunt-failed", Ink::Positive),
        (false, _) => ("hunt-running", Ink::Faint),
    };
    Frame::new()
        .fill(color(window.palette.card))
        .corner_radius(7.0)
        .inner_margin(vec2(9.0, 6.0))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            let heading = window.tell(&msg!(key, tried = report.tried));
            ui.add(
                Label::new(RichText::new(heading).size(12.5 * scale).color(window.ink(ink))).wrap(),
            );
            ScrollArea::vertical()
                .id_salt("failures")
                .min_scrolled_height(96.0 * scale)
                .max_height(96.0 * scale)
                .show(ui, |ui| {
                    if let Some(error) = &report.error {
                        row(ui, window, &error.cause, error.case.as_deref(), Ink::Text, scale);
                    }
                    if let Some(hint) = &report.hint {
                        row(ui, window, hint, None, Ink::Text, scale);
                    }
                    // What does not count would only distract from what does.
                    for failure in report
                        .failures
                        .iter()
                        .filter(|failure| failure.grade.fails() || report.has_passed())
                    {
                        let grade = msg!(format!("grade-{}", failure.grade.name()));
                        let words = msg!("hunt-row", sentence = failure.sentence(), grade = grade);
                        row(
                            ui,
                            window,
                            &words,
                            Some(&failure.case),
                            if failure.grade.fails() { Ink::Text } else { Ink::Faint },
                            scale,
                        );
                    }
                });
        });
}

fn row(
    ui: &mut Ui,
    window: &mut Window,
    words: &Message,
    case: Option<&Case>,
    ink: Ink,
    scale: f32,
) {
    let text = window.prose(&window.tell(words), 12.5 * scale, ink);
    let Some(case) = case else { return drop(ui.label(text)) };
    let is_on_show = window.session.hunt.is_showing_case()
        && case.scene(None).bodies == window.picture.view_state.scene.bodies;
    let button = ui.add(
        Button::new(text)
            .wrap()
            .selected(is_on_show)
            .min_size(vec2(ui.available_width(), 0.0))
            .right_text("›"),
    );
    if button
        .on_hover_text(format!("{}\n{}", case.text(), window.say("tip-hunt-failure")))
        .clicked()
    {
        window.commands.push(Command::ShowCase(Box::new(*case)));
    }
}
