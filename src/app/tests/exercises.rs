//! Exercises as a learner meets them, and lessons as a teacher builds them with the mouse.

use bevy_egui::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::panels::Panels;
use crate::app::session::Rehearsal;
use crate::app::session::review::exercise_faults;
use crate::app::session::{Command, Opening, StepEdit};
use crate::marking::hunt::CASES;
use crate::scene::{Camera, Framing, Scene, builtin, file};
use crate::script::Code;
use crate::text::Language;

/// `check` tries fewer cases, and the test of the lessons does that for every one.
#[test]
fn every_solution_passes_its_exercise_and_every_start_fails_it() {
    let cases = std::env::var("ONEFRAME_CASES").map_or(CASES / 100, |count| count.parse().unwrap());
    let mut count = 0;
    for lesson in builtin::ALL.iter() {
        for step in
            lesson.open().unwrap().document.steps.iter().filter(|step| step.exercise.is_some())
        {
            assert!(step.solution.is_some() && step.all_hints().count() > 1, "{}", lesson.name);
            assert_eq!(exercise_faults(step, cases), [], "{}", lesson.name);
            count += 1;
        }
    }
    assert!(count >= 10, "{count}");
}

#[test]
fn an_exercise_that_cannot_teach_is_found_out() {
    let mut step =
        builtin::find("sign-test").unwrap().open().unwrap().document.steps.pop().unwrap();
    std::mem::swap(&mut step.scene, step.solution.as_mut().unwrap());
    let keys: Vec<_> = exercise_faults(&step, 2_000).into_iter().map(|fault| fault.key).collect();
    assert_eq!(keys, ["review-passes-at-once", "review-solution-fails"]);
}

fn type_code(panels: &mut Panels, text: &str) {
    let scene = Scene { code: Code::new(text), ..panels.session().draft().clone() };
    panels.send(Command::Edit(scene, None));
}

#[test]
fn a_learner_gets_hints_one_at_a_time_and_keeps_their_code() {
    let mut panels = Panels::of(Opening::Builtin("sign-test"));
    panels.send(Command::GoToStep(usize::MAX));
    let step = panels.session().current_step().unwrap().clone();
    let mine = format!("{}// mine\n", step.scene.code.text);
    type_code(&mut panels, &mine);
    let hints = step.all_hints().count();
    for number in 1..=hints {
        panels.click(&format!("Hint {number} of {hints}"));
        assert_eq!(
            panels.session().view_state.caption.as_ref().unwrap().paragraphs.len(),
            1 + number
        );
    }
    panels.click(&Language::English.say("action-solution"));
    assert_eq!(panels.session().draft().code, step.solution.as_ref().unwrap().code);
    panels.click(&Language::English.say("my-code"));
    assert_eq!(*panels.session().draft().code.text, mine);
    assert!(!panels.session().attempt().unwrap().solved);

    type_code(&mut panels, &format!("{}// at last\n", step.solution.unwrap().code.text));
    while !panels.picture().hunter.as_ref().is_some_and(|hunter| hunter.is_over()) {
        std::thread::sleep(std::time::Duration::from_millis(50));
        panels.0.step();
    }
    panels.settle();
    assert!(
        panels.session().lesson.progress.is_solved && panels.session().attempt().unwrap().solved
    );

    let folder = tempfile::tempdir().unwrap();
    let code = panels.session().draft().code.clone();
    panels.send(Command::Save(folder.path().join("copy.toml"), Camera::of(Framing::Whole)));
    assert!(panels.session().lesson.progress.is_solved && panels.session().draft().code == code);
    assert_eq!(panels.session().attempt().unwrap().code, *code.text);
    assert_eq!(
        file::load(&folder.path().join("copy.toml")).unwrap().document.steps.pop().unwrap().scene,
        step.scene
    );
}

#[test]
fn each_kind_of_step_is_made_with_the_mouse() {
    let folder = tempfile::tempdir().unwrap();
    let mut panels = Panels::example();
    panels.press(Modifiers::NONE, Key::F4);
    for kind in ["step-explanation", "step-prediction", "step-challenge", "step-exercise"] {
        panels.click(&Language::English.say("action-add-step"));
        panels.click(&Language::English.say(kind));
    }
    assert!(panels.0.query_by_label("4").is_some());
    let path = folder.path().join("mine.toml");
    panels.send(Command::Save(path.clone(), Camera::of(Framing::Whole)));
    let steps = file::load(&path).unwrap().document.steps;
    let kinds: Vec<_> = steps
        .iter()
        .map(|step| (step.ask.is_some(), step.goal.len(), step.exercise.is_some()))
        .collect();
    assert_eq!(kinds, [(false, 0, false), (true, 0, false), (false, 1, false), (false, 0, true)]);
    assert_eq!(steps[3].scene.script_code().task(), steps[3].exercise);
}

#[test]
fn a_lesson_that_carries_its_mesh_opens_alone_with_the_same_triangles() {
    let home = tempfile::tempdir().unwrap();
    let class = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("a.obj"),
        "v 0.1 0 5\nv 1e-7 3 5\nv 3 3.3333333333333335 5\nv 3 0 5.7\nf 1 2 3 4",
    )
    .unwrap();
    std::fs::write(
        home.path().join("a.toml"),
        "mesh = [{ path = 'a.obj' }]\n[[step]]\n[[step]]\nticks = 3",
    )
    .unwrap();
    let mut rehearsal = Rehearsal::new(file::load(&home.path().join("a.toml")).unwrap());
    let before = rehearsal.session.file.document.meshes().next().unwrap().surface.triangles.clone();
    rehearsal.apply(Command::SetAuthoring(true));
    rehearsal.apply(Command::EditSteps(StepEdit::EmbedMeshes));
    rehearsal.apply(Command::Save(class.path().join("b.toml"), Camera::of(Framing::Whole)));
    drop(home);
    let document = file::load(&class.path().join("b.toml")).unwrap().document;
    assert!(
        document.meshes().count() > 1
            && document.meshes().all(|file| file.surface.triangles == before)
    );
}
