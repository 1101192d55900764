//! The scene: each body's numbers and then, folded away, the method and response, and what to show.

use bevy_egui::egui::{self, ComboBox, RichText, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::context::{Window, toggle};
use super::rows::{ROW, gesture, label_of, labelled, objection, value_rows};
use super::{body_section, widgets};
use crate::app::session::Command;
use crate::app::session::preferences::Fold;
use crate::collision::response::Response;
use crate::methods;
use crate::scene::value::FieldValue;
use crate::scene::{BodyKind, Overlay, Scene};
use crate::text::keyword::Keyword;
use crate::text::msg;

/// With more bodies than this, only those in question are opened out.
const FEW: usize = 2;
const MOST_LISTED: usize = 300;

pub fn show(ui: &mut Ui, window: &mut Window) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let draft = window.session.draft();
        let is_whole = window.view().controls.is_empty();
        if !is_whole {
            settings(ui, window, draft, &|_| true);
        }
        let explanation = &window.explanation;
        let explained = explanation.pair.map(|pair| {
            [explanation.setup.spheres[pair.sphere].body, pair.target.body(explanation.setup)]
        });
        let in_question = explanation
            .shapes
            .map(|shapes| shapes.map(|party| party.body(explanation.setup)))
            .or(explained)
            .unwrap_or([0, 1]);
        let blamed = window
            .session
            .rejected
            .as_ref()
            .and_then(|rejected| rejected.faults.iter().find_map(|(body, _)| *body));
        for (index, body) in draft.bodies.iter().enumerate() {
            let is_open = draft.bodies.len() <= FEW
                || window
                    .session
                    .selected
                    .or(blamed)
                    .map_or(in_question.contains(&index), |chosen| {
                        chosen == index || index == in_question[0]
                    });
            let is_named = || {
                window.view().controls.iter().any(|control| {
                    *control == body.name
                        || control.rsplit_once('.').is_some_and(|(name, _)| name == body.name)
                })
            };
            if if is_whole { is_open } else { is_named() } {
                ui.push_id(index, |ui| body_section::show(ui, window, draft, index));
            }
        }
        if is_whole {
            ui.add_space(5.0);
            ui.horizontal(|ui| {
                ui.menu_button(window.say("add"), |ui| add_menu(ui, window))
                    .response
                    .on_hover_text(window.tip(Action::Add));
                body_list(ui, window, draft);
            });
            ui.add_space(8.0);
            if window.explanation.shapes.is_none() {
                let response = window.language.label("response", draft.response);
                let label = window.tell(&msg!(
                    "fold-rules",
                    method = draft.method.name(),
                    response = response
                ));
                if window.fold(ui, Fold::Rules, label) {
                    settings(ui, window, draft, &|_| true);
                } else if draft.has_gravity() {
                    settings(ui, window, draft, &|key| matches!(key, "gravity" | "restitution"));
                } else {
                    approach_switch(ui, window, draft);
                }
            }
            if window.fold(ui, Fold::Overlays, window.say("show")) {
                overlays(ui, window);
            }
        }
    });
    window.keyboard.wants_focus = None;
}

fn settings(ui: &mut Ui, window: &mut Window, draft: &Scene, is_wanted: &dyn Fn(&str) -> bool) {
    if window.explanation.shapes.is_some() {
        return;
    }
    let mut edited = draft.settings();
    let language = window.language;
    let view = window.view();
    let offers = |key: &str| view.offers(key) && is_wanted(key);
    if offers("method") {
        labelled(ui, label_of(window, None, "method"), |ui| {
            widgets::choice(ui, ("method", language), &mut edited.method, ROW, |method| {
                method.name().to_owned()
            })
        });
    }
    if offers("response") {
        labelled(ui, label_of(window, None, "response"), |ui| {
            widgets::choice(ui, ("response", language), &mut edited.response, ROW, |response| {
                language.label("response", response)
            })
        });
    }
    approach_switch(ui, window, draft);
    if offers("broad_phase")
        && (window.explanation.setup.spheres.len() > 4 || window.explanation.is_crowd())
    {
        labelled(ui, label_of(window, None, "broad_phase"), |ui| {
            widgets::choice(ui, ("phase", language), &mut edited.broad_phase, ROW, |phase| {
                language.label("phase", phase)
            })
        });
    }
    let restitution = ("restitution", &mut edited.restitution as &mut dyn FieldValue);
    for (key, value) in
        [restitution, ("gravity", &mut edited.gravity), ("ticks", &mut edited.ticks)]
    {
        if offers(key) {
            value_rows(ui, window, label_of(window, None, key), key, value);
            objection(ui, window, None, key);
        }
    }
    if edited != draft.settings() {
        // A drag stops at the end of the range, where a typed number would be refused.
        let restitution = if gesture(ui).is_some() {
            edited.restitution.clamp(0.0, 1.0)
        } else {
            edited.restitution
        };
        window.commands.push(Command::Edit(
            Scene { bodies: draft.bodies.clone(), restitution, ..edited },
            gesture(ui),
        ));
    }
}

fn approach_switch(ui: &mut Ui, window: &mut Window, draft: &Scene) {
    let is_snapshot = window.explanation.setup.algorithm(draft.method).kind()
        == methods::TestKind::Snapshot
        && draft.response == Response::Bounce;
    if is_snapshot && window.view().offers("check_approach") {
        let text = RichText::new(window.say("field-check_approach")).size(12.5);
        let mut check_approach = draft.check_approach;
        if ui
            .checkbox(&mut check_approach, text)
            .on_hover_text(window.say("check-approach-tip"))
            .changed()
        {
            window.commands.push(Command::Edit(Scene { check_approach, ..draft.clone() }, None));
        }
    }
}

pub fn add_menu(ui: &mut Ui, window: &mut Window) -> bool {
    let mut is_chosen = false;
    for &kind in BodyKind::ALL {
        if ui
            .button(window.language.label("kind", kind))
            .on_hover_text(window.language.label("tip-kind", kind))
            .clicked()
        {
            is_chosen = true;
            match kind {
                BodyKind::Mesh => window.perform(ui.ctx(), Action::ImportMesh),
                _ => window.commands.push(Command::Add(kind)),
            }
        }
    }
    is_chosen
}

fn body_list(ui: &mut Ui, window: &mut Window, draft: &Scene) {
    if draft.bodies.len() <= FEW {
        return;
    }
    let title = window.tell(&msg!("body-list", count = draft.bodies.len()));
    ComboBox::from_id_salt("bodies")
        .width(ui.available_width() - 4.0)
        .selected_text(title)
        .show_ui(ui, |ui| {
            for (index, body) in draft.bodies.iter().enumerate().take(MOST_LISTED) {
                if ui
                    .selectable_label(
                        window.session.selected == Some(index),
                        window.called(&body.name),
                    )
                    .clicked()
                {
                    window.commands.push(Command::Select(Some(index)));
                }
            }
        })
        .response
        .on_hover_text(window.say("tip-body-list"));
}

fn overlays(ui: &mut Ui, window: &mut Window) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 19.0;
    ui.columns(2, |columns| {
        for (index, &overlay) in Overlay::ALL.iter().enumerate() {
            let label = RichText::new(window.language.label("overlay", overlay)).size(12.5);
            let ui = &mut columns[2 * index / Overlay::ALL.len()];
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if ui
                .checkbox(&mut window.view().shows(overlay), label)
                .on_hover_text(format!(
                    "{}  ({})",
                    window.language.label("tip-overlay", overlay),
                    super::keys::overlay_keys(index)
                ))
                .changed()
            {
                window.show(|view| toggle(&mut view.show, overlay));
            }
        }
    });
}
