//! What a step asks of the learner: nothing, a prediction, a challenge or an exercise.

use std::sync::Arc;

use bevy_egui::egui::{Button, ComboBox, Label, RichText, ScrollArea, Ui, vec2};

use super::facts;
use crate::app::session::{Command, StepEdit};
use crate::app::ui::window::code_panel;
use crate::app::ui::window::context::{Window, toggle};
use crate::app::ui::window::field::Field;
use crate::app::ui::window::widgets::{self, Icon};
use crate::explain::FactValue;
use crate::figure::Ink;
use crate::figure::number::{round_step, rounded};
use crate::marking::hunt::Grade;
use crate::scene::fact::{Condition, Fact, Operand, Quantity, Relation};
use crate::scene::{LessonStep, Panel, Topic};
use crate::script::{Code, Mover, TargetKind, Task};
use crate::text::keyword::{Keyword, keywords};
use crate::text::msg;

keywords! {
    pub enum StepKind {
        Explanation = "explanation",
        Prediction = "prediction",
        Challenge = "challenge",
        Exercise = "exercise",
    }
}

fn kind_of(step: &LessonStep) -> StepKind {
    match step {
        LessonStep { exercise: Some(_), .. } => StepKind::Exercise,
        _ if !step.goal.is_empty() => StepKind::Challenge,
        LessonStep { ask: Some(_), .. } => StepKind::Prediction,
        _ => StepKind::Explanation,
    }
}

