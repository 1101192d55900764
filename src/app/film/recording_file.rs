//! Record: the window notes what it shows and when, and the renderer later draws every frame in
//! between.
//!
//! A take is a file with one JSON line for each change.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::explain::{Aids, Caption, ViewState};
use crate::figure::Symbol;
use crate::figure::eye::Eye;
use crate::figure::number::rounded;
use crate::platform::clock::Instant;
use crate::platform::files::{File, NamedTempFile, TempPath};
use crate::scene::node::{Data, Node};
use crate::scene::read::Reader;
use crate::scene::value::{FieldValue, HasFields};
use crate::scene::{Camera, Document, Form, LessonStep, Scene, View, write};
use crate::text::{Message, Words, msg};

/// After a pause, a move began at most this many seconds before it was noted.
const LONGEST_FRAME: f64 = 0.35;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Note {
    seconds: f64,
    /// The scene, view and caption as a file, whenever they have changed.
    text: Option<String>,
    tick: u32,
    l: f64,
    eye: Eye,
    lit: Option<String>,
    veiled: bool,
    #[serde(default)]
    aids: Aids,
    is_playing: bool,
    /// A drag or a glide is under way, so the states in between are real too.
    is_smooth: bool,
}

pub struct RecordingFile {
    file: File,
    path: PathBuf,
    /// If it has no place of its own, it goes when this does.
    _temporary: Option<TempPath>,
    pub started: Instant,
    seconds: f64,
    last: Option<(ViewState, Note)>,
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

    /// One that a crash cut short.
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

    pub fn note_at(
        &mut self,
        seconds: f64,
        view_state: &ViewState,
        is_playing: bool,
        is_smooth: bool,
    ) -> Result<(), Message> {
        let last = self.last.as_ref();
        if last.is_some_and(|(last, note)| {
            last == view_state && (note.is_playing, note.is_smooth) == (is_playing, is_smooth)
        }) {
            return Ok(());
        }
        let setting = |view_state: &ViewState| {
            (
                view_state.scene.clone(),
                View {
                    tick: 0,
                    camera: Camera::of(view_state.view.camera.framing),
                    ..view_state.view.clone()
                },
                view_state.caption.clone(),
            )
        };
        // A drag changes the scene in every frame, and the text of a carried mesh can be megabytes
        // long.
        let has_new_meshes =
            || last.is_none_or(|(last, _)| carried(&last.scene) != carried(&view_state.scene));
        let has_changed = last.is_none_or(|(last, _)| setting(last) != setting(view_state));
        let text = has_changed.then(|| as_file(setting(view_state), has_new_meshes()));
        let lit = view_state.hovered.map(Symbol::text);
        let note = Note {
            seconds,
            text,
            tick: view_state.view.tick,
            l: view_state.l,
            eye: view_state.eye,
            lit,
            veiled: view_state.hides_result,
            aids: view_state.aids.clone(),
            is_playing,
            is_smooth,
        };
        self.write(&note)?;
        self.last = Some((view_state.clone(), note));
        Ok(())
    }

    /// Marks the end, so that a final pause is part of the film.
    pub fn finish(&mut self) -> Result<(), Message> {
        let last = self.last.take().map(|(_, note)| Note {
            seconds: self.started.elapsed().as_secs_f64().max(note.seconds),
            text: None,
            ..note
        });
        last.map_or(Ok(()), |note| self.write(&note))
    }

    fn write(&mut self, note: &Note) -> Result<(), Message> {
        self.seconds = note.seconds;
        self.file
            .write_all((serde_json::to_string(note).map_err(failed)? + "\n").as_bytes())
            .map_err(failed)
    }
}

fn carried(scene: &Scene) -> Vec<(&str, &Arc<str>)> {
    let mut texts = Vec::new();
    for body in &scene.bodies {
        if let Form::Mesh { file, .. } = &body.form {
            texts.extend(file.carried.as_ref().map(|text| (file.path.as_str(), text)));
        }
    }
    texts
}

fn as_file(
    (scene, view, caption): (Arc<Scene>, View, Option<Caption>),
    with_meshes: bool,
) -> String {
    let Caption { title, paragraphs } = caption.unwrap_or_default();
    let mut paragraphs = paragraphs.into_iter();
    let [caption, reveal, hint] = [(); 3].map(|()| paragraphs.next().unwrap_or_default());
    let step = LessonStep {
        scene,
        view,
        title,
        caption,
        reveal,
        hint,
        hints: paragraphs.collect(),
        ..LessonStep::default()
    };
    let document =
        write::with_absolute_paths(&Document { steps: vec![step], ..Document::default() });
    if with_meshes { write::fresh(&document) } else { write::without_carried(&document) }
}

