//! `oneframe render`: stills, video and GIF, with no display.
//!
//! Time comes from the frame number alone, so the same file always gives the same frames.

use std::path::PathBuf;

use super::encode::Encoder;
use super::excerpt;
use super::offscreen::Offscreen;
use super::options::RenderOptions;
use super::progress::{self, FrameProgress};
use super::recording_file::RecordingReader;
use super::soundtrack::Clips;
use super::subtitles::SubtitleWriter;
use crate::analysis::map::FailureMap;
use crate::app::film::director::Director;
use crate::app::film::png_file::png;
use crate::app::session::{CameraRig, Look, Opening};
use crate::explain::{Aids, ViewState};
use crate::methods::Method;
use crate::platform::atomic_file::AtomicFile;
use crate::platform::clock::Instant;
use crate::platform::terminal::tell;
use crate::scene::{Document, Format, Panel, Scene, Setup, View, file};
use crate::sim;
use crate::text::{Message, msg};

pub fn render(options: &RenderOptions) -> Result<(), Message> {
    render_document(options).inspect_err(|error| progress::tell_window(options, error))
}

fn render_document(options: &RenderOptions) -> Result<(), Message> {
    let format = options.check()?;
    progress::listen_for_interruption(options)?;
    let (document, mut inputs) =
        options.code.apply(Opening::File(options.scene.clone()).source()?)?;
    inputs.extend(options.recording.clone());
    for step in &document.steps {
        inputs.extend(step.narration.files().map(|audio| audio.found_at.clone()));
    }
    if document.main_scene().method == Method::Script && !shows_broken_code(&document, options) {
        document.main_scene().check_code()?;
    }
    for warning in sim::warnings(&Setup::new(document.main_scene().clone()), &document.view) {
        tell("warning", &warning);
    }
    if format == Format::Png {
        stills(&document, &inputs, options)
    } else {
        film(&document, &inputs, format, options)
    }
}

/// A lesson, a recording or the window's scene may have a failing script on purpose.
fn shows_broken_code(document: &Document, options: &RenderOptions) -> bool {
    options.code.file.is_none()
        && (document.is_lesson() || options.for_window || options.recording.is_some())
}

/// The map of `scene` with its axes and legend, and nothing else.
pub fn map_as_png(map: FailureMap, scene: Scene, look: Look) -> Result<Vec<u8>, Message> {
    const SIZE: [u32; 2] = [1280, 960];
    let view = View { panels: vec![Panel::Map], map: map.plan().axes.to_vec(), ..View::default() };
    let view_state = ViewState {
        aids: Aids { is_map_alone: true, ..Aids::default() },
        ..ViewState::new(scene.into(), view)
    };
    let mut offscreen = Offscreen::new(SIZE, look)?;
    offscreen.give_map(map);
    png(&offscreen.draw(&view_state, |_| {})?, SIZE)
}

/// One picture, or one for each step of a lesson. None replaces an old file until all are drawn.
fn stills(document: &Document, inputs: &[PathBuf], options: &RenderOptions) -> Result<(), Message> {
    let view_states = match &options.recording {
        Some(path) => vec![
            RecordingReader::open(path)?
                .view_state_at(options.from + options.seconds.unwrap_or(f64::INFINITY))?,
        ],
        None => excerpt::stills(document, options.step, options.tick)?,
    };
    let paths = file::numbered(&options.output, view_states.len());
    for path in &paths {
        file::check_output(path, inputs)?;
    }
    let mut files =
        paths.iter().map(|path| AtomicFile::beside(path)).collect::<Result<Vec<_>, _>>()?;
    let mut progress = FrameProgress::start(view_states.len() as u64, options);
    let mut offscreen = Offscreen::new(options.size, options.look)?;
    offscreen.shows_broken_code = shows_broken_code(document, options);
    for (view_state, file) in view_states.iter().zip(&mut files) {
        let pixels = offscreen.draw(view_state, |picture| {
            // A recording brings its own camera.
            if options.recording.is_none() {
                picture.view_state.eye =
                    CameraRig::default().aim(&picture.explanation(), false, picture.viewport.size);
            }
        })?;
        file.write(&png(&pixels, options.size)?)?;
        progress.advance()?;
    }
    for file in files {
        file.commit()?;
    }
    progress.finish(&match paths.as_slice() {
        [first, .., last] => msg!("wrote-slides", first = first.as_path(), last = last.as_path()),
        _ => msg!("saved", file = options.output.as_path()),
    });
    Ok(())
}

fn film(
    document: &Document,
    inputs: &[PathBuf],
    format: Format,
    options: &RenderOptions,
) -> Result<(), Message> {
    for path in std::iter::once(&options.output).chain(&options.subtitles) {
        file::check_output(path, inputs)?;
    }
    let started = Instant::now();
    let look = options.look;
    let document = excerpt::excerpt(document, options.step, options.tick)?;
    let mut recording = options.recording.as_deref().map(RecordingReader::open).transpose()?;
    let mut clips = None;
    if format.needs_ffmpeg() && recording.is_none() {
        clips = Clips::decode(&document, look.language, options.step.unwrap_or(1))?;
    }
    let narration = clips.as_ref().map_or(Vec::new(), Clips::seconds);
    let mut director = Director::new(&document, look.language, options.seconds, &narration);
    let seconds = options
        .seconds
        .or(recording.as_ref().map(RecordingReader::seconds))
        .unwrap_or(director.seconds());
    let frames = options.frames(seconds)?;
    let film_seconds = frames as f64 / f64::from(options.fps);
    let sound = clips.map(|clips| clips.mix(&director.step_starts, film_seconds)).transpose()?;
    let mut captions = options.subtitles.as_deref().map(SubtitleWriter::beside).transpose()?;
    let mut progress = FrameProgress::start(frames, options);
    let mut encoder =
        Encoder::start(format, &options.output, options.size, options.fps, sound.as_deref())?;
    let mut offscreen = Offscreen::new(options.size, look)?;
    offscreen.shows_broken_code = shows_broken_code(&document, options);
    for frame in 0..frames {
        let time = frame as f64 / f64::from(options.fps);
        let pixels = match &mut recording {
            Some(recording) => {
                offscreen.draw(&recording.view_state_at(options.from + time)?, |_| {})?
            }
            None => {
                offscreen.draw(&director.view_state_at(time), |picture| director.aim(picture))?
            }
        };
        if let Some(captions) = &mut captions {
            captions.note(time, offscreen.picture());
        }
        // Ctrl-C also stops ffmpeg, and then it is the interruption that should be named.
        let sent = encoder.send(pixels);
        progress.advance().and(sent)?;
    }
    let waited = encoder.finish()?;
    if let Some(captions) = captions {
        captions.finish(film_seconds)?;
    }
    progress.finish(&msg!("wrote-film", file = options.output.as_path(), frames = frames as usize));
    if options.stats {
        let total = started.elapsed().as_secs_f64();
        let drawing = offscreen.drawing.as_secs_f64();
        let encoding = waited.as_secs_f64();
        let stats = serde_json::json!({
            "frames": frames,
            "drawn": offscreen.drawn,
            "seconds": total,
            "drawing": drawing,
            "encoding": encoding,
            "other": total - drawing - encoding,
        });
        progress::print(&stats.to_string());
    }
    Ok(())
}
