//! Building a scene: new bodies land where they take part, and the panel holds still.

use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use fastrand::Rng;

use super::explanations::{of_text, opened};
use super::panels::Panels;
use crate::app::session::{Command, Fixture, Opening, Rehearsal, Seek};
use crate::geometry::{DVec3, Shape};
use crate::scene::{BodyKind, Form, Scene};
use crate::sim::Target;
use crate::testing::point;

fn hits(rehearsal: &Rehearsal, sphere: usize, wall: usize) -> bool {
    let hits = &rehearsal.simulation.timeline.hits;
    hits.iter().any(|hit| hit.sphere == sphere && hit.target == Target::Wall(wall))
}

/// A ball that is thrown from anywhere, with gravity along any axis.
fn thrown(random: &mut Rng) -> Rehearsal {
    let gravity = [0.1, -0.1][random.usize(..2)] * DVec3::AXES[random.usize(..3)];
    let (position, velocity) = (point(random, 20.0), point(random, 0.5));
    of_text(&format!(
        "method = 'swept'\nticks = 60\ngravity = {gravity}\n\
         sphere = [{{ position = {position}, velocity = {velocity}, radius = 1 }}]"
    ))
}

#[test]
fn a_new_floor_ramp_or_box_is_in_the_way_of_a_thrown_ball() {
    let random = &mut Rng::with_seed(1);
    for round in 0..30 {
        let mut rehearsal = thrown(random);
        rehearsal.apply(match round % 3 {
            0 => Command::AddFixture(Fixture::Floor),
            1 => Command::AddFixture(Fixture::Ramp),
            _ => Command::Add(BodyKind::Box),
        });
        assert!(hits(&rehearsal, 0, 0), "{:?}", rehearsal.session.view_state.scene);
    }
}

#[test]
fn a_new_room_faces_in_and_lets_nothing_out() {
    let random = &mut Rng::with_seed(2);
    for round in 0..12 {
        let mut rehearsal = thrown(random);
        if round % 2 == 0 {
            rehearsal.apply(Command::AddFixture(Fixture::Floor));
        }
        rehearsal.apply(Command::AddFixture(Fixture::Room));
        let setup = rehearsal.simulation.setup();
        for wall in &setup.walls[setup.walls.len() - 6..] {
            let Shape::Flat(flat) = &*wall.shape else { panic!("not flat") };
            for &center in &rehearsal.simulation.timeline.tracks[0].marks {
                assert!(flat.plane.dot(center) > 0.999, "{:?}", setup.scene);
            }
        }
    }
}

#[test]
fn over_a_floor_balls_land_on_it_and_solids_stand_on_it_apart() {
    for name in ["dropped-ball", "ramp", "room"] {
        let mut rehearsal = opened(name);
        let old_walls = rehearsal.simulation.setup().walls.len();
        rehearsal.apply(Command::Add(BodyKind::Sphere));
        let setup = rehearsal.simulation.setup();
        let is_floor = |&wall: &usize| setup.wall_bounds[wall].max.y == 0.0;
        let floor = (0..old_walls).find(is_floor).unwrap();
        assert!(hits(&rehearsal, 1, floor), "{:?}", setup.scene);

        rehearsal.apply(Command::Add(BodyKind::Box));
        rehearsal.apply(Command::Add(BodyKind::Cylinder));
        let setup = rehearsal.simulation.setup();
        let [cube, rod] = [0, 1].map(|index| setup.wall_bounds[old_walls + index]);
        assert!(!cube.overlaps(&rod), "{name}");
        for solid in [cube, rod] {
            assert_eq!(setup.wall_bounds[floor].nearest_point(solid.min), solid.min, "{name}");
        }
    }
}

#[test]
fn a_ramp_has_its_foot_on_the_floor_and_a_room_is_built_on_it() {
    let mut rehearsal = opened("dropped-ball");
    rehearsal.apply(Command::AddFixture(Fixture::Ramp));
    assert!(rehearsal.simulation.setup().wall_bounds[1].min.y.abs() < 1e-12);
    assert_eq!(rehearsal.simulation.timeline.hits[0].target, Target::Wall(1));
    rehearsal.apply(Command::AddFixture(Fixture::Room));
    assert_eq!(rehearsal.simulation.setup().walls.len(), 7);
    rehearsal.apply(Command::Undo);
    assert_eq!(rehearsal.simulation.setup().walls.len(), 2);
}

#[test]
fn a_tilt_past_upright_is_the_tilt_that_was_typed() {
    let mut panels = Panels::example();
    let wall = |panels: &Panels| match *panels.picture().simulation.setup().walls[0].shape {
        Shape::Flat(flat) => flat,
        _ => panic!("not flat"),
    };
    let upright = wall(&panels);
    panels.type_number("tilt °", 0, "120");
    let wanted = 120.0_f64.to_radians().cos() * upright.plane.n + 0.75_f64.sqrt() * DVec3::Y;
    assert!(wall(&panels).plane.n.distance(wanted) < 1e-12);
    panels.type_number("tilt °", 0, "0");
    assert!(wall(&panels).u.distance(upright.u) + wall(&panels).w.distance(upright.w) < 1e-9);
}

#[test]
fn the_panel_keeps_its_bodies_through_an_edit_that_changes_the_next_hit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("two.toml");
    let text = "method = 'swept'\n\
        sphere = [{ name = 'near', position = [0, 0, 5], velocity = [0, 0, 1], radius = 1 },\n\
                  { name = 'far', position = [5, 0, 0], velocity = [0, 0, 1], radius = 1 }]\n\
        quad = [{ origin = [-9, -9, 20], u = [20, 0, 0], w = [0, 20, 0] }]";
    std::fs::write(&path, text).unwrap();
    let mut panels = Panels::of(Opening::File(path));
    let shows = |panels: &Panels, name: &str| {
        panels
            .0
            .query_all_by_role_and_label(Role::Label, name)
            .any(|node| node.rect().min.x < 250.0)
    };
    assert!(shows(&panels, "near") && !shows(&panels, "far"));

    let mut scene = Scene::clone(&panels.session().view_state.scene);
    scene.bodies[0].form =
        Form::Sphere { position: -9.0 * DVec3::Z, velocity: DVec3::Z, radius: 1.0 };
    panels.send(Command::Edit(scene, None));
    panels.send(Command::Seek(Seek::Tick(0)));
    assert_eq!(panels.picture().explanation().sphere(), Some(1));
    assert!(shows(&panels, "near") && !shows(&panels, "far"));

    panels.press(Default::default(), bevy_egui::egui::Key::N);
    assert!(shows(&panels, "far") && !shows(&panels, "near"));
}
