//! The export dialog.

use bevy_egui::egui::{Button, Grid, Key, Label, ProgressBar, RichText, TextEdit, Ui};

use super::context::Window;
use super::messages::Request;
use super::picker::{Purpose, resolve};
use super::state::SIZES;
use super::widgets::{self, buttons};
use crate::keyword::Keyword;
use crate::scene::Format;

use crate::text::msg;

/// Returns whether to close. An export goes on with the dialog closed.
pub(super) fn show(ui: &mut Ui, window: &mut Window) -> bool {
    ui.heading(window.say("action-export").trim_end_matches('…'));
    if let Some(progress) = window.export.progress {
        ui.add(ProgressBar::new(progress).show_percentage());
        let answer = buttons(ui, window, &["keep-working", "cancel-export"]);
        if answer == Some(1) {
            window.requests.push(Request::CancelExport);
        }
        return answer == Some(0);
    }
    let (session, language, form) = (window.session, window.language, &mut *window.export);
    let folder = form.folder(session.file.path.as_deref());
    let mut name = form.name.clone().unwrap_or_else(|| session.name());
    let (mut wants_folder, mut is_entered) = (false, false);
    Grid::new("export").spacing([14.0, 8.0]).show(ui, |ui| {
        let mut row = |key: &str, contents: &mut dyn FnMut(&mut Ui)| {
            ui.weak(language.say(key));
            ui.horizontal(contents);
            ui.end_row();
        };
        if let Some(uses_recording) = &mut form.uses_recording {
            let sources = [(true, language.say("export-recording")), (false, language.say("export-document"))];
            row("export-what", &mut |ui| options(ui, uses_recording, sources.clone()));
        }
        row("export-format", &mut |ui| {
            options(ui, &mut form.format, Format::ALL.iter().map(|&format| (format, format.name().to_uppercase())))
        });
        row("export-size", &mut |ui| {
            options(ui, &mut form.size, SIZES.map(|size| (size, format!("{}×{}", size[0], size[1]))))
        });
        if form.format != Format::Png {
            row("export-fps", &mut |ui| {
                options(ui, &mut form.fps, [10, 25, 30, 50, 60].map(|fps| (fps, fps.to_string())))
            });
        }
        row("export-folder", &mut |ui| {
            ui.set_max_width(420.0);
            wants_folder = ui.button(language.say("change")).clicked();
            ui.add(Label::new(folder.to_string_lossy()).truncate());
        });
        row("export-name", &mut |ui| {
            let field = ui.add_sized([300.0, 21.0], TextEdit::singleline(&mut name));
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if field.changed() {
                form.name = Some(name.clone());
            }
            ui.label(format!(".{}", form.format.name()));
        });
    });
    if session.document.is_lesson() && form.format != Format::Png && form.uses_recording != Some(true) {
        ui.checkbox(&mut form.with_subtitles, language.say("export-subtitles"));
    }
    match &form.outcome {
        Some(Ok(message)) => _ = ui.label(RichText::new(message.say(language))),
        Some(Err(message)) => widgets::error(ui, message.say(language)),
        None => {}
    }
    let answer = buttons(ui, window, &["export", "close"]);
    let form = &mut *window.export;
    if answer == Some(0) || is_entered {
        let suffix = format!(".{}", form.format.name());
        let path = resolve(&folder, &(name.trim().trim_end_matches(&suffix).to_owned() + &suffix));
        if form.approved.replace(path.clone()).as_ref() != Some(&path) && path.exists() {
            form.outcome = Some(Err(msg!("export-exists", file = path.as_path())));
        } else {
            window.requests.push(Request::Export(path));
        }
    }
    if wants_folder {
        window.pick(Purpose::ExportFolder);
    }
    answer == Some(1)
}

fn options<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: impl IntoIterator<Item = (T, String)>) {
    for (choice, label) in choices {
        if ui.add(Button::new(label).selected(*value == choice)).clicked() {
            *value = choice;
        }
    }
}
