//! Questions about a scene that are answered by flying it in scratch worlds.

pub mod compare;
#[cfg(feature = "gui")]
pub mod growth;
pub mod map;
mod slip;
