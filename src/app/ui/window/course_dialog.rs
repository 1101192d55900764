//! The dialog that lists the course's lessons by part, with how far the learner has got in each.

use bevy_egui::egui::{Ui, Vec2, vec2};

use super::context::AppWindow;
use super::gallery::{self, Tile, TileGroup};
use super::messages::Next;
use super::teacher_lessons;
use super::thumbnail::Pictured;
use crate::app::session::Opening;
use crate::figure::ColorRole;
use crate::scene::builtin::{self, Builtin, COURSE, Outline};
use crate::text::{Message, msg};

const PICTURE: Vec2 = vec2(143.0, 86.0);

/// Returns whether to close.
pub fn show(ui: &mut Ui, window: &mut AppWindow) -> bool {
    let lessons: Vec<(&Builtin, &Outline)> =
        builtin::outlines().filter(|(builtin, _)| builtin.is_lesson).collect();
    let done = lessons.iter().filter(|(lesson, outline)| is_done(window, lesson, outline)).count();
    let summary = window.tell(&msg!("course-done", done = done, count = lessons.len()));
    let is_closed = gallery::heading(ui, window, &window.say("course-title"), &summary);
    let is_file_chosen = teacher_lessons::show(ui, window);

    let last = window.preferences.last_lesson.as_ref().map(|(name, _)| name.as_str());
    let default = lessons.iter().position(|(lesson, _)| Some(lesson.name) == last).unwrap_or(0);
    let mut groups = Vec::new();
    for (part, names) in COURSE {
        let mut tiles = Vec::new();
        for (index, (lesson, outline)) in lessons.iter().enumerate() {
            if names.contains(&lesson.name) {
                tiles.push(Tile {
                    is_default: index == default,
                    ..tile(window, index, lesson, outline)
                });
            }
        }
        groups.push(TileGroup { heading: window.say(&format!("part-{part}")), tiles });
    }
    let Some(Pictured::Builtin(chosen)) = gallery::show(ui, window, &groups, PICTURE) else {
        return is_closed || is_file_chosen;
    };
    for (lesson, outline) in lessons {
        if lesson.name == chosen.name {
            open(window, lesson, outline);
        }
    }
    true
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

fn tile<'a>(window: &AppWindow, index: usize, lesson: &'a Builtin, outline: &Outline) -> Tile<'a> {
    let (progress, color_role) = if is_done(window, lesson, outline) {
        (window.say("progress-done"), ColorRole::Negative)
    } else {
        (window.tell(&progress_text(window, lesson, outline)), ColorRole::Hit)
    };
    let is_begun = window.preferences.progress.contains_key(lesson.name);
    Tile {
        pictured: Pictured::Builtin(lesson),
        title: format!("{}. {}", index + 1, outline.title.get(window.language)),
        tip: format!("{progress}\n{}", window.say("tip-lesson")),
        status: is_begun.then_some((progress, color_role)),
        is_open: window.session.file.saved.builtin == Some(lesson.name),
        is_default: false,
    }
}

/// Opens the lesson where the learner left off, or from its start if it is done.
fn open(window: &mut AppWindow, lesson: &Builtin, outline: &Outline) {
    window.preferences.offer_course = false;
    let step = match window.preferences.progress.get(lesson.name) {
        Some(progress) if !is_done(window, lesson, outline) => progress.step,
        _ => 0,
    };
    window.leave_for(Next::Lesson(Opening::Builtin(lesson.name), step));
}
