//! The window's controls: menus, panels, keys and dialogs.

mod actions;
mod body_section;
mod code_editor;
mod code_panel;
mod contents;
mod context;
mod course;
mod definitions;
mod dialogs;
mod dials;
mod editor;
mod export;
mod field;
mod hunt_panel;
pub mod indent;
mod keys;
mod layout;
mod map_panel;
mod menu;
mod messages;
mod notices;
pub mod picker;
mod plugin;
mod reasoning;
mod rows;
mod scene_panel;
mod space;
mod state;
mod transport;
mod widgets;

pub use messages::{Leave, Next, Request};
pub use plugin::UiPlugin;
pub use state::{Dialog, ExportForm, FilmStatus, Keyboard, Modes, OpenDialog, Pointer};
