//! The topics that the course starts with give the right numbers, and their handles change what
//! they stand for.

use fastrand::Rng;
use parry3d_f64::query;

use super::explanations::{of_text, projector};
use super::printed_lines::scene_for;
use super::statements::printed;
use crate::app::session::{Command, Rehearsal};
use crate::app::view::drag::Drag;
use crate::app::view::handles;
use crate::explain::FactValue;
use crate::geometry::DVec3;
use crate::scene::fact::Fact;
use crate::scene::{Topic, View};
use crate::testing::peer_shapes;

fn fact(rehearsal: &Rehearsal, name: &str) -> FactValue {
    rehearsal.explanation().answer(Fact::parse(name).unwrap())
}

fn number(rehearsal: &Rehearsal, name: &str) -> f64 {
    fact(rehearsal, name).as_number().unwrap()
}

fn vector(rehearsal: &Rehearsal, name: &str) -> DVec3 {
    DVec3::from_array(["x", "y", "z"].map(|axis| number(rehearsal, &format!("{name}.{axis}"))))
}

/// Neither body is at the origin, from which the vectors are drawn.
fn vectors(topic: &str, v: &str, u: &str, w: &str) -> Rehearsal {
    of_text(&format!(
        "sphere = [{{ position = [7.3, -2, 11], velocity = {v}, radius = 1 }}]\n\
         quad = [{{ origin = [-40, 0.1, 3], u = {u}, w = {w} }}]\nview.explain = '{topic}'"
    ))
}

#[test]
fn the_dot_product_is_a_shadow_times_a_length() {
    let rehearsal = vectors("dot", "[5, -1.25, 0]", "[3, 4, 0]", "[0, 0, 1]");
    let values = ["dot", "shadow", "u-length"].map(|name| number(&rehearsal, name));
    assert_eq!(values, [10.0, 2.0, 5.0]);
    let between = 4.0_f64.atan2(3.0) + 1.25_f64.atan2(5.0);
    assert!((number(&rehearsal, "angle") - between.to_degrees()).abs() < 1e-12);
    assert!(
        printed(&rehearsal).contains("5 × 3 + (−1.25) × 4 + 0 × 0 = 10"),
        "{}",
        printed(&rehearsal)
    );
}

#[test]
fn decimals_that_cancel_give_a_right_angle_or_a_zero_part() {
    let square = vectors("dot", "[-0.2, 0.3, 0]", "[3, 2, 0]", "[0, 0, 1]");
    assert_eq!([number(&square, "dot"), number(&square, "angle")], [0.0, 90.0]);
    let nearly = vectors("dot", "[-0.2, 0.300000000001, 0]", "[3, 2, 0]", "[0, 0, 1]");
    assert!(number(&nearly, "dot") > 0.0 && number(&nearly, "angle") < 90.0);

    let upright = vectors("cross", "[0, 0, 0]", "[0.1, 0.7, 0]", "[0.3, 2.1, 1]");
    assert_eq!(vector(&upright, "cross"), DVec3::new(0.7, -0.1, 0.0));
}

#[test]
fn a_vector_of_no_length_has_no_angle() {
    let rehearsal = vectors("dot", "[0, 0, 0]", "[3, 2, 0]", "[0, 0, 1]");
    assert_eq!(fact(&rehearsal, "angle"), FactValue::Nothing);
    assert_eq!(rehearsal.explanation().reasoning().conclusion, None);
}

#[test]
fn spheres_boxes_and_capsules_touch_when_parry_says_so() {
    let random = &mut Rng::with_seed(8);
    for topic in [Topic::TwoSpheres, Topic::Intervals, Topic::Capsules] {
        let mut touching = 0;
        for round in 0..90 {
            let mut rehearsal = of_text("ticks = 1");
            rehearsal.apply(Command::Edit(scene_for(topic, random, round), None));
            rehearsal.apply(Command::SetView(Box::new(View { topic, ..View::default() })));
            let explanation = rehearsal.explanation();
            let shapes = explanation.shapes.unwrap().map(|body| explanation.shape_of(body));
            let [a, b] = shapes.map(|shape| peer_shapes(&shape).remove(0));
            let gap = query::distance(&a.0, &*a.1, &b.0, &*b.1).unwrap().distance;
            let touches = number(&rehearsal, "touching") == 1.0;
            assert_eq!(touches, gap < 1e-7, "{topic:?}, round {round}");
            assert_eq!(explanation.reasoning().conclusion.unwrap().is_yes, touches);
            if topic != Topic::Intervals && !touches {
                let ours = number(&rehearsal, "center-distance") - number(&rehearsal, "radius-sum");
                // Parry iterates toward the distance between round shapes, and stops short.
                assert!((ours - gap).abs() < 1e-3, "{topic:?}, round {round}: {ours}, {gap}");
            }
            touching += usize::from(touches);
        }
        assert!((10..80).contains(&touching), "{topic:?}: {touching}");
    }
}