pub fn show(ui: &mut Ui, window: &mut Window, step: &mut LessonStep) {
    ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
    ui.horizontal(|ui| {
        for &kind in StepKind::ALL {
            let button =
                Button::new(window.language.label("step", kind)).selected(kind == kind_of(step));
            let response = ui
                .add_sized([88.0, 22.0], button)
                .on_hover_text(window.language.label("tip-step", kind));
            if response.clicked() && kind != kind_of(step) {
                change_kind(window, step, kind);
            }
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match kind_of(step) {
        StepKind::Explanation => note(ui, window, "tip-step-explanation", Ink::Faint),
        StepKind::Prediction => prediction(ui, window, step),
        StepKind::Challenge => challenge(ui, window, step),
        StepKind::Exercise => exercise(ui, window, step),
    });
}

fn note(ui: &mut Ui, window: &Window, key: &str, ink: Ink) {
    ui.add(Label::new(RichText::new(window.say(key)).size(12.5).color(window.ink(ink))).wrap());
}

fn change_kind(window: &Window, step: &mut LessonStep, kind: StepKind) {
    (step.ask, step.goal, step.exercise, step.ignore, step.solution) = Default::default();
    let quantity =
        if window.explanation.shapes.is_some() { Quantity::Touching } else { Quantity::Hit };
    let fact = Fact { quantity, ..Fact::default() };
    match kind {
        StepKind::Explanation => {}
        StepKind::Prediction => step.ask = Some(fact),
        StepKind::Challenge => step.goal.push(to_change(window, fact)),
        StepKind::Exercise => {
            let target = TargetKind::PLAIN
                .into_iter()
                .find(|&target| code_panel::has(window.explanation.setup, target));
            let own = step
                .scene
                .script_code()
                .task()
                .filter(|task| Task::plain().any(|plain| plain == *task));
            set_task(
                window,
                step,
                own.unwrap_or(Task {
                    mover: Mover::Segment,
                    target: target.unwrap_or(TargetKind::Plane),
                }),
            );
        }
    }
}

/// A first goal for a fact, which does not hold yet.
fn to_change(window: &Window, fact: Fact) -> Condition {
    match window.explanation.answer(fact) {
        FactValue::Flag(now) => {
            Condition { fact, relation: Relation::Equal, other: Operand::Number(f64::from(!now)) }
        }
        now => {
            let now = now.as_number().unwrap_or(0.0);
            Condition { fact, relation: Relation::Greater, other: Operand::Number(now.ceil()) }
        }
    }
}

fn prediction(ui: &mut Ui, window: &Window, step: &mut LessonStep) {
    let Some(fact) = &mut step.ask else { return };
    note(ui, window, "predict-what", Ink::Faint);
    *fact = facts::menu(ui, window, (facts::about(window, *fact), "tip-step-prediction"), true)
        .unwrap_or(*fact);
    match window.explanation.answer(*fact) {
        FactValue::Nothing => {
            widgets::error(ui, window.tell(&msg!("review-no-value", fact = fact.to_string())))
        }
        _ => {
            _ = ui.label(window.tell(&msg!(
                "right-answer",
                answer = window.explanation.wording(*fact, window.language)
            )))
        }
    }
}

fn challenge(ui: &mut Ui, window: &mut Window, step: &mut LessonStep) {
    solution_switch(ui, window, step, ["review-solved-at-once", "review-not-solved"]);
    let mut removed = None;
    let is_only = step.goal.len() == 1;
    for (index, condition) in step.goal.iter_mut().enumerate() {
        let row = |ui: &mut Ui| {
            comparison(ui, window, condition);
            if !is_only
                && widgets::icon(ui, Icon::Cross, vec2(21.0, 21.0))
                    .on_hover_text(window.say("tip-remove-goal"))
                    .clicked()
            {
                removed = Some(index);
            }
        };
        ui.push_id(index, |ui| ui.horizontal(row));
    }
    if let Some(index) = removed {
        step.goal.remove(index);
    }
    let added = facts::menu(ui, window, (window.say("add-goal"), "tip-add-goal"), true);
    step.goal.extend(added.map(|fact| to_change(window, fact)));
}

fn comparison(ui: &mut Ui, window: &Window, condition: &mut Condition) {
    let label = facts::about(window, condition.fact);
    let chosen = ui
        .allocate_ui(vec2(196.0, 21.0), |ui| facts::menu(ui, window, (label, "tip-goal"), true))
        .inner;
    *condition = chosen.map_or(*condition, |fact| to_change(window, fact));
    let is_flag = matches!(window.explanation.answer(condition.fact), FactValue::Flag(_));
    if let (true, Relation::Equal, Operand::Number(wanted)) =
        (is_flag, condition.relation, &mut condition.other)
    {
        for (key, value) in [("fact-yes", 1.0), ("fact-no", 0.0)] {
            ui.selectable_value(wanted, value, window.say(key))
                .on_hover_text(window.say("tip-goal"));
        }
        return;
    }
    let sign = |relation: Relation| ["=", "≠", "≤", "≥", "<", ">"][relation as usize];
    let list = ComboBox::from_id_salt("relation")
        .width(40.0)
        .selected_text(sign(condition.relation))
        .show_ui(ui, |ui| {
            for &relation in Relation::ALL {
                ui.selectable_value(&mut condition.relation, relation, sign(relation));
            }
        });
    list.response.on_hover_text(window.say("tip-goal"));
    match &mut condition.other {
        Operand::Fact(fact) => {
            *fact = facts::menu(ui, window, (fact.to_string(), "tip-goal"), true).unwrap_or(*fact)
        }
        Operand::Number(number) => {
            let step = if *number == rounded(*number, 6).round() {
                1.0
            } else {
                round_step(number.abs() / 50.0)
            };
            Field { id: ui.id().with("number"), width: 56.0, step, tip: window.say("tip-goal") }
                .show(ui, number);
        }
    }
}

/// Code that is already for this task is kept as the start.
fn set_task(window: &Window, step: &mut LessonStep, task: Task) {
    let code = Some(step.scene.script_code().clone()).filter(|code| code.task() == Some(task));
    step.scene = Arc::new(
        step.scene
            .with_code(code.unwrap_or_else(|| Code::new(&task.empty_function(window.language)))),
    );
    step.exercise = Some(task);
    step.solution = None;
    step.view.topic = Topic::Method;
    step.view.stage = None;
    if !step.view.has(Panel::Code) {
        toggle(&mut step.view.panels, Panel::Code);
    }
}

fn exercise(ui: &mut Ui, window: &mut Window, step: &mut LessonStep) {
    let Some(current) = step.exercise else { return };
    solution_switch(ui, window, step, ["review-passes-at-once", "solution-not-yet"]);
    ui.horizontal(|ui| {
        let list = ComboBox::from_id_salt("task")
            .width(140.0)
            .height(460.0)
            .selected_text(current.name())
            .show_ui(ui, |ui| {
                for task in Task::plain() {
                    let choice = ui
                        .selectable_label(task == current, task.name())
                        .on_hover_text(task.about(window.language));
                    if choice.clicked() && task != current {
                        set_task(window, step, task);
                    }
                }
            });
        list.response.on_hover_text(window.say("tip-step-exercise"));
        let edge = Grade::Edge.name().to_owned();
        let mut is_strict = !step.ignore.contains(&edge);
        if ui
            .checkbox(&mut is_strict, window.say("count-edges"))
            .on_hover_text(window.say("tip-count-edges"))
            .changed()
        {
            toggle(&mut step.ignore, edge);
        }
    });
}

/// Chooses whether changes go to the start or to the solution, and says what is wrong with the one
/// on show.
fn solution_switch(ui: &mut Ui, window: &mut Window, step: &LessonStep, faults: [&str; 2]) {
    let session = window.session;
    ui.horizontal(|ui| {
        ui.label(RichText::new(window.say("now-editing")).size(12.5).weak());
        for (key, is_on) in [("edit-start", false), ("edit-solution", true)] {
            let button =
                Button::new(window.say(key)).selected(session.lesson.is_on_solution == is_on);
            if ui.add(button).on_hover_text(window.say(&format!("tip-{key}"))).clicked() {
                window.commands.push(Command::EditSteps(StepEdit::Solution(is_on)));
            }
        }
    });
    if session.lesson.progress.is_solved != session.lesson.is_on_solution {
        note(ui, window, faults[usize::from(session.lesson.is_on_solution)], Ink::Positive);
    } else if step.solution.is_none() {
        note(ui, window, "no-solution-yet", Ink::Faint);
    }
}
