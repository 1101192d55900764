//! The window's dealings with the system: closing, dropped files, settings, recovery, reloading and exports.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::{FileDragAndDrop, RequestRedraw, WindowCloseRequested};
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::Workbench;
use super::export::Job;
use super::watcher::Watcher;
use crate::record::{self, Director, Take};
use crate::scene::{Document, file, mesh};
use crate::session::preferences::Preferences;
use crate::session::recovery::Keeper;
use crate::session::{Command, Opening, Session};
use crate::text::msg;
use crate::ui::window::{Desk, Dialog, Next, Request};
use crate::view::Stage;

/// Wakes the sleeping frame loop from another thread.
#[derive(Clone)]
pub struct Alarm(Arc<dyn Fn() + Send + Sync>);

impl Alarm {
    pub fn ring(&self) {
        self.0();
    }
}

#[derive(Resource)]
pub struct Chores {
    home: Option<PathBuf>,
    alarm: Alarm,
    stored: Preferences,
    keeper: Option<Keeper>,
    kept_revision: u64,
    orphan: Option<Keeper>,
    watcher: Option<Watcher>,
    job: Option<Job>,
}

impl Chores {
    pub fn new(world: &World, home: Option<&Path>, stored: Preferences, orphan: Option<Keeper>) -> Self {
        let proxy = (**world.resource::<EventLoopProxyWrapper>()).clone();
        let alarm = Alarm(Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp)));
        Self {
            home: home.map(Path::to_owned),
            alarm,
            stored,
            keeper: home.and_then(Keeper::new),
            kept_revision: 0,
            orphan,
            watcher: None,
            job: None,
        }
    }

    /// Keeps the settings and the copy of unsaved work up to date. A drag is kept when it ends.
    fn keep_up(&mut self, session: &mut Session, desk: &mut Desk) {
        session.file.path.iter().for_each(|path| desk.preferences.note_recent(path));
        if let Some((lesson, step)) = session.file.builtin.zip(session.step) {
            let progress = desk.preferences.progress.entry(lesson.to_owned()).or_default();
            (progress.step, progress.solved) =
                (step, progress.solved || (session.outcome.is_solved && !session.outcome.was_shown));
        }
        if let Some(home) = self.home.as_ref().filter(|_| self.stored != desk.preferences) {
            self.stored = desk.preferences.clone();
            self.stored.store(home).unwrap_or_else(|error| session.report(Err(error)));
        }
        if let Some(keeper) =
            self.keeper.as_ref().filter(|_| self.kept_revision != session.revision && !desk.is_pressing)
        {
            self.kept_revision = session.revision;
            match keeper.keep(session) {
                // Recovered work now has a copy of its own, so the old one can go.
                Ok(()) => self
                    .orphan
                    .take_if(|_| !matches!(desk.dialog, Some(Dialog::Recover)))
                    .iter()
                    .for_each(Keeper::discard),
                Err(error) => session.report(Err(error)),
            }
        }
        if self.watcher.as_ref().map(|watcher| &watcher.path) != session.file.path.as_ref() {
            self.watcher = session.file.path.as_ref().map(|path| Watcher::new(path, self.alarm.clone()));
        }
        desk.commands.extend(self.watcher.as_ref().is_some_and(Watcher::take_change).then_some(Command::Reload));
        if let Some(outcome) = self.job.as_mut().and_then(|job| job.poll(desk.export.progress.get_or_insert(0.0))) {
            (self.job, desk.export.progress, desk.export.outcome) = (None, None, Some(outcome.clone()));
            desk.has_new_recording &= outcome.is_err() || desk.export.uses_recording != Some(true);
            if !matches!(desk.dialog, Some(Dialog::Export)) {
                session.report(outcome);
            }
        }
    }

    fn recover(&mut self, is_wanted: bool, session: &mut Session, desk: &mut Desk) {
        match self.orphan.as_ref().filter(|_| is_wanted).map(Keeper::recover) {
            Some(Ok(opening)) => desk.commands.push(Command::Open(opening)),
            // The copy stays on disk, and the message says where.
            Some(Err(error)) => (_, self.orphan) = (session.report(Err(error)), None),
            None => self.orphan.take().iter().for_each(Keeper::discard),
        }
    }
}

