//! Checks that imports point one way: no file of a folder depends on itself through the others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::UseTree;
use syn::visit::{self, Visit};

/// A path such as `crate::geometry::Plane`, as its list of names.
type Names = Vec<String>;
/// The paths in each module's file, by the module's own path from the crate's root.
type Modules = BTreeMap<Names, Paths>;

/// Reads every module below a folder. Tests may import anything, so they are left out, and so are
/// the listings that are shown on screen.
fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        if name == "tests" || path.with_extension("c").exists() {
            continue;
        }
        let mut module = parent.to_vec();
        if name != "mod" && name != "lib" {
            module.push(name);
        }
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(module, Paths::of(&std::fs::read_to_string(path).unwrap()));
        }
    }
}

/// The paths that one file spells out.
#[derive(Default)]
struct Paths {
    all: Vec<Names>,
    /// The path behind each name that a `use` brings in.
    imported: BTreeMap<String, Names>,
}

impl Paths {
    fn of(source: &str) -> Self {
        let mut paths = Self::default();
        paths.visit_file(&syn::parse_file(source).unwrap());
        paths
    }

    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let path_to = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (path, name) = match tree {
            UseTree::Path(step) => return self.add_use(&path_to(&step.ident), &step.tree),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use(prefix, item));
            }
            UseTree::Glob(_) => return self.all.push(prefix.to_vec()),
            UseTree::Name(item) => (path_to(&item.ident), &item.ident),
            UseTree::Rename(item) => (path_to(&item.ident), &item.rename),
        };
        // `use msg;` only makes public a macro that this file defines.
        if !prefix.is_empty() {
            self.imported.insert(name.to_string(), path.clone());
        }
        self.all.push(path);
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.all.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    /// `syn` leaves a macro's arguments unparsed, so their paths are picked out of the text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        for path in words.filter(|word| word.contains("::")) {
            self.all.push(path.split("::").map(String::from).collect());
        }
        self.visit_path(&call.path);
    }

    /// The path in `pub(in crate::app)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }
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
                // A folder's `mod.rs` may only re-export the item.
                return match modules[&module].imported.get(name) {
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

/// The imports that lie on or between cycles. To its neighbors, a subfolder counts as one file.
fn cycles(modules: &Modules, folder: &[String]) -> Vec<String> {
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
    // An import is on no cycle if nothing leads to its start or on from its end.
    for _ in 0..imports.len() {
        let (starts, ends): (BTreeSet<String>, BTreeSet<String>) = imports.iter().cloned().unzip();
        imports.retain(|(from, to)| ends.contains(from) && starts.contains(to));
    }
    imports.iter().map(|(from, to)| format!("{from} -> {to}")).collect()
}

#[test]
fn no_folder_has_a_cycle_of_imports() {
    let mut modules = Modules::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    let mut faults = Vec::new();
    let folders: Vec<&Names> =
        modules.keys().filter(|module| is_folder(&modules, module)).collect();
    assert!(folders.len() > 25);
    for folder in folders {
        let found = cycles(&modules, folder);
        if !found.is_empty() {
            faults.push(format!("src/{}: {}", folder.join("/"), found.join(", ")));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn a_cycle_is_seen_through_re_exports_groups_and_subfolders() {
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
        cycles(
            &files.map(|(module, source)| (names(module), Paths::of(source))).into(),
            &names("f"),
        )
        .join(", ")
    };
    assert_eq!(
        with_b("use super::{DVec3 as V, B}; // use super::A;\nmod tests { use super::*; }"),
        ""
    );
    assert_eq!(with_b("use super::{DVec3, a::{self, A}};"), "a -> b, b -> a");
    assert_eq!(with_b("fn new() { crate::f::A::new() }"), "a -> b, b -> a");
    assert_eq!(with_b("fn all() { vec![crate::f::A::new()] }"), "a -> b, b -> a");
    assert_eq!(with_b("use super::c::run;"), "a -> b, b -> c, c -> a");
    for own in ["use super::Own;", "use super::run;", "use super::*;"] {
        assert!(with_b(own).contains("b -> mod"), "{own}");
    }
}
