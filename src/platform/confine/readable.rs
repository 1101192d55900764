//! Works out which folders a confined program may read: those of its software, without the user's
//! own files.

use std::path::{Path, PathBuf};

/// The paths that exist, with their links followed.
pub fn existing(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| dunce::canonicalize(path).ok()).collect()
}

/// Paths that cover all of `wanted` except the `private` folders that lie inside it.
pub fn without(wanted: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let mut covered = Vec::new();
    let mut waiting = existing(wanted);
    while let Some(path) = waiting.pop() {
        if !private.iter().any(|folder| folder.starts_with(&path)) {
            covered.push(path);
        } else if !private.contains(&path) {
            let entries = path.read_dir().into_iter().flatten().flatten();
            // The folder holds a private one, so its entries are taken one by one. Links are left
            // out, since they may lead anywhere.
            waiting.extend(entries.map(|entry| entry.path()).filter(|inner| !inner.is_symlink()));
        }
    }
    covered
}

/// What the programs in `folder` need to read. An installation has `bin` beside `lib` or `libexec`.
pub fn installation_of(folder: &Path) -> Vec<PathBuf> {
    let mut paths = vec![folder.to_owned()];
    let is_for_programs = folder.ends_with("bin") || folder.ends_with("shims");
    if is_for_programs && let Some(root) = folder.parent() {
        // The home folder and ~/.local have that shape too, but hold much else.
        let is_shared = root.ends_with(".local") || root.parent().is_none() || is_home(root);
        if is_shared {
            paths.push(root.join("lib"));
        } else if root.join("lib").is_dir() || root.join("libexec").is_dir() {
            paths.push(root.to_owned());
        }
    }
    paths
}

fn is_home(folder: &Path) -> bool {
    std::env::home_dir().is_some_and(|home| same_file::is_same_file(home, folder).unwrap_or(false))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(folders: &[&str]) -> (tempfile::TempDir, PathBuf) {
        let guard = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(guard.path()).unwrap();
        for folder in folders {
            std::fs::create_dir_all(root.join(folder)).unwrap();
        }
        (guard, root)
    }

    #[test]
    fn a_class_inside_a_toolchain_stays_closed() {
        let (_guard, root) = tree(&["lib", "src/class/sato", "src/other"]);
        let mut covered = without(std::slice::from_ref(&root), &[root.join("src/class")]);
        covered.sort();
        assert_eq!(covered, [root.join("lib"), root.join("src/other")]);
    }

    #[test]
    fn only_a_real_installation_is_opened_whole() {
        let (_guard, root) =
            tree(&["jdk/bin", "jdk/lib", ".local/bin", ".local/lib", ".cargo/bin"]);
        assert!(installation_of(&root.join("jdk/bin")).contains(&root.join("jdk")));
        assert!(!installation_of(&root.join(".local/bin")).contains(&root.join(".local")));
        assert_eq!(installation_of(&root.join(".cargo/bin")), [root.join(".cargo/bin")]);
    }
}
