//! The dialog for choosing a file or a folder. egui-file-dialog draws it inside the window, so it
//! needs no desktop portal.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align2, Event, Key, LayerId, Order, Vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog, FileDialogLabels, Filter};

use super::messages::Next;
use crate::app::ui::convert::color;
use crate::app::view::palette::Palette;
use crate::figure::ColorRole;
use crate::platform::{files, folders};
use crate::scene::{code_file, file, mesh};
use crate::text::Language;

/// What a file or a folder is being chosen for.
pub enum Purpose {
    Open,
    Mesh,
    /// The audio for the current step, in one language.
    Narration(Language),
    /// Where to save, and what to do afterwards.
    Save(Option<Next>),
    /// Where to keep the learner's code.
    Code,
    /// Where to save the answers of the learner with this name.
    HandIn(String),
    /// Where to save the lesson without its solutions.
    Handout,
    /// Only fills in the export dialog's folder.
    ExportFolder,
    /// Where to copy exercise code that could not be stored, before quitting.
    CodeFolder,
}

pub struct FilePicker {
    pub purpose: Purpose,
    dialog: FileDialog,
}

impl FilePicker {
    /// Starts in the folder of the file `near`. `name` is the name to suggest for saving.
    pub fn new(purpose: Purpose, near: Option<&Path>, name: &str, language: Language) -> Self {
        let folder = near.map(file::folder_of).filter(|folder| files::is_folder(folder));
        let scenes = language.say("picker-scenes");
        let meshes = language.say("picker-meshes");
        let dialog = FileDialog::new()
            .labels(labels(language))
            .initial_directory(folder.map_or_else(working_folder, Path::to_owned))
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .default_size([720.0, 400.0])
            .resizable(false)
            .show_pinned_folders(false)
            .show_system_files_option(false);
        let filtered = |dialog: FileDialog, name: &str, is_wanted: fn(&Path) -> bool| {
            dialog.add_file_filter(name, Filter::new(is_wanted)).default_file_filter(name)
        };
        let saving = |dialog: FileDialog, stem: &str| {
            dialog
                .default_file_name(&format!("{stem}.toml"))
                .add_save_extension("TOML", "toml")
                .default_save_extension("TOML")
        };
        let (title, dialog) = match &purpose {
            Purpose::Open => (
                "action-open",
                filtered(dialog, &language.say("picker-scenes-and-meshes"), |path| {
                    is_scene(path) || mesh::is_mesh(path) || code_file::is_script(path)
                }),
            ),
            Purpose::Mesh => ("action-import-mesh", filtered(dialog, &meshes, mesh::is_mesh)),
            Purpose::Narration(_) => {
                ("narration", filtered(dialog, &language.say("picker-audio"), is_audio))
            }
            Purpose::Save(_) => (
                "action-save-as",
                dialog
                    .default_file_name(&format!("{name}.toml"))
                    .add_save_extension(&scenes, "toml")
                    .default_save_extension(&scenes),
            ),
            Purpose::Code => (
                "action-code-file",
                dialog
                    .default_file_name(&format!("{name}.rhai"))
                    .add_save_extension("Rhai", "rhai")
                    .default_save_extension("Rhai"),
            ),
            Purpose::HandIn(learner) => {
                let learner = learner.replace(|letter: char| !letter.is_alphanumeric(), "-");
                ("action-hand-in", saving(dialog, &format!("{name}-{learner}")))
            }
            Purpose::Handout => ("action-handout", saving(dialog, &format!("{name}-handout"))),
            Purpose::CodeFolder => ("save-a-copy", dialog),
            Purpose::ExportFolder => ("picker-export-folder", dialog),
        };
        let mut picker =
            Self { purpose, dialog: dialog.title(language.say(title).trim_end_matches('…')) };
        picker.open();
        picker
    }

    fn open(&mut self) {
        match self.purpose {
            Purpose::Open | Purpose::Mesh | Purpose::Narration(_) => self.dialog.pick_file(),
            Purpose::Save(_) | Purpose::Code | Purpose::HandIn(_) | Purpose::Handout => {
                self.dialog.save_file()
            }
            Purpose::ExportFolder | Purpose::CodeFolder => self.dialog.pick_directory(),
        }
    }

