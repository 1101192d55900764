//! The warnings and other notices that are laid over the bottom right of the 3D view.

use bevy_egui::egui::{Align, Button, FontId, Frame, Layout, Rect, Sense, Ui, UiBuilder, vec2};

use super::actions::Action;
use super::context::AppWindow;
use super::messages::Next;
use super::steering_pad;
use super::widgets::{self, Icon};
use crate::app::session::{Command, Opening};
use crate::app::ui::convert::color;
use crate::figure::ColorRole;
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::scene::{Panel, course};
use crate::sim::{self, MAX_CONTACTS};
use crate::text::{Message, msg};

/// More warnings about the scene than this would cover the view. `oneframe check` prints them all.
const MAX_SCENE_WARNINGS: usize = 2;
/// The button that is drawn as a cross.
const CLOSE: &str = "close";

/// Stacks the notices upwards, and returns the area that they cover. `typing_error` says why a
/// typed number was not applied.
pub fn show(
    ui: &mut Ui,
    view: Rect,
    typing_error: Option<Message>,
    window: &mut AppWindow,
) -> Rect {
    let area = view.shrink(8.0).with_min_x((view.max.x - 470.0).max(view.min.x + 8.0));
    let layout = Layout::bottom_up(Align::Max);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("notices").max_rect(area).layout(layout));
    if let Some(notice) = &window.session.notice {
        let color_role = if notice.is_error { ColorRole::Positive } else { ColorRole::Text };
        if toast(ui, window, window.tell(&notice.message), color_role, &[CLOSE]).is_some() {
            window.send(Command::Dismiss);
        }
    }
    if let Some(error) = typing_error {
        toast(ui, window, window.tell(&error), ColorRole::Positive, &[]);
    }
    unfinished_work(ui, window);
    for warning in warnings(window) {
        toast(ui, window, window.tell(&warning), ColorRole::Sphere, &[]);
    }
    if window.explanation.setup.is_walk() {
        steering_hint(ui, window);
    } else {
        suggest_what_next(ui, window);
    }
    if ui.min_rect().height() > 1.0 { ui.min_rect() } else { Rect::NOTHING }
}

/// Everything that the viewer should know about the scene and its simulation.
fn warnings(window: &AppWindow) -> Vec<Message> {
    let explanation = &window.explanation;
    let setup = explanation.setup;
    let timeline = &explanation.simulation.timeline;
    let view = window.view();
    let mut warnings: Vec<Message> =
        sim::warnings(setup, view).into_iter().take(MAX_SCENE_WARNINGS).collect();
    // A case of the hunt is for one function, and leaves the others idle on purpose.
    if setup.scene.method == Method::Script && !window.session.hunt.is_showing_case() {
        warnings.extend(sim::idle_response(setup));
    }
    if explanation.shows_code() {
        warnings.extend(setup.warning(setup.scene.method, view));
    }
    if let Some((tick, sphere)) = timeline.first_cap {
        let name = view.called(&setup.spheres[sphere].name);
        warnings.push(msg!("contact-cap", name = name, tick = tick, limit = MAX_CONTACTS));
    }
    if let Some((tick, sphere)) = timeline.first_crush
        && tick <= explanation.tick()
    {
        let name = view.called(&setup.spheres[sphere].name);
        warnings.push(msg!("crushed", name = name, tick = tick));
    }
    if let Some((fault, _)) = explanation.simulation.fault()
        && setup.scene.method == Method::Script
    {
        // When the code is on screen, its error is shown at its line instead.
        if !(explanation.shows_script() && view.has(Panel::Code)) {
            warnings.push(setup.scene.code_file.locate(fault.clone()));
        }
    } else {
        warnings.extend(timeline.why_halted.clone());
    }
    if explanation.tick() != view.tick {
        warnings.push(msg!("seeking", tick = view.tick));
    }
    warnings
}

/// Says how to take hold of the walker, and then how to move it.
fn steering_hint(ui: &mut Ui, window: &mut AppWindow) {
    let session = window.session;
    if session.playback.is_steering() && ui.input(|input| input.has_touch_screen()) {
        let pressed = steering_pad::show(ui, window);
        // The steering is read before this is shown, so it takes one more frame.
        if std::mem::replace(&mut window.keyboard.steering_pad, pressed) != pressed {
            ui.ctx().request_repaint();
        }
        return;
    }
    window.keyboard.steering_pad = DVec3::ZERO;
    if session.playback.is_steering() {
        let has_gravity = window.explanation.setup.scene.has_gravity();
        let key = if has_gravity { "steering-keys" } else { "steering-keys-floating" };
        toast(ui, window, window.say(key), ColorRole::Text, &[]);
        return;
    }
    let is_watching = session.playback.is_playing || window.view().stage.is_some();
    if !session.can_steer() || is_watching || window.film.is_previewing {
        return;
    }
    let key = if window.keyboard.is_typing { "steer-after-typing" } else { "steer-offer" };
    if toast(ui, window, window.say(key), ColorRole::Text, &["steer"]).is_some() {
        window.perform(ui.ctx(), Action::Steer);
    }
}

