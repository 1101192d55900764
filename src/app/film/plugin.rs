//! The systems that preview and export films from the window.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::EventLoopProxyWrapper;

use super::director::Director;
use super::export::ExportJob;
use super::recording::{
    Recording, RecordingPlace, adopt_recovered, record_frame, toggle_recording,
};
use super::screenshot::{await_screenshots, take_screenshot};
use crate::app::graphics;
use crate::app::session::{Command, FrameClock, FrameSystems, Picture, Session};
use crate::app::ui::window::{Dialog, ExportForm, FilmStatus, Leave, Next, OpenDialog, Request};
use crate::scene::Document;

pub struct FilmPlugin;

impl Plugin for FilmPlugin {
    fn build(&self, app: &mut App) {
        use FrameSystems::{Aim, Draw, Edit, Film, Handles, Output, Sketch};
        // A preview takes the picture over from the session.
        let is_live = |film: Res<FilmStatus>| !film.is_previewing;
        let preview = (toggle_preview, play_preview).chain();
        let export = (start_export, follow_export).chain();
        app.init_resource::<Preview>()
            .init_resource::<Recording>()
            .init_resource::<RecordingPlace>()
            .init_resource::<Export>()
            .configure_sets(
                Update,
                (Edit.run_if(is_live), Aim.run_if(is_live), Handles.run_if(is_live)),
            )
            .add_systems(
                Update,
                (
                    preview,
                    adopt_recovered,
                    toggle_recording,
                    export,
                    take_screenshot,
                    await_screenshots,
                )
                    .chain()
                    .in_set(Film),
            )
            .add_systems(Update, aim_preview.after(Aim).before(Sketch))
            .add_systems(Update, record_frame.run_if(is_live).after(Draw).before(Output));
    }
}

/// The film that is being previewed in the window, if one is.
#[derive(Resource, Default)]
struct Preview {
    director: Option<Director>,
    /// How far into the film the preview is.
    seconds: f64,
}

/// The export that is running, if one is.
#[derive(Resource, Default)]
struct Export(Option<ExportJob>);

fn document_on_show(session: &Session, picture: &Picture) -> Document {
    session
        .document_as_shown(session.camera.as_saved(&picture.explanation(), picture.viewport.size))
}

fn toggle_preview(
    mut requests: MessageReader<Request>,
    mut preview: ResMut<Preview>,
    session: Res<Session>,
    picture: Res<Picture>,
) {
    for request in requests.read() {
        if *request != Request::TogglePreview {
            continue;
        }
        if preview.director.is_some() {
            preview.director = None;
        } else {
            let document = document_on_show(&session, &picture);
            let director = Director::new(&document, picture.look.language, None, &[]);
            *preview = Preview { director: Some(director), seconds: 0.0 };
        }
    }
}

fn play_preview(
    mut preview: ResMut<Preview>,
    mut film: ResMut<FilmStatus>,
    mut clock: ResMut<FrameClock>,
    mut picture: ResMut<Picture>,
    mut commands: ResMut<Messages<Command>>,
) {
    let Preview { director, seconds } = &mut *preview;
    director.take_if(|director| *seconds > director.seconds());
    film.is_previewing = director.is_some();
    if let Some(director) = director {
        *seconds += clock.seconds;
        picture.view_state = director.view_state_at(*seconds);
        clock.is_moving = true;
        commands.clear();
    }
}

fn aim_preview(mut preview: ResMut<Preview>, mut picture: ResMut<Picture>) {
    if let Some(director) = &mut preview.director {
        director.aim(&mut picture);
    }
}

fn start_export(
    mut requests: MessageReader<Request>,
    mut export: ResMut<Export>,
    mut form: ResMut<ExportForm>,
    recording: Res<Recording>,
    session: Res<Session>,
    picture: Res<Picture>,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
) {
    for request in requests.read() {
        match (request, &mut export.0) {
            (Request::Export(output), None) => {
                let document = document_on_show(&session, &picture);
                let recorded =
                    if form.uses_recording == Some(true) { recording.file.as_ref() } else { None };
                let waker = event_loop.as_deref().map(graphics::waker);
                let wake = move || {
                    if let Some(wake) = &waker {
                        wake();
                    }
                };
                match ExportJob::start(&document, recorded, output, &form, picture.look, wake) {
                    Ok(job) => {
                        export.0 = Some(job);
                        form.progress = Some(0.0);
                        form.outcome = None;
                    }
                    Err(error) => {
                        form.progress = None;
                        form.outcome = Some(Err(error));
                    }
                }
            }
            (Request::CancelExport, Some(job)) => job.cancel(),
            _ => {}
        }
    }
}

fn follow_export(
    mut export: ResMut<Export>,
    mut form: ResMut<ExportForm>,
    mut film: ResMut<FilmStatus>,
    mut session: ResMut<Session>,
    mut dialog: ResMut<OpenDialog>,
    recording: Res<Recording>,
    mut commands: Commands,
) {
    let Some(job) = &mut export.0 else { return };
    let Some(outcome) = job.poll(form.progress.get_or_insert(0.0)) else { return };
    // Another recording may have been made since the export started.
    let recording_started = export.0.take().and_then(|job| job.recording_started);
    if outcome.is_ok()
        && recording_started.is_some()
        && recording_started == recording.file.as_ref().map(|recorded| recorded.started)
    {
        film.is_unexported = false;
    }
    form.progress = None;
    form.outcome = Some(outcome.clone());
    match dialog.0 {
        Some(Dialog::Exporting { is_stopping }) if outcome.is_ok() || is_stopping => {
            dialog.0 = None;
            commands.write_message(Leave::Discarding(Next::Quit));
            commands.write_message(RequestRedraw);
        }
        Some(Dialog::Exporting { .. } | Dialog::Export) => dialog.0 = Some(Dialog::Export),
        _ => session.report(outcome),
    }
}
