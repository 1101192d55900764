//! What a learner stored stays with its step when lessons are reordered and rewritten.
//!
//! `tests/course-1` was written by the window while the course had 22 lessons and no step ids. Its
//! learner did every question right, and left each lesson on the third step from its end.

use std::path::{Path, PathBuf};

use super::explanations::of_text;
use super::lost_work::Running;
use crate::app::film::output::recording_file::RecordingReader;
use crate::app::session::coursework::{HandIn, LessonMarker, Outcome, Work};
use crate::app::session::preferences::Preferences;
use crate::app::session::{Command, Opening, StepEdit};
use crate::app::ui::window::{Leave, Next};
use crate::scene::{Camera, Framing, course, step_stored_as};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/course-1").join(name)
}

/// Each lesson's name, and what the learner handed in for it.
fn hand_ins() -> Vec<(&'static str, HandIn)> {
    let mut all = Vec::new();
    for entry in sample("hand-ins").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let lesson = course::find(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        all.push((lesson.name, HandIn::load(&path).unwrap().unwrap()));
    }
    assert_eq!(all.len(), 22);
    all
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn step_id(window: &Running) -> usize {
    let session = window.session();
    session.file.document.step_ids()[session.lesson.step.unwrap()] as usize
}

/// Every exercise of the hand-in must open with its code.
fn assert_has_the_code(window: &mut Running, lesson: &str, hand_in: &HandIn) {
    for answer in &hand_in.answers {
        if let Work::Exercise { code } = &answer.work {
            window.send(Command::ResumeAt(answer.step - 1));
            assert_eq!(step_id(window), answer.step, "{lesson}");
            assert_eq!(*window.session().draft().code.text, **code, "{lesson} {}", answer.step);
        }
    }
}

#[test]
fn an_earlier_hand_in_is_marked_right_on_the_same_steps() {
    let mut faults = Vec::new();
    for (name, hand_in) in hand_ins() {
        let source = course::find(name).unwrap().builtin.open().unwrap();
        let mut marker = LessonMarker::new(&source, 0).unwrap();
        assert!(marker.accepts(&hand_in), "{name}");
        let marks = marker.mark(&hand_in);
        for answer in &hand_in.answers {
            let mut marked = marker.questions.iter().zip(&marks);
            match marked.find(|(question, _)| question.step_id as usize == answer.step) {
                Some((_, mark)) if mark.outcome == Outcome::Right => {}
                found => faults.push(format!("{name}, id {}: {found:?}", answer.step)),
            }
        }
        let answered = marks.iter().filter(|mark| mark.outcome != Outcome::Unanswered).count();
        if answered != hand_in.answers.len() {
            faults.push(format!("{name}: {answered} steps have an answer"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn earlier_progress_code_and_answers_are_found_on_the_same_steps() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&sample("home"), &folder.path().join("home"));
    let mut window = Running::start(folder.path());
    let progress = window.0.world().resource::<Preferences>().progress.clone();
    for (name, earlier) in hand_ins() {
        assert!(progress[name].solved, "{name}");
        window.send(Leave::Asking(Next::Lesson(Opening::Builtin(name), progress[name].step)));
        assert_eq!(step_id(&window), progress[name].step + 1, "{name}");
        assert_has_the_code(&mut window, name, &earlier);

        let path = folder.path().join("again.toml");
        window.send(Command::HandIn { name: "Learner".into(), path: path.clone() });
        let mut again = HandIn::load(&path).unwrap().unwrap().answers;
        again.sort_by_key(|answer| answer.step);
        assert_eq!(again, earlier.answers, "{name}");
    }
}

/// The first release kept code in the settings, as `tests/format-1/settings.toml` shows.
#[test]
fn code_in_the_settings_is_found_on_the_same_steps() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = String::new();
    for (name, hand_in) in hand_ins() {
        for answer in hand_in.answers {
            if let Work::Exercise { code } = answer.work {
                let table = format!("[exercises.{name}.{}]", answer.question);
                settings = format!("{settings}{table}\ncode = '''\n{code}'''\nsolved = true\n");
            }
        }
    }
    std::fs::create_dir(folder.path().join("home")).unwrap();
    std::fs::write(folder.path().join("home/settings.toml"), settings).unwrap();
    let mut window = Running::start(folder.path());
    for (name, hand_in) in hand_ins() {
        window.send(Command::Open(Opening::Builtin(name)));
        assert_has_the_code(&mut window, name, &hand_in);
    }
}

#[test]
fn an_earlier_recording_shows_the_steps_as_they_were() {
    let mut recording = RecordingReader::open(&sample("sign-test.take")).unwrap();
    let titles = [0.0, 1.0].map(|seconds| {
        let view_state = recording.view_state_at(seconds).unwrap();
        assert_eq!((view_state.scene.bodies.len(), view_state.view.listing), (2, None));
        view_state.caption.unwrap().title.english
    });
    assert_eq!(titles, ["Before the move", "After the move"]);
}

#[test]
fn a_place_in_a_step_that_is_gone_falls_back_to_the_one_before() {
    let found = [0, 1, 2, 3, 99].map(|stored| step_stored_as(&[7, 2, 4], stored));
    assert_eq!(found, [0, 1, 1, 2, 0]);
}

#[test]
fn a_place_in_a_teachers_lesson_follows_its_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("week.toml");
    let lesson =
        |ids: &[u32]| -> String { ids.iter().map(|id| format!("[[step]]\nid = {id}\n")).collect() };
    std::fs::write(&path, lesson(&[1, 9, 2])).unwrap();
    let mut window = Running::start(folder.path());
    window.send(Command::Open(Opening::File(path.clone())));
    window.send(Command::GoToStep(1));
    drop(window);

    std::fs::write(&path, lesson(&[10, 2, 1, 9])).unwrap();
    let mut window = Running::start(folder.path());
    let preferences = window.0.world().resource::<Preferences>();
    let stored = preferences.lessons[path.to_str().unwrap()].stored_step.unwrap();
    assert_eq!(preferences.last_lesson.as_ref().unwrap().1, stored);
    window.send(Leave::Asking(Next::Lesson(Opening::File(path), stored)));
    assert_eq!(window.session().lesson.step, Some(3));
}

#[test]
fn the_lesson_editor_keeps_each_steps_id() {
    let mut author = of_text("[[step]]\ntitle = 'a'\n[[step]]\ntitle = 'b'\n[[step]]\ntitle = 'c'");
    author.apply(Command::SetAuthoring(true));
    let add = StepEdit::Add(Camera::of(Framing::Whole));
    for edit in [StepEdit::Remove, add, StepEdit::Move { from: 2, to: 0 }] {
        author.apply(Command::EditSteps(edit));
    }
    let steps = author.session.file.document.steps.iter();
    let steps: Vec<_> = steps.map(|step| (step.title.english.as_str(), step.id)).collect();
    assert_eq!(steps, [("c", Some(3)), ("b", Some(2)), ("", Some(4))]);
}
