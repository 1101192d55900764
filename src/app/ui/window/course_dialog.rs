//! The dialog that lists the course's lessons by part, with how far the learner has got in each.

use bevy_egui::egui::{Button, RichText, Ui, vec2};

use super::context::AppWindow;
use super::messages::Next;
use super::teacher_lessons;
use crate::app::session::Opening;
use crate::figure::Ink;
use crate::scene::builtin::{self, Builtin, COURSE, Outline};
use crate::text::{Message, msg};

/// The parts from this one on are in the second column.
const SECOND_COLUMN: usize = 4;

/// Returns whether a lesson was chosen.
pub fn show(ui: &mut Ui, window: &mut AppWindow) -> bool {
    let lessons: Vec<(&Builtin, &Outline)> =
        builtin::outlines().filter(|(builtin, _)| builtin.is_lesson).collect();
    let done = lessons.iter().filter(|(lesson, outline)| is_done(window, lesson, outline)).count();
    ui.horizontal(|ui| {
        ui.heading(window.say("course-title"));
        ui.add_space(10.0);
        let summary = msg!("course-done", done = done, count = lessons.len());
        ui.label(RichText::new(window.tell(&summary)).weak());
    });
    ui.spacing_mut().item_spacing.x = 16.0;
    let mut is_chosen = teacher_lessons::show(ui, window);
    ui.columns(2, |columns| {
        for (part_index, (part, names)) in COURSE.iter().enumerate() {
            let ui = &mut columns[usize::from(part_index >= SECOND_COLUMN)];
            ui.add_space(6.0);
            let title = window.say(&format!("part-{part}"));
            ui.label(RichText::new(title).color(window.ink(Ink::Wall)));
            for (index, (lesson, outline)) in lessons.iter().enumerate() {
                if names.contains(&lesson.name) {
                    is_chosen |= lesson_button(ui, window, index, lesson, outline);
                }
            }
        }
    });
    is_chosen
}

/// Whether the lesson's challenge and all its exercises are solved.
fn is_done(window: &AppWindow, lesson: &Builtin, outline: &Outline) -> bool {
    let progress = window.preferences.progress.get(lesson.name);
    progress.is_some_and(|progress| progress.solved)
        && window.session.attempts.solved_in(lesson.name) >= outline.exercises
}

/// How far the learner has got in a lesson that is not done.
fn progress_text(window: &AppWindow, lesson: &Builtin, outline: &Outline) -> Message {
    let steps = match window.preferences.progress.get(lesson.name) {
        Some(progress) if progress.solved => msg!("progress-solved"),
        Some(progress) => {
            let step = (progress.step + 1).min(outline.steps);
            msg!("progress-at", step = step, steps = outline.steps)
        }
        None => msg!("progress-none", steps = outline.steps),
    };
    if outline.exercises == 0 {
        return steps;
    }
    let written = window.session.attempts.solved_in(lesson.name);
    msg!("progress-with-code", steps = steps, written = written, count = outline.exercises)
}

/// A click opens the lesson where the learner left off. Returns whether the button was clicked.
fn lesson_button(
    ui: &mut Ui,
    window: &mut AppWindow,
    index: usize,
    lesson: &Builtin,
    outline: &Outline,
) -> bool {
    let is_done = is_done(window, lesson, outline);
    let status =
        if is_done { msg!("progress-done") } else { progress_text(window, lesson, outline) };
    let ink = if is_done { Ink::Negative } else { Ink::Faint };
    let title = format!("{}.  {}", index + 1, outline.title.get(window.language));
    let button = Button::new(title)
        .right_text(RichText::new(window.tell(&status)).size(12.5).color(window.ink(ink)))
        .selected(window.session.file.saved.builtin == Some(lesson.name))
        .min_size(vec2(ui.available_width(), 25.0));
    let response = ui.add(button).on_hover_text(window.say("tip-lesson"));
    if index == 0 && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    if response.clicked() {
        window.preferences.offer_course = false;
        let step = match window.preferences.progress.get(lesson.name) {
            Some(progress) if !is_done => progress.step,
            _ => 0,
        };
        window.leave_for(Next::Lesson(Opening::Builtin(lesson.name), step));
    }
    response.clicked()
}
