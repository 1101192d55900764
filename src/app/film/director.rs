//! What a film shows at each moment: a list of cues, made from the file's own direction.

use std::sync::Arc;

use crate::analysis::compare::find_first_hit;
use crate::app::session::{CameraRig, Picture, caption_of, last_stage_of, opening_view};
use crate::explain::{ViewState, explainer};
use crate::platform::terminal::ProgressLog;
use crate::scene::{Camera, Document, Framing, LessonStep, Scene, Setup, View, limits};
use crate::text::{Language, Message, Words, msg};

/// How long a film rests on each stage of a walk.
const STAGE_SECONDS: f64 = 1.5;

/// A stretch of film in which the simulation runs steadily from one time to another, or stands
/// still.
struct Cue {
    view_state: ViewState,
    to: f64,
    seconds: f64,
    /// Whether the camera is fitted afresh at its start.
    reframes: bool,
    /// Whether a close-up travels with the sphere.
    follows: bool,
}

pub struct Director {
    cues: Vec<Cue>,
    glide: f64,
    rig: CameraRig,
    /// The cue and the time last shown.
    last: Option<(usize, f64)>,
}

impl Director {
    /// With `seconds` longer than a scene's flight, the flight goes on.
    pub fn new(document: &Document, language: Language, seconds: Option<f64>) -> Self {
        let mut director = Self {
            cues: Vec::new(),
            glide: document.film.glide,
            rig: CameraRig::default(),
            last: None,
        };
        for step in &document.steps {
            director.add_step(step, language);
        }
        if !document.is_lesson() {
            director.add_scene(document, document.scene.clone(), seconds);
            let spare = seconds.map_or(0.0, |seconds| seconds - director.seconds());
            if spare > 0.0 && !document.view.looping {
                let ticks = document
                    .scene
                    .ticks
                    .saturating_add((spare * document.view.rate).ceil() as u32)
                    .min(limits::TICKS);
                director.cues.clear();
                director.add_scene(
                    document,
                    Arc::new(Scene { ticks, ..Scene::clone(&document.scene) }),
                    seconds,
                );
            }
        }
        director
    }

    pub fn seconds(&self) -> f64 {
        self.cues.iter().map(|cue| cue.seconds).sum()
    }

    fn add(&mut self, view_state: &mut ViewState, to: f64, seconds: f64, reframes: bool) {
        let follows = to - view_state.time() > 1.0;
        self.cues.push(Cue { view_state: view_state.clone(), to, seconds, reframes, follows });
        if to != view_state.time() {
            view_state.set_time(to);
        }
    }

    /// The flight at its own rate, slowing into a close-up for the first hit.
    fn add_scene(&mut self, document: &Document, scene: Arc<Scene>, seconds: Option<f64>) {
        let film = &document.film;
        let rate = document.view.rate;
        let end = f64::from(scene.ticks);
        let spheres: usize = scene.bodies.iter().map(|body| body.form.sphere_count()).sum();
        let mut view_state = ViewState::new(scene, View { stage: None, ..document.view.clone() });
        let is_one_story = explainer(document.view.topic).properties().is_the_method
            && spheres <= 40
            && film.slow_motion > 0.0;
        let mut hit = None;
        let mut progress = ProgressLog::start();
        if is_one_story {
            // Past what is filmed, a hit makes no difference, except that the camera starts to move
            // in a few ticks early.
            let ticks = seconds
                .map_or(u32::MAX, |seconds| (view_state.time() + seconds * rate) as u32)
                .saturating_add(4);
            let setup = Setup::new(Arc::new(Scene {
                ticks: ticks.min(document.scene.ticks),
                ..Scene::clone(&document.scene)
            }));
            let mut at_tick =
                |tick: u32| progress.note("at-tick", tick as usize, setup.scene.ticks as usize);
            hit = find_first_hit(&setup, setup.scene.method, &mut at_tick).unwrap_or_default();
        }
        let hit = hit.filter(|hit| hit.tick > view_state.view.tick);
        if let Some(tick) = hit.map(|hit| f64::from(hit.tick)) {
            let start = view_state.time();
            let usual = view_state.view.camera;
            let approach = start.max(tick - 3.0);
            self.add(&mut view_state, approach, (approach - start) / rate, true);
            view_state.view.camera = if film.close_up && usual.framing == Framing::Whole {
                Camera::of(Framing::CloseUp)
            } else {
                usual
            };
            self.add(
                &mut view_state,
                tick - 1.0,
                if approach < tick - 1.0 {
                    f64::max(film.glide, (tick - 1.0 - approach) / rate)
                } else {
                    0.0
                },
                true,
            );
            self.add(&mut view_state, tick, film.slow_motion, false);
            self.add(&mut view_state, tick, film.hold, false);
            view_state.view.camera = usual;
            // The sphere flies on slowly until the camera has pulled back, or it would leave the
            // picture.
            self.add(&mut view_state, end.min(tick + 1.0), film.glide.max(1.0 / rate), true);
        }
        let rest = f64::max(end - view_state.time(), 0.0) / rate;
        self.add(&mut view_state, end, rest, hit.is_none());
    }

