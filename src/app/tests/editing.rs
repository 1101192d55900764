//! Editing a scene through the session: drags, undo, invalid values, reloading and recording.

use fastrand::Rng;
use glam::DVec2;

use super::explanations::{assert_presentable, choose, of_text, opened, projector};
use crate::app::film::output::recording_file::{RecordingFile, RecordingReader};
use crate::app::session::Rehearsal;
use crate::app::session::recovery::RecoveryFile;
use crate::app::session::{Command, Opening, Seek, StepEdit, turning};
use crate::app::view::drag::Drag;
use crate::app::view::handles::{self, Handle};
use crate::explain::HandleKind;
use crate::figure::Sketch;
use crate::geometry::DVec3;
use crate::methods::Method;
use crate::methods::overlap::Overlap;
use crate::scene::{BodyKind, Camera, Form, Framing, Scene, Topic, View, file};
use crate::testing::point;
use crate::text::keyword::Keyword;

fn with_form(rehearsal: &Rehearsal, body: usize, form: Form) -> Scene {
    let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
    scene.bodies[body].form = form;
    scene
}

fn flying(rehearsal: &Rehearsal, velocity: DVec3) -> Scene {
    with_form(rehearsal, 0, Form::Sphere { position: DVec3::ZERO, velocity, radius: 2.0 })
}

fn handles_of(rehearsal: &Rehearsal, held: Option<&Sketch>) -> (Sketch, Vec<Handle>) {
    let sketch = rehearsal
        .explanation()
        .sketch(projector(rehearsal), held.map(|held| (held.stretch, held.is_detailed)));
    let handles = handles::list(&rehearsal.explanation(), &sketch, rehearsal.session.selected);
    (sketch, handles)
}

#[test]
fn a_dragged_handle_stays_under_the_pointer() {
    let mut dragged = 0;
    for (tick, framing, selected) in
        [(0, Framing::Whole, 1), (20, Framing::Whole, 0), (30, Framing::CloseUp, 0)]
    {
        let mut rehearsal = opened("worked-example");
        for command in [
            Command::Seek(Seek::Tick(tick)),
            Command::SetFraming(framing),
            Command::Select(Some(selected)),
        ] {
            rehearsal.apply(command);
        }
        rehearsal.pass(9.0);
        rehearsal.session.camera.is_held = true;
        let (sketch, all) = handles_of(&rehearsal, None);
        let projector = projector(&rehearsal);
        let is_free = |handle: &&Handle| {
            !matches!(
                handle.kind,
                HandleKind::Turn(_) | HandleKind::Move(Some(_)) | HandleKind::Normal { .. }
            ) && projector.sees(handle.at)
        };
        for handle in all.iter().filter(is_free) {
            let grabbed_at = projector.project(handle.at).unwrap();
            let drag = Drag {
                handle: *handle,
                form: rehearsal.session.view_state.scene.bodies[handle.body].form.clone(),
                grabbed_at,
            };
            let pointer = grabbed_at + DVec2::new(-13.0, -17.0);
            rehearsal.apply(Command::Edit(
                with_form(
                    &rehearsal,
                    handle.body,
                    drag.form_at(pointer, &projector, false).unwrap(),
                ),
                None,
            ));
            let moved = handles_of(&rehearsal, Some(&sketch))
                .1
                .into_iter()
                .find(|other| (other.body, other.kind) == (handle.body, handle.kind))
                .unwrap();
            assert!(
                projector.project(moved.at).unwrap().distance(pointer) < 1.0,
                "{handle:?} at tick {tick}"
            );
            rehearsal.apply(Command::Undo);
            dragged += 1;
        }
    }
    assert!(dragged >= 11, "{dragged}");
}

#[test]
fn a_drag_is_one_undo_step_and_keeps_the_tick_and_the_camera() {
    let mut rehearsal = opened("worked-example");
    rehearsal.apply(Command::Seek(Seek::Tick(20)));
    let before = rehearsal.session.view_state.clone();
    for z in [3.5, 4.0, 4.5] {
        rehearsal.apply(Command::Edit(flying(&rehearsal, DVec3::new(1.0, 2.0, z)), Some(1)));
    }
    rehearsal.pass(9.0);
    assert_eq!(
        (rehearsal.explanation().center(0).z, rehearsal.session.view_state.eye),
        (90.0, before.eye)
    );
    rehearsal.apply(Command::Undo);
    assert!(rehearsal.session.view_state == before && !rehearsal.session.file.is_dirty());
    rehearsal.apply(Command::Redo);
    assert_eq!(rehearsal.explanation().center(0).z, 90.0);
}

