//! A learner's code and progress survive two open windows, damaged settings, moved lessons and full
//! disks.

use std::path::Path;

use bevy::prelude::AppExit;
use fastrand::Rng;

use super::lost_work::{Running, save};
use crate::app::session::preferences::{Preferences, Theme};
use crate::app::session::{Command, Opening};
use crate::app::ui::window::{Dialog, Leave, Next};
use crate::scene::{Scene, builtin, file};
use crate::script::Code;

const LESSON: &str =
    "title = 'Mine'\nmethod = 'own'\ncode = '// start'\n[[step]]\nexercise = 'ray-box'\n";

impl Running {
    fn at_the_exercise(&mut self, opening: Opening) {
        self.send(Command::Open(opening));
        self.send(Command::GoToStep(usize::MAX));
    }

    fn code(&self) -> String {
        self.session().draft().code.text.to_string()
    }

    fn add_line(&mut self, line: &str) {
        let code = Code::new(&format!("{}\n// {line}", self.code()));
        self.send(Command::Edit(Scene { code, ..self.session().draft().clone() }, None));
    }

    fn preferences(&mut self) -> bevy::prelude::Mut<'_, Preferences> {
        self.0.world_mut().resource_mut()
    }
}

fn all_text(folder: &Path) -> String {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.map(|path| std::fs::read_to_string(&path).unwrap_or_else(|_| all_text(&path))).collect()
}

#[test]
fn no_code_or_progress_is_lost_between_two_windows() {
    let mut conflicts = 0;
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let folder = tempfile::tempdir().unwrap();
        let (folder, settings) = (folder.path(), folder.path().join("home/settings.toml"));
        let mut lesson = folder.join("lesson.toml");
        std::fs::write(&lesson, LESSON).unwrap();
        let mut windows = [(); 2].map(|()| Running::start(folder));
        let mut written = Vec::new();
        let mut solved = Vec::new();
        let mut story = Vec::new();
        for turn in 0..50 {
            let event = random.u8(..12);
            let which = random.usize(..2);
            story.push((event, which));
            let window = &mut windows[which];
            match event {
                0..=4 => {
                    if !window.session().is_an_exercise() {
                        window.at_the_exercise(Opening::File(lesson.clone()));
                    }
                    written.push(format!("line-{turn}-"));
                    window.add_line(&written[written.len() - 1]);
                    let notice = window.session().notice.as_ref();
                    conflicts += usize::from(
                        notice.is_some_and(|notice| notice.message.key == "other-code-kept"),
                    );
                    // A window that comes later starts from the code that was typed last.
                    let mut later = Running::start(folder);
                    let opening = window
                        .session()
                        .file
                        .saved
                        .builtin
                        .map_or(Opening::File(lesson.clone()), Opening::Builtin);
                    later.at_the_exercise(opening);
                    assert_eq!(later.code(), window.code(), "seed {seed}: {story:?}");
                }
                5 => window.at_the_exercise(Opening::Builtin("sign-test")),
                6 => window.send(Command::ResetStep),
                7 => {
                    let moved = folder.join(format!("lesson ({turn}).toml"));
                    std::fs::rename(std::mem::replace(&mut lesson, moved.clone()), moved).unwrap();
                }
                8 => {
                    let name = builtin::ALL[random.usize(..builtin::ALL.len())].name;
                    window.preferences().progress.entry(name.to_owned()).or_default().solved = true;
                    window.send(Command::Dismiss);
                    solved.push(name);
                }
                9 => {
                    let slip =
                        ["text_size = 'large'", "snap = ", "theme = 3", "?!"][random.usize(..4)];
                    let text = std::fs::read_to_string(&settings).unwrap_or_default();
                    std::fs::write(&settings, format!("{slip}\n{text}")).unwrap();
                }
                10 if window.session().is_an_exercise()
                    && window.session().file.saved.path.is_some() =>
                {
                    window.send(save(&lesson));
                    assert_eq!(
                        &*file::load(&lesson).unwrap().document.steps[0].scene.code.text,
                        "// start"
                    );
                }
                _ => *window = Running::start(folder),
            }
            let stored = all_text(&folder.join("home/exercises"));
            assert!(written.iter().all(|line| stored.contains(line)), "seed {seed}: {story:?}");
            let progress = crate::app::session::SettingsFile::open(&folder.join("home"))
                .preferences()
                .progress;
            assert!(solved.iter().all(|name| progress[*name].solved), "seed {seed}: {story:?}");
        }
    }
    assert!(conflicts > 20, "{conflicts}");
}