    pub fn show(&mut self, context: &egui::Context, palette: &Palette) -> DialogState {
        let is_pressed = |key: Key| context.input(|input| input.key_pressed(key));
        // Like every other dialog, the picker closes on the first Escape.
        if is_pressed(Key::Escape) && !context.any_popup_open() {
            return DialogState::Cancelled;
        }
        // A slash opens the path field, filled in with the current folder. Going to the root first
        // lets the user type an absolute path.
        if is_pressed(Key::Slash)
            && !context.text_edit_focused()
            && self.dialog.mode() != DialogMode::SaveFile
        {
            self.dialog.config_mut().initial_directory = "/".into();
            self.open();
        }
        context.input_mut(|input| {
            for event in &mut input.events {
                if let Event::Text(text) | Event::Paste(text) = event {
                    *text = unquoted(text).to_owned();
                }
            }
        });
        // The dialog writes the chosen name in the selection's color, which is otherwise too faint
        // to read.
        let usual = context.global_style();
        context.global_style_mut(|style| {
            style.visuals.selection.bg_fill = color(palette.color_role(ColorRole::Wall));
            style.visuals.selection.stroke.color = color(palette.view);
        });
        // Tab must not reach the panels behind the picker.
        context.memory_mut(|memory| {
            memory.set_modal_layer(LayerId::new(Order::Middle, self.dialog.get_window_id()))
        });
        self.dialog.update(context);
        context.set_global_style(usual);
        self.dialog.state().clone()
    }

    /// The file that a name typed for saving stands for: it may start from `~`, and leave out its
    /// extension.
    pub fn completed(&mut self, picked: &Path) -> PathBuf {
        let folder = self.dialog.storage_mut().last_visited_dir.clone().unwrap_or_default();
        let typed = picked.strip_prefix(&folder).unwrap_or(picked);
        let path = typed.to_str().map_or(picked.to_owned(), |typed| resolve(&folder, typed));
        let extension = if matches!(self.purpose, Purpose::Code) { "rhai" } else { "toml" };
        if path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
            path
        } else {
            path.with_added_extension(extension)
        }
    }
}

fn is_audio(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["wav", "mp3", "m4a", "aac", "flac", "ogg", "opus", "aiff", "webm"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The labels that are left out belong to parts of the dialog that are switched off.
fn labels(language: Language) -> FileDialogLabels {
    FileDialogLabels {
        cancel: language.say("cancel"),
        cancel_button: language.say("cancel"),
        open_button: language.say("open"),
        save_button: language.say("action-save"),
        overwrite: language.say("replace"),
        overwrite_file_modal_text: language.say("picker-exists"),
        reload: language.say("picker-reload"),
        working_directory: language.say("picker-working-folder"),
        show_hidden: language.say("picker-show-hidden"),
        heading_places: language.say("picker-places"),
        heading_devices: language.say("picker-devices"),
        heading_removable_devices: language.say("picker-removable"),
        home_dir: language.say("picker-home"),
        desktop_dir: language.say("picker-desktop"),
        documents_dir: language.say("picker-documents"),
        downloads_dir: language.say("picker-downloads"),
        audio_dir: language.say("picker-music"),
        pictures_dir: language.say("picker-pictures"),
        videos_dir: language.say("picker-videos"),
        selected_directory: language.say("picker-folder"),
        selected_file: language.say("picker-file"),
        file_name: language.say("picker-name"),
        file_filter_all_files: language.say("picker-all-files"),
        err_empty_folder_name: language.say("picker-no-name"),
        err_empty_file_name: language.say("picker-no-name"),
        err_directory_exists: language.say("picker-name-taken"),
        err_file_exists: language.say("picker-name-taken"),
        ..FileDialogLabels::default()
    }
}

/// The path that typed text stands for: a name in `folder`, an absolute path, or one from `~`.
pub fn resolve(folder: &Path, typed: &str) -> PathBuf {
    let typed = Path::new(unquoted(typed.trim()));
    match typed.strip_prefix("~").ok().zip(folders::home()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(typed),
    }
}

/// Removes the quotes that "Copy as path" in Windows Explorer puts round a path.
fn unquoted(text: &str) -> &str {
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// Where files go by default: the current folder, or the home folder if the current one is the
/// root, as it is when the app is started from a desktop.
pub fn working_folder() -> PathBuf {
    folders::current()
        .filter(|folder| folder.parent().is_some())
        .or_else(folders::home)
        .unwrap_or_default()
}