/// Reads a take forwards, holding only the two notes on either side of the present.
pub struct RecordingReader {
    lines: Lines<BufReader<File>>,
    reader: Reader<'static>,
    seconds: f64,
    before: (Note, ViewState),
    after: Option<(Note, ViewState)>,
}

impl RecordingReader {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let lines = || File::open(path).map(|file| BufReader::new(file).lines()).map_err(failed);
        let last: Note =
            serde_json::from_str(&lines()?.map_while(Result::ok).last().unwrap_or_default())
                .map_err(failed)?;
        let before = (Note::default(), ViewState::new(Arc::default(), View::default()));
        let mut playback = Self {
            lines: lines()?,
            reader: Reader::new(Path::new(".")),
            seconds: last.seconds,
            before,
            after: None,
        };
        playback.before = playback.next()?.ok_or_else(|| failed(""))?;
        playback.after = playback.next()?;
        Ok(playback)
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    fn next(&mut self) -> Result<Option<(Note, ViewState)>, Message> {
        let Some(line) = self.lines.next() else { return Ok(None) };
        let note: Note = serde_json::from_str(&line.map_err(failed)?).map_err(failed)?;
        let mut view_state = self.before.1.clone();
        if let Some(step) = note
            .text
            .as_ref()
            .map(|text| self.reader.text(text, ""))
            .transpose()?
            .and_then(|mut document| document.steps.pop())
        {
            let paragraphs: Vec<Words> =
                step.texts().filter(|words| !words.is_empty()).cloned().collect();
            view_state.scene = step.scene;
            view_state.view = step.view;
            view_state.caption = Some(Caption { title: step.title, paragraphs });
        }

        view_state.view.tick = note.tick;
        view_state.l = note.l;
        view_state.eye = note.eye;
        view_state.hovered = note.lit.as_deref().and_then(Symbol::from_text);
        view_state.hides_result = note.veiled;
        view_state.aids = note.aids.clone();
        Ok(Some((note, view_state)))
    }

    /// Times must not go backwards.
    pub fn view_state_at(&mut self, seconds: f64) -> Result<ViewState, Message> {
        while let Some(reached) = self.after.take_if(|(note, _)| note.seconds <= seconds) {
            self.before = reached;
            self.after = self.next()?;
        }
        let (note, mut view_state) = self.before.clone();
        let Some((next, later)) = &self.after else { return Ok(view_state) };
        if !note.is_playing && !note.is_smooth {
            return Ok(view_state);
        }
        let start = if note.is_playing {
            note.seconds
        } else {
            note.seconds.max(next.seconds - LONGEST_FRAME)
        };
        let share = ((seconds - start) / (next.seconds - start)).clamp(0.0, 1.0);
        view_state.eye = view_state.eye.mix(&later.eye, share);
        let moves_on = if note.is_playing {
            later.time() > view_state.time()
        } else {
            later.view.tick == view_state.view.tick && later.l != view_state.l
        };
        if moves_on && share > 0.0 {
            view_state.set_time(view_state.time() + share * (later.time() - view_state.time()));
        }
        if note.is_smooth
            && share > 0.0
            && view_state.scene != later.scene
            && let Some(between) = blend(&view_state.scene, &later.scene, share)
        {
            view_state.scene = Arc::new(between);
        }
        Ok(view_state)
    }
}

/// The scene part of the way through a drag. It is simulated like any other, so its numbers are
/// true.
fn blend(from: &Scene, to: &Scene, share: f64) -> Option<Scene> {
    if from.bodies.len() != to.bodies.len() {
        return None;
    }
    let mut scene = from.clone();
    for (body, goal) in scene
        .bodies
        .iter_mut()
        .zip(&to.bodies)
        .filter(|(body, goal)| body != goal && body.form.kind() == goal.form.kind())
    {
        for (field, goal) in body.fields().into_iter().zip(goal.clone().fields()) {
            field.value.read(&between(&field.value.write(), &goal.value.write(), share)).ok()?;
        }
    }
    scene.gravity.read(&between(&from.gravity.write(), &to.gravity.write(), share)).ok()?;
    scene.check().is_ok().then_some(scene)
}

fn between(from: &Data, to: &Data, share: f64) -> Data {
    match (from, to) {
        (Data::Number(a), Data::Number(b)) if a != b => {
            Data::Number(rounded(a + share * (b - a), 4).clamp(a.min(*b), a.max(*b)))
        }
        (Data::List(a), Data::List(b)) if a.len() == b.len() => Data::List(
            a.iter().zip(b).map(|(a, b)| Node::from(between(&a.data, &b.data, share))).collect(),
        ),
        _ => from.clone(),
    }
}
