//! One of the hunt's inputs on show. The learner's own scene waits behind it, and gets the changes
//! to the code.

use std::sync::Arc;

use super::state::Session;
use crate::figure::eye::Eye;
use crate::geometry::{DVec3, unit};
use crate::marking::hunt::Case;
use crate::methods::Method;
use crate::scene::{Panel, Scene, View};

impl Session {
    pub(super) fn show_case(&mut self, case: &Case) {
        let own = self.view_state.scene.settings();
        let old = &self.view_state.view;
        let panels = old.panels.iter().copied().filter(|&panel| panel != Panel::Map).collect();
        let mut view = View { panels, ..case.view() };
        // From halfway round, both the target's outline and the path can be seen.
        if let Some(flat) = case.target.flat() {
            let front = if flat.height(case.p0) < 0.0 { -flat.plane.n } else { flat.plane.n };
            let side = unit(DVec3::Y.cross(front)).unwrap_or(DVec3::NEG_X);
            view.camera.angles =
                Some(Eye::angles_toward(0.7 * front + side + 0.35 * front.cross(side)));
        }
        self.behind_case.get_or_insert((self.view_state.scene.clone(), old.clone()));
        self.switch_to(
            Arc::new(Scene {
                method: Method::Script,
                code: own.code,
                code_file: own.code_file,
                ..case.scene(None)
            }),
            view,
        );
        self.view_state.caption = None;
    }

    pub(super) fn leave_case(&mut self) {
        let scene = self.own_scene();
        if let Some((_, view)) = self.behind_case.take() {
            self.switch_to(scene, view);
            self.refresh_caption();
        }
    }

    fn switch_to(&mut self, scene: Arc<Scene>, view: View) {
        self.view_state.scene = scene;
        self.view_state.view = view;
        self.view_state.l = 1.0;
        self.selected = None;
        self.rejected = None;
        self.followed = None;
        self.is_playing = false;
        self.rig.reframe(0.0);
    }
}