pub fn run(
    (mut chores, mut bench, mut desk, stage): (ResMut<Chores>, ResMut<Workbench>, ResMut<Desk>, Res<Stage>),
    (mut closes, mut drops): (MessageReader<WindowCloseRequested>, MessageReader<FileDragAndDrop>),
    mut commands: Commands,
) {
    let Workbench { session, take, preview, .. } = &mut *bench;
    if closes.read().count() > 0 {
        desk.leave_for(Next::Quit, session.is_dirty());
    }
    for dropped in drops.read() {
        match dropped {
            FileDragAndDrop::DroppedFile { path_buf, .. } if mesh::is_mesh(path_buf) => {
                desk.commands.push(Command::AddMesh(path_buf.clone()))
            }
            FileDragAndDrop::DroppedFile { path_buf, .. } => {
                desk.leave_for(Next::Open(Opening::File(path_buf.clone())), session.is_dirty())
            }
            _ => {}
        }
    }
    let live = |session: &Session| -> Document {
        session.as_shown(session.rig.as_saved(&stage.subject(), stage.viewport.size))
    };
    for request in std::mem::take(&mut desk.requests) {
        match request {
            Request::Quit => {
                chores.keep_up(session, &mut desk);
                chores.keeper.take().iter().for_each(Keeper::discard);
                commands.write_message(AppExit::Success);
            }
            Request::Recover(is_wanted) => chores.recover(is_wanted, session, &mut desk),
            Request::Screenshot => {
                screenshot(&mut commands, &desk.export.folder(session.file.path.as_deref()), &session.name())
            }
            Request::TogglePreview => {
                *preview = preview.is_none().then(|| (Director::new(&live(session), desk.look.language, None), 0.0));
                desk.is_previewing = preview.is_some();
            }
            Request::ToggleRecording if desk.is_recording => {
                take.as_mut().map_or(Ok(()), Take::finish).unwrap_or_else(|error| session.report(Err(error)));
                (desk.is_recording, desk.export.uses_recording, desk.dialog) =
                    (false, Some(true), Some(Dialog::Export));
            }
            Request::ToggleRecording => match Take::new() {
                Ok(fresh) => {
                    (*take, desk.is_recording, desk.has_new_recording) = (Some(fresh), true, true);
                    (desk.export.uses_recording, desk.export.outcome) = (None, None);
                }
                Err(error) => session.report(Err(error)),
            },
            Request::Export(output) => {
                let recording = take.as_ref().filter(|_| desk.export.uses_recording == Some(true));
                match Job::start(&live(session), recording, &output, &desk.export, desk.look, chores.alarm.clone()) {
                    Ok(job) => (chores.job, desk.export.outcome) = (Some(job), None),
                    Err(error) => desk.export.outcome = Some(Err(error)),
                }
            }
            Request::CancelExport => chores.job.iter_mut().for_each(Job::cancel),
        }
    }
    chores.keep_up(session, &mut desk);
}

/// The picture takes a few frames to come back, so the loop is kept awake until it does.
pub fn await_screenshots(pending: Query<(), With<Screenshot>>, mut redraw: MessageWriter<RequestRedraw>) {
    if !pending.is_empty() {
        redraw.write(RequestRedraw);
    }
}

fn screenshot(commands: &mut Commands, folder: &Path, name: &str) {
    let path = (1..)
        .map(|number: u32| folder.join(format!("{name}-{number}.png")))
        .find(|path| !path.exists())
        .unwrap_or_default();
    commands.spawn(Screenshot::primary_window()).observe(
        move |captured: On<ScreenshotCaptured>,
              mut bench: ResMut<Workbench>,
              mut redraw: MessageWriter<RequestRedraw>| {
            redraw.write(RequestRedraw);
            let picture = captured
                .image
                .clone()
                .try_into_dynamic()
                .map_err(|error| msg!("export-failed", cause = error.to_string()));
            let bytes =
                picture.and_then(|picture| record::png(&picture.to_rgba8(), [picture.width(), picture.height()]));
            let saved = bytes.and_then(|bytes| file::write_atomically(&path, &bytes));
            bench.session.report(saved.map(|()| msg!("saved", file = path.as_path())));
        },
    );
}
