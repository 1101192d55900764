//! Questions about a scene that are answered by simulating it apart from the window: why a method
//! differs from the reference method, over which values it does, and how its work grows.

mod code_faults;
pub mod compare;
#[cfg(feature = "gui")]
pub mod growth;
pub mod late_faults;
pub mod map;
mod relative_flight;
#[cfg(test)]
mod tests;
