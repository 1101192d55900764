//! The command line. Results go to standard output and messages to standard error.

mod arguments;
mod check;
mod compare;
mod error;
mod failure_scenes;
mod flags;
mod handout;
#[cfg(feature = "gui")]
mod lesson_marks;
mod list;
mod map;
mod marks;
mod notation;
mod output;
mod query;
#[cfg(feature = "gui")]
mod render;
pub mod run;
mod starter;
mod test;
mod warnings;
#[cfg(feature = "gui")]
mod window;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::platform::terminal::tell;
use crate::scene::schema;
use crate::text::msg;
use arguments::{CliCommand, CommandLine};
use error::CommandError;

pub fn main() -> ExitCode {
    let message = match execute(CommandLine::parse()) {
        Ok(status) => return status.into(),
        // The reader, such as `head`, has all that it wants.
        Err(CommandError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(CommandError::Output(error)) => msg!("cannot-print", cause = error),
        Err(CommandError::Refused(message)) => message,
    };
    tell("error", &message);
    ExitCode::FAILURE
}

/// Runs the command, or opens the window if there is none. Returns the exit status.
fn execute(arguments: CommandLine) -> Result<u8, CommandError> {
    let Some(command) = arguments.command else {
        #[cfg(feature = "gui")]
        {
            crate::app::open_window(arguments.scene.as_deref(), &arguments.window.into_options())?;
            return Ok(0);
        }
        #[cfg(not(feature = "gui"))]
        return Err(msg!("built-without-window").into());
    };
    let out = &mut BufWriter::new(io::stdout());
    let mut status = 0;
    match command {
        CliCommand::List { json } => list::list(json, out)?,
        CliCommand::Run(flags) => run::run(&flags)?,
        CliCommand::Compare { scene, json } => compare::compare(&scene.open()?.setup, json, out)?,
        CliCommand::Check { file, json } => check::check(&file, json, out)?,
        CliCommand::Query => query::answer_all(io::stdin().lock(), out)?,
        #[cfg(feature = "gui")]
        CliCommand::Render(flags) => crate::app::film::output::render(&flags.into_options())?,
        CliCommand::Starter(flags) => starter::starter(flags)?,
        CliCommand::Test(options) => status = test::test(&options)?,
        CliCommand::Handout(flags) => handout::handout(&flags)?,
        CliCommand::Map(flags) => map::map(&flags)?,
        CliCommand::Schema => writeln!(out, "{:#}", schema::json_schema())?,
        CliCommand::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "oneframe", &mut script);
            out.write_all(&script)?;
        }
    }
    out.flush()?;
    Ok(status)
}
