//! The contacts that a sphere has now: what it touches, and which of those contacts last.

pub mod buried;
mod lasting;
pub mod pile;
pub mod point;
mod set;

pub use lasting::{is_chatter, is_chattering, is_lasting, resting_speed};
pub use set::{LastingContact, Moment, NEAR, between_spheres, with_walls};