    /// The step, any play that it starts, and then its answer or its solution.
    fn add_step(&mut self, step: &LessonStep, language: Language) {
        let mut view_state = ViewState::new(step.scene.clone(), opening_view(step));
        let reading =
            |words: &Words| step.hold.unwrap_or_else(|| reading_time(words.get(language)));
        let play = |director: &mut Self, view_state: &mut ViewState, reframes: bool| {
            let to = f64::from(view_state.view.play_to.unwrap_or(0).min(view_state.scene.ticks))
                .max(view_state.time());
            let seconds = (to - view_state.time()) / view_state.view.rate;
            director.add(view_state, to, seconds, reframes);
        };
        let rest =
            |director: &mut Self, view_state: &mut ViewState, seconds: f64, reframes: bool| {
                director.add(view_state, view_state.time(), seconds, reframes)
            };
        let is_walk = step.walk && view_state.view.stage.is_some();
        view_state.hides_result = step.ask.is_some();
        view_state.caption =
            Some(caption_of(step, step.ask.is_none() && !step.is_to_be_solved() && !is_walk));
        if !view_state.hides_result {
            play(self, &mut view_state, true);
        }
        rest(self, &mut view_state, reading(&step.caption), step.ask.is_some());
        view_state.hides_result = false;
        if is_walk {
            for stage in
                view_state.view.stage.unwrap_or(0).saturating_add(1)..=last_stage_of(&view_state)
            {
                view_state.view.stage = Some(stage);
                rest(self, &mut view_state, STAGE_SECONDS, false);
            }
            view_state.view.stage = None;
        }
        if step.ask.is_some() || step.solution.is_some() || is_walk {
            view_state.caption = Some(caption_of(step, true));
            view_state.scene = step.solution.clone().unwrap_or(view_state.scene);
            play(self, &mut view_state, step.solution.is_some());
            rest(self, &mut view_state, reading(&step.reveal), false);
        }
    }

