//! What one file holds: a scene, how it is shown, and the steps of a lesson.

use std::path::PathBuf;
use std::sync::Arc;

use super::body::check_sizes;
use super::fact::{self, Condition, Fact};
use super::value::{Field, FieldValue, HasFields, Invalid, optional, within};
use super::{Body, CodeFile, FilmSettings, Form, MeshFile, View, limits};
use crate::collision::broad::BroadPhase;
use crate::collision::response::Response;
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::script::{Code, MOST_BYTES, Task};
use crate::text::keyword::Keyword;
use crate::text::{Message, Words, msg};

/// The newest file format that this version reads, and the one that it writes.
pub const FORMAT: u32 = 1;

/// One file: a scene, or a lesson if it has steps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub title: Words,
    pub scene: Arc<Scene>,
    pub view: View,
    pub film: FilmSettings,
    pub steps: Vec<LessonStep>,
}

/// A document with the text that it came from, so that saving can keep its comments.
#[derive(Clone, Debug, Default)]
pub struct LoadedDocument {
    pub document: Document,
    pub text: String,
    /// `None` for a built-in or a new scene.
    pub path: Option<PathBuf>,
    pub builtin: Option<&'static str>,
}

/// Everything that decides what happens. The state at any tick follows from this alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub method: Method,
    pub response: Response,
    pub restitution: f64,
    /// The change of every sphere's velocity in a tick.
    pub gravity: DVec3,
    /// Whether a snapshot turns only a sphere that is approaching. Without that, a slow one sticks
    /// in the wall.
    pub check_approach: bool,
    pub ticks: u32,
    pub broad_phase: BroadPhase,
    /// The test that `own` runs, unless there is a `code_file`.
    pub code: Code,
    pub code_file: CodeFile,
    /// In file order, which breaks ties between contacts.
    pub bodies: Vec<Body>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonStep {
    pub title: Words,
    pub caption: Words,
    pub scene: Arc<Scene>,
    pub view: View,
    /// Start at the tick of the first hit, wherever a change has moved it.
    pub at_hit: bool,
    /// Go through the remaining stages one at a time. `reveal` waits for the last.
    pub walk: bool,
    /// What the words take for granted. If a change breaks one, they are withheld.
    pub assumes: Vec<Condition>,
    /// Seconds that a film rests on this step. By default, long enough to read it.
    pub hold: Option<f64>,
    /// The fact to predict. The result stays hidden until the learner answers.
    pub ask: Option<Fact>,
    /// Shown once the question is answered or the challenge is solved.
    pub reveal: Words,
    /// The conditions that solve the challenge, all at once.
    pub goal: Vec<Condition>,
    /// The task that the learner's code must get right. The scene's code is where they start.
    pub exercise: Option<Task>,
    /// The grades and causes that the hunt lets pass in it.
    pub ignore: Vec<String>,
    pub hint: Words,
    /// Further ones, given one at a time.
    pub hints: Vec<Words>,
    pub solution: Option<Arc<Scene>>,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            method: Method::default(),
            response: Response::default(),
            restitution: 1.0,
            gravity: DVec3::ZERO,
            check_approach: true,
            ticks: 120,
            broad_phase: BroadPhase::default(),
            code: Code::default(),
            code_file: CodeFile::default(),
            bodies: Vec::new(),
        }
    }
}

impl HasFields for Scene {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            optional("method", &mut self.method),
            optional("response", &mut self.response),
            optional("restitution", &mut self.restitution),
            optional("gravity", &mut self.gravity),
            optional("check_approach", &mut self.check_approach),
            optional("ticks", &mut self.ticks),
            optional("broad_phase", &mut self.broad_phase),
            optional("code", &mut self.code),
            optional("code_file", &mut self.code_file),
        ]
    }

    fn validate(&self) -> Result<(), Invalid> {
        if self.code.text.len() > MOST_BYTES {
            return Err(Invalid {
                key: "code",
                cause: msg!("code-too-long", limit = MOST_BYTES >> 10),
            });
        }
        if self.code_file.is_in_use() && !self.code.is_empty() {
            return Err(Invalid { key: "code_file", cause: msg!("code-twice-given") });
        }
        within("restitution", self.restitution, 0.0, 1.0)?;
        check_sizes("gravity", &self.gravity.write())?;
        within("ticks", self.ticks.into(), 0.0, limits::TICKS.into())
    }
}

impl HasFields for LessonStep {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            optional("title", &mut self.title),
            optional("caption", &mut self.caption),
            optional("at_hit", &mut self.at_hit),
            optional("walk", &mut self.walk),
            optional("assumes", &mut self.assumes),
            optional("hold", &mut self.hold),
            optional("ask", &mut self.ask),
            optional("goal", &mut self.goal),
            optional("exercise", &mut self.exercise),
            optional("ignore", &mut self.ignore),
            optional("hint", &mut self.hint),
            optional("hints", &mut self.hints),
            optional("reveal", &mut self.reveal),
        ]
    }

    fn validate(&self) -> Result<(), Invalid> {
        if self.exercise.is_some() && (self.ask.is_some() || !self.goal.is_empty()) {
            return Err(Invalid { key: "exercise", cause: msg!("exercise-and-more") });
        }
        within("hints", self.hints.len() as f64, 0.0, limits::HINTS as f64)?;
        within("hold", self.hold.unwrap_or(0.0), 0.0, limits::SECONDS)
    }
}

impl LessonStep {
    /// Whether it is a challenge or an exercise.
    pub fn is_to_be_solved(&self) -> bool {
        !self.goal.is_empty() || self.exercise.is_some()
    }

    /// In the order in which they are given.
    pub fn all_hints(&self) -> impl Iterator<Item = &Words> {
        std::iter::once(&self.hint).chain(&self.hints).filter(|hint| !hint.is_empty())
    }

