//! Scans a source file, without parsing it, for its task and for the files that it imports.

use std::path::{Path, PathBuf};

use super::language::ProgrammingLanguage;
use crate::script::Task;
use crate::text::{Message, msg};

/// The task in the first `oneframe: TASK`, in whatever kind of comment.
pub fn named_task(text: &str) -> Result<Task, Message> {
    let text = text.to_ascii_lowercase();
    let after = text
        .split("oneframe")
        .skip(1)
        .find_map(|rest| rest.trim_start_matches(' ').strip_prefix([':', '：']));
    let name = after
        .and_then(|rest| rest.lines().next()?.split_whitespace().next())
        .ok_or(msg!("homework-no-task"))?;
    Task::parse(name.trim_end_matches(['*', '/', '"']))
}

/// Whether the text defines a function `hit`, and does not only call one.
pub fn defines_hit(text: &str) -> bool {
    const DECLARING_WORDS: [&str; 9] =
        ["def", "fn", "function", "const", "auto", "bool", "double", "float", "int"];
    let words: Vec<&str> = words(text).collect();
    words.windows(2).any(|pair| DECLARING_WORDS.contains(&pair[0]) && pair[1] == "hit")
}

/// The relative paths that `text` may include or import. Most of them will not exist.
pub fn paths_named_in(text: &str, file: &Path) -> Vec<PathBuf> {
    let language = ProgrammingLanguage::of(file);
    let mut paths = Vec::new();
    for line in text.lines() {
        for quoted in line.split(['"', '\'']).skip(1).step_by(2) {
            paths.push(quoted.replace('\\', "/"));
            if language == Some(ProgrammingLanguage::JavaScript) {
                paths.extend([format!("{quoted}.js"), format!("{quoted}/index.js")]);
            }
        }
        let names: Vec<&str> = words(line).collect();
        if language == Some(ProgrammingLanguage::Python) && names.contains(&"import") {
            paths.extend(python_modules(&names));
        }
        if language == Some(ProgrammingLanguage::Rust) && names.contains(&"mod") {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            for name in names {
                paths.extend([
                    format!("{name}.rs"),
                    format!("{name}/mod.rs"),
                    format!("{stem}/{name}.rs"),
                ]);
            }
        }
    }
    paths.into_iter().map(PathBuf::from).filter(|path| path.is_relative()).collect()
}

/// `from a.b import c` may need `a/__init__.py`, `a/b.py` and `a/b/c.py`, and `import a, b` both
/// `a.py` and `b.py`.
fn python_modules(words: &[&str]) -> Vec<String> {
    const MOST_WORDS: usize = 32;
    let names: Vec<&str> =
        words.iter().copied().filter(|word| !["from", "import"].contains(word)).collect();
    let names = &names[..names.len().min(MOST_WORDS)];
    let mut paths = Vec::new();
    for first in 0..names.len() {
        for last in first..names.len() {
            let module = names[first..=last].join("/");
            paths.extend([format!("{module}.py"), format!("{module}/__init__.py")]);
        }
    }
    paths
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}
