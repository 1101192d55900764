//! The lesson under the view: its caption, and its question or challenge.

use bevy_egui::egui::{Align, Button, Id, Key, Label, Layout, Rect, RichText, Sense, TextEdit, Ui, UiBuilder, vec2};

use super::actions::Action;
use super::context::Window;
use super::editor;
use super::messages::Next;
use super::widgets::Icon;
use crate::explain::Answer;
use crate::explain::typed;
use crate::figure::Ink;
use crate::scene::builtin;
use crate::scene::fact::Fact;
use crate::session::{Command, Fit, Guess, Opening};
use crate::text::msg;
use crate::ui::cards::Caption;
use crate::ui::convert::color;

const FOOTER: f32 = 32.0;
const EDITOR: f32 = 186.0;

/// Takes what it needs from the bottom of the space that the panels left, and returns the rest.
pub fn panel(ui: &mut Ui, window: &mut Window) -> Rect {
    let (space, session) = (ui.available_rect_before_wrap(), window.session);
    let width = (space.width() - 28.0).min(900.0);
    let caption = Caption::new(ui.painter(), window, width, 0.34 * space.height(), 15.5);
    let heights = [
        caption.as_ref().map(|caption| caption.height() + 12.0),
        session.step.map(|_| FOOTER),
        session.is_authoring.then_some(EDITOR),
    ];
    let band = space.with_min_y(space.max.y - heights.iter().flatten().sum::<f32>());
    ui.painter().rect_filled(band, 0.0, color(window.palette.card).lerp_to_gamma(color(window.palette.panel), 0.6));
    ui.interact(band, ui.id().with("lesson"), Sense::CLICK);
    let inner = band.shrink2(vec2(14.0, 0.0));
    if let Some(caption) = &caption {
        caption.paint(ui.painter(), inner.min + vec2(0.0, 9.0), window);
    }
    let below = inner.with_min_y(inner.min.y + heights[0].unwrap_or(0.0));
    if session.step.is_some() {
        let row = UiBuilder::new()
            .max_rect(below.with_max_y(below.min.y + FOOTER - 4.0))
            .layout(Layout::left_to_right(Align::Center));
        footer(&mut ui.new_child(row), window);
    }
    if session.is_authoring {
        editor::show(
            &mut ui.new_child(UiBuilder::new().max_rect(below.with_min_y(below.max.y - EDITOR + 4.0))),
            window,
        );
    }
    space.with_max_y(band.min.y)
}

fn footer(ui: &mut Ui, window: &mut Window) {
    task(ui, window);
    let (session, Some(index)) = (window.session, window.session.step) else { return };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        window
            .wire(ui.add(Button::new(window.say("next")).selected(true).min_size(vec2(64.0, 24.0))), Action::NextStep);
        ui.label(RichText::new(format!("{} / {}", index + 1, session.document.steps.len())).weak());
        window.icon_button(ui, Icon::Back, Action::PreviousStep, vec2(28.0, 24.0));
        window.wire(
            ui.add(Button::new(window.say("reset")).selected(session.outcome.fit != Fit::True)),
            Action::ResetStep,
        );
    });
}

/// For a presenter: the lesson and the step, at the right.
pub fn place(ui: &mut Ui, window: &mut Window) {
    let (session, Some(index)) = (window.session, window.session.step) else { return };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(format!("{} / {}", index + 1, session.document.steps.len())).weak());
        if session.outcome.fit != Fit::True {
            window.wire(ui.add(Button::new(window.say("action-reset-step")).selected(true)), Action::ResetStep);
        } else {
            ui.add(Label::new(RichText::new(session.document.title.get(window.language)).weak()).truncate());
        }
    });
}

pub fn has_a_task(window: &Window) -> bool {
    window.session.current_step().is_some_and(|step| step.ask.is_some() || !step.goal.is_empty() || step.walk)
}

/// The step's question or challenge, and how it stands.
pub fn task(ui: &mut Ui, window: &mut Window) {
    let (session, outcome) = (window.session, &window.session.outcome);
    if let Some(step) = session.current_step() {
        match (step.ask, outcome.prediction) {
            (Some(fact), _) if window.picture.shot.veiled => question(ui, window, fact),
            _ if step.walk && window.view().stage.is_some() => _ = ui.weak(window.say("walk-on")),
            (_, Some((is_right, fact))) if outcome.fit == Fit::True => {
                let answer = window.subject.wording(fact, window.language);
                let verdict = if is_right { msg!("guess-right") } else { msg!("guess-wrong", answer = answer) };
                ui.label(RichText::new(window.tell(&verdict)).color(window.ink(if is_right {
                    Ink::Negative
                } else {
                    Ink::Positive
                })));
            }
            _ if !step.goal.is_empty() => challenge(ui, window),
            _ if step.scene != session.shot.scene && session.file.path.is_some() && !window.modes.is_presenting => {
                ui.weak(window.say("changed-for-now"));
            }
            _ => {}
        }
    }
}

