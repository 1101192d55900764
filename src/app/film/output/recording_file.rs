//! The file of a recording, with one line of JSON for each change in what the window showed.
//!
//! The window writes it as things happen. The renderer reads it later, and interpolates the frames
//! in between.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::recent_edits::RecentEdits;
use crate::explain::{Aids, Caption, KeptFlight, PenPoint, ViewState};
use crate::figure::Symbol;
use crate::figure::eye::Eye;
use crate::figure::number::rounded;
use crate::platform::clock::Instant;
use crate::platform::files::{File, NamedTempFile, TempPath};
use crate::scene::node::{Data, Node};
use crate::scene::read::Reader;
use crate::scene::value::{FieldValue, HasFields};
use crate::scene::{Camera, Choice, Document, Form, LessonStep, Scene, View, write};
use crate::text::{Message, Words, msg};

/// After a pause, a move began at most this many seconds before it was recorded.
const LONGEST_FRAME: f64 = 0.35;

/// One line of the file. Most fields are those of [`ViewState`].
#[derive(Clone, Default, Serialize, Deserialize)]
struct Entry {
    seconds: f64,
    /// The scene, view and caption as a file, whenever they have changed.
    text: Option<String>,
    tick: u32,
    l: f64,
    eye: Eye,
    #[serde(rename = "lit")]
    hovered: Option<String>,
    #[serde(rename = "veiled")]
    hides_result: bool,
    #[serde(default)]
    hides_forecast: bool,
    #[serde(default)]
    aids: Aids,
    /// How many of the last entry's pen points are still there, and the points drawn since.
    #[serde(default)]
    drawing: (usize, Vec<PenPoint>),
    #[serde(default)]
    has_kept_flight: bool,
    /// The kept flight, whenever it has changed.
    kept_flight: Option<Arc<KeptFlight>>,
    is_playing: bool,
    /// A drag or a glide is under way, so the states in between are real too.
    is_smooth: bool,
}

pub struct RecordingFile {
    file: File,
    path: PathBuf,
    /// A recording that was given no path is deleted when this is dropped.
    _temporary: Option<TempPath>,
    pub started: Instant,
    seconds: f64,
    last: Option<(ViewState, Entry)>,
}

fn failed(error: impl ToString) -> Message {
    msg!("recording-failed", cause = error.to_string())
}

impl RecordingFile {
    pub fn new(place: Option<&Path>) -> Result<Self, Message> {
        let (path, temporary) = match place {
            Some(path) => (path.to_owned(), None),
            None => {
                let temporary = NamedTempFile::new().map_err(failed)?.into_temp_path();
                (temporary.to_path_buf(), Some(temporary))
            }
        };
        let file = File::create(&path).map_err(failed)?;
        Ok(Self {
            file,
            path,
            _temporary: temporary,
            started: Instant::now(),
            seconds: 0.0,
            last: None,
        })
    }