#[test]
fn damaged_settings_keep_their_good_values_and_every_backup() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("home")).unwrap();
    for slip in ["first slip", "second slip"] {
        let text = format!(
            "{slip}\ntheme = 'light'\nsnap = 7\n[progress]\nsolve = {{ step = -1, solved = true }}\n"
        );
        std::fs::write(folder.path().join("home/settings.toml"), text).unwrap();
        let mut window = Running::start(folder.path());
        assert!(
            window.preferences().theme == Some(Theme::Light)
                && window.preferences().progress["solve"].solved
        );
        window.preferences().snap = true;
        window.send(Command::Dismiss);
    }
    let stored = all_text(&folder.path().join("home"));
    assert!(stored.contains("first slip") && stored.contains("second slip"));
}

#[test]
fn quitting_asks_about_code_that_could_not_be_stored() {
    let folder = tempfile::tempdir().unwrap();
    let stick = tempfile::tempdir().unwrap();
    // Not even root can make a folder where there is a file.
    std::fs::write(folder.path().join("home"), "").unwrap();
    let mut window = Running::start(folder.path());
    window.at_the_exercise(Opening::Builtin("sign-test"));
    window.add_line("mine");
    window.send(Leave::Asking(Next::Quit));
    assert!(matches!(window.dialog(), Some(Dialog::UnstoredCode)));
    window.send(Leave::WithCodeIn(Some(folder.path().join("home"))));
    assert_eq!(window.0.should_exit(), None);
    window.send(Leave::WithCodeIn(Some(stick.path().to_owned())));
    assert_eq!(window.0.should_exit(), Some(AppExit::Success));
    assert!(all_text(stick.path()).ends_with("// mine"));
}

#[test]
fn a_corrected_lesson_has_the_code_and_another_lesson_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Running::start(folder.path());
    let mut code_in = |name: &str, text: &str, line: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        window.at_the_exercise(Opening::File(folder.path().join(name)));
        let code = window.code();
        window.add_line(line);
        code
    };
    code_in("a.toml", LESSON, "one");
    assert_eq!(code_in("a (1).toml", &LESSON.replace("start", "begin"), "two"), "// start\n// one");
    assert_eq!(code_in("b.toml", &LESSON.replace("Mine", "Other"), "three"), "// start");
}

#[test]
fn saving_a_solved_challenge_leaves_its_start_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.toml");
    std::fs::write(&path, "ticks = 5\n[[step]]\ngoal = ['hits == 0']\n").unwrap();
    let mut window = Running::start(folder.path());
    window.send(Command::Edit(Scene { ticks: 9, ..window.session().draft().clone() }, None));
    window.send(save(&path));
    assert_eq!(
        (file::load(&path).unwrap().document.steps[0].scene.ticks, window.session().draft().ticks),
        (5, 9)
    );
}

/// The sample was written by the window of format 1.
#[test]
fn stored_settings_and_exercises_open_whole() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1");
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("home");
    std::fs::create_dir(&home).unwrap();
    std::fs::copy(samples.join("settings.toml"), home.join("settings.toml")).unwrap();
    for _ in 0..2 {
        let mut window = Running::start(folder.path());
        window.at_the_exercise(Opening::Builtin("sign-test"));
        assert!(window.code().contains("// 私"), "{}", window.code());
        // The second time, the code must come from its own file.
        std::fs::remove_file(home.join("settings.toml")).ok();
    }
    let names: Vec<_> =
        home.join("exercises").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    assert!(names.contains(&"segment-plane-b9e4039a733e6bbf.toml".into()), "{names:?}");
}
