//! No edit, save, outside change, crash or quit loses the user's work unless they were asked.

use std::path::Path;

use bevy::prelude::{App, AppExit, Message, TaskPoolPlugin};
use bevy::time::TimePlugin;
use bevy::window::RequestRedraw;
use fastrand::Rng;

use super::explanations::of_text;
use crate::app::film::FilmPlugin;
use crate::app::film::output::export_plugin;
use crate::app::session::{
    Command, Look, Opening, PicturePlugin, Session, SessionPlugin, StepEdit,
};
use crate::app::storage;
use crate::app::ui::window::{Dialog, FilmStatus, Leave, Next, OpenDialog, Request, UiPlugin};
use crate::geometry::DVec3;
use crate::scene::{Body, Camera, Form, Framing, Scene, file};

/// The window's own systems, with the dialogs answered by messages.
pub struct Running(pub App);

impl Running {
    pub fn start(folder: &Path) -> Self {
        let mut app = App::new();
        let opening =
            Opening::File(folder.join("work.toml")).source().or_else(|_| Opening::New.source());
        let (settings, attempts) = storage::load(&folder.join("home"));
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, PicturePlugin(Look::default())))
            .add_plugins((SessionPlugin, UiPlugin, FilmPlugin, export_plugin, storage::plugin))
            .add_message::<RequestRedraw>()
            .insert_resource(Session::with_attempts(opening.unwrap(), attempts));
        storage::open(&folder.join("home"), settings, app.world_mut());
        Self(app)
    }

    pub fn send(&mut self, message: impl Message) {
        self.0.world_mut().write_message(message);
        for _ in 0..3 {
            if self.0.should_exit().is_none() {
                self.0.update();
            }
        }
    }

    pub fn session(&self) -> &Session {
        self.0.world().resource()
    }

    pub fn dialog(&mut self) -> Option<Dialog> {
        self.0.world_mut().resource_mut::<OpenDialog>().0.take()
    }

    fn has(&self, name: &str) -> bool {
        self.session().file.document.scene.find(name).is_some()
    }

    fn has_a_recording(&self) -> bool {
        self.0.world().resource::<FilmStatus>().is_unexported
    }
}

pub fn save(path: &Path) -> Command {
    Command::Save(path.to_owned(), Camera::of(Framing::Whole))
}

/// The text of the file and of its backups.
fn on_disk(folder: &Path) -> String {
    folder
        .read_dir()
        .unwrap()
        .filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok())
        .collect()
}