#[test]
fn parallel_edges_are_explained_and_leave_the_last_good_scene() {
    let mut rehearsal = opened("worked-example");
    let flat = Form::Quad {
        origin: 100.0 * DVec3::Z,
        u: DVec3::X,
        w: 2.0 * DVec3::X,
        s: [0.0, 100.0],
        t: [0.0, 100.0],
    };
    rehearsal.apply(Command::Edit(with_form(&rehearsal, 1, flat.clone()), None));
    let rejected = rehearsal.session.rejected.as_ref().unwrap();
    assert!(rejected.fault(Some(1), "w").is_some() && rejected.faults.len() == 1);
    assert_eq!(rehearsal.session.draft().bodies[1].form, flat);
    assert_eq!(rehearsal.simulation.timeline.hits[0].tick, 34);
}

#[test]
fn a_plane_can_be_set_by_its_four_numbers() {
    let rehearsal = opened("worked-example");
    let mut form = rehearsal.session.view_state.scene.bodies[1].form.clone();
    turning::into_plane(
        &mut form,
        &rehearsal.explanation().flat().unwrap(),
        DVec3::new(0.0, 3.0, 4.0),
        -50.0,
    )
    .unwrap();
    let plane = form.shape().unwrap().face(0).unwrap().plane;
    assert!(
        plane.n.distance(DVec3::new(0.0, 0.6, 0.8)) < 1e-14 && (plane.d + 10.0).abs() < 1e-12,
        "{plane:?}"
    );
}

#[test]
fn starting_from_here_goes_on_with_the_same_flight() {
    let mut rehearsal = of_text("method = 'swept'\ncrowd = [{ count = 9, speed = 1 }]");
    rehearsal.apply(Command::Seek(Seek::Tick(30)));
    let later = rehearsal.simulation.frame.ends.clone();
    for command in
        [Command::Seek(Seek::Tick(10)), Command::StartFromHere, Command::Seek(Seek::Tick(20))]
    {
        rehearsal.apply(command);
    }
    assert_eq!(rehearsal.simulation.frame.ends, later);
}

#[test]
fn random_work_breaks_nothing_and_undoing_it_all_gives_back_the_first_scene() {
    for (seed, name) in
        (0..).zip(["worked-example", "solids", "sign-test", "two-hulls", "failures", "room"])
    {
        let mut rehearsal = opened(name);
        let random = &mut Rng::with_seed(seed);
        let first = rehearsal.session.file.document.clone();
        for _ in 0..250 {
            let scene = Scene::clone(&rehearsal.session.view_state.scene);
            let camera = rehearsal.session.view_state.view.camera;
            let (sketch, all) = handles_of(&rehearsal, None);
            let command = match random.u8(..20) {
                0 => Command::Undo,
                1 => Command::Redo,
                2 if scene.bodies.len() < 9 => Command::Add(
                    [
                        BodyKind::Sphere,
                        BodyKind::Quad,
                        BodyKind::Triangle,
                        BodyKind::Box,
                        BodyKind::Cylinder,
                        BodyKind::Hull,
                        BodyKind::Vine,
                    ][random.usize(..7)],
                ),
                3 => Command::Select(Some(random.usize(..6))),
                4 => [Command::Duplicate, Command::Delete, Command::StartFromHere]
                    [random.usize(..3)]
                .clone(),
                5 => Command::Edit(
                    Scene {
                        method: Keyword::ALL[random.usize(..5)],
                        response: Keyword::ALL[random.usize(..3)],
                        ticks: random.u32(..60),
                        ..scene
                    },
                    None,
                ),
                6 => Command::SetView(Box::new(View {
                    topic: Topic::ALL[random.usize(..Topic::ALL.len())],
                    ..rehearsal.session.view_state.view.clone()
                })),
                7 => Command::SetFraming(Framing::ALL[random.usize(..4)]),
                8 => Command::MoveCamera(Camera {
                    angles: Some([360.0 * random.f64(), [90.0, 0.0, -40.0][random.usize(..3)]]),
                    pan: point(random, 5.0),
                    ..camera
                }),
                9 => Command::GoToStep(random.usize(..9)),
                10 => Command::EditSteps(
                    [
                        StepEdit::Add(camera),
                        StepEdit::Update(camera),
                        StepEdit::Remove,
                        StepEdit::Move { from: 0, to: 2 },
                        StepEdit::ApplyToAllSteps,
                    ][random.usize(..5)]
                    .clone(),
                ),
                11 => [
                    Command::TogglePlay,
                    Command::ShowSolution,
                    Command::SetAuthoring(true),
                    Command::SetAuthoring(false),
                ][random.usize(..4)]
                .clone(),
                12..=14 => Command::Seek(
                    [
                        Seek::Tick(random.u32(..70)),
                        Seek::Hit(1),
                        Seek::Within(random.f64()),
                        Seek::Stages(1),
                        Seek::By(-1),
                    ][random.usize(..5)],
                ),
                _ => {
                    let Some((handle, grabbed_at)) = random
                        .choice(&all)
                        .and_then(|handle| Some((*handle, sketch.projector.project(handle.at)?)))
                    else {
                        continue;
                    };
                    let drag =
                        Drag { handle, form: scene.bodies[handle.body].form.clone(), grabbed_at };
                    let Some(form) = drag.form_at(
                        grabbed_at + point(random, 80.0).truncate(),
                        &sketch.projector,
                        random.bool(),
                    ) else {
                        continue;
                    };
                    Command::Edit(with_form(&rehearsal, handle.body, form), Some(random.u64(..2)))
                }
            };
            rehearsal.apply(command);
            rehearsal.pass(random.f64());
            assert_presentable(&rehearsal);
        }
        let shown = rehearsal.session.document_as_shown(Camera::of(Framing::Whole));
        assert_eq!(crate::testing::document(&crate::scene::write::fresh(&shown)), shown);
        while rehearsal.session.can_undo() {
            rehearsal.apply(Command::Undo);
        }
        assert_eq!(rehearsal.session.file.document, first);
        assert_eq!(
            &rehearsal.session.view_state.scene,
            rehearsal.session.current_step().map_or(&first.scene, |step| &step.scene)
        );
    }
}

