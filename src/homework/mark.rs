//! Marking one file or one program.

use std::path::{Path, PathBuf};

use super::language::Language;
use super::process::IS_INTERRUPTED;
use super::program::Program;
use super::toolchain;
use crate::hunt::{CASES, Function, Hunt, Ignored, Report, Scripted, plain_tasks};
use crate::methods::Fault;
use crate::own::{Code, Target, Task};
use crate::scene::{code_file, file};
use crate::text::{Message, msg};

const MOST_SOURCE_BYTES: u64 = 4 << 20;

pub struct Rules {
    /// Overrides the task that a file names.
    pub task: Option<Task>,
    pub seed: u64,
    pub ignored: Ignored,
    /// For one script.
    pub threads: usize,
}

#[derive(Default)]
pub struct Marked {
    pub task: Option<Task>,
    pub report: Report,
    /// A script can be put into the scenes of its failures.
    pub code: Option<Code>,
}

/// The source files in a folder and the folders in it, by name. Hidden ones are left out.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Message> {
    let failed = |error: std::io::Error| msg!("cannot-read", file = folder, cause = error);
    let mut entries: Vec<std::fs::DirEntry> = std::fs::read_dir(folder).and_then(Iterator::collect).map_err(failed)?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        // A link to a folder is not followed, since it may lead round in a circle.
        if entry.file_type().map_err(failed)?.is_dir() {
            files.extend(files_in(&entry.path())?);
        } else if Language::of(&entry.path()).is_some() {
            files.push(entry.path());
        }
    }
    Ok(files)
}

pub fn mark_file(path: &Path, rules: &Rules) -> Marked {
    let mut marked = Marked { task: rules.task, ..Marked::default() };
    let report = match Language::of(path) {
        Some(Language::Rhai) => of_script(path, rules, &mut marked),
        Some(language) => of_source(path, language, rules, &mut marked),
        None => Err(msg!("homework-unknown-language")),
    };
    Marked { report: or_trouble(report), ..marked }
}

pub fn mark_program(mut program: Program, task: Task, rules: &Rules) -> Marked {
    let report = must_be_plain(task).and_then(|()| hunt(&mut program, task, rules));
    Marked { task: Some(task), report: or_trouble(report), code: None }
}

fn or_trouble(report: Result<Report, Message>) -> Report {
    report.unwrap_or_else(|cause| Report { trouble: Some(cause.into()), ..Report::default() })
}

fn hunt(function: &mut dyn Function, task: Task, rules: &Rules) -> Result<Report, Message> {
    Ok(Hunt::new(function, plain_tasks(task)?, rules.seed, rules.ignored.clone(), CASES).run())
}

fn of_script(path: &Path, rules: &Rules, marked: &mut Marked) -> Result<Report, Message> {
    let code = code_file::load(&path.to_string_lossy(), path, rules.task)?.code;
    marked.task = code.task().or(rules.task).or_else(|| named_task(&code.text).ok());
    let script = code.script.clone().map_err(|fault| match Fault::clone(&fault) {
        Fault { line: Some(line), cause } => msg!("in-code", line = line, cause = cause),
        Fault { cause, .. } => cause,
    })?;
    // A scene has no --task, so its code must name the task itself.
    let text = if Code::new(&code.text) == code {
        code.text.to_string()
    } else {
        format!("// oneframe: {}\n{}", script.task.name(), code.text)
    };
    marked.code = Some(Code::new(&text));
    hunt(
        &mut Scripted { script: script.clone(), threads: rules.threads, is_cancelled: &IS_INTERRUPTED },
        script.task,
        rules,
    )
}

fn of_source(path: &Path, language: Language, rules: &Rules, marked: &mut Marked) -> Result<Report, Message> {
    let bytes = file::read_bytes(path, MOST_SOURCE_BYTES)?;
    let (text, encoding, is_malformed) = file::encoding_of(&bytes).decode(&bytes);
    let task = rules.task.map_or_else(|| named_task(&text), Ok)?;
    marked.task = Some(task);
    must_be_plain(task)?;
    let failed = |error: std::io::Error| msg!("cannot-read", file = path, cause = error);
    let (mut source, folder) = (std::path::absolute(path).map_err(failed)?, tempfile::tempdir().map_err(failed)?);
    // Comments in another encoding do no harm, unless half of a letter reads as a backslash, as 能 does in Shift JIS.
    let has_half_a_letter =
        |line: &str| line.match_indices('\\').any(|(at, _)| line[..at].ends_with(|letter: char| !letter.is_ascii()));
    if let Some(index) = text.lines().position(has_half_a_letter).filter(|_| is_malformed) {
        return Err(msg!("in-code", line = index + 1, cause = msg!("bad-encoding")));
    }
    // Most toolchains read only UTF-8. Python says so itself, and can be told otherwise in a comment.
    if encoding != encoding_rs::UTF_8 || (is_malformed && language != Language::Python) {
        source = folder.path().join(source.file_name().unwrap_or_default());
        std::fs::write(&source, text.as_bytes()).map_err(failed)?;
    }
    hunt(&mut toolchain::build(&source, language, folder.path())?, task, rules)
}

fn must_be_plain(task: Task) -> Result<(), Message> {
    if Target::PLAIN.contains(&task.target) { Ok(()) } else { Err(msg!("homework-only-rhai", task = task.name())) }
}

/// From the first `oneframe: TASK`, in whatever kind of comment.
fn named_task(text: &str) -> Result<Task, Message> {
    let text = text.to_ascii_lowercase();
    let after = text.split("oneframe").skip(1).find_map(|rest| rest.trim_start_matches(' ').strip_prefix([':', '：']));
    let name = after.and_then(|rest| rest.lines().next()?.split_whitespace().next()).ok_or(msg!("homework-no-task"))?;
    Task::parse(name.trim_end_matches(['*', '/', '"']))
}
