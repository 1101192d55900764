//! Rewriting the paths of a document's meshes, code and narration, when the document is saved
//! elsewhere.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::platform::files;
use crate::scene::{Document, Form, Scene};

/// Makes every path absolute, for text that will be read from somewhere else.
pub fn with_absolute_paths(document: &Document) -> Document {
    let mut document = document.clone();
    rewrite_paths(&mut document, |_, found_at| found_at.to_owned());
    document
}

/// Makes every path relative to `folder`. A relative path that is still right stays as written.
pub fn relocate_files(document: &mut Document, folder: &Path) {
    let folder = files::canonicalize(folder).unwrap_or(folder.to_owned());
    rewrite_paths(document, |written, found_at| {
        let still_right =
            files::canonicalize(folder.join(written)).is_ok_and(|place| place == found_at);
        if still_right && written.is_relative() {
            written.to_owned()
        } else {
            relative(found_at, &folder)
        }
    });
}

/// `new_path` is given each path as written, and the full path at which its file was found.
fn rewrite_paths(document: &mut Document, new_path: impl Fn(&Path, &Path) -> PathBuf) {
    let has_mesh =
        |scene: &Scene| scene.bodies.iter().any(|body| matches!(body.form, Form::Mesh { .. }));
    let rewrite = |path: &mut String, found_at: &Path| {
        *path = new_path(Path::new(path), found_at)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/");
    };
    for step in &mut document.steps {
        for audio in step.narration.files_mut() {
            rewrite(&mut audio.path, &audio.found_at);
        }
    }
    for scene in document.scenes_mut() {
        // A scene is copied only if it has a path to change.
        if !has_mesh(scene) && !scene.code_file.is_in_use() {
            continue;
        }
        let Scene { bodies, code_file, .. } = Arc::make_mut(scene);
        if code_file.is_in_use() {
            rewrite(&mut code_file.path, &code_file.found_at);
        }
        for body in bodies {
            if let Form::Mesh { file, .. } = &mut body.form
                && file.carried.is_none()
            {
                rewrite(&mut file.path, &file.found_at);
            }
        }
    }
}

/// The path from `folder` to `target`, or `target` itself if the two are on different drives.
fn relative(target: &Path, folder: &Path) -> PathBuf {
    let shared = target.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.to_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let down = target.components().skip(shared);
    up.chain(down).collect()
}
