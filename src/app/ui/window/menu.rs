//! The menu bar.

use bevy_egui::egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};

use super::actions::Action;
use super::context::{Window, toggle};
use super::messages::Next;
use crate::app::session::Opening;
use crate::app::session::preferences::Fold;
use crate::figure::Ink;
use crate::scene::{Panel, builtin};
use crate::text::keyword::Keyword;

pub fn bar(ui: &mut Ui, window: &mut Window) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.label(RichText::new("oneframe").size(16.0).color(window.ink(Ink::Sphere)));
        for &(group, actions) in Action::GROUPS {
            ui.menu_button(window.say(&format!("menu-{group}")), |ui| {
                for &action in actions {
                    item(ui, window, action);
                    submenus(ui, window, action);
                }
            })
            .response
            .on_hover_text(window.say(&format!("tip-menu-{group}")));
        }
        ui.menu_button(window.say("menu-scenes"), |ui| scenes(ui, window))
            .response
            .on_hover_text(window.say("tip-menu-scenes"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            window.wire(ui.button("?"), Action::Help);
            let has_tools = window.fold(ui, Fold::Tools, window.say("fold-tools"));
            window.wire(ui.button(window.say("present")), Action::Present);
            if has_tools {
                window.wire(
                    ui.add(Button::new(window.say("record")).selected(window.film.is_recording)),
                    Action::Record,
                );
                window.wire(
                    ui.button(window.language.label("switch-from", window.look.theme)),
                    Action::Theme,
                );
            }
            window.wire(ui.button(window.say("other-language")), Action::Language);
            ui.centered_and_justified(|ui| {
                ui.add(
                    Label::new(RichText::new(window.session.file.heading(window.language)).weak())
                        .truncate(),
                )
            });
        });
    });
}

fn item(ui: &mut Ui, window: &mut Window, action: Action) {
    let button = Button::new(window.language.label("action", action))
        .shortcut_text(action.keys())
        .selected(window.is_on(action) == Some(true));
    if ui
        .add_enabled(window.can(action), button)
        .on_hover_text(window.language.label("tip", action))
        .clicked()
    {
        window.perform(ui.ctx(), action);
        ui.close();
    }
}

/// The lists that follow an item.
fn submenus(ui: &mut Ui, window: &mut Window, after: Action) {
    if after == Action::Open && !window.preferences.recent.is_empty() {
        ui.menu_button(window.say("menu-recent"), |ui| {
            for path in window.preferences.recent.clone() {
                if ui
                    .button(path.file_name().unwrap_or_default().to_string_lossy())
                    .on_hover_text(path.to_string_lossy())
                    .clicked()
                {
                    window.leave_for(Next::Open(Opening::File(path)));
                }
            }
        });
    }
    if after == Action::Topic {
        ui.menu_button(window.say("menu-panels"), |ui| {
            for &panel in Panel::ALL {
                if ui
                    .checkbox(&mut window.view().has(panel), window.language.label("panel", panel))
                    .on_hover_text(window.say("tip-panel"))
                    .changed()
                {
                    window.show(|view| toggle(&mut view.panels, panel));
                }
            }
        });
    }
}

fn scenes(ui: &mut Ui, window: &mut Window) {
    for (scene, outline) in builtin::outlines().filter(|(builtin, _)| !builtin.is_lesson) {
        if ui
            .add(
                Button::new(outline.title.get(window.language))
                    .selected(window.session.file.saved.builtin == Some(scene.name)),
            )
            .clicked()
        {
            window.leave_for(Next::Open(Opening::Builtin(scene.name)));
            ui.close();
        }
    }
}
