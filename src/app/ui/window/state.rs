//! The resources that hold the state of the window itself, as opposed to the work in it.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use bevy_egui::egui::Key;

use super::file_picker::{FilePicker, working_folder};
use super::messages::{Next, Request};
use crate::app::session::Command;
use crate::app::view::drag::Drag;
use crate::app::view::handles::Handle;
use crate::explain::Aids;
use crate::figure::sketch::Stretch;
use crate::geometry::DVec3;
use crate::platform::clock::Instant;
use crate::scene::Format;
use crate::scene::file::{folder_of, numbered};
use crate::text::Message;

#[derive(Resource, Default)]
pub struct OpenDialog(pub Option<Dialog>);

pub enum Dialog {
    Help,
    Scenes,
    Course,
    /// With what has been typed into its search field.
    Glossary(String),
    Functions,
    /// The steps of the open lesson.
    Steps,
    Add,
    /// Which task to start an empty function for.
    Tasks,
    Export,
    Links(LinksForm),
    /// Shows what will be handed in, with the learner's name as far as it has been typed.
    HandIn(String),
    FilePicker(Box<FilePicker>),
    /// Asks before a save replaces the file at the path. `Next` is done after the save.
    Replace(PathBuf, Option<Next>),
    /// Asks before the command replaces the file at the path.
    ReplaceBy(PathBuf, Box<Command>),
    /// Asks whether to save before doing `Next`.
    Unsaved(Next),
    /// Quitting would lose exercise code that could not be stored.
    UnstoredCode,
    /// Shows nothing: a save is under way, and `Next` is done if it succeeds.
    Saving(Next),
    /// Asks before the request loses a recording that has not been exported.
    Unexported(Request),
    /// Quitting waits for an export to end.
    Exporting {
        is_stopping: bool,
    },
    /// Asks before an export to the path replaces the listed files.
    ReplaceExport(PathBuf, Vec<PathBuf>),
    /// Offers the work that a crash left, which the message describes.
    Recover(Message),
}

/// What has been typed into the dialog for links.
pub struct LinksForm {
    pub site: String,
    pub pasted: String,
    pub error: Option<Message>,
}

#[derive(Resource, Default)]
pub struct Modes {
    /// The window is one step in another page, with no menus and no way on.
    pub is_embedded: bool,
    pub is_presenting: bool,
    pub shows_pointer: bool,
    pub shows_keys: bool,
    /// Dragging in the view draws, and does not orbit.
    pub has_pen: bool,
    /// In a lesson or a presentation, the comparison is on show until the page is turned.
    pub shows_comparison: bool,
}

#[derive(Resource, Default)]
pub struct Pointer {
    pub handles: Vec<Handle>,
    pub hovered: Option<Handle>,
    /// The drag in progress, with the sketch's `stretch` and `is_detailed` at its start. Both are
    /// held during the drag, so that the handle does not jump.
    pub drag: Option<(Drag, (Stretch, bool))>,
    /// Whether a button is down, as it is while the camera or a number is dragged.
    pub is_pressing: bool,
}

#[derive(Resource, Default)]
pub struct Keyboard {
    /// Whether a text field has the focus.
    pub is_typing: bool,
    /// Whether the keys steer the walker.
    pub is_steering: bool,
    /// The keys that steered and are still down. Once steering has stopped, their repeats must not
    /// turn into shortcuts.
    pub steering_keys: Vec<Key>,
    /// The direction that is pressed on a touch screen's pad, as (right, up, away).
    pub steering_pad: DVec3,
    /// The name of the last key pressed and when that was, for a presenter to show.
    pub last_key: Option<(String, Instant)>,
    /// The scene key, such as "velocity", whose field should take the focus next.
    pub wants_focus: Option<&'static str>,
    /// Whether the lesson editor's caption should take the focus.
    pub wants_caption: bool,
    /// Whether the code editor should take the focus.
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

/// The picture sizes that the export dialog offers, in pixels.
pub const SIZES: [[u32; 2]; 5] =
    [[640, 360], [1280, 720], [1920, 1080], [3840, 2160], [1080, 1920]];

/// The export dialog's choices. They outlast the dialog, so that exporting again takes one key.
#[derive(Resource)]
pub struct ExportForm {
    pub format: Format,
    pub size: [u32; 2],
    pub fps: u32,
    pub with_subtitles: bool,
    /// Whether to export the recording in place of the document. `None` if there is no recording.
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
        if self.has_subtitles(steps) {
            files.push(output.with_extension("srt"));
        }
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
