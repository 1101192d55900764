//! The dialogs, and the care taken before unsaved work is left.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align, Button, Layout, Modal, RichText, ScrollArea, Ui};

use super::actions::Action;
use super::picker::{Picker, Purpose};
use super::{Request, Window, course, export, keys, scene_panel};
use crate::explain::Ink;
use crate::session::{Command, Opening};
use crate::text::msg;

pub enum Dialog {
    Help,
    Course,
    Add,
    Export,
    Picker(Picker),
    Unsaved(Next),
    /// A save is under way. If it succeeds, this comes next.
    Saving(Next),
    /// Quitting would lose a recording.
    Unexported,
    Recover,
}

/// Something that would replace the work on show.
#[derive(Clone)]
pub enum Next {
    Quit,
    Open(Opening),
    Lesson(Opening, usize),
}

impl super::Desk {
    pub fn leave_for(&mut self, next: Next, is_dirty: bool) {
        match next {
            next if is_dirty => self.dialog = Some(Dialog::Unsaved(next)),
            Next::Quit if self.has_new_recording => self.dialog = Some(Dialog::Unexported),
            Next::Quit => self.requests.push(Request::Quit),
            Next::Open(opening) => self.commands.push(Command::Open(opening)),
            Next::Lesson(opening, step) => self.commands.extend([Command::Open(opening), Command::GoToStep(step)]),
        }
    }
}

impl Window<'_> {
    pub fn leave_for(&mut self, next: Next) {
        self.desk.leave_for(next, self.session.is_dirty());
    }

    pub fn save(&mut self, then: Option<Next>) {
        match self.session.file.path.clone() {
            Some(path) => self.save_to(path, then),
            None => self.pick(Purpose::Save(then)),
        }
    }

    pub fn save_to(&mut self, path: PathBuf, then: Option<Next>) {
        self.page.commands.push(Command::Save(path, self.camera_to_save()));
        self.desk.dialog = then.map(Dialog::Saving);
    }
}

pub fn show(context: &egui::Context, window: &mut Window) {
    let Some(mut dialog) = window.desk.dialog.take_if(|dialog| !matches!(dialog, Dialog::Saving(_))) else { return };
    let width = match dialog {
        Dialog::Help => 1_060.0,
        Dialog::Picker(_) | Dialog::Course | Dialog::Export => 540.0,
        Dialog::Add => 180.0,
        _ => 420.0,
    };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16.0).corner_radius(9.0);
    let response = Modal::new(egui::Id::new(std::mem::discriminant(&dialog))).frame(frame).show(context, |ui| {
        ui.set_width(f32::min(width, context.viewport_rect().width() - 60.0));
        let scroll = ScrollArea::vertical()
            .max_height(context.viewport_rect().height() - 60.0)
            .min_scrolled_height(context.viewport_rect().height() - 60.0);
        scroll.show(ui, |ui| contents(ui, window, &mut dialog)).inner
    });
    // Recovered work is only let go of by a deliberate answer.
    let is_dismissed = response.should_close() && !matches!(dialog, Dialog::Recover);
    if response.inner || is_dismissed || window.desk.dialog.is_some() {
        context.memory_mut(|memory| memory.stop_text_input());
        context.request_repaint();
    } else {
        window.desk.dialog = Some(dialog);
    }
}

/// Returns whether the dialog has done its job.
fn contents(ui: &mut Ui, window: &mut Window, dialog: &mut Dialog) -> bool {
    match dialog {
        Dialog::Help => help(ui, window),
        Dialog::Course => course::contents(ui, window),
        Dialog::Add => ui.vertical_centered_justified(|ui| scene_panel::add_menu(ui, window)).inner,
        Dialog::Export => export::show(ui, window),
        Dialog::Picker(picker) => picker.show(ui, window),
        Dialog::Saving(_) => false,
        Dialog::Unsaved(next) => {
            ui.label(window.tell(&msg!("unsaved", name = window.session.name())));
            let answer = buttons(ui, window, &["action-save", "discard", "cancel"]);
            match answer {
                Some(0) => window.save(Some(next.clone())),
                Some(1) => window.desk.leave_for(next.clone(), false),
                _ => {}
            }
            answer.is_some()
        }
        Dialog::Unexported => {
            ui.label(window.say("unexported"));
            let answer = buttons(ui, window, &["action-export", "discard", "cancel"]);
            match answer {
                Some(0) if window.desk.is_recording => window.desk.requests.push(Request::ToggleRecording),
                Some(0) => (window.desk.dialog, window.desk.export.uses_recording) = (Some(Dialog::Export), Some(true)),
                Some(1) => window.desk.requests.push(Request::Quit),
                _ => {}
            }
            answer.is_some()
        }
        Dialog::Recover => {
            ui.label(window.say("recover-offer"));
            let answer = buttons(ui, window, &["recover", "discard"]);
            window.desk.requests.extend(answer.map(|answer| Request::Recover(answer == 0)));
            answer.is_some()
        }
    }
}

/// A row of answers. The first has the keyboard, so Enter gives it.
pub fn buttons(ui: &mut Ui, window: &Window, keys: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let row = ui.horizontal(|ui| {
        let responses: Vec<_> = keys
            .iter()
            .enumerate()
            .map(|(i, key)| ui.add(Button::new(window.say(key)).selected(i == 0).min_size(egui::vec2(96.0, 26.0))))
            .collect();
        if ui.memory(|memory| memory.focused().is_none()) {
            responses[0].request_focus();
        }
        responses.iter().position(|response| response.clicked())
    });
    row.inner
}

fn help(ui: &mut Ui, window: &Window) -> bool {
    let of_group = |group: usize| {
        let (name, actions) = Action::GROUPS[group];
        (
            format!("menu-{name}"),
            actions.iter().map(|&action| (window.language.label("action", action), action.keys())).collect::<Vec<_>>(),
        )
    };
    let others =
        ("menu-others".to_owned(), keys::OTHER_KEYS.map(|(key, keys)| (window.say(key), keys.to_owned())).into());
    ui.columns(3, |columns| {
        for (ui, sections) in
            columns.iter_mut().zip([[of_group(3), others], [of_group(2), of_group(4)], [of_group(1), of_group(0)]])
        {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (0.0, 20.0);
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
    ui.label(RichText::new(window.say("help-pointer")).weak());
    buttons(ui, window, &["close"]).is_some()
}
