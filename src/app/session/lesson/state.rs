//! Which step of the document is on show, and where in the document an edit of its scene belongs.

use std::sync::Arc;

use super::progress::StepProgress;
use crate::app::session::edits::{self, propagate};
use crate::app::session::hunt::SceneAndView;
use crate::scene::{Document, LessonStep, Scene};

#[derive(Default)]
pub struct LessonState {
    /// The index of the current step. `None` in a plain scene, which has no steps.
    pub step: Option<usize>,
    /// The lesson editor is open, so edits go into the steps.
    pub is_authoring: bool,
    /// The scene on show is the step's solution, and not its start.
    pub is_on_solution: bool,
    pub progress: StepProgress,
    /// The step before the author's edits. "Add step" puts it back, and gives the edits to the new
    /// step.
    pub(in crate::app::session) unedited: Option<SceneAndView>,
}

impl LessonState {
    pub fn step_in<'a>(&self, document: &'a Document) -> Option<&'a LessonStep> {
        document.steps.get(self.step?)
    }

    /// Whether edits change the document. A learner's edits change only a copy of a step's scene.
    pub fn keeps_edits(&self) -> bool {
        self.step.is_none() || self.is_authoring
    }

    /// The step's starting scene as it came on show. `None` while the solution is on show.
    pub fn original_scene<'a>(&'a self, document: &'a Document) -> Option<&'a Arc<Scene>> {
        let step = self.step_in(document)?;
        match &self.unedited {
            _ if self.is_on_solution => None,
            Some(unedited) => Some(&unedited.scene),
            None => Some(&step.scene),
        }
    }

    /// The document's version of the scene on show.
    pub fn stored_scene<'a>(&self, document: &'a Document) -> &'a Arc<Scene> {
        match self.step_in(document) {
            Some(LessonStep { solution: Some(solution), .. }) if self.is_on_solution => solution,
            Some(step) => &step.scene,
            None => &document.scene,
        }
    }

    /// Writes an edited scene into the document: as the step's solution, as its start, or as the
    /// plain scene.
    pub fn store_scene(&mut self, edited: Arc<Scene>, document: &mut Document) {
        let (scene, view) = match self.step {
            None => (&mut document.scene, &mut document.view),
            Some(index) => {
                let step = &mut document.steps[index];
                if self.is_on_solution {
                    step.solution = Some(edited);
                    return;
                }
                // A wall that is moved in a challenge must move in its solution too.
                if let Some(solution) = &mut step.solution {
                    propagate::apply_if_valid(solution, &step.scene, &edited);
                }
                (&mut step.scene, &mut step.view)
            }
        };
        if self.unedited.is_none() {
            self.unedited = Some(SceneAndView { scene: scene.clone(), view: view.clone() });
        }
        edits::update_body_names(view, scene, &edited);
        *scene = edited;
    }
}
