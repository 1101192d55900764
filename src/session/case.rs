//! One of the hunt's inputs on show. The learner's own scene waits behind it, and gets the changes to the code.

use std::sync::Arc;

use super::state::Session;
use crate::hunt::Case;
use crate::methods::Method;
use crate::scene::{Panel, Scene, View};

impl Session {
    pub(super) fn show_case(&mut self, case: &Case) {
        let (own, old) = (self.shot.scene.settings(), &self.shot.view);
        let panels = old.panels.iter().copied().filter(|&panel| panel != Panel::Map).collect();
        let view = View { panels, ..case.view() };
        self.behind_case.get_or_insert((self.shot.scene.clone(), old.clone()));
        self.switch_to(
            Arc::new(Scene { method: Method::Own, code: own.code, code_file: own.code_file, ..case.scene(None) }),
            view,
        );
        self.shot.caption = None;
    }

    pub(super) fn leave_case(&mut self) {
        let scene = self.own_scene();
        if let Some((_, view)) = self.behind_case.take() {
            self.switch_to(scene, view);
            self.refresh_caption();
        }
    }

    fn switch_to(&mut self, scene: Arc<Scene>, view: View) {
        self.shot.scene = scene;
        self.shot.view = view;
        self.shot.l = 1.0;
        self.selected = None;
        self.rejected = None;
        self.followed = None;
        self.is_playing = false;
        self.rig.reframe(0.0);
    }
}
