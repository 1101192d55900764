//! What the methods and the simulation share: contacts, responses, the broad phase, GJK and EPA.

pub mod broad;
mod contact;
pub mod distance;
pub mod epa;
pub mod gjk;
pub mod minkowski;
mod record;
pub mod response;
mod side;
mod simplex;

pub use contact::Contact;
pub use record::{Entry, Record, Recorder};
