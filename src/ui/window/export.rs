//! The export dialog.

use std::path::PathBuf;

use bevy_egui::egui::{Button, Grid, Key, Label, ProgressBar, RichText, TextEdit, Ui};

use super::dialogs::buttons;
use super::picker::{Purpose, resolve, working_folder};
use super::{Request, Window, widgets};
use crate::keyword::Keyword;
use crate::scene::Format;
use crate::scene::file::folder_of;
use crate::text::{Message, msg};

const SIZES: [[u32; 2]; 5] = [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1920]];

/// The dialog's choices. They last, so that exporting again is one key.
pub struct ExportForm {
    pub format: Format,
    pub size: [u32; 2],
    pub fps: u32,
    pub with_subtitles: bool,
    /// Whether there is a recording, and if so whether it is what to export.
    pub uses_recording: Option<bool>,
    /// From 0 to 1, while an export runs.
    pub progress: Option<f32>,
    pub outcome: Option<Result<Message, Message>>,
    pub(super) folder: Option<PathBuf>,
    name: Option<String>,
    /// A file that may be replaced without asking again.
    approved: Option<PathBuf>,
}

impl Default for ExportForm {
    fn default() -> Self {
        let (format, size) = (Format::Mp4, SIZES[1]);
        Self {
            format,
            size,
            fps: 30,
            with_subtitles: false,
            uses_recording: None,
            progress: None,
            outcome: None,
            folder: None,
            name: None,
            approved: None,
        }
    }
}

impl ExportForm {
    /// Where exports and screenshots go: beside the scene, unless the user has chosen.
    pub fn folder(&self, scene: Option<&std::path::Path>) -> PathBuf {
        self.folder.clone().or(scene.map(|path| folder_of(path).to_owned())).unwrap_or_else(working_folder)
    }
}

/// Returns whether to close. An export goes on with the dialog closed.
pub(super) fn show(ui: &mut Ui, window: &mut Window) -> bool {
    ui.heading(window.say("action-export").trim_end_matches('…'));
    if let Some(progress) = window.desk.export.progress {
        ui.add(ProgressBar::new(progress).show_percentage());
        let answer = buttons(ui, window, &["keep-working", "cancel-export"]);
        window.desk.requests.extend((answer == Some(1)).then_some(Request::CancelExport));
        return answer == Some(0);
    }
    let (session, language, form) = (window.session, window.language, &mut window.desk.export);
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
            form.name = if field.changed() { Some(name.clone()) } else { form.name.take() };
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
    let form = &mut window.desk.export;
    if answer == Some(0) || is_entered {
        let suffix = format!(".{}", form.format.name());
        let path = resolve(&folder, &(name.trim().trim_end_matches(&suffix).to_owned() + &suffix));
        if form.approved.replace(path.clone()).as_ref() != Some(&path) && path.exists() {
            form.outcome = Some(Err(msg!("export-exists", file = path.as_path())));
        } else {
            window.desk.requests.push(Request::Export(path));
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
