//! Notices when the open file changes on disk, without waking the window until it does.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use super::chores::Alarm;

/// Editors replace files in ways that defeat change notifications, so the file is simply looked at this often.
const INTERVAL: Duration = Duration::from_millis(250);

pub struct Watcher {
    pub path: PathBuf,
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    pub fn new(path: &Path, alarm: Alarm) -> Self {
        let watcher = Self { path: path.to_owned(), has_changed: Arc::default() };
        let (path, flag, seen) = (path.to_owned(), Arc::downgrade(&watcher.has_changed), stamp(path));
        std::thread::spawn(move || watch(&path, seen, &flag, &alarm));
        watcher
    }

    pub fn take_change(&self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// A change counts once it has stood for one interval, so that a half-written file is not read.
fn watch(path: &Path, mut reported: Stamp, flag: &Weak<AtomicBool>, alarm: &Alarm) {
    let mut previous = reported;
    loop {
        std::thread::sleep(INTERVAL);
        let (Some(flag), now) = (flag.upgrade(), stamp(path)) else { return };
        if std::mem::replace(&mut previous, now) == now && std::mem::replace(&mut reported, now) != now {
            flag.store(true, Ordering::Relaxed);
            alarm.ring();
        }
    }
}
