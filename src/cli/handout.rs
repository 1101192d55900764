//! `handout`: writes a lesson without its solutions, to give to a class.

use std::path::PathBuf;

use crate::platform::terminal::tell;
use crate::scene::{Handout, file};
use crate::text::Message;

const AFTER_HELP: &str = "\
Example:
  oneframe handout week3.toml -o week3-handout.toml
  oneframe test handed-in --lesson week3.toml";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct HandoutFlags {
    /// A lesson's file, or a name from `oneframe list`
    lesson: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

pub fn handout(flags: &HandoutFlags) -> Result<(), Message> {
    let source = file::open(&flags.lesson)?;
    let handout = Handout::of(&source.document)?;
    handout.save(&flags.output, &source.files())?;
    for warning in &handout.warnings {
        tell("warning", warning);
    }
    Ok(())
}
