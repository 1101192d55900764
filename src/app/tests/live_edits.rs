//! Edits during a demonstration keep the hit in view, and pictures draw things on the correct side
//! and in readable colors.

use fastrand::Rng;

use super::explanations::{choose, of_text, opened, projector};
use crate::app::session::Rehearsal;
use crate::app::session::preferences::Theme;
use crate::app::session::{Command, Seek, turning};
use crate::app::view::palette::Palette;
use crate::figure::{ColorRole, Symbol};
use crate::geometry::{DVec3, Flat};
use crate::methods::Method;
use crate::scene::{BodyKind, Form, Framing, Scene};
use crate::testing::point;
use crate::text::keyword::Keyword;

fn throw(rehearsal: &mut Rehearsal, velocity: DVec3, radius: f64) {
    let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
    scene.bodies[0].form = Form::Sphere { position: DVec3::ZERO, velocity, radius };
    rehearsal.apply(Command::Edit(scene, None));
    rehearsal.pass(9.0);
}

fn close_up_of_the_hit() -> Rehearsal {
    let mut rehearsal = opened("worked-example");
    rehearsal.apply(Command::Seek(Seek::Hit(1)));
    rehearsal.apply(Command::SetFraming(Framing::CloseUp));
    rehearsal.pass(9.0);
    rehearsal
}

#[test]
fn an_edit_follows_the_hit_and_a_switch_keeps_the_tick() {
    let mut rehearsal = close_up_of_the_hit();
    // At 4 it lands exactly and is missed, and at 1 it never arrives.
    for (z, radius, tick) in
        [(7.0, 2.0, 15), (4.0, 2.0, 25), (1.0, 2.0, 50), (7.0, 0.0, 15), (500.0, 2.0, 1)]
    {
        throw(&mut rehearsal, DVec3::new(1.0, 2.0, z), radius);
        let explanation = rehearsal.explanation();
        let projector = projector(&rehearsal);
        assert_eq!(explanation.tick(), tick);
        assert!(
            projector.sees(explanation.center(0))
                && (z == 1.0 || projector.sees(explanation.center(0).with_z(100.0))),
            "{z}"
        );
    }
    rehearsal.apply(Command::Undo);
    assert_eq!(rehearsal.explanation().tick(), 15);

    let mut rehearsal = close_up_of_the_hit();
    rehearsal.apply(Command::Edit(
        Scene { method: Method::REFERENCE, ..Scene::clone(&rehearsal.session.view_state.scene) },
        None,
    ));
    assert_eq!(
        (rehearsal.explanation().tick(), rehearsal.simulation.timeline.hits[0].tick),
        (34, 33)
    );
}

#[test]
fn next_hit_goes_round_to_an_earlier_one_or_says_that_there_is_no_other() {
    let mut rehearsal = opened("worked-example");
    rehearsal.apply(Command::Seek(Seek::Tick(40)));
    rehearsal.apply(Command::Seek(Seek::Hit(1)));
    assert!(rehearsal.explanation().tick() == 34 && rehearsal.session.notice.is_none());
    rehearsal.apply(Command::Seek(Seek::Hit(1)));
    assert_eq!(rehearsal.session.notice.unwrap().message.key, "no-other-hit");
}

fn flat_of(form: &Form) -> Flat {
    form.shape().unwrap().face(0).unwrap()
}

#[test]
fn a_flip_keeps_the_corners_and_a_typed_tilt_reads_back() {
    let random = &mut Rng::with_seed(3);
    for kind in 0..40 {
        let mut form = crate::testing::convex_form(random, kind % 2, DVec3::splat(100.1));
        let before = flat_of(&form);
        turning::flip(&mut form);
        let flipped = flat_of(&form);
        assert!(flipped.plane.n.distance(-before.plane.n) < 1e-12);
        assert!(
            before
                .corners()
                .iter()
                .all(|a| flipped.corners().iter().any(|b| a.distance(*b) < 1e-12))
        );

        let raised = f64::from(random.i32(-89..90));
        let turned = f64::from(random.i32(-179..180));
        turning::set_tilt(&mut form, &flipped, [raised, turned]);
        let tilted = flat_of(&form);
        let (up, round) = (raised.to_radians(), turned.to_radians());
        assert!(
            tilted.plane.n.distance(DVec3::new(
                up.cos() * round.sin(),
                up.sin(),
                up.cos() * round.cos()
            )) < 1e-8
        );
        assert!(
            (tilted.u.dot(tilted.w) - flipped.u.dot(flipped.w)).abs() < 1e-10
                && tilted.origin == flipped.origin
        );
        assert!(turning::tilt(&tilted) == [raised, turned], "{:?}", turning::tilt(&tilted));
    }
}

