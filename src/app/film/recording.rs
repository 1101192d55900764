//! The systems that record what the window shows.

use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;

use super::recording_file::RecordingFile;
use crate::app::graphics;
use crate::app::session::Session;
use crate::app::ui::window::{Dialog, ExportForm, FilmStatus, OpenDialog, Pointer, Request};
use crate::explain::ViewState;
use crate::platform::background;

/// The recording being made, or the last one.
#[derive(Resource, Default)]
pub struct Recording {
    pub take: Option<RecordingFile>,
    /// While this is kept, the window wakes each second to show the length.
    ticker: Option<Sender<()>>,
}

/// A file that outlives a crash. Without one, a recording is a temporary file.
#[derive(Resource, Default)]
pub struct RecordingPlace(pub Option<PathBuf>);

#[derive(bevy::ecs::system::SystemParam)]
pub struct RecordingControls<'w> {
    recording: ResMut<'w, Recording>,
    place: Res<'w, RecordingPlace>,
    film: ResMut<'w, FilmStatus>,
    form: ResMut<'w, ExportForm>,
    dialog: ResMut<'w, OpenDialog>,
    session: ResMut<'w, Session>,
}

impl RecordingControls<'_> {
    fn start(&mut self, event_loop: Option<&EventLoopProxyWrapper>) {
        match RecordingFile::new(self.place.0.as_deref()) {
            Ok(take) => self.recording.take = Some(take),
            Err(error) => return self.session.report(Err(error)),
        }
        self.film.is_recording = true;
        self.film.is_unexported = true;
        self.form.uses_recording = None;
        self.form.outcome = None;
        let (ticker, stopped) = channel();
        let wake = event_loop.map(graphics::waker);
        self.recording.ticker = Some(ticker);
        background::spawn(move || {
            while let Some(wake) = &wake
                && stopped.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout)
            {
                wake();
            }
        });
    }

    fn stop(&mut self) {
        self.film.is_recording = false;
        self.recording.ticker = None;
        let Some(take) = &mut self.recording.take else { return };
        if let Err(error) = take.finish() {
            self.session.report(Err(error));
        }
        // Whole tenths, to be short in the trim's fields.
        self.film.seconds = (take.seconds() * 10.0).ceil().max(1.0) / 10.0;
        self.form.trim = [0.0, self.film.seconds];
        self.form.uses_recording = Some(true);
        self.dialog.0 = Some(Dialog::Export);
    }
}

pub fn adopt_recovered(mut recorder: RecordingControls) {
    if std::mem::take(&mut recorder.film.is_recovered)
        && let Some(path) = &recorder.place.0
    {
        match RecordingFile::reopen(path) {
            Ok(take) => {
                recorder.recording.take = Some(take);
                recorder.film.is_unexported = true;
                recorder.stop();
            }
            Err(error) => recorder.session.report(Err(error)),
        }
    }
}

pub fn toggle_recording(
    mut requests: MessageReader<Request>,
    mut recorder: RecordingControls,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
) {
    for request in requests.read() {
        match request {
            Request::ToggleRecording if recorder.film.is_recording => recorder.stop(),
            Request::ToggleRecording if recorder.film.is_unexported => {
                recorder.dialog.0 = Some(Dialog::Unexported(Request::RecordAnew));
            }
            Request::ToggleRecording | Request::RecordAnew => recorder.start(event_loop.as_deref()),
            _ => {}
        }
    }
}

pub fn record_frame(mut recorder: RecordingControls, pointer: Res<Pointer>) {
    let RecordingControls { recording, film, session, .. } = &mut recorder;
    let (true, Some(take)) = (film.is_recording, &mut recording.take) else { return };
    film.seconds = take.started.elapsed().as_secs_f64();
    let view_state = ViewState { aids: film.aids.clone(), ..session.view_state.clone() };
    if let Err(error) = take.note_at(
        film.seconds,
        &view_state,
        session.playback.is_playing,
        pointer.is_pressing || session.camera.is_gliding(),
    ) {
        recorder.stop();
        recorder.session.report(Err(error));
    }
}