#[test]
fn a_changed_file_reloads_and_a_broken_one_leaves_the_scene() {
    let folder = tempfile::tempdir().unwrap();
    let mut rehearsal = opened("worked-example");
    let path = folder.path().join("壁 1.toml");
    choose(&mut rehearsal, Method::REFERENCE, 12);
    rehearsal.apply(Command::Save(path.clone(), Camera::of(Framing::Whole)));
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(!rehearsal.session.file.is_dirty() && saved.starts_with("# The center crosses"));

    std::fs::write(&path, saved.replace("[1, 2, 3]", "[1, 2, 4]")).unwrap();
    rehearsal.apply(Command::Reload);
    assert_eq!(rehearsal.explanation().center(0).z, 48.0);
    std::fs::write(&path, saved.replace("radius", "radios")).unwrap();
    rehearsal.apply(Command::Reload);
    assert!(
        rehearsal
            .session
            .notice
            .as_ref()
            .is_some_and(|notice| notice.is_error && notice.message.to_string().contains("radios"))
    );
    assert_eq!(rehearsal.explanation().center(0).z, 48.0);
}

#[test]
fn a_mesh_is_still_found_after_saving_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let mut rehearsal = opened("worked-example");
    let [mesh, scene] = ["形.obj", "class/scene.toml"].map(|name| folder.path().join(name));
    std::fs::write(&mesh, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    std::fs::create_dir(scene.parent().unwrap()).unwrap();
    rehearsal.apply(Command::AddMesh(mesh));
    rehearsal.apply(Command::Save(scene.clone(), Camera::of(Framing::Whole)));
    let reopened = file::load(&scene).unwrap();
    assert!(
        reopened.text.contains("\"../形.obj\"")
            && reopened.document.scene == rehearsal.session.view_state.scene
    );
}

#[test]
fn unsaved_work_is_offered_back_only_once_its_window_is_dead() {
    let home = tempfile::tempdir().unwrap();
    let mut rehearsal = opened("worked-example");
    rehearsal.apply(Command::Edit(flying(&rehearsal, DVec3::ONE), None));
    let recovery = RecoveryFile::new(home.path()).unwrap();
    recovery.keep(&rehearsal.session.file).unwrap();
    assert!(RecoveryFile::orphan(home.path()).is_none());
    drop(recovery);

    // A compiler that another test is starting can hold the lock for a moment.
    let orphan = (0..200).find_map(|_| {
        RecoveryFile::orphan(home.path())
            .or_else(|| (std::thread::sleep(std::time::Duration::from_millis(10)), None).1)
    });
    let (opening, mut next): (Opening, _) = (orphan.unwrap().recover().unwrap(), opened("room"));
    next.apply(Command::Open(opening));
    assert!(
        next.session.file.is_dirty()
            && next.session.view_state.scene == rehearsal.session.view_state.scene
    );
}

