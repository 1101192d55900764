//! `test`: marks homework, and reports on each file as a table, JSON or CSV.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::failure::Failure;
use super::marks::{Style, Writer};
use crate::homework::{self, IS_INTERRUPTED, Marked, Program, Rules};
use crate::hunt::Ignored;
use crate::keyword::Keyword;
use crate::own::Task;
use crate::scene::value::keyword;
use crate::scene::{file, write};
use crate::text::{Language, Message, msg};

const AFTER_HELP: &str = "\
This builds and runs the files with your own rights, and with no sandbox. A program can read, change
or delete whatever you can. Mark other people's code in an account or a machine that you can spare.

Examples:
  oneframe starter segment-triangle --code cpp > mine.cpp
  oneframe test mine.cpp --save failures
  oneframe test class-3b --ignore edge --csv -o marks.csv
  oneframe test --task ray-box -- java Main.java

Exit status: 0 all passed, 3 some function is wrong, else 1 if one cannot be run, 2 wrong usage.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[group(skip)]
pub struct Options {
    /// Files in C, C++, C#, Python, JavaScript, Rust or Rhai, or folders of them
    #[arg(value_name = "FILE", required_unless_present = "program", conflicts_with = "program")]
    files: Vec<PathBuf>,
    /// What the functions are for, such as swept-triangle [default: as each file's comment says]
    #[arg(long, value_parser = Task::from_flag)]
    task: Option<Task>,
    /// Grades and causes that do not count, such as edge,from-behind
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = ignorable)]
    ignore: Vec<String>,
    /// Another seed gives other inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON, one line for each file
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, one row for each file
    #[arg(long)]
    csv: bool,
    /// Write the report to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write each failure to this folder as a scene
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The language of the report: en or ja
    #[arg(long, default_value = "en", value_parser = keyword::<Language>)]
    lang: Language,
    /// Any other program that speaks the protocol, with its arguments
    #[arg(last = true, value_name = "PROGRAM", requires = "task")]
    program: Vec<OsString>,
}

fn ignorable(name: &str) -> Result<String, String> {
    Ignored::parse(&[name.to_owned()]).map(|_| name.to_owned()).map_err(|cause| cause.to_string())
}

/// Returns the exit status.
pub fn test(options: &Options, out: &mut impl Write) -> Result<u8, Failure> {
    // The programs have process groups of their own, which Ctrl-C does not reach.
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))
        .map_err(|error| msg!("as-is", text = error.to_string()))?;
    let files = all_files(&options.files)?;
    if let Some(folder) = &options.save {
        std::fs::create_dir_all(folder)
            .map_err(|error| msg!("cannot-write", file = folder.as_path(), cause = error))?;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = (cores / files.len().max(1)).max(1);
    let rules = Rules { task: options.task, seed: options.seed, ignored: Ignored::parse(&options.ignore)?, threads };
    let style = if options.json {
        Style::Json
    } else if options.csv {
        Style::Csv
    } else {
        Style::Table
    };
    let mut writer = Writer::begin(style, options.lang, &files, out)?;
    let mut saved = HashSet::new();
    let mut take = |name: &Path, marked: Marked| -> Result<(), Failure> {
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            return Err(msg!("interrupted").into());
        }
        writer.row(&name.to_string_lossy(), &marked)?;
        Ok(options.save.as_ref().map_or(Ok(()), |folder| save(folder, name, &marked, &mut saved))?)
    };
    if let (Some((path, arguments)), Some(task)) = (options.program.split_first(), options.task) {
        let program = Program { path: path.into(), arguments: arguments.to_vec(), folder: None };
        let words: Vec<_> = options.program.iter().map(|word| word.to_string_lossy()).collect();
        take(Path::new(&words.join(" ")), homework::mark_program(program, task, &rules))?;
    }
    mark_all(&files, &rules, cores, &mut take)?;
    Ok(writer.finish()?)
}

fn all_files(named: &[PathBuf]) -> Result<Vec<PathBuf>, Message> {
    let mut files = Vec::new();
    for path in named {
        let found = if path.is_dir() { homework::files_in(path)? } else { vec![path.clone()] };
        if found.is_empty() {
            return Err(msg!("homework-empty-folder", folder = path.as_path()));
        }
        files.extend(found);
    }
    Ok(files)
}

/// Several at a time, but they are handed over in order.
fn mark_all(
    files: &[PathBuf],
    rules: &Rules,
    cores: usize,
    take: &mut impl FnMut(&Path, Marked) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (next, (sender, finished)) = (AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in vec![sender; cores] {
            let next = &next;
            scope.spawn(move || {
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(file) = files.get(index).filter(|_| !IS_INTERRUPTED.load(Ordering::Relaxed))
                {
                    _ = sender.send((index, homework::mark_file(file, rules)));
                }
            });
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (done, (index, marked)) in (1..).zip(finished) {
            if files.len() > 1 && !IS_INTERRUPTED.load(Ordering::Relaxed) {
                _ = writeln!(io::stderr(), "{}", msg!("homework-progress", done = done as usize, all = files.len()));
            }
            waiting.insert(index, marked);
            while let Some(marked) = waiting.remove(&due) {
                take(&files[due], marked).inspect_err(|_| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;
                due += 1;
            }
        }
        if due == files.len() { Ok(()) } else { Err(msg!("interrupted").into()) }
    })
}

/// `saved` has the names that this run has used, since two learners may both hand in a `main.c`.
fn save(folder: &Path, source: &Path, marked: &Marked, saved: &mut HashSet<String>) -> Result<(), Message> {
    let words = source
        .components()
        .filter_map(|part| if let std::path::Component::Normal(word) = part { word.to_str() } else { None });
    let words: Vec<&str> = words.collect();
    let joined = words[words.len().saturating_sub(2)..].join("-");
    let stem: String = joined
        .chars()
        .take(60)
        .map(|letter| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' })
        .collect();
    for failure in &marked.report.failures {
        let why = if failure.grade.fails() { failure.cause().name() } else { failure.grade.name() };
        let stem = format!("{}-{why}", stem.trim_start_matches('-'));
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|number: u32| format!("{stem}-{number}")));
        let name = names.find(|name| saved.insert(name.to_lowercase())).unwrap_or_default();
        let text = format!("# {}\n{}", failure.case.text(), write::fresh(&failure.document(marked.code.as_ref())));
        file::write_atomically(&folder.join(name).with_extension("toml"), text.as_bytes())?;
    }
    Ok(())
}
