//! The course page: the lessons by part, and how far the learner has got in each.

use bevy_egui::egui::{Button, RichText, Ui, vec2};

use super::context::Window;
use super::messages::Next;
use crate::app::session::Opening;
use crate::figure::Ink;
use crate::scene::builtin::{self, Builtin, COURSE, Outline};
use crate::text::{Message, msg};

/// The parts from this one on are in the second column.
const SECOND_COLUMN: usize = 4;

/// Returns whether a lesson was chosen.
pub fn show(ui: &mut Ui, window: &mut Window) -> bool {
    let lessons: Vec<(&Builtin, &Outline)> =
        builtin::outlines().filter(|(builtin, _)| builtin.is_lesson).collect();
    let done =
        lessons.iter().filter(|(lesson, outline)| standing(window, lesson, outline).1).count();
    ui.horizontal(|ui| {
        ui.heading(window.say("course-title"));
        ui.add_space(10.0);
        ui.label(
            RichText::new(window.tell(&msg!("course-done", done = done, count = lessons.len())))
                .weak(),
        );
    });
    let mut is_chosen = false;
    ui.spacing_mut().item_spacing.x = 16.0;
    ui.columns(2, |columns| {
        for (index, (part, names)) in COURSE.iter().enumerate() {
            let ui = &mut columns[usize::from(index >= SECOND_COLUMN)];
            ui.add_space(6.0);
            ui.label(
                RichText::new(window.say(&format!("part-{part}"))).color(window.ink(Ink::Wall)),
            );
            for (number, (lesson, outline)) in
                lessons.iter().enumerate().filter(|(_, (lesson, _))| names.contains(&lesson.name))
            {
                is_chosen |= row(ui, window, number, lesson, outline);
            }
        }
    });
    is_chosen
}

/// How far the learner has got, and whether all is done.
fn standing(window: &Window, lesson: &Builtin, outline: &Outline) -> (Message, bool) {
    let written = window.session.attempts.solved_in(lesson.name);
    let progress = window.preferences.progress.get(lesson.name);
    let is_solved = progress.is_some_and(|progress| progress.solved);
    let steps = match progress {
        _ if is_solved && written >= outline.exercises => return (msg!("progress-done"), true),
        _ if is_solved => msg!("progress-solved"),
        Some(progress) => msg!(
            "progress-at",
            step = (progress.step + 1).min(outline.steps),
            steps = outline.steps
        ),
        None => msg!("progress-none", steps = outline.steps),
    };
    let with_code = msg!(
        "progress-with-code",
        steps = steps.clone(),
        written = written,
        count = outline.exercises
    );
    (if outline.exercises == 0 { steps } else { with_code }, false)
}

fn row(
    ui: &mut Ui,
    window: &mut Window,
    number: usize,
    lesson: &Builtin,
    outline: &Outline,
) -> bool {
    let (state, is_done) = standing(window, lesson, outline);
    let state = RichText::new(window.tell(&state)).size(12.5).color(window.ink(if is_done {
        Ink::Negative
    } else {
        Ink::Faint
    }));
    let title = format!("{}.  {}", number + 1, outline.title.get(window.language));
    let button = Button::new(title)
        .right_text(state)
        .selected(window.session.file.saved.builtin == Some(lesson.name));
    let response = ui
        .add(button.min_size(vec2(ui.available_width(), 25.0)))
        .on_hover_text(window.say("tip-lesson"));
    if number == 0 && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    if response.clicked() {
        window.preferences.offer_course = false;
        let step = window
            .preferences
            .progress
            .get(lesson.name)
            .filter(|_| !is_done)
            .map_or(0, |progress| progress.step);
        window.leave_for(Next::Lesson(Opening::Builtin(lesson.name), step));
    }
    response.clicked()
}
