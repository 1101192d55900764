//! Messages laid over the 3D view.

use bevy_egui::egui::{self, Align, Button, Frame, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use super::actions::Action;
use super::context::Window;
use super::widgets::{self, Icon};
use crate::app::session::Command;
use crate::app::ui::convert::color;
use crate::figure::Ink;
use crate::methods::Method;
use crate::scene::Panel;
use crate::sim::{self, MOST_CONTACTS};
use crate::text::{Message, msg};

/// More warnings than this would cover the view. `oneframe check` prints them all.
const MOST_DOUBTS: usize = 2;

/// They stack up from the bottom right. `fault` is why a typed number was not applied. Returns the
/// area that they cover.
pub fn show(ui: &mut Ui, view: Rect, fault: Option<Message>, window: &mut Window) -> Rect {
    let area = view.shrink(8.0).with_min_x((view.max.x - 470.0).max(view.min.x + 8.0));
    let ui = &mut ui.new_child(
        UiBuilder::new().id_salt("notices").max_rect(area).layout(Layout::bottom_up(Align::Max)),
    );
    let setup = window.explanation.setup;
    let simulation = window.explanation.simulation;
    if let Some(notice) = &window.session.notice {
        let ink = if notice.is_error { Ink::Positive } else { Ink::Text };
        if toast(ui, window, window.tell(&notice.message), ink, &[], true).is_some() {
            window.commands.push(Command::Dismiss);
        }
    }
    if let Some(fault) = fault {
        toast(ui, window, window.tell(&fault), Ink::Positive, &[], false);
    }
    work_in_hand(ui, window);
    let passed_over = if window.explanation.shows_code() {
        setup.warning(setup.scene.method, window.view())
    } else {
        None
    };
    let capped = simulation.timeline.first_cap.map(|(tick, sphere)| {
        msg!(
            "contact-cap",
            name = window.view().called(&setup.spheres[sphere].name),
            tick = tick,
            limit = MOST_CONTACTS
        )
    });
    let crushed = simulation
        .timeline
        .first_crush
        .filter(|(tick, _)| *tick <= window.explanation.tick())
        .map(|(tick, sphere)| {
            msg!("crushed", name = window.view().called(&setup.spheres[sphere].name), tick = tick)
        });
    let lagging = (window.explanation.tick() != window.view().tick)
        .then(|| msg!("seeking", tick = window.view().tick));
    let halted = match simulation.fault().filter(|_| setup.scene.method == Method::Script) {
        // The code's own card has it at its line.
        Some(_) if window.explanation.shows_own_code() && window.view().has(Panel::Code) => None,
        Some((fault, _)) => Some(setup.scene.code_file.locate(fault.clone())),
        None => simulation.timeline.why_halted.clone(),
    };
    let doubts = sim::warnings(setup, window.view()).into_iter().take(MOST_DOUBTS);
    for warning in
        doubts.chain([passed_over, capped, crushed, halted, lagging].into_iter().flatten())
    {
        toast(ui, window, window.tell(&warning), Ink::Sphere, &[], false);
    }
    if window.preferences.offer_course
        && window.session.lesson.step.is_none()
        && !window.modes.is_presenting
        && !window.film.is_previewing
    {
        let answer =
            toast(ui, window, window.say("course-offer"), Ink::Text, &["course-start"], true);
        window.preferences.offer_course = answer.is_none();
        if answer == Some(0) {
            window.perform(ui.ctx(), Action::Course);
        }
    }
    if ui.min_rect().height() > 1.0 { ui.min_rect() } else { Rect::NOTHING }
}

/// Whatever could be lost if it were forgotten.
fn work_in_hand(ui: &mut Ui, window: &mut Window) {
    if let Some(progress) = window.export.progress {
        let text = window.tell(&msg!("exporting", percent = (100.0 * progress) as u32));
        if toast(ui, window, text, Ink::Text, &["details"], false).is_some() {
            window.perform(ui.ctx(), Action::Export);
        }
    }
    if window.film.is_recording {
        let seconds = window.film.seconds as u32;
        let text = window
            .tell(&msg!("recording-for", length = format!("{}:{:02}", seconds / 60, seconds % 60)));
        if toast(ui, window, text, Ink::Positive, &["stop"], false).is_some() {
            window.perform(ui.ctx(), Action::Record);
        }
    }
    if window.session.file.has_conflict
        && let Some(answer) = toast(
            ui,
            window,
            window.say("file-changed"),
            Ink::Sphere,
            &["keep-mine", "take-theirs"],
            false,
        )
    {
        window.commands.push(Command::TakeChangedFile(answer == 1));
    }
}

/// Returns which button was pressed. The one that closes it comes after the others.
fn toast(
    ui: &mut Ui,
    window: &Window,
    text: String,
    ink: Ink,
    buttons: &[&str],
    can_close: bool,
) -> Option<usize> {
    let reserved = 22.0 + 110.0 * buttons.len() as f32 + if can_close { 28.0 } else { 0.0 };
    let galley = ui.painter().layout(
        text.chars().take(600).collect(),
        egui::FontId::proportional(13.0),
        window.ink(ink),
        ui.available_width() - reserved,
    );
    let (rect, _) = ui.allocate_exact_size(
        vec2(galley.size().x + reserved, galley.size().y.max(21.0) + 10.0),
        Sense::hover(),
    );
    ui.painter().add(
        Frame::new()
            .fill(color(window.palette.panel))
            .stroke((1.0, color(window.palette.control)))
            .corner_radius(7.0)
            .paint(rect.shrink(1.0)),
    );
    ui.painter().galley(
        rect.left_center() + vec2(10.0, -galley.size().y / 2.0),
        galley,
        window.ink(ink),
    );
    let ui = &mut ui.new_child(
        UiBuilder::new().max_rect(rect.shrink(5.0)).layout(Layout::right_to_left(Align::Center)),
    );
    let closed = (can_close
        && widgets::icon(ui, Icon::Cross, vec2(21.0, 21.0))
            .on_hover_text(window.say("tip-button-close"))
            .clicked())
    .then_some(buttons.len());
    let mut is_clicked = |key: &&str| {
        let button = ui.add_sized([104.0, 21.0], Button::new(window.say(key)).selected(true));
        button.on_hover_text(window.say(&format!("tip-button-{key}"))).clicked()
    };
    buttons.iter().position(&mut is_clicked).or(closed)
}
