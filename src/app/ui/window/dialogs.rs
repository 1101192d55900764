//! The dialogs, and the care taken before unsaved work is left.

use bevy_egui::egui::{self, Align, Layout, Modal, RichText, ScrollArea, Ui};
use egui_file_dialog::DialogState;

use super::actions::{Action, chord};
use super::code_panel;
use super::context::Window;
use super::messages::{Leave, Next, Request};
use super::picker::{Picker, Purpose};
use super::state::Dialog;
use super::widgets::buttons;
use super::{contents, export, keys, scene_panel};
use crate::app::session::{Command, Opening};
use crate::figure::Ink;
use crate::platform::files;
use crate::scene::code_file;
use crate::text::msg;

pub fn show(context: &egui::Context, window: &mut Window) {
    let Some(mut dialog) = window.dialog.take_if(|dialog| !matches!(dialog, Dialog::Saving(_)))
    else {
        return;
    };
    let is_done = match &mut dialog {
        Dialog::Picker(picker) => pick(context, window, picker),
        dialog => modal(context, window, dialog),
    };
    if is_done || window.dialog.is_some() {
        context.memory_mut(|memory| memory.stop_text_input());
        context.request_repaint();
    } else {
        *window.dialog = Some(dialog);
    }
}

/// Returns whether the picker is finished.
fn pick(context: &egui::Context, window: &mut Window, picker: &mut Picker) -> bool {
    let picked = match picker.show(context, &window.palette) {
        DialogState::Picked(path) => path,
        state => return state != DialogState::Open,
    };
    match &mut picker.purpose {
        Purpose::Open if code_file::is_script(&picked) => {
            window.commands.push(Command::UseCodeFile(picked))
        }
        Purpose::Code => match picker.completed(&picked) {
            // The picker has only asked about the name as it was typed.
            path if path != picked && files::exists(&path) => {
                *window.dialog = Some(Dialog::Replace(path, None))
            }
            path => window.commands.push(Command::MoveCodeTo(path)),
        },
        Purpose::Open => window.leave_for(Next::Open(Opening::File(picked))),
        Purpose::Mesh => window.commands.push(Command::AddMesh(picked)),
        Purpose::CodeFolder => window.leave = Some(Leave::WithCodeIn(Some(picked))),
        Purpose::ExportFolder => {
            window.export.folder = Some(picked);
            *window.dialog = Some(Dialog::Export);
        }
        Purpose::Save(then) => {
            let then = then.take();
            let path = picker.completed(&picked);
            // The picker has only asked about the name as it was typed.
            if path != picked
                && files::exists(&path)
                && window.session.file.saved.path.as_ref() != Some(&path)
            {
                *window.dialog = Some(Dialog::Replace(path, then));
            } else {
                window.save_to(path, then);
            }
        }
    }
    true
}

/// Returns whether the dialog is finished.
fn modal(context: &egui::Context, window: &mut Window, dialog: &mut Dialog) -> bool {
    let width = match dialog {
        Dialog::Help => 1_060.0,
        Dialog::Course => 1_000.0,
        Dialog::Export => 600.0,
        Dialog::Add => 180.0,
        Dialog::Tasks => code_panel::width_of_tasks(window),
        _ => 420.0,
    };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16.0).corner_radius(9.0);
    let id = egui::Id::new(std::mem::discriminant(dialog));
    let mut area = Modal::default_area(id);
    // This one grows and shrinks as it is used, and its buttons must not wander.
    if matches!(dialog, Dialog::Export) {
        area = area.anchor(
            egui::Align2::CENTER_TOP,
            [0.0, (0.5 * context.viewport_rect().height() - 210.0).max(0.0)],
        );
    }
    let response = Modal::new(id).area(area).frame(frame).show(context, |ui| {
        ui.set_width(f32::min(width, context.viewport_rect().width() - 60.0));
        let scroll = ScrollArea::vertical()
            .max_height(context.viewport_rect().height() - 60.0)
            .min_scrolled_height(context.viewport_rect().height() - 60.0);
        scroll.show(ui, |ui| contents(ui, window, dialog)).inner
    });
    // egui places a dialog by the size that it had in the last frame.
    if context.data_mut(|data| {
        std::mem::replace(
            data.get_temp_mut_or(id.with("was"), egui::Rect::ZERO),
            response.response.rect,
        )
    }) != response.response.rect
    {
        context.request_repaint();
    }
    // Recovered work is only let go of by a deliberate answer.
    response.inner || (response.should_close() && !matches!(dialog, Dialog::Recover(_)))
}

