//! `starter`: prints a file with an empty collision test for a student to fill in.

use std::io::Write;

use super::error::CommandError;
use super::flags::keyword;
use crate::marking::homework;
use crate::script::{TargetKind, Task};
use crate::text::{Language, msg};

#[derive(clap::Args)]
#[group(skip)]
pub struct StarterFlags {
    /// A mover (segment, ray, sphere, swept) and a target (plane, quad, triangle, ball, box),
    /// as in ray-box
    #[arg(value_parser = Task::from_flag)]
    task: Task,
    /// c, cpp, cs, py, js, rust or rhai
    #[arg(long, default_value = "rhai", value_parser = keyword::<homework::ProgrammingLanguage>)]
    code: homework::ProgrammingLanguage,
    /// The language of its comments: en or ja
    #[arg(long, default_value = "en", value_parser = keyword::<Language>)]
    lang: Language,
}

pub fn starter(flags: StarterFlags, out: &mut impl Write) -> Result<(), CommandError> {
    let StarterFlags { task, code, lang } = flags;
    if code != homework::ProgrammingLanguage::Rhai && !TargetKind::PLAIN.contains(&task.target) {
        return Err(msg!("homework-only-rhai", task = task.name()).into());
    }
    out.write_all(homework::starter(task, code, lang).as_bytes())?;
    Ok(())
}
