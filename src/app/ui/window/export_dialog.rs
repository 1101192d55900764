//! The export dialog.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Grid, Key, Label, ProgressBar, RichText, TextEdit, Ui};

use super::context::Window;
use super::field::Field;
use super::messages::Request;
use super::picker::{Purpose, resolve};
use super::state::{Dialog, ExportForm, SIZES};
use super::widgets::{self, buttons};
use crate::figure::number::{plain, rounded};
use crate::platform::files;
use crate::scene::Format;
use crate::text::keyword::Keyword;

use crate::text::{Language, msg};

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
    let session = window.session;
    let language = window.language;
    let form = &mut *window.export;
    let seconds = window.film.seconds;
    let folder = form.folder(session.file.saved.path.as_deref());
    let mut name = form.name.clone().unwrap_or_else(|| session.file.name());
    let mut wants_folder = false;
    let mut is_entered = false;
    Grid::new("export").spacing([14.0, 8.0]).show(ui, |ui| {
        let mut row = |key: &str, contents: &mut dyn FnMut(&mut Ui, &str)| {
            ui.weak(language.say(key));
            ui.horizontal(|ui| contents(ui, &language.say(&format!("tip-{key}"))));
            ui.end_row();
        };
        if let Some(uses_recording) = &mut form.uses_recording {
            let sources = [
                (true, language.say("export-recording")),
                (false, language.say("export-document")),
            ];
            row("export-what", &mut |ui, tip| options(ui, tip, uses_recording, sources.clone()));
        }
        if form.uses_recording == Some(true) {
            row("export-trim", &mut |ui, tip| trim(ui, tip, &mut form.trim, seconds, language));
        }
        row("export-format", &mut |ui, tip| {
            options(
                ui,
                tip,
                &mut form.format,
                Format::ALL.iter().map(|&format| (format, format.name().to_uppercase())),
            )
        });
        row("export-size", &mut |ui, tip| {
            options(
                ui,
                tip,
                &mut form.size,
                SIZES.map(|size| (size, format!("{}×{}", size[0], size[1]))),
            )
        });
        if form.format != Format::Png {
            row("export-fps", &mut |ui, tip| {
                options(
                    ui,
                    tip,
                    &mut form.fps,
                    [10, 25, 30, 50, 60].map(|fps| (fps, fps.to_string())),
                )
            });
        }
        row("export-folder", &mut |ui, tip| {
            ui.set_max_width(420.0);
            wants_folder = ui.button(language.say("change")).on_hover_text(tip).clicked();
            ui.add(Label::new(folder.to_string_lossy()).truncate());
        });
        row("export-name", &mut |ui, tip| {
            let field =
                ui.add_sized([300.0, 21.0], TextEdit::singleline(&mut name)).on_hover_text(tip);
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if field.changed() {
                form.name = Some(name.clone());
            }
            ui.label(format!(".{}", form.format.name()));
        });
    });
    if session.file.document.is_lesson()
        && form.format != Format::Png
        && form.uses_recording != Some(true)
    {
        ui.checkbox(&mut form.with_subtitles, language.say("export-subtitles"))
            .on_hover_text(language.say("tip-export-subtitles"));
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
        let path =
            resolve(&folder, &(name.trim().trim_end_matches(&suffix).to_owned() + suffix.as_str()));
        let existing = existing(form, &path, session.file.document.steps.len());
        if existing.is_empty() {
            window.requests.push(Request::Export(path));
        } else {
            *window.dialog = Some(Dialog::ReplaceExport(path, existing));
        }
    }
    if wants_folder {
        window.pick(Purpose::ExportFolder);
    }
    answer == Some(1)
}

fn existing(form: &ExportForm, path: &Path, steps: usize) -> Vec<PathBuf> {
    form.files(path, steps).into_iter().filter(|file| files::exists(file)).collect()
}

/// Enter alone replaces nothing.
pub(super) fn ask_to_replace(
    ui: &mut Ui,
    window: &mut Window,
    path: &Path,
    in_the_way: &[PathBuf],
) -> bool {
    const MOST_NAMED: usize = 4;
    let names = in_the_way
        .iter()
        .take(MOST_NAMED)
        .map(|file| file.file_name().unwrap_or_default().to_string_lossy());
    let names: Vec<_> =
        names.chain((in_the_way.len() > MOST_NAMED).then_some("…".into())).collect();
    ui.label(window.tell(&msg!("export-exists", files = names.join(", "))));
    let Some(answer) = buttons(ui, window, &["keep-both", "replace", "cancel"]) else {
        return false;
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut others = (2..).map(|number: u32| {
        path.with_file_name(format!("{stem} {number}.{}", window.export.format.name()))
    });
    let chosen = match answer {
        0 => others.find(|other| {
            existing(window.export, other, window.session.file.document.steps.len()).is_empty()
        }),
        1 => Some(path.to_owned()),
        _ => None,
    };
    window.requests.extend(chosen.map(Request::Export));
    *window.dialog = Some(Dialog::Export);
    true
}

pub(super) fn wait_to_quit(ui: &mut Ui, window: &mut Window, is_stopping: &mut bool) -> bool {
    ui.label(window.say("quits-after-export"));
    ui.add(ProgressBar::new(window.export.progress.unwrap_or(1.0)).show_percentage());
    let answer = buttons(ui, window, &["keep-working", "stop-and-quit"]);
    if answer == Some(1) {
        *is_stopping = true;
        window.requests.push(Request::CancelExport);
    }
    answer == Some(0)
}

/// The two ends keep a tenth of a second apart.
fn trim(ui: &mut Ui, tip: &str, [from, to]: &mut [f64; 2], seconds: f64, language: Language) {
    let field = |ui: &Ui, name: &str| Field {
        id: ui.id().with(name),
        width: 56.0,
        step: 0.1,
        tip: tip.to_owned(),
    };
    field(ui, "from").show(ui, from);
    *from = from.min(rounded(*to - 0.1, 9)).max(0.0);
    ui.label("–");
    field(ui, "to").show(ui, to);
    *to = to.max(rounded(*from + 0.1, 9)).min(seconds);
    let [kept, whole] = [rounded(*to - *from, 9), seconds].map(plain);
    ui.label(msg!("trimmed", kept = kept, whole = whole).say(language));
}

fn options<T: PartialEq>(
    ui: &mut Ui,
    tip: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    for (choice, label) in choices {
        if ui.add(Button::new(label).selected(*value == choice)).on_hover_text(tip).clicked() {
            *value = choice;
        }
    }
}
