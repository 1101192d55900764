//! A program on trial. It reads one case to a line, and prints one answer to a line.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use crate::marking::hunt::{CallError, Case, TestedFunction};
use crate::platform::confine::limits::{self, Resource};
use crate::platform::confine::{ProgramEnd, Sandbox};
use crate::script::Reply;
use crate::text::{Message, msg};

/// A batch is sized to take about a second.
const LONGEST_RUN: Duration = Duration::from_secs(10);
/// `%f` writes the largest double in 317 characters.
const MOST_BYTES_AN_ANSWER: u64 = 400;

pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    /// Where it starts.
    pub folder: PathBuf,
    pub sandbox: Sandbox,
}

enum Stop {
    Crash(Message),
    Other(Message),
}

impl Program {
    fn ask(&self, cases: &[Case]) -> Result<Vec<Reply>, Stop> {
        let mut input = String::new();
        for case in cases {
            for x in case.numbers() {
                // Most numbers are whole, and those are much quicker to write.
                _ = if x.fract() == 0.0 {
                    write!(input, "{} ", x as i64)
                } else {
                    write!(input, "{x} ")
                };
            }
            input.pop();
            input.push('\n');
        }
        let mut command = self.sandbox.command(&self.path);
        command.args(&self.arguments).current_dir(&self.folder);
        let most_bytes = MOST_BYTES_AN_ANSWER * cases.len() as u64 + (1 << 20);
        let finished = self
            .sandbox
            .run(command, input.as_bytes(), LONGEST_RUN, most_bytes)
            .map_err(|error| {
                Stop::Other(msg!(
                    "homework-cannot-start",
                    program = self.path.as_path(),
                    cause = error
                ))
            })?;
        match finished.end {
            ProgramEnd::Interrupted => Err(Stop::Other(msg!("interrupted"))),
            ProgramEnd::TimedOut => {
                Err(Stop::Other(msg!("homework-hangs", seconds = LONGEST_RUN.as_secs() as usize)))
            }
            ProgramEnd::Flooded => Err(Stop::Other(msg!("homework-floods"))),
            ProgramEnd::UsedTooMuch(resource) => Err(Stop::Other(used_too_much(resource))),
            ProgramEnd::Exited(status) if !status.success() => {
                let status = status.to_string();
                let remark = gist(finished.last_errors.lines().rev());
                let status = if remark.is_empty() { status } else { format!("{status}; {remark}") };
                Err(Stop::Crash(msg!("homework-crashes", status = status)))
            }
            ProgramEnd::Exited(_) => replies_in(&finished.output, cases.len()).map_err(Stop::Other),
        }
    }

    /// A program that buffers its output does not show how far it got, so the input that crashes it
    /// is found by halving.
    fn culprit(&self, mut cases: &[Case]) -> Option<Box<Case>> {
        let crashes = |cases: &[Case]| matches!(self.ask(cases), Err(Stop::Crash(_)));
        if crashes(&[]) {
            return None;
        }
        while cases.len() > 1 {
            let (first, second) = cases.split_at(cases.len() / 2);
            cases = if crashes(first) { first } else { second };
        }
        crashes(cases).then(|| Box::new(cases[0]))
    }
}

impl TestedFunction for Program {
    fn replies(&mut self, cases: &[Case]) -> Result<Vec<Reply>, CallError> {
        self.ask(cases).map_err(|stop| match stop {
            Stop::Crash(cause) => CallError { cause, case: self.culprit(cases) },
            Stop::Other(cause) => cause.into(),
        })
    }
}

pub fn used_too_much(resource: Resource) -> Message {
    match resource {
        Resource::Memory => msg!("homework-memory", limit = (limits::MEMORY_BYTES >> 30) as usize),
        Resource::Disk => msg!(
            "homework-disk",
            limit = (limits::DISK_BYTES >> 20) as usize,
            files = limits::FILES
        ),
        Resource::Processes => {
            msg!("homework-processes", limit = limits::PROCESSES, threads = limits::THREADS)
        }
    }
}

/// The line of a tool's output that says most about what went wrong, cut to fit one line of a
/// report.
pub fn gist<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> String {
    let says_error = |line: &&str| {
        ["error", "exception", "panicked", "undefined", "assert"]
            .iter()
            .any(|word| line.to_lowercase().contains(word))
    };
    // Java repeats the options that it was given.
    let mut lines =
        lines.filter(|line| !line.trim().is_empty() && !line.contains("JAVA_TOOL_OPTIONS"));
    let line = lines.clone().find(says_error).or_else(|| lines.next());
    line.unwrap_or("").trim().chars().take(200).collect()
}

fn replies_in(output: &str, wanted: usize) -> Result<Vec<Reply>, Message> {
    let mut replies = Vec::with_capacity(wanted);
    for line in
        output.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty())
    {
        replies.push(reply(line).ok_or_else(|| {
            msg!("homework-chatters", text = line.chars().take(80).collect::<String>())
        })?);
    }
    if replies.len() == wanted {
        Ok(replies)
    } else {
        Err(msg!("homework-miscounts", got = replies.len(), wanted = wanted))
    }
}

/// As each language prints it: Python has `True`, .NET has `∞`, and Microsoft's C has `-nan(ind)`.
fn reply(line: &str) -> Option<Reply> {
    if let Ok(l) = line.parse() {
        return Some(Reply::Number(l));
    }
    Some(match line.to_ascii_lowercase().as_str() {
        "true" => Reply::Bool(true),
        "false" => Reply::Bool(false),
        "∞" => Reply::Number(f64::INFINITY),
        "-∞" => Reply::Number(f64::NEG_INFINITY),
        "nan(ind)" | "-nan(ind)" => Reply::Number(f64::NAN),
        _ => return None,
    })
}
