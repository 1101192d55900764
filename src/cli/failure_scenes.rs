//! `test --save`: each failure as a scene, under a name that says whose it is.

use std::path::{Component, Path};

use crate::marking::homework::Marked;
use crate::platform::atomic_file::write_atomically;
use crate::scene::write;
use crate::text::Message;
use crate::text::keyword::Keyword;

/// Leaves room for a cause and a number in the 255 bytes that a file's name may have.
const MAX_STEM_BYTES: usize = 200;

/// Saves the failures of `source`, which is one of `all` the files of this run. A different file
/// that is already there is never replaced.
pub fn save(folder: &Path, source: &Path, all: &[&Path], marked: &Marked) -> Result<(), Message> {
    let stem = distinct_stem(source, all);
    for failure in &marked.report.failures {
        let why = if failure.grade.fails() { failure.cause().name() } else { failure.grade.name() };
        let scene = write::fresh(&failure.document(marked.code.as_ref()));
        let origin = source.to_string_lossy().replace(char::is_control, " ");
        let text = format!("# {}\n# Found in {origin}\n{scene}", failure.case.text());
        let mut path = folder.join(format!("{stem}-{why}.toml"));
        let mut number = 1;
        while path.symlink_metadata().is_ok()
            && !std::fs::read(&path).is_ok_and(|old| old == text.as_bytes())
        {
            number += 1;
            path = folder.join(format!("{stem}-{why}-{number}.toml"));
        }
        write_atomically(&path, text.as_bytes())?;
    }
    Ok(())
}

/// The last two parts of the path, and as many more as it takes to tell it from the others.
fn distinct_stem(source: &Path, all: &[&Path]) -> String {
    let names = parts(source);
    let is_shared =
        |tail: &[String]| all.iter().any(|other| *other != source && parts(other).ends_with(tail));
    let mut first = names.len().saturating_sub(2);
    while first > 0 && is_shared(&names[first..]) {
        first -= 1;
    }
    let is_unsafe = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let stem = names[first..].join("-").replace(is_unsafe, "-");
    stem[..stem.floor_char_boundary(MAX_STEM_BYTES)].trim_start_matches('-').to_owned()
}

fn parts(path: &Path) -> Vec<String> {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy().into_owned()).collect()
}
