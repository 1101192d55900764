//! The state of the window itself, apart from the work in it.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;

use super::messages::{Next, Request};
use super::picker::{Picker, working_folder};
use crate::app::view::drag::Drag;
use crate::app::view::handles::Handle;
use crate::explain::Aids;
use crate::figure::sketch::Stretch;
use crate::scene::Format;
use crate::scene::file::{folder_of, numbered};
use crate::text::Message;

#[derive(Resource, Default)]
pub struct OpenDialog(pub Option<Dialog>);

pub enum Dialog {
    Help,
    Course,
    Add,
    /// Which task to start an empty function for.
    Tasks,
    Export,
    Picker(Box<Picker>),
    /// Saving would replace this file. If it does, this comes next.
    Replace(PathBuf, Option<Next>),
    Unsaved(Next),
    /// Quitting would lose exercise code that could not be stored.
    UnstoredCode,
    /// A save is under way. If it succeeds, this comes next.
    Saving(Next),
    /// This would lose a recording.
    Unexported(Request),
    /// Quitting waits for an export to end.
    Exporting {
        is_stopping: bool,
    },
    /// An export to this path would replace these files.
    ReplaceExport(PathBuf, Vec<PathBuf>),
    /// With what there is to recover.
    Recover(Message),
}

#[derive(Resource, Default)]
pub struct Modes {
    pub is_presenting: bool,
    pub shows_pointer: bool,
    pub shows_keys: bool,
    /// In a lesson or a presentation, the comparison is on show until the page is turned.
    pub shows_comparison: bool,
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
    pub wants_code: bool,
}

#[derive(Resource, Default)]
pub struct FilmStatus {
    pub is_previewing: bool,
    pub is_recording: bool,
    /// Whether there is a recording that has not been exported.
    pub is_unexported: bool,
    /// A recording that a crash left has been taken back, and is yet to be read.
    pub is_recovered: bool,
    /// The length of the recording.
    pub seconds: f64,
    pub aids: Aids,
}

pub const SIZES: [[u32; 2]; 5] =
    [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1920]];

/// The dialog's choices. They last, so that exporting again is one key.
#[derive(Resource)]
pub struct ExportForm {
    pub format: Format,
    pub size: [u32; 2],
    pub fps: u32,
    pub with_subtitles: bool,
    /// Whether there is a recording, and if so whether it is what to export.
    pub uses_recording: Option<bool>,
    /// The part of the recording to export, in seconds.
    pub trim: [f64; 2],
    /// From 0 to 1, while an export runs.
    pub progress: Option<f32>,
    pub outcome: Option<Result<Message, Message>>,
    pub(super) folder: Option<PathBuf>,
    pub(super) name: Option<String>,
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
            trim: [0.0, 0.0],
        }
    }
}

impl ExportForm {
    pub fn has_subtitles(&self, steps: usize) -> bool {
        self.with_subtitles
            && steps > 0
            && self.format != Format::Png
            && self.uses_recording != Some(true)
    }

    /// Every file that an export to `output` writes, for a document with so many steps.
    pub fn files(&self, output: &Path, steps: usize) -> Vec<PathBuf> {
        let is_slides = self.format == Format::Png && self.uses_recording != Some(true);
        let mut files = numbered(output, if is_slides { steps } else { 1 });
        files.extend(self.has_subtitles(steps).then(|| output.with_extension("srt")));
        files
    }

    /// Where exports and screenshots go: beside the scene, unless the user has chosen.
    pub fn folder(&self, scene: Option<&Path>) -> PathBuf {
        self.folder
            .clone()
            .or(scene.map(|path| folder_of(path).to_owned()))
            .unwrap_or_else(working_folder)
    }
}
