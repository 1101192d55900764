//! Questions about a scene that are answered by flying it in scratch worlds.

pub mod compare;
#[cfg(feature = "gui")]
pub mod growth;
mod line;
pub mod map;
pub mod outcome;
mod slip;
#[cfg(test)]
mod tests;