#[test]
fn nothing_is_lost_unasked_through_edits_saves_outside_changes_crashes_and_quits() {
    let mut asked = 0;
    for seed in 0..25 {
        let random = &mut Rng::with_seed(seed);
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join("work.toml"));
        std::fs::write(&path, "ticks = 1\n").unwrap();
        // Each thing that the user makes has a name of its own, so that it can be looked for.
        let mut app = Running::start(folder);
        let mut made = Vec::<String>::new();
        let mut has_recorded = false;
        let mut story = Vec::new();
        for turn in 0..40 {
            let name = format!("thing-{turn}-");
            let event = random.u8(..13);
            story.push(event);
            let mut may_go = false;
            match event {
                0..=2 => {
                    let mut scene = Scene::clone(&app.session().view_state.scene);
                    let form =
                        Form::Sphere { position: DVec3::ZERO, velocity: DVec3::ZERO, radius: 1.0 };
                    scene.bodies.push(Body::new(name.clone(), form));
                    app.send(Command::Edit(scene, None));
                    made.push(name);
                }
                3 | 4 => app.send(save(&path)),
                5..=7 => {
                    let added = [
                        format!("[[box]]\nname = '{name}'\nsize = [1, 1, 1]"),
                        format!("# {name}"),
                        format!("[{name}"),
                    ];
                    let text = std::fs::read_to_string(&path).unwrap()
                        + "\n"
                        + added[[0, 0, 0, 1, 2][random.usize(..5)]].as_str()
                        + "\n";
                    std::fs::write(&path, text).unwrap();
                    made.push(name);
                    // The watcher may not have been heard yet.
                    if random.u8(..4) > 0 {
                        app.send(Command::Reload);
                    }
                }
                8 if app.session().file.has_conflict => {
                    may_go = random.bool();
                    app.send(Command::TakeChangedFile(may_go));
                    asked += 1;
                }
                9 => {
                    app.send(Request::ToggleRecording);
                    if let Some(dialog) = app.dialog() {
                        assert!(
                            has_recorded
                                && matches!(dialog, Dialog::Unexported(Request::RecordAnew))
                        );
                        app.send(Request::RecordAnew);
                    }
                    app.send(Request::ToggleRecording);
                    assert!(matches!(app.dialog(), Some(Dialog::Export)));
                    has_recorded = true;
                }
                10 | 11 => {
                    drop(app);
                    app = Running::start(folder);
                    if let Some(Dialog::Recover(_)) = app.dialog() {
                        may_go = random.u8(..5) == 0;
                        app.send(Request::Recover(!may_go));
                        app.dialog();
                        has_recorded &= !may_go;
                        asked += 1;
                    }
                }
                _ => {
                    app.send(Leave::Asking(Next::Quit));
                    while let Some(dialog) = app.dialog() {
                        match dialog {
                            Dialog::Unsaved(next) => {
                                may_go = true;
                                app.send(Leave::Discarding(next));
                            }
                            Dialog::Unexported(request) => {
                                has_recorded = false;
                                app.send(request);
                            }
                            _ => panic!("an unexpected dialog"),
                        }
                        asked += 1;
                    }
                    assert_eq!(app.0.should_exit(), Some(AppExit::Success));
                    drop(app);
                    app = Running::start(folder);
                    assert!(app.dialog().is_none());
                }
            }
            let files = on_disk(folder);
            let exists = |name: &String| app.has(name) || files.contains(name);
            assert!(may_go || made.iter().all(exists), "seed {seed}: {story:?}");
            assert_eq!(app.has_a_recording(), has_recorded, "seed {seed}: {story:?}");
            made.retain(exists);
            // A broken file cannot be opened, so the user mends it, as the error tells them to.
            if file::load(&path).is_err() && random.bool()
                || app.session().file.saved.path.is_none()
            {
                let text = std::fs::read_to_string(&path).unwrap().replace("\n[thing", "\n# thing");
                std::fs::write(&path, text).unwrap();
                if app.session().file.saved.path.is_none() {
                    app.send(Command::Open(Opening::File(path.clone())));
                }
            }
        }
    }
    assert!(asked > 100, "{asked}");
}

#[test]
fn the_offer_to_recover_names_the_file_and_the_time() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("work.toml"), "ticks = 1").unwrap();
    let mut app = Running::start(folder.path());
    app.send(Command::Edit(Scene::default(), None));
    drop(app);
    let Some(Dialog::Recover(offer)) = Running::start(folder.path()).dialog() else {
        panic!("no offer")
    };
    assert!(
        offer.to_string().contains("work.toml, last changed less than a minute ago"),
        "{offer}"
    );
}

#[test]
fn a_body_that_is_deleted_saved_and_brought_back_has_its_comment_and_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let text = "format = 1\n\n# The target.\n[[box]]\nname = 'b'\nsize = [1, 1, 1] # one each way\n\n[[sphere]]\nname = 's'\nradius = 1\n";
    let path = folder.path().join("a.toml");
    let mut rehearsal = of_text(text);
    for command in [Command::Select(Some(0)), Command::Delete, save(&path)] {
        rehearsal.apply(command);
    }
    assert!(!std::fs::read_to_string(&path).unwrap().contains("box"));
    for command in [Command::Reload, Command::Undo, save(&path)] {
        rehearsal.apply(command);
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_step_that_would_make_the_lesson_too_large_to_open_is_refused() {
    let spheres = "[[sphere]]\nradius = 0\n".repeat(500);
    let mut rehearsal = of_text(&format!("ticks = 0\n{spheres}{}", "[[step]]\n".repeat(400)));
    rehearsal.apply(Command::EditSteps(StepEdit::Add(Camera::of(Framing::Whole))));
    assert_eq!(
        (rehearsal.session.file.document.steps.len(), rehearsal.session.lesson.step),
        (400, Some(0))
    );
    assert!(rehearsal.session.notice.unwrap().message.to_string().contains("200000"));
}
