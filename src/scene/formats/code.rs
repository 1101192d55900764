//! Reading a learner's code from a file of its own.

use std::path::Path;

use super::input::{decode, read_bytes};
use crate::platform::files;
use crate::scene::CodeFile;
use crate::script::{Code, MOST_BYTES, Task};
use crate::text::{Message, msg};

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai"))
}

/// `written` is how the scene or the command names it. A `task` overrides the one in the file.
pub fn load(written: &str, place: &Path, task: Option<Task>) -> Result<CodeFile, Message> {
    if place
        .extension()
        .is_some_and(|end| ["c", "cpp", "cs", "py", "js", "rs"].iter().any(|other| end == *other))
    {
        return Err(msg!("code-not-rhai", file = written));
    }
    // In UTF-16 it takes more room on disk than in memory, so the limit is on the text.
    let text = decode(&read_bytes(place, 1 << 20)?)
        .map_err(|(line, cause)| msg!("at-line", file = written, line = line, cause = cause))?;
    if text.len() > MOST_BYTES {
        return Err(msg!(
            "in-file",
            file = written,
            cause = msg!("code-too-long", limit = MOST_BYTES >> 10)
        ));
    }
    let found_at = files::canonicalize(place).unwrap_or(place.to_owned());
    Ok(CodeFile { path: written.to_owned(), found_at, code: Code::for_task(&text, task) })
}
