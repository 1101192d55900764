//! Follows what source files include or import.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::class_file::ClassFile;
use super::source_scan::included_by;

/// Adds to `files` the helpers that they name, and those that the helpers name. A header brings the
/// source of the same name with it. `helper_at` gives the helper with a path, if there is one.
pub fn add_helpers(
    files: &mut Vec<Arc<ClassFile>>,
    helper_at: &dyn Fn(&Path) -> Option<Arc<ClassFile>>,
) {
    let own = files.len();
    let mut next = 0;
    while let Some(file) = files.get(next).cloned() {
        let mut wanted = Vec::new();
        for named in file.scan().named_paths(&file.path) {
            // A student's own copy of a helper comes first.
            if !files[..own].iter().any(|mine| mine.path.ends_with(&named)) {
                let folders = file.path.ancestors().skip(1);
                wanted.extend(folders.filter_map(|folder| joined(folder, &named)));
            }
        }
        if next >= own && file.is_header() {
            wanted.extend(["cpp", "cc", "cxx", "c"].map(|end| file.path.with_extension(end)));
        }
        for path in wanted {
            if !files.iter().any(|known| known.path == path) {
                files.extend(helper_at(&path));
            }
        }
        next += 1;
    }
}

/// `start`, and those of `files` that it includes or imports, directly or not.
pub fn reached_from(start: &[Arc<ClassFile>], files: &[Arc<ClassFile>]) -> Vec<Arc<ClassFile>> {
    let mut reached = start.to_vec();
    let mut next = 0;
    while let Some(file) = reached.get(next).cloned() {
        let mut found = Vec::new();
        if file.is_header() || file.language().is_some_and(|language| language.is_c_or_cpp()) {
            let names = file.scan().text.lines().filter_map(included_by);
            found.extend(names.filter_map(|name| included_file(&file.path, name, files)));
        } else {
            for named in file.scan().named_paths(&file.path) {
                let folders = file.path.ancestors().skip(1);
                let mut paths = folders.filter_map(|folder| joined(folder, &named));
                found.extend(paths.find_map(|path| files.iter().find(|it| it.path == path)));
            }
        }
        for file in found {
            if !contains(&reached, file) {
                reached.push(file.clone());
            }
        }
        next += 1;
    }
    reached
}

/// The file that `#include "name"` means in the file `from`. Visual Studio ignores letter case,
/// takes `\` for `/`, and searches the project's other folders.
pub fn included_file<'a>(
    from: &Path,
    name: &str,
    files: &'a [Arc<ClassFile>],
) -> Option<&'a Arc<ClassFile>> {
    let name = PathBuf::from(name.replace('\\', "/"));
    let beside = joined(from.parent()?, &name);
    if let Some(exact) = files.iter().find(|file| Some(&file.path) == beside.as_ref()) {
        return Some(exact);
    }
    let lower = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    let tail: PathBuf = name.components().filter(|it| matches!(it, Component::Normal(_))).collect();
    let tail = lower(&tail);
    let is_meant = |file: &&Arc<ClassFile>| {
        file.is_code() && file.path != from && lower(&file.path).ends_with(&tail)
    };
    files.iter().filter(is_meant).min_by_key(|file| steps_between(from, &file.path))
}

/// How many folders one goes up, and then down, from one file to the other.
pub fn steps_between(from: &Path, to: &Path) -> (usize, usize) {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    (from.iter().count() - shared, to.iter().count() - shared)
}

/// The way from the folder of one file to another file.
pub fn relative_path(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(from);
    let shared = folder.iter().zip(to).take_while(|(a, b)| a == b).count();
    let mut parts: Vec<Cow<str>> = vec!["..".into(); folder.iter().count() - shared];
    parts.extend(to.iter().skip(shared).map(|part| part.to_string_lossy()));
    parts.join("/")
}

pub fn contains(files: &[Arc<ClassFile>], file: &ClassFile) -> bool {
    files.iter().any(|other| other.path == file.path)
}

/// `folder/relative` with each `..` worked out, unless it leaves the class.
fn joined(folder: &Path, relative: &Path) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in relative.components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}