    /// All that may stand under the picture.
    pub fn texts(&self) -> impl Iterator<Item = &Words> {
        [&self.caption, &self.reveal].into_iter().chain(self.all_hints())
    }
}

impl Scene {
    /// The first thing wrong with the scene, and the body that it is wrong with.
    pub fn check(&self) -> Result<(), (Option<usize>, Invalid)> {
        self.validate().map_err(|invalid| (None, invalid))?;
        let mut names = std::collections::HashSet::new();
        let mut count = 0;
        let mut triangles = 0;
        let mut velocities = vec![DVec3::ZERO];
        for (index, body) in self.bodies.iter().enumerate() {
            let blame = |invalid: Invalid| (Some(index), invalid);
            body.validate().map_err(blame)?;
            if !names.insert(&body.name) {
                return Err(blame(Invalid {
                    key: "name",
                    cause: msg!("name-taken", name = &body.name),
                }));
            }
            if !velocities.contains(&body.velocity) {
                if velocities.len() > limits::WALL_VELOCITIES {
                    let cause = msg!("too-many-velocities", limit = limits::WALL_VELOCITIES);
                    return Err(blame(Invalid { key: "velocity", cause }));
                }
                velocities.push(body.velocity);
            }
            // A mesh is held once, but each copy of it is tested and drawn.
            if let Form::Mesh { file, .. } = &body.form {
                triangles += file.surface.triangles.len();
                if triangles > limits::TRIANGLES {
                    let cause = msg!("too-many-triangles", limit = limits::TRIANGLES);
                    return Err(blame(Invalid { key: "path", cause }));
                }
            }
            count += body.form.body_count();
            if count > limits::BODIES {
                return Err(blame(Invalid {
                    key: "count",
                    cause: msg!("too-many-bodies", limit = limits::BODIES),
                }));
            }
        }
        Ok(())
    }

    pub fn has_gravity(&self) -> bool {
        self.gravity != DVec3::ZERO
    }

    /// The scene without its bodies.
    pub fn settings(&self) -> Self {
        Self {
            code: self.code.clone(),
            code_file: self.code_file.clone(),
            bodies: Vec::new(),
            ..*self
        }
    }

    /// The learner's code, wherever it is kept.
    pub fn script_code(&self) -> &Code {
        if self.code_file.is_in_use() { &self.code_file.code } else { &self.code }
    }

    /// Why the learner's code cannot start, if it cannot.
    pub fn check_code(&self) -> Result<(), Message> {
        self.script_code().compile().map(drop).map_err(|fault| self.code_file.locate(fault))
    }

    /// The same scene, flown by this code.
    pub fn with_code(&self, code: Code) -> Self {
        Self { method: Method::Script, code, code_file: CodeFile::default(), ..self.clone() }
    }

    pub fn with_code_file(&self, code_file: CodeFile) -> Self {
        Self { code_file, ..self.with_code(Code::default()) }
    }

    /// The methods that there are to compare.
    pub fn methods(&self) -> &'static [Method] {
        if self.method == Method::Script || !self.script_code().is_empty() {
            Method::ALL
        } else {
            Method::BUILT_IN
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.bodies.iter().position(|body| body.name == name)
    }

    /// `stem`, or else the first of `stem 2`, `stem 3`… that no body has.
    pub fn free_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let mut candidates = std::iter::once(stem.to_owned()).chain(numbered);
        candidates.find(|name| self.find(name).is_none()).unwrap_or_default()
    }
}

impl Document {
    pub fn is_lesson(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The scene that commands act on: a lesson that keeps all its bodies in steps offers its
    /// first.
    pub fn main_scene(&self) -> &Arc<Scene> {
        match self.steps.first() {
            Some(step) if self.scene.bodies.is_empty() => &step.scene,
            _ => &self.scene,
        }
    }

    /// A warning for each text with a `{{name}}` that is no fact. That is shown as it was typed.
    pub fn unknown_facts(&self) -> Vec<Message> {
        let mut faults = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            for words in step.texts() {
                if let Err(cause) =
                    fact::check_placeholders(&format!("{} {}", words.english, words.japanese))
                {
                    faults.push(msg!("in-step", step = index + 1, cause = cause));
                }
            }
        }
        faults
    }

    /// The limit on a lesson's size, which no one step shows.
    pub fn check_size(&self) -> Result<(), Message> {
        let bodies: usize = self.steps.iter().map(|step| step.scene.bodies.len()).sum();
        if self.steps.len() > limits::STEPS || bodies > limits::BODIES {
            return Err(msg!("lesson-too-large", steps = limits::STEPS, bodies = limits::BODIES));
        }
        Ok(())
    }

    /// Once for each body that uses it, in any step.
    pub fn meshes(&self) -> impl Iterator<Item = &MeshFile> {
        let bodies = self.scenes().flat_map(|scene| &scene.bodies);
        bodies.filter_map(
            |body| if let Form::Mesh { file, .. } = &body.form { Some(file) } else { None },
        )
    }

    /// The file's own scene, and each step's start and solution.
    pub fn scenes(&self) -> impl Iterator<Item = &Arc<Scene>> {
        let in_steps =
            self.steps.iter().flat_map(|step| std::iter::once(&step.scene).chain(&step.solution));
        std::iter::once(&self.scene).chain(in_steps)
    }

    pub fn scenes_mut(&mut self) -> impl Iterator<Item = &mut Arc<Scene>> {
        let in_steps = self
            .steps
            .iter_mut()
            .flat_map(|step| std::iter::once(&mut step.scene).chain(&mut step.solution));
        std::iter::once(&mut self.scene).chain(in_steps)
    }
}
