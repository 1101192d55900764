//! The dialog that lists every key.

use bevy_egui::egui::{Align, Layout, Modifiers, RichText, Ui};

use super::actions::{Action, name_keys};
use super::context::AppWindow;
use super::keys::OTHER_KEYS;
use super::widgets::answer_buttons;
use crate::figure::ColorRole;
use crate::text::msg;

/// The sections in each column. All but "others" are menus.
const COLUMNS: [&[&str]; 4] = [&["time", "others"], &["view", "file"], &["edit"], &["lessons"]];

/// Returns whether to close.
pub fn show(ui: &mut Ui, window: &AppWindow) -> bool {
    let is_mac = ui.ctx().os().is_mac();
    ui.columns(COLUMNS.len(), |columns| {
        for (ui, sections) in columns.iter_mut().zip(COLUMNS) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 20.0;
            for name in sections {
                section(ui, window, name, is_mac);
            }
        }
    });
    let command_key = name_keys(Modifiers::COMMAND, "", is_mac);
    ui.label(RichText::new(window.tell(&msg!("help-pointer", key = command_key))).weak());
    answer_buttons(ui, window, &["close"]).is_some()
}

fn section(ui: &mut Ui, window: &AppWindow, name: &str, is_mac: bool) {
    ui.label(
        RichText::new(window.say(&format!("menu-{name}")))
            .color(window.color_role(ColorRole::Wall)),
    );
    if let Some((_, actions)) = Action::GROUPS.iter().find(|(menu, _)| *menu == name) {
        for &action in *actions {
            row(ui, window, window.language.label("action", action), action.keys());
        }
    } else {
        for (text_key, modifiers, keys) in OTHER_KEYS {
            row(ui, window, window.say(text_key), name_keys(modifiers, keys, is_mac));
        }
    }
    ui.add_space(8.0);
}

fn row(ui: &mut Ui, window: &AppWindow, what: String, keys: String) {
    ui.horizontal(|ui| {
        ui.label(what);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(14.0);
            ui.label(RichText::new(keys).color(window.color_role(ColorRole::Sphere)));
        });
    });
}
