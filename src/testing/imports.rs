//! Imports point one way: no file of a folder depends on itself through the others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module, or an item in one, by the names that lead to it from the crate's root.
type Names = Vec<String>;
type Modules = BTreeMap<Names, Paths>;

/// Every path that a file spells out, and those of them that are in `use` lines.
struct Paths {
    all: Vec<Names>,
    used: Vec<Names>,
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut module = parent.to_vec();
        if !path.ends_with("mod.rs") && !path.ends_with("lib.rs") {
            module.push(path.file_stem().unwrap().to_string_lossy().into());
        }
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(module, Paths::of(&std::fs::read_to_string(path).unwrap()));
        }
    }
}

impl Paths {
    /// Comments and a file's own tests are passed over.
    fn of(source: &str) -> Self {
        let lines = source.lines().take_while(|line| *line != "mod tests {");
        let code: String =
            lines.map(|line| format!(" {} ", line.split("//").next().unwrap())).collect();
        let uses =
            code.split(" use ").skip(1).map(|rest| rest.split_inclusive(';').next().unwrap_or(""));
        Self { all: paths_in(&code), used: uses.flat_map(paths_in).collect() }
    }
}

/// `a::{b, c::d as e}` gives `a::b` and `a::c::d::e`, which ends in the name that it goes by.
fn paths_in(code: &str) -> Vec<Names> {
    let mut paths = Vec::new();
    let mut path = Names::new();
    let mut groups = Vec::<Names>::new();
    for token in code
        .replace("::", "§")
        .replace(" as ", "§")
        .split_inclusive(|c: char| !c.is_alphanumeric() && c != '_')
    {
        let end = token.chars().last().unwrap();
        let word = &token[..token.len() - end.len_utf8()];
        if !word.is_empty() || (end == '*' && !path.is_empty()) {
            if path.is_empty() {
                path = groups.last().cloned().unwrap_or_default();
            }
            path.push(word.to_owned());
        }
        match end {
            '§' => {}
            '{' if word.is_empty() && !path.is_empty() => groups.push(std::mem::take(&mut path)),
            _ if path.len() > 1 => paths.push(std::mem::take(&mut path)),
            _ => path.clear(),
        }
        if end == '}' {
            groups.pop();
        }
    }
    paths
}

/// The module that defines what `path`, written in `from`, names. `None` is another crate, or a
/// type's own item.
fn resolve(modules: &Modules, from: &Names, path: &[String]) -> Option<Names> {
    let mut module = from.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&module[..], &path[index..=index]].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => module = child,
            _ if index == 0 => return None,
            _ => {
                let import = modules[&module].used.iter().find(|other| other.last() == Some(name));
                return match import {
                    Some(import) if module != *from && is_folder(modules, &module) => {
                        resolve(modules, &module, &[import, &path[index + 1..]].concat())
                    }
                    _ => Some(module),
                };
            }
        }
    }
    Some(module)
}

fn is_folder(modules: &Modules, module: &[String]) -> bool {
    modules.keys().any(|other| other.len() > module.len() && other.starts_with(module))
}

/// The imports that lie on or between circles. To its neighbors, a subfolder counts as one file.
fn circles(modules: &Modules, folder: &[String]) -> Vec<String> {
    let file = |module: &Names| {
        Some(module.strip_prefix(folder)?.first().map_or("mod", String::as_str).to_owned())
    };
    let mut imports = BTreeSet::new();
    for (module, paths) in modules.iter().filter(|(module, _)| module.starts_with(folder)) {
        for target in paths.all.iter().filter_map(|path| resolve(modules, module, path)) {
            if let (Some(from), Some(to)) = (file(module), file(&target))
                && from != to
            {
                imports.insert((from, to));
            }
        }
    }
    // An import is on no circle if nothing leads to its start or on from its end.
    for _ in 0..imports.len() {
        let (starts, ends): (BTreeSet<String>, BTreeSet<String>) = imports.iter().cloned().unzip();
        imports.retain(|(from, to)| ends.contains(from) && starts.contains(to));
    }
    imports.iter().map(|(from, to)| format!("{from} -> {to}")).collect()
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let mut modules = Modules::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let mut faults = Vec::new();
    let folders: Vec<&Names> =
        modules.keys().filter(|module| is_folder(&modules, module)).collect();
    assert!(folders.len() > 25);
    for folder in folders {
        let found = circles(&modules, folder);
        if !found.is_empty() {
            faults.push(format!("src/{}: {}", folder.join("/"), found.join(", ")));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_circle_is_seen_through_re_exports_groups_and_subfolders() {
    let with_b = |b: &str| {
        let files = [
            ("", ""),
            (
                "f",
                "pub use a::A;\npub use b::B;\npub use glam::DVec3;\npub struct Own;\nfn run() { c::run() }",
            ),
            ("f/a", "use super::{\n    B, DVec3,\n};"),
            ("f/b", b),
            ("f/c", "pub use deep::run;"),
            ("f/c/deep", "use crate::f::A;"),
        ];
        let names =
            |module: &str| module.split_terminator('/').map(String::from).collect::<Names>();
        circles(
            &files.map(|(module, source)| (names(module), Paths::of(source))).into(),
            &names("f"),
        )
        .join(", ")
    };
    assert_eq!(
        with_b("use super::{DVec3 as V, B}; // use super::A;\nmod tests {\nuse super::*;"),
        ""
    );
    assert_eq!(with_b("use super::{DVec3, a::{self, A}};"), "a -> b, b -> a");
    assert_eq!(with_b("fn new() { crate::f::A::new() }"), "a -> b, b -> a");
    assert_eq!(with_b("use super::c::run;"), "a -> b, b -> c, c -> a");
    for own in ["use super::Own;", "use super::run;", "use super::*;"] {
        assert!(with_b(own).contains("b -> mod"), "{own}");
    }
}
