//! Notices when the open file, or the file with its code, changes on disk, without waking the
//! window until it does.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::winit::EventLoopProxyWrapper;

use crate::app::graphics;
use crate::app::session::{Command, Session};
use crate::platform::watch::{Watcher, watch};
use crate::text::{Message, msg};

#[derive(Default)]
pub struct WatchedFile {
    path: Option<PathBuf>,
    has_changed: Arc<AtomicBool>,
    watcher: Option<Watcher>,
}

impl WatchedFile {
    /// Whether the file at `path` has changed since the last call. A new `path` starts a new watch.
    fn has_changed(
        &mut self,
        path: Option<&PathBuf>,
        event_loop: &EventLoopProxyWrapper,
    ) -> Result<bool, Message> {
        let is_same_path = self.path.as_ref() == path;
        if is_same_path && !self.has_changed.load(Ordering::Relaxed) {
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
        let watcher = watch(path, on_change).map_err(|error| {
            msg!("cannot-watch", file = path.as_path(), cause = error.to_string())
        })?;
        self.watcher = Some(watcher);
        Ok(is_same_path)
    }
}

pub fn reload_changed_files(
    mut scene_file: Local<WatchedFile>,
    mut code_file: Local<WatchedFile>,
    mut session: ResMut<Session>,
    mut commands: MessageWriter<Command>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    let scene_path = session.file.saved.path.clone();
    let code = &session.view_state.scene.code_file;
    let code_path = code.is_in_use().then(|| code.found_at.clone());
    // A step that comes on show may have a file that changed while it was not watched.
    if code_file.path != code_path {
        commands.write(Command::ReloadCode);
    }
    let mut check = |file: &mut WatchedFile, path: Option<PathBuf>, reload: Command| match file
        .has_changed(path.as_ref(), &event_loop)
    {
        Ok(true) => _ = commands.write(reload),
        Ok(false) => {}
        Err(error) => session.report(Err(error)),
    };
    check(&mut scene_file, scene_path, Command::Reload);
    check(&mut code_file, code_path, Command::ReloadCode);
}
