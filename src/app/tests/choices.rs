//! A multiple-choice step, from its file to its mark.

use bevy_egui::egui::{Key, Modifiers};

use super::explanations::of_text;
use super::lost_work::Running;
use super::panels::Panels;
use crate::app::film::director::Director;
use crate::app::film::output::recording_file::{RecordingFile, RecordingReader};
use crate::app::film::output::subtitles::SubtitleWriter;
use crate::app::session::coursework::{HandIn, LessonMarker, Outcome, StepMark};
use crate::app::session::review::review;
use crate::app::session::{Command, Opening, Rehearsal};
use crate::explain::Caption;
use crate::scene::{Handout, LoadedDocument, read, write};
use crate::testing::document;
use crate::text::Language;

const LESSON: &str = "title = 'Week 1'\n\
    [[step]]\nid = 4\ntitle = 'Why'\ncaption = 'Why is that?'\nreveal = 'So it is.'\n\
    [[step.choices]]\ntext = 'Too slow'\nreply = 'It is fast.'\n\
    [[step.choices]]\ntext = 'Too thin'\nright = true\n\
    [[step.choices]]\ntext = 'Too far'\nreply = 'It is near.'\n\
    [[step]]\nid = 1\ncaption = 'The end.'\n";

fn source(text: &str) -> LoadedDocument {
    LoadedDocument { document: document(text), text: text.to_owned(), ..LoadedDocument::default() }
}

/// What is written after the question and its choices.
fn replies(caption: &Option<Caption>) -> String {
    let paragraphs = caption.iter().flat_map(|caption| caption.paragraphs.iter().skip(1));
    paragraphs.map(|words| words.english.as_str()).collect()
}

fn handed_in(mut learner: Rehearsal, commands: &[Command]) -> HandIn {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    for command in commands {
        learner.apply(command.clone());
    }
    learner.apply(Command::HandIn { name: "Learner".into(), path: path.clone() });
    HandIn::load(&path).unwrap().unwrap()
}

fn mark(lesson: &str, hand_in: &HandIn) -> StepMark {
    LessonMarker::new(&source(lesson), 0).unwrap().mark(hand_in).remove(0)
}

#[test]
fn each_wrong_choice_gets_its_own_reply_and_only_the_right_one_reveals() {
    let mut learner = of_text(LESSON);
    assert_eq!(learner.session.view_state.caption.as_ref().unwrap().choices.len(), 3);
    for (pick, reply) in
        [(0, "It is fast."), (2, "It is near."), (1, "So it is."), (9, "So it is.")]
    {
        learner.apply(Command::Choose(pick));
        let shown = replies(&learner.session.view_state.caption);
        for text in ["It is fast.", "It is near.", "So it is."] {
            assert_eq!(shown.contains(text), text == reply, "{shown}");
        }
    }
}

#[test]
fn turning_the_page_first_shows_the_right_choice() {
    let mut class = of_text(LESSON);
    class.apply(Command::TurnPage(1));
    let shown = replies(&class.session.view_state.caption);
    assert!(shown.contains('B') && shown.contains("So it is."), "{shown}");
    class.apply(Command::TurnPage(1));
    assert_eq!(class.session.lesson.step, Some(1));
}

#[test]
fn a_button_or_a_key_picks_a_choice_also_while_presenting() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("week.toml");
    std::fs::write(&path, LESSON).unwrap();
    let mut panels = Panels::of(Opening::File(path));
    let picked = |panels: &Panels| panels.session().lesson.progress.picked;
    for _ in 0..2 {
        panels.click("C");
        assert_eq!(picked(&panels), Some(2));
        panels.press(Modifiers::COMMAND, Key::Num1);
        assert_eq!(picked(&panels), Some(0));
        panels.press(Modifiers::NONE, Key::F5);
    }
}

#[test]
fn a_film_shows_the_question_then_each_reply_and_then_the_answer() {
    let mut director = Director::new(&document(LESSON), Language::English, None, &[]);
    let mut shown = Vec::new();
    for tenth in 0..(10.0 * director.seconds()) as u32 {
        let caption = director.view_state_at(f64::from(tenth) / 10.0).caption;
        if caption.as_ref().is_some_and(|caption| caption.choices.len() == 3) {
            shown.push(replies(&caption));
        }
    }
    shown.dedup();
    assert_eq!(shown.len(), 4, "{shown:?}");
    for (shown, text) in shown.iter().zip(["", "It is fast.", "It is near.", "So it is."]) {
        assert!(shown.ends_with(text) && shown.is_empty() == text.is_empty(), "{shown}");
    }
}