    /// Opens a recording that a crash cut short.
    pub fn reopen(path: &Path) -> Result<Self, Message> {
        let file = File::open(path).map_err(failed)?;
        let seconds = RecordingReader::open(path)?.seconds;
        Ok(Self {
            file,
            path: path.to_owned(),
            _temporary: None,
            started: Instant::now(),
            seconds,
            last: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Writes an entry, unless nothing has changed since the last.
    pub fn record(
        &mut self,
        seconds: f64,
        view_state: &ViewState,
        is_playing: bool,
        is_smooth: bool,
    ) -> Result<(), Message> {
        let last = self.last.as_ref();
        if let Some((last, entry)) = last
            && last == view_state
            && entry.is_playing == is_playing
            && entry.is_smooth == is_smooth
        {
            return Ok(());
        }
        let setting = Setting::of(view_state);
        let mut text = None;
        if last.is_none_or(|(last, _)| Setting::of(last) != setting) {
            // A drag changes the scene in every frame, and an embedded mesh can be megabytes long.
            let meshes = embedded_meshes(&view_state.scene);
            let has_new_meshes =
                last.is_none_or(|(last, _)| embedded_meshes(&last.scene) != meshes);
            let lesson = setting.into_lesson();
            text = Some(if has_new_meshes {
                write::fresh(&lesson)
            } else {
                write::without_carried(&lesson)
            });
        }
        let old_points = last.map_or(&[][..], |(last, _)| last.drawing.as_slice());
        let points = view_state.drawing.as_slice();
        let unchanged = old_points.iter().zip(points).take_while(|(old, new)| old == new).count();
        let has_new_flight =
            last.is_none_or(|(last, _)| last.kept_flight != view_state.kept_flight);
        let entry = Entry {
            seconds,
            text,
            tick: view_state.view.tick,
            l: view_state.l,
            eye: view_state.eye,
            hovered: view_state.hovered.map(Symbol::text),
            hides_result: view_state.hides_result,
            hides_forecast: view_state.hides_forecast,
            aids: view_state.aids.clone(),
            drawing: (unchanged, points[unchanged..].to_vec()),
            has_kept_flight: view_state.kept_flight.is_some(),
            kept_flight: view_state.kept_flight.clone().filter(|_| has_new_flight),
            is_playing,
            is_smooth,
        };
        self.write(&entry)?;
        self.last = Some((view_state.clone(), entry));
        Ok(())
    }

    /// Marks the end, so that a final pause is part of the film.
    pub fn finish(&mut self) -> Result<(), Message> {
        let Some((_, last)) = self.last.take() else { return Ok(()) };
        let seconds = self.started.elapsed().as_secs_f64().max(last.seconds);
        self.write(&Entry { seconds, text: None, ..last })
    }

    fn write(&mut self, entry: &Entry) -> Result<(), Message> {
        self.seconds = entry.seconds;
        self.file
            .write_all((serde_json::to_string(entry).map_err(failed)? + "\n").as_bytes())
            .map_err(failed)
    }
}

/// The path and text of each mesh that the scene holds in itself.
fn embedded_meshes(scene: &Scene) -> Vec<(&str, &Arc<str>)> {
    let mut texts = Vec::new();
    for body in &scene.bodies {
        if let Form::Mesh { file, .. } = &body.form {
            texts.extend(file.carried.as_ref().map(|text| (file.path.as_str(), text)));
        }
    }
    texts
}

/// The part of a view state that seldom changes, and so is written only when it does.
#[derive(PartialEq)]
struct Setting {
    scene: Arc<Scene>,
    view: View,
    caption: Option<Caption>,
}

impl Setting {
    fn of(state: &ViewState) -> Self {
        let camera = Camera::of(state.view.camera.framing);
        let view = View { tick: 0, camera, ..state.view.clone() };
        Self { scene: state.scene.clone(), view, caption: state.caption.clone() }
    }

    /// A lesson with one step, which the scene files' own writer and reader can handle.
    fn into_lesson(self) -> Document {
        let Caption { title, paragraphs, choices } = self.caption.unwrap_or_default();
        let mut paragraphs = paragraphs.into_iter();
        let step = LessonStep {
            scene: self.scene,
            view: self.view,
            title,
            caption: paragraphs.next().unwrap_or_default(),
            reveal: paragraphs.next().unwrap_or_default(),
            hint: paragraphs.next().unwrap_or_default(),
            hints: paragraphs.collect(),
            choices: choices.into_iter().map(|text| Choice { text, ..Choice::default() }).collect(),
            ..LessonStep::default()
        };
        write::with_absolute_paths(&Document { steps: vec![step], ..Document::default() })
    }
}

/// Reads a recording forwards, holding only the two entries on either side of the present.
pub struct RecordingReader {
    lines: Lines<BufReader<File>>,
    reader: Reader<'static>,
    seconds: f64,
    before: (Entry, ViewState),
    after: Option<(Entry, ViewState)>,
    edits: RecentEdits,
}

impl RecordingReader {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let lines = || File::open(path).map(|file| BufReader::new(file).lines()).map_err(failed);
        let last: Entry =
            serde_json::from_str(&lines()?.map_while(Result::ok).last().unwrap_or_default())
                .map_err(failed)?;
        let before = (Entry::default(), ViewState::new(Arc::default(), View::default()));
        let mut playback = Self {
            lines: lines()?,
            reader: Reader::new(Path::new(".")),
            seconds: last.seconds,
            before,
            after: None,
            edits: RecentEdits::default(),
        };
        playback.before = playback.next()?.ok_or_else(|| failed(""))?;
        playback.after = playback.next()?;
        Ok(playback)
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    fn next(&mut self) -> Result<Option<(Entry, ViewState)>, Message> {
        let Some(line) = self.lines.next() else { return Ok(None) };
        let entry: Entry = serde_json::from_str(&line.map_err(failed)?).map_err(failed)?;
        let mut view_state = self.before.1.clone();
        if let Some(text) = &entry.text
            && let Some(mut step) = self.reader.text(text, "")?.steps.pop()
        {
            let choices = step.choices.drain(..).map(|choice| choice.text).collect();
            let paragraphs: Vec<Words> =
                step.texts().filter(|words| !words.is_empty()).cloned().collect();
            view_state.scene = step.scene;
            view_state.view = step.view;
            view_state.caption = Some(Caption { title: step.title, paragraphs, choices });
        }

        view_state.view.tick = entry.tick;
        view_state.l = entry.l;
        view_state.eye = entry.eye;
        view_state.hovered = entry.hovered.as_deref().and_then(Symbol::from_text);
        view_state.hides_result = entry.hides_result;
        view_state.hides_forecast = entry.hides_forecast;
        view_state.aids = entry.aids.clone();
        let (unchanged, drawn) = &entry.drawing;
        let points = Arc::make_mut(&mut view_state.drawing);
        points.truncate(*unchanged);
        points.extend(drawn);
        if entry.kept_flight.is_some() || !entry.has_kept_flight {
            view_state.kept_flight = entry.kept_flight.clone();
        }
        Ok(Some((entry, view_state)))
    }

    /// What to show `seconds` into the recording. Times must not go backwards.
    pub fn view_state_at(&mut self, seconds: f64) -> Result<ViewState, Message> {
        while let Some(reached) = self.after.take_if(|(entry, _)| entry.seconds <= seconds) {
            self.edits.note(reached.0.seconds, &self.before.1, &reached.1);
            self.before = reached;
            self.after = self.next()?;
        }
        let mut view_state = self.between_entries(seconds);
        view_state.aids.changes = self.edits.lines(seconds, &view_state);
        Ok(view_state)
    }

    fn between_entries(&self, seconds: f64) -> ViewState {
        let (entry, mut view_state) = self.before.clone();
        let Some((next, later)) = &self.after else { return view_state };
        if !entry.is_playing && !entry.is_smooth {
            return view_state;
        }
        let start = if entry.is_playing {
            entry.seconds
        } else {
            entry.seconds.max(next.seconds - LONGEST_FRAME)
        };
        let fraction = ((seconds - start) / (next.seconds - start)).clamp(0.0, 1.0);
        view_state.eye = view_state.eye.mix(&later.eye, fraction);
        let moves_on = if entry.is_playing {
            later.time() > view_state.time()
        } else {
            later.view.tick == view_state.view.tick && later.l != view_state.l
        };
        if moves_on && fraction > 0.0 {
            // While the walker is steered, only the later scene has the ticks in between.
            if later.scene.steering != view_state.scene.steering {
                view_state.scene = later.scene.clone();
            }
            view_state.set_time(view_state.time() + fraction * (later.time() - view_state.time()));
        }
        if entry.is_smooth
            && fraction > 0.0
            && view_state.scene != later.scene
            && let Some(between) = interpolate_scene(&view_state.scene, &later.scene, fraction)
        {
            view_state.scene = Arc::new(between);
        }
        view_state
    }
}

/// The scene part of the way through a drag. It is simulated like any other, so its numbers are
/// true.
fn interpolate_scene(from: &Scene, to: &Scene, fraction: f64) -> Option<Scene> {
    if from.bodies.len() != to.bodies.len() {
        return None;
    }
    let mut scene = from.clone();
    for (body, goal) in scene.bodies.iter_mut().zip(&to.bodies) {
        if body == goal || body.form.kind() != goal.form.kind() {
            continue;
        }
        for (field, goal) in body.fields().into_iter().zip(goal.clone().fields()) {
            field
                .value
                .read(&interpolate_data(&field.value.write(), &goal.value.write(), fraction))
                .ok()?;
        }
    }
    scene
        .gravity
        .read(&interpolate_data(&from.gravity.write(), &to.gravity.write(), fraction))
        .ok()?;
    let restitution =
        interpolate_data(&from.restitution.write(), &to.restitution.write(), fraction);
    scene.restitution.read(&restitution).ok()?;
    scene.check().is_ok().then_some(scene)
}

/// Interpolates numbers, alone or in lists. Anything else stays as in `from`.
fn interpolate_data(from: &Data, to: &Data, fraction: f64) -> Data {
    match (from, to) {
        (Data::Number(a), Data::Number(b)) if a != b => {
            Data::Number(rounded(a + fraction * (b - a), 4).clamp(a.min(*b), a.max(*b)))
        }
        (Data::List(a), Data::List(b)) if a.len() == b.len() => Data::List(
            a.iter()
                .zip(b)
                .map(|(a, b)| Node::from(interpolate_data(&a.data, &b.data, fraction)))
                .collect(),
        ),
        _ => from.clone(),
    }
}