#[test]
fn a_new_wall_is_hit_before_the_old_one() {
    let random = &mut Rng::with_seed(4);
    for round in 0..120 {
        let mut rehearsal = close_up_of_the_hit();
        let velocity =
            if round % 2 == 0 { point(random, 5.0) } else { DVec3::AXES[round % 3] * 2.0 };
        throw(&mut rehearsal, velocity, [0.0, 2.0][random.usize(..2)]);
        let kind = [
            BodyKind::Quad,
            BodyKind::Triangle,
            BodyKind::Box,
            BodyKind::Cylinder,
            BodyKind::Capsule,
            BodyKind::Hull,
        ][random.usize(..6)];
        let method = if matches!(kind, BodyKind::Quad | BodyKind::Triangle) {
            Method::parse("parametric").unwrap()
        } else {
            Method::REFERENCE
        };
        choose(&mut rehearsal, method, random.u32(..50));
        rehearsal.apply(Command::SetFraming(Framing::ALL[random.usize(..4)]));
        rehearsal.pass(9.0);
        rehearsal.apply(Command::Add(kind));
        let first = rehearsal.simulation.timeline.hits.first().map(|hit| hit.target);
        assert_eq!(
            first,
            Some(crate::sim::Target::Wall(1)),
            "{:?}",
            rehearsal.session.view_state.scene
        );
    }
}

#[test]
fn in_a_close_up_each_point_is_drawn_on_its_own_side_of_the_wall() {
    let random = &mut Rng::with_seed(6);
    for _ in 0..30 {
        let u = point(random, 1.0);
        let w = point(random, 1.0);
        let v = point(random, 3.0);
        let mut rehearsal = of_text(&format!(
            "sphere = [{{ position = {}, velocity = {v}, radius = 1 }}]\n\
             quad = [{{ origin = [0, 0, 0], u = {u}, w = {w}, s = [-90, 90], t = [-90, 90] }}]\n\
             view = {{ tick = 4, camera = 'close-up' }}",
            -3.3 * v
        ));
        rehearsal.pass(9.0);
        let sketch = rehearsal.explanation().sketch(projector(&rehearsal), None);
        let n = u.cross(w).normalize();
        let wall = sketch.strokes.iter().find(|stroke| {
            stroke.pen.symbol == Some(Symbol::Plane) && stroke.pen.weight.width() > 5.0
        });
        let [a, b] =
            [wall.unwrap().a, wall.unwrap().b].map(|end| sketch.projector.project(end).unwrap());
        let side = |p: DVec3| {
            (b - a).normalize().perp_dot(sketch.projector.project(p).unwrap() - a)
                * sketch.projector.unit()
        };
        let way = side(n).signum();
        for p in [-0.3 * v, 0.7 * v, rehearsal.explanation().center(0)] {
            assert!(
                (way * side(p) - n.dot(p)).abs() < 0.03 && sketch.projector.sees(p),
                "{} for {}",
                side(p),
                n.dot(p)
            );
        }
    }
}

#[test]
fn an_origin_that_is_outside_the_difference_is_drawn_outside_its_outline() {
    let random = &mut Rng::with_seed(7);
    let mut rehearsal = opened("gjk");
    rehearsal.apply(Command::GoToStep(2));
    for _ in 0..30 {
        let mut scene = Scene::clone(&rehearsal.session.view_state.scene);
        if let Form::Hull { pose, .. } = &mut scene.bodies[1].form {
            pose.position = 7.0 * point(random, 1.0).normalize();
        }
        rehearsal.apply(Command::Edit(scene, None));
        rehearsal.pass(9.0);
        rehearsal.pass(9.0);
        let sketch = rehearsal.explanation().sketch(projector(&rehearsal), None);
        let origin = sketch
            .labels
            .iter()
            .find(|label| label.words.as_ref().is_some_and(|words| words.key == "the-origin"));
        let origin = sketch.projector.project(origin.unwrap().at).unwrap();
        for (face, _) in sketch.fills.iter().filter(|(_, pen)| pen.color_role == ColorRole::U) {
            let corners: Vec<_> = face
                .iter()
                .map(|&corner| sketch.projector.project(corner).unwrap() - origin)
                .collect();
            let turns = (0..corners.len())
                .map(|i| corners[i].perp_dot(corners[(i + 1) % corners.len()]).signum());
            assert!(turns.sum::<f64>().abs() < corners.len() as f64);
        }
    }
}

#[test]
fn every_color_role_has_a_contrast_of_four_and_a_half_on_every_surface() {
    // As WCAG 2 defines it.
    let luminance = |rgb: [u8; 3]| {
        let linear = rgb
            .map(|part| f64::from(part) / 255.0)
            .map(|x| if x <= 0.04045 { x / 12.92 } else { ((x + 0.055) / 1.055).powf(2.4) });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    };
    for palette in Theme::ALL.iter().map(|&theme| Palette::of(theme)) {
        for surface in [palette.view, palette.panel, palette.card, palette.control, palette.chosen]
        {
            for &color_role in ColorRole::ALL {
                let ratio = luminance(palette.color_role(color_role)) / luminance(surface);
                assert!(ratio.max(1.0 / ratio) >= 4.5, "{color_role:?} on {surface:?}: {ratio}");
            }
        }
    }
}
