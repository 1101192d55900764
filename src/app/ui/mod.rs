//! The egui panels. They read the picture, and answer with commands.
//!
//! `cards` and the modules beside it only show things, so a film uses them too. `window` holds
//! the controls.

pub mod aids;
mod cards;
mod convert;
mod glyphs;
mod insets;
pub mod math;
mod overlay;
mod page;
pub mod rich;
mod sheet;
pub mod slide;
mod spelling;
pub mod style;
pub mod window;

pub use convert::{screen, viewport};
pub use page::Page;
