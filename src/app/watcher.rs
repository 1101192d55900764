//! Notices when the open file, or the file with its code, changes on disk, without waking the
//! window until it does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;
use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

use crate::app::graphics;
use crate::app::session::{Command, Session};
use crate::scene::file::folder_of;
use crate::text::{Message, msg};

/// A change counts once it has stood this long, so that a half-written file is not read.
const QUIET: Duration = Duration::from_millis(250);

/// Calls `on_change`, on another thread, until the result is dropped.
///
/// Editors save by renaming a new file over the old, so it is the folder that is watched. A
/// symbolic link has two: its own, and its target's.
pub fn watch(
    path: &Path,
    on_change: impl Fn() + Send + 'static,
) -> notify::Result<Debouncer<RecommendedWatcher>> {
    let link = folder_of(path).canonicalize()?.join(path.file_name().unwrap_or_default());
    let files = [path.canonicalize().unwrap_or(link.clone()), link];
    let wanted = files.clone();
    let mut debouncer = new_debouncer(QUIET, move |batch: DebounceEventResult| match batch {
        Ok(DebouncedEventBatch::Events(events)) => {
            if events
                .iter()
                .any(|event| event.kind == DebouncedEventKind::Any && wanted.contains(&event.path))
            {
                on_change();
            }
        }
        // Events were lost, and one of them may have been the file's.
        _ => on_change(),
    })?;
    for file in &files {
        debouncer.watcher().watch(folder_of(file), RecursiveMode::NonRecursive)?;
    }
    Ok(debouncer)
}

#[derive(Default)]
pub struct Watched {
    path: Option<PathBuf>,
    has_changed: Arc<AtomicBool>,
    debouncer: Option<Debouncer<RecommendedWatcher>>,
}

impl Watched {
    /// Whether the file at `path` has changed since the last call.
    fn has_changed(
        &mut self,
        path: Option<&PathBuf>,
        event_loop: &EventLoopProxyWrapper,
    ) -> Result<bool, Message> {
        let is_same = self.path.as_ref() == path;
        if is_same && !self.has_changed.load(Ordering::Relaxed) {
            return Ok(false);
        }
        // A change may have pointed a link elsewhere, so it too starts the watch afresh.
        *self = Self { path: path.cloned(), ..default() };
        let Some(path) = path else { return Ok(false) };
        let has_changed = self.has_changed.clone();
        let wake = graphics::waker(event_loop);
        let on_change = move || {
            has_changed.store(true, Ordering::Relaxed);
            wake();
        };
        let failed = |error: notify::Error| {
            msg!("cannot-watch", file = path.as_path(), cause = error.to_string())
        };
        self.debouncer = Some(watch(path, on_change).map_err(failed)?);
        Ok(is_same)
    }
}

pub fn reload_changed_file(
    mut watched: Local<[Watched; 2]>,
    mut session: ResMut<Session>,
    mut commands: MessageWriter<Command>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    let code_file = &session.view_state.scene.code_file;
    let code_path = code_file.is_in_use().then(|| code_file.found_at.clone());
    // A step that comes on show may have a file that changed while it was not watched.
    if watched[1].path != code_path {
        commands.write(Command::ReloadCode);
    }
    let files = [(session.file.path.clone(), Command::Reload), (code_path, Command::ReloadCode)];
    for (watched, (path, command)) in watched.iter_mut().zip(files) {
        match watched.has_changed(path.as_ref(), &event_loop) {
            Ok(true) => _ = commands.write(command),
            Ok(false) => {}
            Err(error) => session.report(Err(error)),
        }
    }
}