#[test]
fn a_recording_is_smooth_however_slow_the_window_was() {
    let mut rehearsal = opened("worked-example");
    let mut take = RecordingFile::new(None).unwrap();
    take.record(0.0, &rehearsal.session.view_state, false, true).unwrap();
    rehearsal.apply(Command::Edit(flying(&rehearsal, DVec3::new(1.0, 2.0, 4.0)), None));
    take.record(0.25, &rehearsal.session.view_state, true, false).unwrap();
    rehearsal.apply(Command::Seek(Seek::Tick(10)));
    take.record(1.25, &rehearsal.session.view_state, false, false).unwrap();

    let mut playback = RecordingReader::open(take.path()).unwrap();
    let mut at = |seconds: f64| {
        let view_state = playback.view_state_at(seconds).unwrap();
        (
            crate::scene::Setup::new(view_state.scene.clone()).spheres[0].velocity.z,
            view_state.time(),
        )
    };
    assert_eq!(
        [at(0.0), at(0.125), at(0.5), at(9.0)],
        [(3.0, 0.0), (3.5, 0.0), (4.0, 2.5), (4.0, 10.0)]
    );
}

#[test]
fn a_recording_of_a_drag_holds_a_carried_mesh_once() {
    let mut rehearsal = opened("linked-rings");
    let mut take = RecordingFile::new(None).unwrap();
    let mut scenes = Vec::new();
    for second in 0..5 {
        let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
        crate::app::session::edits::shift(&mut scene.bodies[1].form, DVec3::Z);
        rehearsal.apply(Command::Edit(scene, None));
        take.record(second.into(), &rehearsal.session.view_state, false, false).unwrap();
        scenes.push(rehearsal.session.view_state.scene.clone());
    }
    assert_eq!(std::fs::read_to_string(take.path()).unwrap().matches("[carried]").count(), 1);
    let mut playback = RecordingReader::open(take.path()).unwrap();
    for (second, scene) in (0..5).zip(scenes) {
        assert!(playback.view_state_at(second.into()).unwrap().scene == scene, "{second}");
    }
}

#[test]
fn a_bad_value_holds_back_only_itself() {
    let mut rehearsal = opened("worked-example");
    let ball = |z, radius| Form::Sphere {
        position: DVec3::ZERO,
        velocity: DVec3::new(1.0, 2.0, z),
        radius,
    };
    let mut typed = Scene {
        method: Method::BuiltIn(&Overlap),
        ticks: u32::MAX,
        ..Scene::clone(&rehearsal.session.view_state.scene)
    };
    typed.bodies[0].form = ball(6.0, -1.0);
    typed.bodies[0].name = "wall".to_owned();
    rehearsal.apply(Command::Edit(typed.clone(), None));
    let shown = &rehearsal.session.view_state.scene;
    let rejected = rehearsal.session.rejected.as_ref().unwrap();
    assert_eq!(
        (shown.method, shown.ticks, &shown.bodies[0].form),
        (Method::BuiltIn(&Overlap), 50, &ball(6.0, 2.0))
    );
    let faults: Vec<_> =
        rejected.faults.iter().map(|(body, invalid)| (*body, invalid.key)).collect();
    assert_eq!(faults, [(None, "ticks"), (Some(0), "name"), (Some(0), "radius")]);
    assert_eq!(rehearsal.session.draft(), &typed);
}

#[test]
fn with_no_hit_the_next_hit_is_where_the_method_fails() {
    for (name, tick) in [("on-the-border", 34), ("exact-landing", 25)] {
        let mut rehearsal = opened(name);
        rehearsal.apply(Command::Seek(Seek::Hit(1)));
        assert_eq!(rehearsal.explanation().tick(), tick, "{name}");
    }
}

#[test]
fn saving_over_a_broken_edit_keeps_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let mut rehearsal = opened("worked-example");
    let path = folder.path().join("a.toml");
    let broken = "title = 'an hour of work";
    let mut save = || rehearsal.apply(Command::Save(path.clone(), Camera::of(Framing::Whole)));
    save();
    std::fs::write(&path, broken).unwrap();
    save();
    save();
    assert_eq!(std::fs::read_to_string(folder.path().join("a.toml.1.bak")).unwrap(), broken);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert_eq!(crate::scene::file::load(&path).unwrap().document.scene.ticks, 50);
}
