//! What outlives the window: the settings, and a copy of unsaved work.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::session::preferences::Preferences;
use crate::session::recovery::RecoveryFile;
use crate::session::{Command, Session};
use crate::ui::window::{Dialog, OpenDialog, Pointer, Request};

#[derive(Resource)]
pub struct SettingsFile {
    home: PathBuf,
    stored: Preferences,
}

#[derive(Resource, Default)]
pub struct Recovery {
    own: Option<RecoveryFile>,
    kept_revision: u64,
    /// What a window that died left behind.
    orphan: Option<RecoveryFile>,
}

/// Without this, nothing is stored.
pub fn open(home: &Path, world: &mut World) {
    let orphan = RecoveryFile::orphan(home);
    if orphan.is_some() {
        world.insert_resource(OpenDialog(Some(Dialog::Recover)));
    }
    world.insert_resource(Recovery { own: RecoveryFile::new(home), kept_revision: 0, orphan });
    world.insert_resource(SettingsFile { home: home.to_owned(), stored: world.resource::<Preferences>().clone() });
}

pub fn note_progress(session: Res<Session>, mut preferences: ResMut<Preferences>) {
    if let Some(path) = &session.file.path {
        preferences.note_recent(path);
    }
    if let Some((lesson, step)) = session.file.builtin.zip(session.step) {
        let progress = preferences.progress.entry(lesson.to_owned()).or_default();
        progress.step = step;
        progress.solved |= session.outcome.is_solved && !session.outcome.was_shown;
    }
}

pub fn store_settings(mut file: If<ResMut<SettingsFile>>, preferences: Res<Preferences>, mut session: ResMut<Session>) {
    if file.stored != *preferences {
        file.stored = preferences.clone();
        if let Err(error) = preferences.store(&file.home) {
            session.report(Err(error));
        }
    }
}

/// A drag is kept when it ends.
pub fn keep_unsaved_work(
    mut recovery: ResMut<Recovery>,
    mut session: ResMut<Session>,
    pointer: Res<Pointer>,
    dialog: Res<OpenDialog>,
) {
    if recovery.kept_revision == session.revision || pointer.is_pressing {
        return;
    }
    recovery.kept_revision = session.revision;
    let Some(own) = &recovery.own else { return };
    if let Err(error) = own.keep(&session) {
        session.report(Err(error));
    } else if !matches!(dialog.0, Some(Dialog::Recover))
        && let Some(orphan) = recovery.orphan.take()
    {
        // Recovered work now has a copy of its own, so the old one can go.
        orphan.discard();
    }
}

pub fn answer_recovery(
    mut requests: MessageReader<Request>,
    mut recovery: ResMut<Recovery>,
    mut session: ResMut<Session>,
    mut commands: MessageWriter<Command>,
) {
    for request in requests.read() {
        let Request::Recover(is_wanted) = *request else { continue };
        let Some(orphan) = recovery.orphan.take() else { continue };
        if !is_wanted {
            orphan.discard();
            continue;
        }
        match orphan.recover() {
            Ok(opening) => {
                commands.write(Command::Open(opening));
                recovery.orphan = Some(orphan);
            }
            // The copy stays on disk, and the message says where.
            Err(error) => session.report(Err(error)),
        }
    }
}

/// Whatever is unsaved by now was given up on purpose.
pub fn quit(mut requests: MessageReader<Request>, mut recovery: ResMut<Recovery>, mut exit: MessageWriter<AppExit>) {
    if requests.read().any(|request| *request == Request::Quit) {
        if let Some(own) = recovery.own.take() {
            own.discard();
        }
        exit.write(AppExit::Success);
    }
}
