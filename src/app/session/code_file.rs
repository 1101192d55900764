//! Code that is kept in a file, for another editor to change.

use std::path::Path;
use std::sync::Arc;

use super::state::Session;
use crate::scene::{CodeFile, Scene, code_file, file};
use crate::text::msg;

impl Session {
    pub(super) fn use_code_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        match code_file::load(&path.to_string_lossy(), &path, None) {
            Ok(file) => {
                let had_code = !self.view_state.scene.code.is_empty()
                    && self.view_state.scene.code != file.code;
                self.edit(self.view_state.scene.with_code_file(file), None);
                self.report(Ok(msg!(
                    if had_code { "code-file-replaces" } else { "code-file-followed" },
                    file = path.as_path()
                )));
            }
            Err(error) => self.report(Err(error)),
        }
    }

    pub(super) fn move_code_to(&mut self, path: &Path) {
        match file::write_atomically(path, self.view_state.scene.script_code().text.as_bytes()) {
            Ok(()) => self.use_code_file(path),
            Err(error) => self.report(Err(error)),
        }
    }

    /// What that file holds is no part of the scene's own file, so this is no edit, and leaves
    /// nothing unsaved.
    pub(super) fn reload_code(&mut self) {
        let old = self.view_state.scene.code_file.clone();
        if !old.is_in_use() {
            return;
        }
        let code = match code_file::load(&old.path, &old.found_at, None) {
            Ok(new) if new.code.text == old.code.text => return,
            Ok(new) => new.code,
            Err(error) => return self.report(Err(error)),
        };
        self.notice.take_if(|notice| notice.is_error);
        let documents =
            [&mut self.document, &mut self.file.document, &mut self.disk.handwritten.document];
        let scenes = documents
            .into_iter()
            .flat_map(|document| document.scenes_mut())
            .chain([&mut self.view_state.scene]);
        for scene in scenes.filter(|scene| scene.code_file.found_at == old.found_at) {
            let code_file = CodeFile { code: code.clone(), ..scene.code_file.clone() };
            *scene = Arc::new(Scene { code_file, ..Scene::clone(scene) });
        }
    }
}
