//! Captions: Markdown with mathematics, flowed into lines.

pub mod breaks;
mod faults;
mod flow;
mod markdown;

pub use faults::{faults, faults_in};
pub use flow::Flow;
pub use markdown::{Span, plain, spans, with_title};