/// Returns whether the dialog has done its job.
fn contents(ui: &mut Ui, window: &mut Window, dialog: &mut Dialog) -> bool {
    match dialog {
        Dialog::Help => help(ui, window),
        Dialog::Course => contents::show(ui, window),
        Dialog::Add => ui.vertical_centered_justified(|ui| scene_panel::add_menu(ui, window)).inner,
        Dialog::Tasks => code_panel::tasks(ui, window),
        Dialog::Export => export::show(ui, window),
        Dialog::Picker(_) | Dialog::Saving(_) => false,
        Dialog::Replace(path, then) => {
            ui.label(window.tell(&msg!("file-exists", file = path.as_path())));
            let answer = buttons(ui, window, &["replace", "cancel"]);
            if answer == Some(0) && code_file::is_script(path) {
                window.commands.push(Command::MoveCodeTo(path.clone()));
            } else if answer == Some(0) {
                window.save_to(path.clone(), then.take());
            }
            answer.is_some()
        }
        Dialog::Unsaved(next) => {
            ui.label(window.tell(&msg!("unsaved", name = window.session.file.name())));
            let answer = buttons(ui, window, &["action-save", "discard", "cancel"]);
            match answer {
                Some(0) => window.save(Some(next.clone())),
                Some(1) => window.leave = Some(Leave::Discarding(next.clone())),
                _ => {}
            }
            answer.is_some()
        }
        Dialog::UnstoredCode => {
            ui.label(window.say("unstored-code"));
            let answer = buttons(ui, window, &["save-a-copy", "discard", "cancel"]);
            match answer {
                Some(0) => window.pick(Purpose::CodeFolder),
                Some(1) => window.leave = Some(Leave::WithCodeIn(None)),
                _ => {}
            }
            answer.is_some()
        }
        Dialog::ReplaceExport(path, existing) => export::ask_to_replace(ui, window, path, existing),
        Dialog::Exporting { is_stopping } => export::wait_to_quit(ui, window, is_stopping),
        Dialog::Unexported(next) => {
            ui.label(window.say("unexported"));
            let answer = buttons(ui, window, &["action-export", "discard", "cancel"]);
            match answer {
                Some(0) if window.film.is_recording => {
                    window.requests.push(Request::ToggleRecording)
                }
                Some(0) => {
                    *window.dialog = Some(Dialog::Export);
                    window.export.uses_recording = Some(true);
                }
                Some(1) => window.requests.push(next.clone()),
                _ => {}
            }
            answer.is_some()
        }
        Dialog::Recover(offer) => {
            ui.label(window.tell(offer));
            let answer = buttons(ui, window, &["recover", "discard"]);
            window.requests.extend(answer.map(|answer| Request::Recover(answer == 0)));
            answer.is_some()
        }
    }
}

fn help(ui: &mut Ui, window: &Window) -> bool {
    let of_group = |group: usize| {
        let (name, actions) = Action::GROUPS[group];
        (
            format!("menu-{name}"),
            actions
                .iter()
                .map(|&action| (window.language.label("action", action), action.keys()))
                .collect::<Vec<_>>(),
        )
    };
    let is_mac = ui.ctx().os().is_mac();
    let others = keys::OTHER_KEYS
        .map(|(key, modifiers, keys)| (window.say(key), chord(modifiers, keys, is_mac)));
    let others = ("menu-others".to_owned(), others.into());
    ui.columns(3, |columns| {
        for (ui, sections) in columns.iter_mut().zip([
            [of_group(3), others],
            [of_group(2), of_group(4)],
            [of_group(1), of_group(0)],
        ]) {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = 20.0;
            for (title, rows) in sections {
                ui.label(RichText::new(window.say(&title)).color(window.ink(Ink::Wall)));
                for (what, keys) in rows {
                    ui.horizontal(|ui| {
                        ui.label(what);
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            ui.add_space(26.0);
                            ui.label(RichText::new(keys).color(window.ink(Ink::Sphere)))
                        });
                    });
                }
                ui.add_space(8.0);
            }
        }
    });
    ui.label(
        RichText::new(
            window.tell(&msg!("help-pointer", key = chord(egui::Modifiers::COMMAND, "", is_mac))),
        )
        .weak(),
    );
    buttons(ui, window, &["close"]).is_some()
}
