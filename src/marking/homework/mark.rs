//! Marks one file or one command: builds it if need be, and runs the hunt on it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::build::build;
use super::class::{Class, MOST_SOURCE_BYTES, Submission};
use super::language::ProgrammingLanguage;
use super::program::Program;
use super::source_scan::named_task;
use super::toolchain::{Toolchain, access_of_command, files_named_by};
use crate::marking::hunt::{
    CASES, Hunt, Ignored, Report, ScriptFunction, TestedFunction, plain_tasks,
};
use crate::methods::ScriptError;
use crate::platform::confine::{Access, Confinement, IS_INTERRUPTED};
use crate::scene::{code_file, file};
use crate::script::{Code, TargetKind, Task};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

/// The most of a student's folder that is copied for them.
const MOST_COPIED_BYTES: u64 = 256 << 20;

/// What the flags of `test` ask for.
pub struct MarkingRules {
    /// Overrides the task that a file names.
    pub task: Option<Task>,
    pub seed: u64,
    pub ignored: Ignored,
    /// How many threads the hunt of one script may use.
    pub threads: usize,
    pub is_confined: bool,
}

/// The result of marking one file or command.
#[derive(Default)]
pub struct Marked {
    pub task: Option<Task>,
    pub report: Report,
    /// The code of a Rhai script, to be put into the scenes of its failures.
    pub code: Option<Code>,
}

/// Marks the files of one class, on any number of threads.
pub struct Marker<'a> {
    class: &'a Class,
    rules: MarkingRules,
    confinement: Confinement,
    /// The toolchain of each language, found when it is first needed.
    toolchains: Vec<OnceLock<Result<Toolchain, Message>>>,
}

