//! The state of the window itself, apart from the work in it.

use std::path::PathBuf;

use bevy::prelude::Resource;

use super::messages::Next;
use super::picker::{Picker, working_folder};
use crate::figure::sketch::Stretch;
use crate::scene::Format;
use crate::scene::file::folder_of;
use crate::text::Message;
use crate::view::handles::{Drag, Handle};

#[derive(Resource, Default)]
pub struct OpenDialog(pub Option<Dialog>);

pub enum Dialog {
    Help,
    Course,
    Add,
    Export,
    Picker(Box<Picker>),
    /// Saving would replace this file. If it does, this comes next.
    Replace(PathBuf, Option<Next>),
    Unsaved(Next),
    /// A save is under way. If it succeeds, this comes next.
    Saving(Next),
    /// Quitting would lose a recording.
    Unexported,
    Recover,
}

#[derive(Resource, Default)]
pub struct Modes {
    pub is_presenting: bool,
    pub shows_pointer: bool,
    pub shows_keys: bool,
    /// Which to show when there is no room for both the code and the comparison.
    pub prefers_comparison: bool,
}

#[derive(Resource, Default)]
pub struct Pointer {
    pub handles: Vec<Handle>,
    pub hovered: Option<Handle>,
    /// A handle being dragged, and the look of the sketch when it was grabbed.
    pub drag: Option<(Drag, (Stretch, bool))>,
    /// Whether it is down, moving the camera or a number.
    pub is_pressing: bool,
}

#[derive(Resource, Default)]
pub struct Keyboard {
    /// Whether a text field has it.
    pub is_typing: bool,
    pub last_key: Option<String>,
    /// The key of the field that should take it next.
    pub wants_focus: Option<&'static str>,
    pub wants_caption: bool,
}

#[derive(Resource, Default)]
pub struct FilmStatus {
    pub is_previewing: bool,
    pub is_recording: bool,
    /// Whether there is a recording that has not been exported.
    pub is_unexported: bool,
}

pub const SIZES: [[u32; 2]; 5] = [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1920]];

/// The dialog's choices. They last, so that exporting again is one key.
#[derive(Resource)]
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
    pub(super) name: Option<String>,
    /// A file that may be replaced without asking again.
    pub(super) approved: Option<PathBuf>,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self {
            format: Format::Mp4,
            size: SIZES[1],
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
