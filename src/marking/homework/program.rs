//! A learner's program as the function that a hunt tests. It reads one case to a line, and prints
//! one answer to a line.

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
    /// The working directory.
    pub folder: PathBuf,
    pub sandbox: Sandbox,
}

/// Only a crash is worth tracing to the case that causes it.
enum RunError {
    Crash(Message),
    Other(Message),
}

impl Program {
    fn run(&self, cases: &[Case]) -> Result<Vec<Reply>, RunError> {
        let input = input_lines(cases);
        let mut command = self.sandbox.command(&self.path);
        command.args(&self.arguments).current_dir(&self.folder);
        let most_bytes = MOST_BYTES_AN_ANSWER * cases.len() as u64 + (1 << 20);
        let cannot_start = |error: std::io::Error| {
            msg!("homework-cannot-start", program = self.path.as_path(), cause = error)
        };
        let finished = self
            .sandbox
            .run(command, input.as_bytes(), LONGEST_RUN, most_bytes)
            .map_err(|error| RunError::Other(cannot_start(error)))?;
        match finished.end {
            ProgramEnd::Interrupted => Err(RunError::Other(msg!("interrupted"))),
            ProgramEnd::TimedOut => Err(RunError::Other(msg!(
                "homework-hangs",
                seconds = LONGEST_RUN.as_secs() as usize
            ))),
            ProgramEnd::PrintedTooMuch => Err(RunError::Other(msg!("homework-floods"))),
            ProgramEnd::UsedTooMuch(resource) => Err(RunError::Other(used_too_much(resource))),
            ProgramEnd::Exited(status) if !status.success() => {
                let status = status.to_string();
                let remark = main_error_line(finished.last_errors.lines().rev());
                let status = if remark.is_empty() { status } else { format!("{status}; {remark}") };
                Err(RunError::Crash(msg!("homework-crashes", status = status)))
            }
            ProgramEnd::Exited(_) => {
                parse_replies(&finished.output, cases.len()).map_err(RunError::Other)
            }
        }
    }

    /// A program that buffers its output does not show how far it got, so the input that crashes it
    /// is found by halving.
    fn crashing_case(&self, mut cases: &[Case]) -> Option<Box<Case>> {
        let crashes = |cases: &[Case]| matches!(self.run(cases), Err(RunError::Crash(_)));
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
        self.run(cases).map_err(|error| match error {
            RunError::Crash(cause) => CallError { cause, case: self.crashing_case(cases) },
            RunError::Other(cause) => cause.into(),
        })
    }
}

/// One line for each case, with its numbers separated by spaces.
fn input_lines(cases: &[Case]) -> String {
    let mut input = String::new();
    for case in cases {
        for x in case.numbers() {
            // Most numbers are whole, and those are much quicker to write as integers.
            if x.fract() == 0.0 {
                _ = write!(input, "{} ", x as i64);
            } else {
                _ = write!(input, "{x} ");
            }
        }
        input.pop();
        input.push('\n');
    }
    input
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
pub fn main_error_line<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> String {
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

fn parse_replies(output: &str, wanted: usize) -> Result<Vec<Reply>, Message> {
    let mut replies = Vec::with_capacity(wanted);
    let without_byte_order_mark = output.trim_start_matches('\u{feff}');
    for line in without_byte_order_mark.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let Some(reply) = parse_reply(line) else {
            let text: String = line.chars().take(80).collect();
            return Err(msg!("homework-chatters", text = text));
        };
        replies.push(reply);
    }
    if replies.len() == wanted {
        Ok(replies)
    } else {
        Err(msg!("homework-miscounts", got = replies.len(), wanted = wanted))
    }
}

/// Reads an answer as any language prints it: Python has `True`, .NET has `∞`, and Microsoft's C
/// has `-nan(ind)`.
fn parse_reply(line: &str) -> Option<Reply> {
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
