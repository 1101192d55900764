//! What the learner sees in a step and may change, and whether it plays.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{PopupCloseBehavior, RichText, ScrollArea, Ui};

use crate::app::ui::window::context::{Window, toggle};
use crate::app::ui::window::field::Field;
use crate::app::ui::window::rows::label_of;
use crate::scene::read::keys;
use crate::scene::{LessonStep, Panel};
use crate::text::keyword::Keyword;

const MOST_BODIES: usize = 20;

pub fn menu(ui: &mut Ui, window: &Window, step: &mut LessonStep) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::new(window.say("learner-sees")).config(config).ui(ui, |ui| {
        ui.set_width(470.0);
        ui.columns(2, |columns| {
            panels(&mut columns[0], window, step);
            columns[1].label(RichText::new(window.say("learner-changes")).size(12.5).weak());
            ScrollArea::vertical()
                .max_height(300.0)
                .min_scrolled_height(300.0)
                .show(&mut columns[1], |ui| controls(ui, window, step));
        });
    });
    response.on_hover_text(window.say("tip-learner-sees"));
}

fn panels(ui: &mut Ui, window: &Window, step: &mut LessonStep) {
    let tip = window.say("tip-learner-sees");
    ui.label(RichText::new(window.say("learner-panels")).size(12.5).weak());
    for &panel in Panel::ALL {
        if ui
            .checkbox(&mut step.view.has(panel), window.language.label("panel", panel))
            .on_hover_text(&tip)
            .changed()
        {
            toggle(&mut step.view.panels, panel);
        }
    }
    ui.separator();
    ui.horizontal(|ui| {
        let mut plays = step.view.play_to.is_some();
        if ui
            .checkbox(&mut plays, window.say("play-to"))
            .on_hover_text(window.say("tip-play-to"))
            .changed()
        {
            step.view.play_to = plays.then_some(step.scene.ticks);
        }
        if let Some(tick) = &mut step.view.play_to {
            let mut typed = f64::from(*tick);
            Field {
                id: ui.id().with("play to"),
                width: 50.0,
                step: 1.0,
                tip: window.say("tip-play-to"),
            }
            .show(ui, &mut typed);
            *tick = typed.round() as u32;
        }
    });
    if ui
        .checkbox(&mut step.walk, window.say("walk-through"))
        .on_hover_text(window.say("tip-walk-through"))
        .changed()
    {
        step.view.stage = step.walk.then(|| window.view().stage.unwrap_or(1));
    }
}

/// With none ticked, all are offered.
fn controls(ui: &mut Ui, window: &Window, step: &mut LessonStep) {
    let settings = ["method", "response", "restitution", "gravity", "ticks"];
    let mut all = Vec::from(
        settings.map(|key| (key.to_owned(), label_of(window, None, key).text().to_owned())),
    );
    for body in step.scene.bodies.iter().take(MOST_BODIES) {
        for key in
            keys(&mut body.clone()).into_iter().filter(|key| !matches!(*key, "name" | "path"))
        {
            let label = label_of(window, Some(body.form.kind()), key);
            all.push((
                format!("{}.{key}", body.name),
                format!("{}: {}", window.called(&body.name), label.text()),
            ));
        }
    }
    for (control, label) in all {
        let controls = &mut step.view.controls;
        let mut is_offered = controls.contains(&control);
        if ui
            .checkbox(&mut is_offered, label)
            .on_hover_text(window.say("tip-learner-sees"))
            .changed()
        {
            controls.retain(|other| *other != control);
            controls.extend(is_offered.then_some(control));
        }
    }
}
