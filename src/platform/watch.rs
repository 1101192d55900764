//! Watching a file for changes.

use std::path::Path;
use std::time::Duration;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

use super::files::folder_of;

/// A change counts once it has stood this long, so that a half-written file is not read.
const DEBOUNCE: Duration = Duration::from_millis(250);

/// Watches for as long as it is kept.
pub type Watcher = Debouncer<RecommendedWatcher>;

/// Calls `on_change`, on another thread, whenever the file at `path` changes.
///
/// Editors save by renaming a new file over the old, so it is the folder that is watched. A
/// symbolic link has two folders: its own, and its target's.
pub fn watch(path: &Path, on_change: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
    let link = folder_of(path).canonicalize()?.join(path.file_name().unwrap_or_default());
    let target = path.canonicalize().unwrap_or(link.clone());
    let files = [target, link];
    let wanted = files.clone();
    let mut debouncer = new_debouncer(DEBOUNCE, move |batch: DebounceEventResult| {
        let has_changed = match batch {
            Ok(DebouncedEventBatch::Events(events)) => events
                .iter()
                .any(|event| event.kind == DebouncedEventKind::Any && wanted.contains(&event.path)),
            // Events were lost, and one of them may have been the file's.
            _ => true,
        };
        if has_changed {
            on_change();
        }
    })?;
    for file in &files {
        debouncer.watcher().watch(folder_of(file), RecursiveMode::NonRecursive)?;
    }
    Ok(debouncer)
}