impl<'a> Marker<'a> {
    /// Refuses at once if there are programs to run and the system cannot confine them.
    pub fn new(class: &'a Class, rules: MarkingRules) -> Result<Self, Message> {
        let mut roots: Vec<PathBuf> =
            class.submissions.iter().map(|submission| submission.root.clone()).collect();
        roots.dedup();
        let confinement = Confinement::new(rules.is_confined, &roots)?;
        let is_script = |submission: &Submission| {
            ProgrammingLanguage::of(&submission.name) == Some(ProgrammingLanguage::Rhai)
        };
        if class.submissions.is_empty() || !class.submissions.iter().all(is_script) {
            confinement.sandbox(&Access::default())?;
        }
        let toolchains = ProgrammingLanguage::ALL.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { class, rules, confinement, toolchains })
    }

    pub fn mark_file(&self, submission: &Submission) -> Marked {
        let mut marked = Marked { task: self.rules.task, ..Marked::default() };
        let report = match ProgrammingLanguage::of(&submission.name) {
            Some(ProgrammingLanguage::Rhai) => self.hunt_in_script(&submission.name, &mut marked),
            Some(language) => self.hunt_in_source(submission, language, &mut marked),
            None => Err(msg!("homework-unknown-language")),
        };
        Marked { report: or_error(report), ..marked }
    }

    /// Marks a command that the teacher gave, which runs in the current folder.
    pub fn mark_command(&self, name: &OsStr, arguments: &[OsString], task: Task) -> Marked {
        let hunt = || {
            must_be_plain(task)?;
            let cannot_start = |cause: String| {
                msg!("homework-cannot-start", program = Path::new(name), cause = cause)
            };
            let path = which::which(name).map_err(|error| cannot_start(error.to_string()))?;
            let folder =
                std::env::current_dir().map_err(|error| cannot_start(error.to_string()))?;
            let sandbox = self.confinement.sandbox(&access_of_command(&path, arguments))?;
            self.hunt(&mut Program { path, arguments: arguments.to_vec(), folder, sandbox }, task)
        };
        Marked { task: Some(task), report: or_error(hunt()), code: None }
    }

    /// The files that the class and a command are read from.
    pub fn inputs(class: &Class, command: &[OsString]) -> Vec<PathBuf> {
        let mut inputs: Vec<PathBuf> =
            class.submissions.iter().map(|submission| submission.name.clone()).collect();
        if let Some((program, arguments)) = command.split_first() {
            inputs.extend(files_named_by(Path::new(program), arguments));
        }
        inputs
    }

    fn hunt(&self, function: &mut dyn TestedFunction, task: Task) -> Result<Report, Message> {
        let MarkingRules { seed, ignored, .. } = &self.rules;
        Ok(Hunt::new(function, plain_tasks(task)?, *seed, ignored.clone(), CASES).run())
    }

    /// Fills in the task and the code of `marked` as they become known, even if there is an error
    /// later.
    fn hunt_in_script(&self, path: &Path, marked: &mut Marked) -> Result<Report, Message> {
        let code = code_file::load(&path.to_string_lossy(), path, self.rules.task)?.code;
        marked.task = code.task().or(self.rules.task).or_else(|| named_task(&code.text).ok());
        let script = code.script().clone().map_err(|fault| match ScriptError::clone(&fault) {
            ScriptError { line: Some(line), cause } => msg!("in-code", line = line, cause = cause),
            ScriptError { cause, .. } => cause,
        })?;
        // A scene has no --task, so its code must name the task itself.
        let mut portable = Code::new(&code.text);
        if portable.task() != Some(script.task) {
            portable = Code::new(&format!("// oneframe: {}\n{}", script.task.name(), code.text));
        }
        marked.code = Some(portable);
        let task = script.task;
        self.hunt(
            &mut ScriptFunction {
                script,
                threads: self.rules.threads,
                is_cancelled: &IS_INTERRUPTED,
            },
            task,
        )
    }

    /// Fills in the task of `marked` once it is known, even if there is an error later.
    fn hunt_in_source(
        &self,
        submission: &Submission,
        language: ProgrammingLanguage,
        marked: &mut Marked,
    ) -> Result<Report, Message> {
        let bytes = file::read_bytes(&submission.name, MOST_SOURCE_BYTES)?;
        let (text, encoding, is_malformed) = file::encoding_of(&bytes).decode(&bytes);
        let task = match self.rules.task {
            Some(task) => task,
            None => named_task(&text)?,
        };
        marked.task = Some(task);
        must_be_plain(task)?;
        if is_malformed && let Some(index) = text.lines().position(has_half_a_letter) {
            return Err(msg!("in-code", line = index + 1, cause = msg!("bad-encoding")));
        }
        let toolchain =
            self.toolchains[language as usize].get_or_init(|| Toolchain::find(language));
        let toolchain = toolchain.as_ref().map_err(Message::clone)?;
        let sandbox = self.confinement.sandbox(&toolchain.access)?;
        let source = self.copy_files(submission, &sandbox.folder().join("files"))?;
        // Most toolchains read only UTF-8. Python is left to itself, since a comment can name its
        // encoding.
        if encoding != encoding_rs::UTF_8
            || (is_malformed && language != ProgrammingLanguage::Python)
        {
            write(&source, text.as_bytes())?;
        }
        self.hunt(&mut build(&source, toolchain, sandbox)?, task)
    }

    /// Copies all that a submission may use into `folder`, laid out as in the class. Returns the
    /// path of the submission's copy.
    fn copy_files(&self, submission: &Submission, folder: &Path) -> Result<PathBuf, Message> {
        let copy_of = |file: &Path| {
            let inside =
                file.strip_prefix(&submission.root).ok().or(file.file_name().map(Path::new));
            folder.join(inside.unwrap_or(Path::new("")))
        };
        let mut copied = 0;
        for file in self.class.files_for(submission)? {
            let bytes = file::read_bytes(&file, MOST_SOURCE_BYTES)?;
            copied += bytes.len() as u64;
            if copied > MOST_COPIED_BYTES {
                return Err(msg!("homework-too-large", limit = (MOST_COPIED_BYTES >> 20) as usize));
            }
            write(&copy_of(&file), &bytes)?;
        }
        Ok(copy_of(&submission.real_path))
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    std::fs::create_dir_all(file::folder_of(path))
        .and_then(|()| std::fs::write(path, bytes))
        .map_err(|error| msg!("cannot-write", file = path, cause = error))
}

/// Comments in another encoding do no harm, unless half of a letter reads as a backslash, as the
/// second byte of 能 does in Shift JIS.
fn has_half_a_letter(line: &str) -> bool {
    line.match_indices('\\').any(|(at, _)| line[..at].ends_with(|letter: char| !letter.is_ascii()))
}

fn or_error(report: Result<Report, Message>) -> Report {
    report.unwrap_or_else(|cause| Report { error: Some(cause.into()), ..Report::default() })
}

/// A program reads only numbers, so it cannot be given a whole wall or shape.
fn must_be_plain(task: Task) -> Result<(), Message> {
    if TargetKind::PLAIN.contains(&task.target) {
        Ok(())
    } else {
        Err(msg!("homework-only-rhai", task = task.name()))
    }
}
