//! The window's controls: menus, panels, keys and dialogs, all in egui.
//!
//! Each frame, the system `show_panels` in [`plugin`] calls [`layout`], which calls each panel's
//! `show`. A panel only reads the session. To change anything, it sends a
//! [`Command`](crate::app::session::Command). [`scene_panel`], which edits the sphere's velocity
//! and the wall, is the one to read first.

mod actions;
pub mod auto_indent;
mod code_editor;
mod code_panel;
mod context;
mod course_card;
mod course_dialog;
mod definition_controls;
mod dialogs;
mod explanation_panel;
mod export_dialog;
pub mod file_picker;
mod functions_dialog;
mod gallery;
mod glossary_dialog;
mod hand_in_dialog;
mod help_dialog;
mod hunt_panel;
mod keys;
mod layout;
mod leaving;
mod lesson_choices;
mod lesson_editor;
mod lesson_end;
mod lesson_panel;
mod links_dialog;
mod map_panel;
mod menu;
mod messages;
mod notices;
mod number_field;
mod number_rows;
mod pen;
mod perform;
mod plugin;
mod presenter_fields;
mod scene_panel;
mod scene_view;
mod scenes_dialog;
mod state;
mod steering_keys;
mod steering_pad;
mod steps_dialog;
pub mod task_dialog;
mod teacher_lessons;
mod thumbnail;
mod timeline_panel;
mod walk_controls;
mod widgets;

pub use messages::{Leave, Next, Request};
pub use plugin::UiPlugin;
pub use state::{Dialog, ExportForm, FilmStatus, Keyboard, Modes, OpenDialog, Pointer};
