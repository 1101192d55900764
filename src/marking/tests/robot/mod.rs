//! The robot against right movers, well-known designs and planted faults.

mod audit;
mod designs;
mod faults;
mod mutants;

use super::trials::{described, function};
use crate::marking::hunt::{Ignored, Report};
use crate::script::Task;
use crate::text::keyword::Keyword;

/// The text of a file in `movers`.
fn mover(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/marking/tests/movers");
    std::fs::read_to_string(format!("{folder}/{name}.rhai")).unwrap()
}

/// The code with one change.
fn changed(code: &str, old: &str, new: &str) -> String {
    assert!(code.contains(old), "{old}");
    code.replacen(old, new, 1)
}

fn hunt(code: &str, seed: u64, ignored: &[&str]) -> Report {
    let names: Vec<String> = ignored.iter().map(|&name| name.to_owned()).collect();
    function(Task::Walk, code).hunt(seed, Ignored::parse(&names).unwrap())
}

fn causes(report: &Report) -> Vec<&'static str> {
    report.failures.iter().map(|failure| failure.cause().name()).collect()
}