#[test]
fn subtitles_list_the_choices_and_say_which_is_right() {
    let folder = tempfile::tempdir().unwrap();
    let [lesson, output] = ["week.toml", "week.srt"].map(|name| folder.path().join(name));
    std::fs::write(&lesson, LESSON).unwrap();
    let mut panels = Panels::of(Opening::File(lesson));
    let mut subtitles = SubtitleWriter::beside(&output).unwrap();
    subtitles.note(0.0, panels.picture());
    panels.click("B");
    subtitles.note(1.0, panels.picture());
    subtitles.finish(2.0).unwrap();
    let text = std::fs::read_to_string(output).unwrap();
    for part in ["A. Too slow", "B is right.", "So it is."] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_recording_keeps_the_choices_and_the_reply() {
    let mut learner = of_text(LESSON);
    learner.apply(Command::Choose(2));
    let mut file = RecordingFile::new(None).unwrap();
    file.record(0.0, &learner.session.view_state, false, false).unwrap();
    let played = RecordingReader::open(file.path()).unwrap().view_state_at(0.0).unwrap();
    assert_eq!(played.caption, learner.session.view_state.caption);
}

#[test]
fn choices_are_saved_as_they_were_read() {
    let mut lesson = document(LESSON);
    assert_eq!(document(&write::fresh(&lesson)), lesson);
    lesson.steps[0].choices.swap(0, 1);
    lesson.steps[0].choices.pop();
    let mut author = Rehearsal::new(source(&format!("# mine\n{LESSON}")));
    author.session.file.document = lesson.clone();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("week.toml");
    author.apply(super::lost_work::save(&path));
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.starts_with("# mine\n"), "{text}");
    assert_eq!(document(&text).steps[0].choices, lesson.steps[0].choices);
}

#[test]
fn a_faulty_step_is_refused_or_warned_of() {
    let changed = |old: &str, new: &str| LESSON.replacen(old, new, 1);
    for (text, cause) in [
        (changed("reply = 'It is fast.'", "right = true"), "only one choice"),
        (changed("id = 4", "ask = 'hit'"), "cannot also have"),
        (changed("id = 4", "id = 1"), "two steps have"),
        (changed("id = 4", "id = 0"), "id"),
        (changed("reply =", "replay ="), "replay"),
        ("[[step]]\nchoices = [{ text = 'Only' }]".to_owned(), "from 2 to 6"),
    ] {
        let error = read::document(&text, "week.toml", std::path::Path::new(".")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(review(&source(LESSON)), []);
    for gone in ["reply = 'It is fast.'", "right = true", "text = 'Too far'"] {
        assert_eq!(review(&source(&changed(gone, ""))).len(), 1, "{gone}");
    }
}

#[test]
fn a_handout_has_the_choices_and_nothing_that_tells_them_apart() {
    let handout = Handout::of(&document(LESSON)).unwrap().text;
    for secret in ["right", "reply", "It is", "So it is"] {
        assert!(!handout.contains(secret), "{handout}");
    }
    assert_eq!(document(&handout).steps[0].choices.len(), 3);
    assert_eq!(review(&source(&handout)), []);
    assert!(LessonMarker::new(&source(&handout), 0).is_err());
}

#[test]
fn a_pick_can_be_changed_only_until_it_has_had_a_reply() {
    let handout = Handout::of(&document(LESSON)).unwrap().text;
    let picks = [Command::Choose(0), Command::Choose(1)];
    assert_eq!(mark(LESSON, &handed_in(of_text(&handout), &picks)).outcome, Outcome::Right);
    let first = mark(LESSON, &handed_in(of_text(LESSON), &picks));
    assert_eq!((first.outcome, first.why.unwrap().key), (Outcome::Wrong, "mark-wrong-pick".into()));

    let peek = [Command::TurnPage(1), Command::Choose(1)];
    assert_eq!(mark(LESSON, &handed_in(of_text(LESSON), &peek[..1])), StepMark::UNANSWERED);
    assert_eq!(
        mark(LESSON, &handed_in(of_text(LESSON), &peek)).why.unwrap().key,
        "mark-saw-answer"
    );
}

#[test]
fn a_pick_outlasts_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let [path, mine] = ["week.toml", "mine.toml"].map(|name| folder.path().join(name));
    Handout::of(&document(LESSON)).unwrap().save(&path, &[]).unwrap();
    let hand_in = Command::HandIn { name: "Learner".into(), path: mine.clone() };
    for command in [Command::Choose(2), Command::Choose(1), hand_in] {
        let mut window = Running::start(folder.path());
        window.send(Command::Open(Opening::File(path.clone())));
        window.send(command);
    }
    assert_eq!(mark(LESSON, &HandIn::load(&mine).unwrap().unwrap()).outcome, Outcome::Right);
}

#[test]
fn a_pick_is_found_after_the_teacher_reorders_or_rewords_the_choices() {
    let mut lesson = document(LESSON);
    lesson.steps[0].choices.rotate_left(1);
    lesson.steps.reverse();
    for changed in [write::fresh(&lesson), LESSON.replace("Too", "Far too").replace("Why", "How")] {
        for (pick, outcome) in [(1, Outcome::Right), (0, Outcome::Wrong), (2, Outcome::Wrong)] {
            let hand_in = handed_in(of_text(LESSON), &[Command::Choose(pick)]);
            assert_eq!(mark(&changed, &hand_in).outcome, outcome);
        }
    }
}
