//! The lesson editor's menu "Panels and play": what the learner sees in a step, what they may
//! change, and whether the step plays by itself.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{Button, PopupCloseBehavior, ScrollArea, Ui, vec2};

use crate::app::ui::window::context::{AppWindow, toggle};
use crate::app::ui::window::file_picker::Purpose;
use crate::app::ui::window::number_field::NumberField;
use crate::app::ui::window::number_rows::label_of;
use crate::app::ui::window::widgets::{Icon, faint, icon};
use crate::scene::read::keys;
use crate::scene::{AudioFile, LessonStep, Panel};
use crate::text::Language;
use crate::text::keyword::Keyword;

const MAX_BODIES: usize = 20;

pub fn show(ui: &mut Ui, window: &mut AppWindow, step: &mut LessonStep) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::new(window.say("learner-sees")).config(config).ui(ui, |ui| {
        ui.set_width(470.0);
        ui.columns(2, |columns| {
            panels(&mut columns[0], window, step);
            columns[0].separator();
            playback(&mut columns[0], window, step);
            columns[0].separator();
            narration(&mut columns[0], window, step);
            columns[1].label(faint(window.say("learner-changes")));
            ScrollArea::vertical()
                .max_height(300.0)
                .min_scrolled_height(300.0)
                .show(&mut columns[1], |ui| controls(ui, window, step));
        });
    });
    response.on_hover_text(window.say("tip-learner-sees"));
}

fn panels(ui: &mut Ui, window: &AppWindow, step: &mut LessonStep) {
    ui.label(faint(window.say("learner-panels")));
    for &panel in Panel::ALL {
        let mut is_shown = step.view.has(panel);
        let checkbox = ui.checkbox(&mut is_shown, window.language.label("panel", panel));
        if checkbox.on_hover_text(window.say("tip-learner-sees")).changed() {
            toggle(&mut step.view.panels, panel);
        }
    }
}

/// Whether the step plays on to some tick, and whether PageDown goes through its stages.
fn playback(ui: &mut Ui, window: &AppWindow, step: &mut LessonStep) {
    ui.horizontal(|ui| {
        let tip = window.say("tip-play-to");
        let mut plays = step.view.play_to.is_some();
        if ui.checkbox(&mut plays, window.say("play-to")).on_hover_text(&tip).changed() {
            step.view.play_to = plays.then_some(step.scene.ticks);
        }
        if let Some(tick) = &mut step.view.play_to {
            let mut typed = f64::from(*tick);
            let field = NumberField { id: ui.id().with("play to"), width: 50.0, step: 1.0, tip };
            field.show(ui, &mut typed);
            *tick = typed.round() as u32;
        }
    });
    let checkbox = ui.checkbox(&mut step.walk, window.say("walk-through"));
    if checkbox.on_hover_text(window.say("tip-walk-through")).changed() {
        step.view.stage = step.walk.then(|| window.view().stage.unwrap_or(1));
    }
}

/// The audio file that a film plays over the step, in each language.
fn narration(ui: &mut Ui, window: &mut AppWindow, step: &mut LessonStep) {
    ui.label(faint(window.say("narration")));
    for &language in Language::ALL {
        ui.horizontal(|ui| {
            ui.label(window.language.label("language", language));
            let audio = step.narration.get_mut(language);
            let mut name = window.say("narration-choose");
            if audio.is_in_use() {
                name = audio.found_at.file_name().unwrap_or_default().display().to_string();
                let remove = icon(ui, Icon::Cross, vec2(21.0, 21.0));
                if remove.on_hover_text(window.say("tip-narration-remove")).clicked() {
                    *audio = AudioFile::default();
                }
            }
            let button = ui.add(Button::new(name).truncate());
            if button.on_hover_text(window.say("tip-narration")).clicked() {
                window.pick_file(Purpose::Narration(language));
                ui.close();
            }
        });
    }
}

/// A checkbox for each setting and each key of a body. With none ticked, the learner may change
/// them all.
fn controls(ui: &mut Ui, window: &AppWindow, step: &mut LessonStep) {
    let controls = &mut step.view.controls;
    let mut checkbox = |control: String, label: String| {
        let mut is_offered = controls.contains(&control);
        let response = ui.checkbox(&mut is_offered, label);
        if response.on_hover_text(window.say("tip-learner-sees")).changed() {
            controls.retain(|other| *other != control);
            if is_offered {
                controls.push(control);
            }
        }
    };
    for key in ["method", "response", "restitution", "gravity", "ticks"] {
        checkbox(key.to_owned(), label_of(window, None, key).text().to_owned());
    }
    for body in step.scene.bodies.iter().take(MAX_BODIES) {
        for key in keys(&mut body.clone()) {
            if matches!(key, "name" | "path") {
                continue;
            }
            let key_label = label_of(window, Some(body.form.kind()), key);
            let label = format!("{}: {}", window.called(&body.name), key_label.text());
            checkbox(format!("{}.{key}", body.name), label);
        }
    }
}