/// At most one suggestion, and none in a lesson, during play or in front of a class.
fn suggest_what_next(ui: &mut Ui, window: &mut AppWindow) {
    let session = window.session;
    let is_shown_to_others =
        window.modes.is_presenting || window.modes.is_embedded || window.film.is_previewing;
    if session.lesson.step.is_some() || session.playback.is_playing || is_shown_to_others {
        return;
    }
    if session.is_first_scene() && session.playback.is_resting_at_hit(&session.view_state) {
        if window.view().stage.is_none() {
            toast(ui, window, window.say("resting-at-hit"), ColorRole::Text, &[]);
        }
    } else if let Some((lesson, step)) = window.preferences.last_lesson.clone() {
        if session.is_first_scene() {
            offer_to_go_on(ui, window, &lesson, step);
        }
    } else if window.preferences.offer_course {
        offer_course(ui, window);
    }
}

/// Offers the step that was last on show. `lesson` is a built-in's name, or a file's path.
fn offer_to_go_on(ui: &mut Ui, window: &mut AppWindow, lesson: &str, stored: usize) {
    let (opening, title, step) = match course::find(lesson) {
        Some(lesson) => {
            let title = lesson.outline.title.get(window.language).to_owned();
            (Opening::Builtin(lesson.name), title, lesson.step_stored_as(stored))
        }
        None => {
            // A lesson that has been taken off the course page is not offered.
            let Some(file) = window.preferences.lessons.get(lesson) else { return };
            (Opening::File(lesson.into()), file.title(window.language).to_owned(), file.step)
        }
    };
    let text = window.tell(&msg!("go-on-offer", title = title, step = step.saturating_add(1)));
    let Some(answer) = toast(ui, window, text, ColorRole::Text, &[CLOSE, "go-on"]) else { return };
    window.preferences.offer_course = false;
    if answer == CLOSE {
        window.preferences.last_lesson = None;
    } else {
        window.leave_for(Next::Lesson(opening, stored));
    }
}

/// Invites a new user to the course, until they accept or close the notice.
fn offer_course(ui: &mut Ui, window: &mut AppWindow) {
    let answer =
        toast(ui, window, window.say("course-offer"), ColorRole::Text, &[CLOSE, "course-start"]);
    window.preferences.offer_course = answer.is_none();
    if answer == Some("course-start") {
        window.perform(ui.ctx(), Action::Course);
    }
}

/// Reminders of what could be lost if forgotten: an export, a recording, or a change on disk.
fn unfinished_work(ui: &mut Ui, window: &mut AppWindow) {
    if let Some(progress) = window.export.progress {
        let text = window.tell(&msg!("exporting", percent = (100.0 * progress) as u32));
        if toast(ui, window, text, ColorRole::Text, &["details"]).is_some() {
            window.perform(ui.ctx(), Action::Export);
        }
    }
    if window.film.is_recording {
        let seconds = window.film.seconds as u32;
        let length = format!("{}:{:02}", seconds / 60, seconds % 60);
        let text = window.tell(&msg!("recording-for", length = length));
        if toast(ui, window, text, ColorRole::Positive, &["stop"]).is_some() {
            window.perform(ui.ctx(), Action::Record);
        }
    }
    if window.session.file.has_conflict {
        let text = window.say("file-changed");
        if let Some(answer) =
            toast(ui, window, text, ColorRole::Sphere, &["keep-mine", "take-theirs"])
        {
            window.send(Command::TakeChangedFile(answer == "take-theirs"));
        }
    }
}

/// One notice. `buttons` are the catalog keys of its buttons, from right to left. Returns the key
/// of the one that was clicked.
fn toast(
    ui: &mut Ui,
    window: &AppWindow,
    text: String,
    color_role: ColorRole,
    buttons: &[&'static str],
) -> Option<&'static str> {
    let mut reserved = 22.0;
    for &key in buttons {
        reserved += if key == CLOSE { 28.0 } else { 110.0 };
    }
    let text = text.chars().take(600).collect();
    let text_width = ui.available_width() - reserved;
    let galley = ui.painter().layout(
        text,
        FontId::proportional(13.0),
        window.color_role(color_role),
        text_width,
    );
    let size = vec2(galley.size().x + reserved, galley.size().y.max(21.0) + 10.0);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let frame = Frame::new()
        .fill(color(window.palette.panel))
        .stroke((1.0, color(window.palette.control)))
        .corner_radius(7.0);
    ui.painter().add(frame.paint(rect.shrink(1.0)));
    let text_corner = rect.left_center() + vec2(10.0, -galley.size().y / 2.0);
    ui.painter().galley(text_corner, galley, window.color_role(color_role));

    let layout = Layout::right_to_left(Align::Center);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink(5.0)).layout(layout));
    let mut clicked = None;
    for &key in buttons {
        let button = if key == CLOSE {
            widgets::icon(ui, Icon::Cross, vec2(21.0, 21.0))
        } else {
            ui.add_sized([104.0, 21.0], Button::new(window.say(key)).selected(true))
        };
        if button.on_hover_text(window.say(&format!("tip-button-{key}"))).clicked() {
            clicked = Some(key);
        }
    }
    clicked
}
