//! The systems that record the window and export films from it.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::EventLoopProxyWrapper;

use super::export::ExportJob;
use super::recording::{Recording, adopt_recovered, record_frame, toggle_recording};
use crate::app::film::plugin::{document_on_show, is_live};
use crate::app::film::screenshot::await_screenshots;
use crate::app::graphics;
use crate::app::session::{FrameSystems, Picture, Session};
use crate::app::ui::window::{Dialog, ExportForm, FilmStatus, Leave, Next, OpenDialog, Request};

pub fn export_plugin(app: &mut App) {
    use FrameSystems::{Draw, Film, Output};
    let systems = (adopt_recovered, toggle_recording, start_export, follow_export).chain();
    app.init_resource::<Recording>()
        .init_resource::<Export>()
        .add_systems(Update, systems.in_set(Film).after(await_screenshots))
        .add_systems(Update, record_frame.run_if(is_live).after(Draw).before(Output));
}

/// The export that is running, if one is.
#[derive(Resource, Default)]
struct Export(Option<ExportJob>);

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
