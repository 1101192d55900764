//! The lesson under the view: its caption, and its question, challenge or exercise.

use bevy_egui::egui::{
    Align, Button, Id, Key, Label, Layout, Rect, RichText, ScrollArea, Sense, TextEdit, Ui,
    UiBuilder, vec2,
};

use super::actions::Action;
use super::context::Window;
use super::editor;
use super::widgets::Icon;
use crate::app::session::{CaptionFit, Command, Guess, Prediction};
use crate::app::ui::cards::CaptionLayout;
use crate::app::ui::convert::color;
use crate::app::ui::rich::TextRoom;
use crate::explain::FactValue;
use crate::explain::number_input;
use crate::figure::Ink;
use crate::scene::LessonStep;
use crate::scene::fact::Fact;
use crate::text::msg;

const FOOTER: f32 = 32.0;

/// Takes what it needs from the bottom of the space that the panels left, and returns the rest.
pub fn panel(ui: &mut Ui, window: &mut Window) -> Rect {
    let space = ui.available_rect_before_wrap();
    let session = window.session;
    let width = (space.width() - 28.0).min(900.0);
    let most_height = 0.4 * space.height();
    let room = |em: f32| TextRoom { width, height: most_height, em };
    let caption = match (editor::preview(ui, window), &window.picture.view_state.caption) {
        (Some((words, language)), _) => {
            CaptionLayout::for_window(ui.painter(), window, &words, language, room(14.0))
        }
        (None, Some(words)) => {
            CaptionLayout::for_window(ui.painter(), window, words, window.language, room(15.5))
        }
        (None, None) => None,
    };
    let heights = [
        caption.as_ref().map(|caption| caption.height().min(most_height) + 12.0),
        session.lesson.step.map(|_| FOOTER),
    ];
    let band = space.with_min_y(space.max.y - heights.iter().flatten().sum::<f32>());
    ui.painter().rect_filled(
        band,
        0.0,
        color(window.palette.card).lerp_to_gamma(color(window.palette.panel), 0.6),
    );
    ui.interact(band, ui.id().with("lesson"), Sense::CLICK);
    let inner = band.shrink2(vec2(14.0, 0.0));
    if let Some(caption) = &caption {
        let shown = Rect::from_min_size(
            inner.min + vec2(0.0, 9.0),
            vec2(inner.width() + 10.0, caption.height().min(most_height)),
        );
        let area = ScrollArea::vertical()
            .id_salt(("caption", session.lesson.step))
            .min_scrolled_height(0.0)
            .auto_shrink(false);
        area.show(&mut ui.new_child(UiBuilder::new().max_rect(shown)), |ui| {
            let (_, whole) = ui.allocate_space(vec2(width, caption.height() - 1.0));
            caption.paint(ui.painter(), whole.min, window);
        });
    }
    let below = inner.with_min_y(inner.min.y + heights[0].unwrap_or(0.0));
    if session.lesson.step.is_some() {
        let row = UiBuilder::new()
            .max_rect(below.with_max_y(below.min.y + FOOTER - 4.0))
            .layout(Layout::left_to_right(Align::Center));
        footer(&mut ui.new_child(row), window);
    }
    space.with_max_y(band.min.y)
}

fn footer(ui: &mut Ui, window: &mut Window) {
    task(ui, window);
    let (session, Some(index)) = (window.session, window.session.lesson.step) else { return };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        window.wire(
            ui.add(Button::new(window.say("next")).selected(true).min_size(vec2(64.0, 24.0))),
            Action::NextStep,
        );
        ui.label(
            RichText::new(format!("{} / {}", index + 1, session.file.document.steps.len())).weak(),
        );
        window.icon_button(ui, Icon::Back, Action::PreviousStep, vec2(28.0, 24.0));
        window.wire(
            ui.add(
                Button::new(window.say("reset"))
                    .selected(session.lesson.progress.fit != CaptionFit::Fits),
            ),
            Action::ResetStep,
        );
    });
}

/// For a presenter: the lesson and the step, at the right.
pub fn place(ui: &mut Ui, window: &mut Window) {
    let (session, Some(index)) = (window.session, window.session.lesson.step) else { return };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(
            RichText::new(format!("{} / {}", index + 1, session.file.document.steps.len())).weak(),
        );
        if session.lesson.progress.fit != CaptionFit::Fits {
            window.wire(
                ui.add(Button::new(window.say("action-reset-step")).selected(true)),
                Action::ResetStep,
            );
        } else {
            ui.add(
                Label::new(RichText::new(session.file.document.title.get(window.language)).weak())
                    .truncate(),
            );
        }
    });
}

pub fn has_a_task(window: &Window) -> bool {
    window
        .session
        .current_step()
        .is_some_and(|step| step.ask.is_some() || step.is_to_be_solved() || step.walk)
}

