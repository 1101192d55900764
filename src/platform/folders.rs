//! The folders that the system sets aside for the user.

use std::path::PathBuf;

/// Where settings, exercise code and unsaved work are kept. `ONEFRAME_HOME` overrides the system's
/// folder.
pub fn settings() -> Option<PathBuf> {
    match std::env::var_os("ONEFRAME_HOME") {
        Some(folder) => Some(folder.into()),
        None => Some(dirs::config_dir()?.join("oneframe")),
    }
}

/// The folder that `~` stands for.
pub fn home() -> Option<PathBuf> {
    dirs::home_dir()
}

/// The folder that the program was started in.
pub fn current() -> Option<PathBuf> {
    std::env::current_dir().ok()
}
