//! Notices when the open file changes on disk, without waking the window until it does.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;
use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer};

use crate::graphics;
use crate::scene::file::folder_of;
use crate::session::{Command, Session};
use crate::text::msg;

/// A change counts once it has stood this long, so that a half-written file is not read.
const QUIET: Duration = Duration::from_millis(250);

/// Calls `on_change`, on another thread, until the result is dropped.
///
/// Editors save by renaming a new file over the old, so it is the folder that is watched. A symbolic
/// link has two: its own, and its target's.
pub fn watch(path: &Path, on_change: impl Fn() + Send + 'static) -> notify::Result<Debouncer<RecommendedWatcher>> {
    let link = folder_of(path).canonicalize()?.join(path.file_name().unwrap_or_default());
    let files = [path.canonicalize().unwrap_or(link.clone()), link];
    let wanted = files.clone();
    let mut debouncer = new_debouncer(QUIET, move |batch: DebounceEventResult| match batch {
        Ok(DebouncedEventBatch::Events(events)) => {
            if events.iter().any(|event| event.kind == DebouncedEventKind::Any && wanted.contains(&event.path)) {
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

pub fn reload_changed_file(
    mut watched: Local<Watched>,
    mut session: ResMut<Session>,
    mut commands: MessageWriter<Command>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    if watched.path == session.file.path {
        if !watched.has_changed.load(Ordering::Relaxed) {
            return;
        }
        commands.write(Command::Reload);
    }
    // A change may have pointed a link elsewhere, so it too starts the watch afresh.
    *watched = Watched { path: session.file.path.clone(), ..default() };
    let Some(path) = session.file.path.clone() else { return };
    let (has_changed, wake) = (watched.has_changed.clone(), graphics::waker(&event_loop));
    let on_change = move || {
        has_changed.store(true, Ordering::Relaxed);
        wake();
    };
    match watch(&path, on_change) {
        Ok(debouncer) => watched.debouncer = Some(debouncer),
        Err(error) => session.report(Err(msg!("cannot-watch", file = path.as_path(), cause = error.to_string()))),
    }
}