#[test]
fn a_second_of_ticks_is_a_second_of_physics() {
    let rehearsal = of_text(
        "tick_rate = 20\nticks = 20\ngravity = [0, -0.0245, 0]\nview.explain = 'seconds'\n\
         sphere = [{ velocity = [0.1, 0.25, 0], radius = 1 }]",
    );
    let [v, g] = ["v-per-second", "g-per-second"].map(|name| vector(&rehearsal, name));
    assert!(v.distance(DVec3::new(2.0, 5.0, 0.0)) + g.distance(-9.8 * DVec3::Y) < 1e-12);
    assert!(vector(&rehearsal, "end").distance(v + g / 2.0) < 1e-12);
    let dt = number(&rehearsal, "dt");
    let at = |time: f64| time * v + time * time / 2.0 * g;
    assert!((number(&rehearsal, "sag") - at(dt / 2.0).distance(at(dt) / 2.0)).abs() < 1e-15);
}

/// Drags the handle that is drawn at `from` up and to the right, and returns how far.
fn drag(rehearsal: &mut Rehearsal, from: impl Fn(DVec3) -> bool) -> DVec3 {
    rehearsal.pass(9.0);
    let explanation = rehearsal.explanation();
    let projector = projector(rehearsal);
    let all = handles::list(&explanation, &explanation.sketch(projector, None), None);
    let handle = *all.iter().find(|handle| from(handle.at)).unwrap();
    let scene = &rehearsal.session.view_state.scene;
    let grabbed_at = projector.project(handle.at).unwrap();
    let drag = Drag { handle, form: scene.bodies[handle.body].form.clone(), grabbed_at };
    let by = 40.0 * projector.unit() * (projector.right + projector.up);
    let pointer = projector.project(handle.at + by).unwrap();
    let dragged = drag.scene_at(scene, pointer, &projector, false).unwrap();
    rehearsal.apply(Command::Edit(dragged, None));
    by
}

#[test]
fn dragging_a_tip_changes_its_vector_alone() {
    for (topic, name) in [("dot", "v"), ("dot", "u"), ("cross", "u"), ("cross", "w")] {
        let mut rehearsal = vectors(topic, "[1, 2, 0]", "[3, 0.7, 0]", "[0.1, 1, -2]");
        let all = |rehearsal: &Rehearsal| ["v", "u", "w"].map(|it| (it, vector(rehearsal, it)));
        let before = all(&rehearsal);
        let tip = vector(&rehearsal, name);
        let by = drag(&mut rehearsal, |at| at == tip);
        for ((other, was), (_, now)) in before.into_iter().zip(all(&rehearsal)) {
            let wanted = if other == name { was + by } else { was };
            assert!(now.distance(wanted) < 0.05 * by.length(), "{topic} {other}: {now}");
        }
        assert_eq!(vector(&rehearsal, "v").z, 0.0);
    }
}

#[test]
fn dragging_a_center_or_an_end_moves_it_with_the_pointer() {
    let at = DVec3::new(4.0, 3.0, 0.5);
    for (topic, bodies) in [
        ("two-spheres", "sphere = [{ radius = 1 }, { position = [4, 3, 0.5], radius = 2 }]"),
        ("intervals", "box = [{ size = [1, 1, 1] }, { position = [4, 3, 0.5], size = [1, 2, 3] }]"),
        (
            "capsules",
            "capsule = [{ from = [0, 0, 0], to = [0, 2, 0], radius = 1 },\
                        { from = [3, 0, 0], to = [4, 3, 0.5], radius = 1 }]",
        ),
    ] {
        let mut rehearsal = of_text(&format!("{bodies}\nview.explain = '{topic}'"));
        let by = drag(&mut rehearsal, |handle| handle == at);
        // There is now a handle where the pointer let go.
        drag(&mut rehearsal, |handle| handle.distance(at + by) < 0.05 * by.length());
    }
}

#[test]
fn dragging_the_arrows_of_a_toss_changes_v_and_g() {
    let mut rehearsal = of_text(
        "ticks = 10\ngravity = [0, -0.098, 0]\nview = { explain = 'seconds', show = [] }\n\
         sphere = [{ velocity = [0, 0.5, 0.4], radius = 0.1 }]",
    );
    for (name, is_up) in [("v", true), ("gravity", false)] {
        let before = vector(&rehearsal, name);
        let by = drag(&mut rehearsal, |at| at != DVec3::ZERO && (at.y > 0.0) == is_up);
        let change = vector(&rehearsal, name) - before;
        assert!(change.angle_between(by) < 0.1, "{name}: {change}");
    }
}
