//! Choosing a file. It is drawn in the window, so it needs no desktop portal and works by keyboard alone.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, Key, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::dialogs::{Dialog, Next, buttons};
use super::{Window, widgets};
use crate::scene::{file, mesh};
use crate::session::{Command, Opening};
use crate::text::msg;

pub enum Purpose {
    Open,
    Mesh,
    Save(Option<Next>),
    /// Only fills in the export dialog's folder.
    ExportFolder,
}

pub struct Picker {
    purpose: Purpose,
    folder: PathBuf,
    /// Folders first. Each has whether it is a file, and its name.
    entries: Vec<(bool, String)>,
    typed: String,
    /// The file that the user has been warned about replacing.
    warned: Option<PathBuf>,
    has_started: bool,
}

impl Picker {
    pub fn new(purpose: Purpose, near: Option<&Path>, name: &str) -> Self {
        let typed = if matches!(purpose, Purpose::Save(_)) { format!("{name}.toml") } else { String::new() };
        let mut picker =
            Self { purpose, folder: PathBuf::new(), entries: Vec::new(), typed, warned: None, has_started: false };
        picker.enter(near.map(file::folder_of).filter(|folder| folder.is_dir()).unwrap_or(&working_folder()));
        picker
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = std::fs::canonicalize(folder).unwrap_or(folder.to_owned());
        let is_wanted = |path: &Path| match self.purpose {
            Purpose::Mesh => mesh::is_mesh(path),
            Purpose::ExportFolder => false,
            _ => {
                path.extension().is_some_and(|x| x.eq_ignore_ascii_case("toml"))
                    || (matches!(self.purpose, Purpose::Open) && mesh::is_mesh(path))
            }
        };
        let all = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let named = all
            .filter(|path| path.is_dir() || is_wanted(path))
            .filter_map(|path| Some((!path.is_dir(), path.file_name()?.to_str()?.to_owned())));
        self.entries = named.filter(|(_, name)| !name.starts_with('.')).chain([(false, "..".to_owned())]).collect();
        self.entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    }

    /// Returns whether it is finished.
    pub(super) fn show(&mut self, ui: &mut Ui, window: &mut Window) -> bool {
        let (title, confirm) = match self.purpose {
            Purpose::Open => ("action-open", "open"),
            Purpose::Mesh => ("action-import-mesh", "open"),
            Purpose::Save(_) => ("action-save-as", if self.warned.is_some() { "replace" } else { "action-save" }),
            Purpose::ExportFolder => ("choose-folder", "choose-folder"),
        };
        ui.heading(window.say(title).trim_end_matches('…'));
        ui.add(Label::new(RichText::new(self.folder.to_string_lossy()).weak()).truncate());
        let mut field = TextEdit::singleline(&mut self.typed)
            .hint_text(window.say("file-name"))
            .desired_width(f32::INFINITY)
            .show(ui);
        if !std::mem::replace(&mut self.has_started, true) || ui.memory(|memory| memory.focused().is_none()) {
            use bevy_egui::egui::text::{CCursor, CCursorRange};
            field.response.request_focus();
            field
                .state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::default(), CCursor::new(self.typed.chars().count()))));
            field.state.store(ui.ctx(), field.response.id);
        }
        let mut is_confirmed = field.response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.warned.take_if(|_| field.response.changed());
        if let Some((is_file, name, is_double)) = self.list(ui) {
            if is_file {
                (self.typed, self.warned, is_confirmed) = (name, None, is_double);
            } else {
                self.enter(&self.folder.join(name));
            }
        }
        self.warned
            .iter()
            .for_each(|path| widgets::error(ui, window.tell(&msg!("file-exists", file = path.as_path()))));
        match buttons(ui, window, &[confirm, "cancel"]) {
            Some(1) => true,
            answer => (is_confirmed || answer.is_some()) && self.confirm(window),
        }
    }

    fn list(&self, ui: &mut Ui) -> Option<(bool, String, bool)> {
        let mut chosen = None;
        let scroll = ScrollArea::vertical()
            .id_salt(&self.folder)
            .auto_shrink(false)
            .max_height(240.0)
            .min_scrolled_height(240.0);
        scroll.show_rows(ui, 21.0, self.entries.len(), |ui, rows| {
            for (is_file, name) in &self.entries[rows] {
                let text = if *is_file { RichText::new(name) } else { RichText::new(format!("{name}/")).weak() };
                let button = Button::selectable(*is_file && *name == self.typed, text).right_text("").truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), 21.0)));
                chosen =
                    chosen.take().or(response.clicked().then(|| (*is_file, name.clone(), response.double_clicked())));
            }
        });
        chosen
    }

    fn confirm(&mut self, window: &mut Window) -> bool {
        let mut path = resolve(&self.folder, &self.typed);
        match &mut self.purpose {
            Purpose::ExportFolder => {
                (window.desk.export.folder, window.desk.dialog) = (Some(path), Some(Dialog::Export))
            }
            _ if path.is_dir() => {
                self.enter(&path);
                self.typed.clear();
                return false;
            }
            Purpose::Open => window.leave_for(Next::Open(Opening::File(path))),
            Purpose::Mesh => window.commands.push(Command::AddMesh(path)),
            Purpose::Save(then) => {
                if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                    path.as_mut_os_string().push(".toml");
                }
                if path.exists()
                    && window.session.file.path.as_ref() != Some(&path)
                    && self.warned.replace(path.clone()).as_ref() != Some(&path)
                {
                    return false;
                }
                window.save_to(path, then.take());
            }
        }
        true
    }
}

/// A typed name, or a whole path, which may start from `~`.
pub fn resolve(folder: &Path, typed: &str) -> PathBuf {
    match typed.trim().strip_prefix("~/").zip(dirs::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(typed.trim()),
    }
}

/// Where files go by default. Started from a desktop, the current folder is the root, which is no place for them.
pub fn working_folder() -> PathBuf {
    std::env::current_dir().ok().filter(|folder| folder.parent().is_some()).or_else(dirs::home_dir).unwrap_or_default()
}
