//! The command line. Results go to standard output and messages to standard error.

mod check;
mod error;
mod failure_scenes;
mod flags;
mod map;
mod marks;
mod output;
mod query;
#[cfg(feature = "gui")]
mod render;
pub mod report;
mod test;
#[cfg(feature = "gui")]
mod window;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};

use crate::marking::homework;
use crate::methods::Method;
use crate::platform::terminal::tell;
use crate::scene::{Scene, Setup, file, limits, schema};
use crate::script::{TargetKind, Task};
use crate::text::{Language, Message, msg};
use error::CommandError;
use flags::{CodeFlags, keyword, method_help};

const EXAMPLES: &str = "\
Examples:
  oneframe                                  open the worked example
  oneframe sign-test --lang ja              open a lesson in Japanese
  oneframe run my.toml --method swept       print the hits of a scene file
  oneframe compare exact-landing            see why the methods disagree
  oneframe compare room --own mine.rhai     and how your own test does
  oneframe test homework --csv              mark a folder of collision tests
  oneframe render worked-example -o demo.mp4

SCENE is a file, or a name from `oneframe list`.
Exit status: 0 done, 1 bad input or failure, 2 wrong usage, 3 `test` found a wrong function.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The scene, lesson or mesh to open in the window
    scene: Option<PathBuf>,
    #[cfg(feature = "gui")]
    #[command(flatten)]
    window: window::WindowFlags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in scenes and lessons
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Simulate a scene and print its hits
    #[command(
        after_help = "Example:\n  oneframe run worked-example --ticks 40 --method parametric --json"
    )]
    Run {
        #[command(flatten)]
        flight: Flight,
        #[arg(long, value_parser = keyword::<Method>, help = method_help())]
        method: Option<Method>,
        /// Print JSON
        #[arg(long, conflicts_with = "csv")]
        json: bool,
        /// Print the hits as CSV
        #[arg(long)]
        csv: bool,
        /// Write to this file, and not to standard output
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Give every method's first hit, and why it differs from the true one
    #[command(after_help = "Example:\n  oneframe compare beside-the-quad")]
    Compare {
        #[command(flatten)]
        flight: Flight,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Validate a scene, a lesson, a mesh or a script
    #[command(after_help = "Example:\n  oneframe check teapot.obj --json")]
    Check {
        /// A scene or lesson, or an OBJ, STL or Rhai file
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Answer JSON questions from standard input, one to a line
    #[command(after_help = query::EXAMPLE)]
    Query,
    /// Draw a scene or a lesson as PNG, GIF, MP4 or WebM, with no display
    #[cfg(feature = "gui")]
    Render(render::RenderFlags),
    /// Print a file with an empty collision test to fill in
    #[command(after_help = "Example:\n  oneframe starter swept-triangle --code py > mine.py")]
    Starter {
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
    },
    /// Run collision tests in any language, confined, and find the inputs that they get wrong
    Test(test::TestOptions),
    /// Show where, over two numbers of a scene, a method differs from the true answer
    Map(map::MapFlags),
    /// Print the JSON Schema of scene files
    Schema,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  oneframe completions bash > ~/.local/share/bash-completion/completions/oneframe"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Args)]
struct Flight {
    /// A scene file, or a built-in name
    scene: PathBuf,
    /// How many ticks to simulate [default: the scene's]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    #[command(flatten)]
    code: CodeFlags,
}

impl Flight {
    /// Also returns the files that it was read from.
    fn setup(&self) -> Result<(Arc<Setup>, Vec<PathBuf>), Message> {
        let (document, inputs) = self.code.to_override().apply(file::open(&self.scene)?)?;
        let scene = document.main_scene();
        let ticks = self.ticks.unwrap_or(scene.ticks.into());
        if ticks > limits::TICKS.into() {
            return Err(msg!("too-many-ticks", limit = limits::TICKS));
        }
        Ok((Setup::new(Arc::new(Scene { ticks: ticks as u32, ..Scene::clone(scene) })), inputs))
    }
}

pub fn main() -> ExitCode {
    let message = match execute(Arguments::parse()) {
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

/// Returns the exit status.
fn execute(arguments: Arguments) -> Result<u8, CommandError> {
    let Some(command) = arguments.command else {
        #[cfg(feature = "gui")]
        return Ok(crate::app::open_window(
            arguments.scene.as_deref(),
            &arguments.window.into_options(),
        )
        .map(|()| 0)?);
        #[cfg(not(feature = "gui"))]
        return Err(msg!("built-without-window").into());
    };
    let out = &mut BufWriter::new(io::stdout());
    let mut status = 0;
    match command {
        Command::List { json } => check::list(json, out)?,
        Command::Run { flight, method, json, csv, output } => {
            let (setup, inputs) = flight.setup()?;
            let style = match (json, csv) {
                (true, _) => report::HitFormat::Json,
                (_, true) => report::HitFormat::Csv,
                _ => report::HitFormat::Text,
            };
            output::write_to(output.as_deref(), &inputs, |mut out, starts_a_file| {
                // Without the byte-order mark, Excel reads Japanese names in the system's own
                // encoding.
                if csv
                    && starts_a_file
                    && setup.scene.bodies.iter().any(|body| !body.name.is_ascii())
                {
                    write!(out, "\u{feff}")?;
                }
                report::run(&setup, method.unwrap_or(setup.scene.method), style, &mut out)
            })?;
        }
        Command::Compare { flight, json } => report::compare(&flight.setup()?.0, json, out)?,
        Command::Check { file, json } => check::check(&file, json, out)?,
        Command::Query => query::answer_all(io::stdin().lock(), out)?,
        #[cfg(feature = "gui")]
        Command::Render(flags) => crate::app::film::render(&flags.into_options())?,
        Command::Starter { task, code, .. }
            if code != homework::ProgrammingLanguage::Rhai
                && !TargetKind::PLAIN.contains(&task.target) =>
        {
            return Err(msg!("homework-only-rhai", task = task.name()).into());
        }
        Command::Starter { task, code, lang } => {
            out.write_all(homework::starter(task, code, lang).as_bytes())?
        }
        Command::Test(options) => status = test::test(&options)?,
        Command::Map(options) => map::map(&options)?,
        Command::Schema => writeln!(out, "{:#}", schema::json_schema())?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "oneframe", &mut script);
            out.write_all(&script)?;
        }
    }
    out.flush()?;
    Ok(status)
}
