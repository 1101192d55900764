//! The systems that record what the window shows.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;

use super::recording_file::RecordingFile;
use crate::app::film::plugin::RecordingPlace;
use crate::app::graphics;
use crate::app::session::Session;
use crate::app::ui::window::{Dialog, ExportForm, FilmStatus, OpenDialog, Pointer, Request};
use crate::explain::ViewState;

/// The recording being made, or the last one.
#[derive(Resource, Default)]
pub struct Recording {
    pub file: Option<RecordingFile>,
    /// While this is kept, the window wakes each second to show the length.
    ticker: Option<Sender<()>>,
}

/// The resources that starting or stopping a recording changes.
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
            Ok(recorded) => self.recording.file = Some(recorded),
            Err(error) => return self.session.report(Err(error)),
        }
        self.film.is_recording = true;
        self.film.is_unexported = true;
        self.form.uses_recording = None;
        self.form.outcome = None;
        let (ticker, stopped) = channel();
        let wake = event_loop.map(graphics::waker);
        self.recording.ticker = Some(ticker);
        std::thread::spawn(move || {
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
        let Some(recorded) = &mut self.recording.file else { return };
        if let Err(error) = recorded.finish() {
            self.session.report(Err(error));
        }
        // Rounded up to a tenth of a second, to be short in the dialog's fields.
        self.film.seconds = (recorded.seconds() * 10.0).ceil().max(1.0) / 10.0;
        self.form.trim = [0.0, self.film.seconds];
        self.form.uses_recording = Some(true);
        self.dialog.0 = Some(Dialog::Export);
    }
}

/// Offers to export the recording that a crash left behind.
pub fn adopt_recovered(mut controls: RecordingControls) {
    if std::mem::take(&mut controls.film.is_recovered)
        && let Some(path) = &controls.place.0
    {
        match RecordingFile::reopen(path) {
            Ok(recorded) => {
                controls.recording.file = Some(recorded);
                controls.film.is_unexported = true;
                controls.stop();
            }
            Err(error) => controls.session.report(Err(error)),
        }
    }
}

pub fn toggle_recording(
    mut requests: MessageReader<Request>,
    mut controls: RecordingControls,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
) {
    for request in requests.read() {
        match request {
            Request::ToggleRecording if controls.film.is_recording => controls.stop(),
            Request::ToggleRecording if controls.film.is_unexported => {
                controls.dialog.0 = Some(Dialog::Unexported(Request::RecordAnew));
            }
            Request::ToggleRecording | Request::RecordAnew => controls.start(event_loop.as_deref()),
            _ => {}
        }
    }
}

pub fn record_frame(mut controls: RecordingControls, pointer: Res<Pointer>) {
    let RecordingControls { recording, film, session, .. } = &mut controls;
    if !film.is_recording {
        return;
    }
    let Some(recorded) = &mut recording.file else { return };
    film.seconds = recorded.started.elapsed().as_secs_f64();
    let view_state = ViewState { aids: film.aids.clone(), ..session.view_state.clone() };
    if let Err(error) = recorded.record(
        film.seconds,
        &view_state,
        session.playback.is_running(&session.view_state),
        pointer.is_pressing || session.camera.is_gliding(),
    ) {
        controls.stop();
        controls.session.report(Err(error));
    }
}
