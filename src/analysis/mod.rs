//! Questions about a scene that are answered by flying it in scratch worlds.

mod code_faults;
pub mod compare;
#[cfg(feature = "gui")]
pub mod growth;
pub mod late_faults;
pub mod map;
mod relative_flight;
#[cfg(test)]
mod tests;