fn question(ui: &mut Ui, window: &mut Window, fact: Fact) {
    ui.label(RichText::new(window.say("your-guess")).color(window.ink(Ink::Hit)));
    if matches!(window.subject.answer(fact), Answer::Flag(_)) {
        let labels = if fact.is_about_a_hit() { ["badge-hit", "badge-miss"] } else { ["fact-yes", "fact-no"] };
        for (key, flag) in labels.into_iter().zip([true, false]) {
            if ui.add_sized([76.0, 24.0], Button::new(window.say(key))).on_hover_text(window.say("tip-guess")).clicked()
            {
                window.commands.push(Command::Answer(Guess::Flag(flag)));
            }
        }
        return;
    }
    let id = Id::new(("guess", window.session.file.builtin, window.session.step));
    let (mut text, mut is_refused): (String, bool) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui
        .add(TextEdit::singleline(&mut text).desired_width(70.0).char_limit(40))
        .on_hover_text(window.say("tip-guess-field"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    is_refused = (ui.button(window.say("check-guess")).on_hover_text(window.say("tip-guess")).clicked() || is_entered)
        || (is_refused && !field.changed());
    match typed::parse(&text) {
        Ok(number) if is_refused => {
            window.commands.push(Command::Answer(Guess::Number(number)));
            text.clear();
            is_refused = false;
        }
        Err(cause) if is_refused => {
            _ = ui.add_sized(
                [150.0, 24.0],
                Label::new(RichText::new(window.tell(&cause)).small().color(window.ink(Ink::Positive))).truncate(),
            )
        }
        _ => {}
    }
    ui.data_mut(|data| data.insert_temp(id, (text, is_refused)));
}

fn challenge(ui: &mut Ui, window: &mut Window) {
    let outcome = &window.session.outcome;
    let has_solution = window.session.current_step().is_some_and(|step| step.solution.is_some());
    let (key, ink) = match (outcome.is_solved, outcome.was_shown) {
        (true, true) => ("challenge-shown", Ink::Negative),
        (true, false) => ("challenge-solved", Ink::Negative),
        (false, _) => ("challenge-open", Ink::Hit),
    };
    ui.label(RichText::new(window.say(key)).color(window.ink(ink)));
    if outcome.is_solved || window.modes.is_presenting {
    } else if !outcome.shows_hint && window.can(Action::Hint) {
        window.button(ui, Action::Hint);
    } else if has_solution && ui.button(window.say("show-solution")).on_hover_text(window.say("tip-solution")).clicked()
    {
        window.commands.push(Command::ShowSolution);
    }
}

/// The lessons, with how far the learner has got in each. Returns whether one was chosen.
pub fn contents(ui: &mut Ui, window: &mut Window) -> bool {
    let mut is_chosen = false;
    ui.heading(window.say("course-title"));
    ui.add_space(4.0);
    for (number, (lesson, outline)) in builtin::outlines().filter(|(builtin, _)| builtin.is_lesson).enumerate() {
        let progress = window.preferences.progress.get(lesson.name).copied();
        let state = match progress {
            Some(progress) if progress.solved => msg!("progress-solved"),
            Some(progress) => msg!("progress-at", step = (progress.step + 1).min(outline.steps), steps = outline.steps),
            None => msg!("progress-none", steps = outline.steps),
        };
        let title = format!("{}.  {}", number + 1, outline.title.get(window.language));
        let button = Button::new(title)
            .right_text(RichText::new(window.tell(&state)).weak())
            .selected(window.session.file.builtin == Some(lesson.name));
        let response =
            ui.add(button.min_size(vec2(ui.available_width(), 25.0))).on_hover_text(window.say("tip-lesson"));
        if number == 0 && ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        if response.clicked() {
            is_chosen = true;
            window.preferences.offer_course = false;
            let step = progress.filter(|progress| !progress.solved).map_or(0, |progress| progress.step);
            window.leave_for(Next::Lesson(Opening::Builtin(lesson.name), step));
        }
    }
    is_chosen
}