/// The step's question or challenge, and how it stands.
pub fn task(ui: &mut Ui, window: &mut Window) {
    let session = window.session;
    let outcome = &window.session.lesson.progress;
    if let Some(step) = session.current_step() {
        match (step.ask, outcome.prediction) {
            (Some(fact), _) if window.picture.view_state.hides_result => question(ui, window, fact),
            _ if step.walk && window.view().stage.is_some() => _ = ui.weak(window.say("walk-on")),
            (_, Some(Prediction { is_right, fact })) if outcome.fit == CaptionFit::Fits => {
                let answer = window.explanation.wording(fact, window.language);
                let verdict = if is_right {
                    msg!("guess-right")
                } else {
                    msg!("guess-wrong", answer = answer)
                };
                ui.label(RichText::new(window.tell(&verdict)).color(window.ink(if is_right {
                    Ink::Negative
                } else {
                    Ink::Positive
                })));
            }
            _ if step.is_to_be_solved() => challenge(ui, window, step),
            _ if step.scene != session.view_state.scene
                && session.file.saved.path.is_some()
                && !window.modes.is_presenting =>
            {
                ui.weak(window.say("changed-for-now"));
            }
            _ => {}
        }
    }
}

fn question(ui: &mut Ui, window: &mut Window, fact: Fact) {
    ui.label(RichText::new(window.say("your-guess")).color(window.ink(Ink::Hit)));
    if matches!(window.explanation.answer(fact), FactValue::Flag(_)) {
        let labels = if fact.is_about_a_hit() {
            ["badge-hit", "badge-miss"]
        } else {
            ["fact-yes", "fact-no"]
        };
        for (key, flag) in labels.into_iter().zip([true, false]) {
            if ui
                .add_sized([76.0, 24.0], Button::new(window.say(key)))
                .on_hover_text(window.say("tip-guess"))
                .clicked()
            {
                window.commands.push(Command::Answer(Guess::Flag(flag)));
            }
        }
        return;
    }
    let id = Id::new(("guess", window.session.file.saved.builtin, window.session.lesson.step));
    let (mut text, mut is_refused): (String, bool) =
        ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui
        .add(TextEdit::singleline(&mut text).desired_width(70.0).char_limit(40))
        .on_hover_text(window.say("tip-guess-field"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    is_refused =
        (ui.button(window.say("check-guess")).on_hover_text(window.say("tip-guess")).clicked()
            || is_entered)
            || (is_refused && !field.changed());
    match number_input::parse(&text) {
        Ok(number) if is_refused => {
            window.commands.push(Command::Answer(Guess::Number(number)));
            text.clear();
            is_refused = false;
        }
        Err(cause) if is_refused => {
            _ = ui.add_sized(
                [150.0, 24.0],
                Label::new(
                    RichText::new(window.tell(&cause)).small().color(window.ink(Ink::Positive)),
                )
                .truncate(),
            )
        }
        _ => {}
    }
    ui.data_mut(|data| data.insert_temp(id, (text, is_refused)));
}

/// A challenge or an exercise.
fn challenge(ui: &mut Ui, window: &mut Window, step: &LessonStep) {
    let session = window.session;
    let outcome = &window.session.lesson.progress;
    let code = session.view_state.scene.script_code();
    let hunter = window
        .picture
        .hunter
        .as_ref()
        .filter(|hunter| !hunter.is_over() && hunter.report().has_passed());
    let (words, ink) = match (step.exercise, outcome.is_solved) {
        (_, true) if session.lesson.is_on_solution => (msg!("challenge-shown"), Ink::Negative),
        (_, true) => (msg!("challenge-solved"), Ink::Negative),
        (Some(task), _) if code.task().is_some_and(|other| other != task) => {
            (msg!("exercise-other-task", task = task.name()), Ink::Positive)
        }
        (Some(_), _) if hunter.is_some() && code.script().is_ok() => {
            (msg!("exercise-checking"), Ink::Faint)
        }
        _ => (msg!("challenge-open"), Ink::Hit),
    };
    ui.label(RichText::new(window.tell(&words)).color(window.ink(ink)));
    if window.modes.is_presenting || session.lesson.is_authoring {
        return;
    }
    let shown = outcome.hints_shown;
    let hints = step.all_hints().count();
    if session
        .attempt()
        .is_some_and(|attempt| !attempt.code.is_empty() && *attempt.code != *code.text)
    {
        if ui.button(window.say("my-code")).on_hover_text(window.say("tip-my-code")).clicked() {
            window.commands.push(Command::GoToStep(session.lesson.step.unwrap_or(0)));
        }
    } else if outcome.is_solved || session.lesson.is_on_solution {
    } else if shown < hints {
        let words = if hints == 1 {
            msg!("action-hint")
        } else {
            msg!("hint-of", number = shown + 1, count = hints)
        };
        window.wire(ui.button(window.tell(&words)), Action::Hint);
    } else if step.solution.is_some()
        && ui
            .button(window.say("show-solution"))
            .on_hover_text(window.say("tip-solution"))
            .clicked()
    {
        window.commands.push(Command::ShowSolution);
    }
}