    /// The moment `time`, with its camera yet to be aimed. Times must not go backwards.
    pub fn view_state_at(&mut self, time: f64) -> ViewState {
        let loops = self
            .cues
            .first()
            .is_some_and(|cue| cue.view_state.view.looping && cue.view_state.caption.is_none())
            && self.seconds() > 0.0;
        let mut into = if loops { time % self.seconds() } else { time };
        let mut found = None;
        for (index, cue) in self.cues.iter().enumerate() {
            if into < cue.seconds - 1e-9 {
                found = Some(index);
                break;
            }
            into -= cue.seconds;
        }
        let index = found.unwrap_or(self.cues.len() - 1);
        let cue = &self.cues[index];
        let mut view_state = cue.view_state.clone();
        if cue.to != view_state.time() {
            let share = found.map_or(1.0, |_| (into / cue.seconds).max(0.0));
            view_state.set_time(view_state.time() + share * (cue.to - view_state.time()));
        }
        let (last_index, last_time) =
            self.last.replace((index, time)).unwrap_or((usize::MAX, time));
        self.rig.advance(time - last_time);
        if index != last_index {
            let entered = &self.cues[last_index.wrapping_add(1).min(index)..=index];
            if entered.iter().any(|cue| cue.reframes) {
                self.rig.reframe(self.glide)
            } else {
                self.rig.ease()
            }
        }
        view_state
    }

    /// Aims the camera, once the last shot has been simulated.
    pub fn aim(&mut self, picture: &mut Picture) {
        let Some((index, time)) = self.last else { return };
        if time == 0.0 {
            // The first frame has nowhere to glide from.
            self.rig = CameraRig::default();
        }
        picture.view_state.eye =
            self.rig.aim(&picture.explanation(), self.cues[index].follows, picture.viewport.size);
    }
}

/// About 200 words, or 450 Japanese characters, a minute.
fn reading_time(text: &str) -> f64 {
    let wide = text.chars().filter(|&c| c >= '\u{3000}').count() as f64;
    2.0 + if wide > 0.0 { wide / 7.5 } else { text.split_whitespace().count() as f64 / 3.3 }
}

/// The part of a document that `--step` and `--tick` ask for.
pub fn excerpt(
    document: &Document,
    step: Option<usize>,
    tick: Option<u32>,
) -> Result<Document, Message> {
    let mut document = document.clone();
    if let Some(number) = step {
        let chosen = number.checked_sub(1).and_then(|index| document.steps.get(index));
        document.steps = vec![chosen.cloned().ok_or(msg!(
            "no-such-step",
            step = number,
            steps = document.steps.len()
        ))?];
    }
    for step in &mut document.steps {
        step.at_hit &= tick.is_none();
    }
    let is_lesson = document.is_lesson();
    let views = document
        .steps
        .iter_mut()
        .map(|step| (&mut step.view, &mut step.scene))
        .chain((!is_lesson).then_some((&mut document.view, &mut document.scene)));
    for (view, scene) in views {
        match tick {
            Some(tick) if tick > limits::TICKS => {
                return Err(msg!("too-many-ticks", limit = limits::TICKS));
            }
            Some(tick) => {
                view.tick = tick;
                view.play_to = None;
                Arc::make_mut(scene).ticks = scene.ticks.max(tick);
            }
            // A scene that was saved paused at its hit is still filmed from its start.
            None if !is_lesson => view.tick = 0,
            None => view.tick = view.tick.min(scene.ticks),
        }
    }
    Ok(document)
}

/// A scene as it was saved, or each step of a lesson as it ends, with its question answered.
pub fn stills(
    document: &Document,
    step: Option<usize>,
    tick: Option<u32>,
) -> Result<Vec<ViewState>, Message> {
    let saved_tick =
        (!document.is_lesson()).then_some(document.view.tick.min(document.scene.ticks));
    let document = excerpt(document, step, tick.or(saved_tick))?;
    let slide = |step: &LessonStep| {
        let tick = step
            .view
            .play_to
            .map_or(0, |tick| tick.min(step.scene.ticks))
            .max(opening_view(step).tick);
        ViewState {
            caption: Some(caption_of(step, !step.is_to_be_solved())),
            ..ViewState::new(
                step.scene.clone(),
                View { tick, stage: step.view.stage.filter(|_| !step.walk), ..step.view.clone() },
            )
        }
    };
    Ok(if document.is_lesson() {
        document.steps.iter().map(slide).collect()
    } else {
        vec![ViewState::new(document.scene.clone(), document.view.clone())]
    })
}
