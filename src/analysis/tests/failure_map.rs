//! Each cell of the failure map agrees with simulating that cell's scene alone.

use std::sync::Arc;

use crate::analysis::compare::{cause, first_hit};
use crate::analysis::map::{FailureMap, MapPlan};
use crate::methods::{Cause, Method};
use crate::scene::{MapAxis, NumberRef, Scene, Setup, builtin, number_ref};
use crate::script::Code;
use crate::text::keyword::Keyword;

fn scene(name: &str) -> Scene {
    Scene::clone(builtin::find(name).unwrap().open().unwrap().document.main_scene())
}

fn map_of(scene: &Scene, axes: [&str; 2], size: [usize; 2]) -> FailureMap {
    let map = FailureMap::start(
        MapPlan::new(
            scene,
            scene.script_code(),
            axes.map(|text| MapAxis::parse(text).unwrap()),
            size,
        )
        .unwrap(),
        2,
    );
    map.wait();
    map
}

#[test]
fn each_cell_is_what_compare_says_of_its_scene() {
    let code = Code::new(
        &include_str!("../../methods/parametric/listing.rhai").replace("0 < l", "0.3 < l"),
    );
    let mut seen = Vec::new();
    for name in [
        "worked-example",
        "tilted-wall",
        "triangle",
        "solids",
        "cradle",
        "room",
        "on-the-border",
        "parallel",
    ] {
        for &method in Method::ALL {
            let scene = Scene { method, ticks: 60, code: code.clone(), ..scene(name) };
            let ball =
                &scene.bodies.iter().find(|body| body.form.sphere_count() == 1).unwrap().name;
            let map = map_of(
                &scene,
                [&format!("{ball}.velocity.z=-3:17"), &format!("{ball}.radius=0:1.1")],
                [13, 4],
            );
            for cell in (0..52).map(|cell| [cell % 13, cell / 13]) {
                let setup =
                    Setup::new(Arc::new(map.plan().scene_at(map.plan().values(cell)).unwrap()));
                let [found, truth] =
                    [method, Method::REFERENCE].map(|method| first_hit(&setup, method));
                let at_first = cause(&setup, method, found.as_ref(), truth.as_ref());
                let expected = crate::analysis::late_faults::in_the_end(
                    &mut crate::sim::empty_world(),
                    &setup,
                    method,
                    (at_first, truth),
                    &mut |_| true,
                );
                assert_eq!(
                    map.cause_at(cell),
                    Some(expected),
                    "{name}, {method:?}, {:?}",
                    map.plan().values(cell)
                );
                seen.push(expected);
            }
        }
    }
    seen.sort();
    seen.dedup();
    assert!(seen.len() >= 10, "{seen:?}");
}

#[test]
fn speed_against_radius_shows_the_teeth_of_tunnelling() {
    let scene = Scene { method: Method::parse("overlap").unwrap(), ..scene("worked-example") };
    let map = map_of(&scene, ["ball.velocity.z=5.1:30", "ball.radius=0.3:4"], [37, 19]);
    for cell in (0..37 * 19).map(|cell| [cell % 37, cell / 37]) {
        let [speed, r] = map.plan().values(cell);
        let is_seen = (1..=50).any(|tick| (f64::from(tick) * speed - 100.0).abs() <= r);
        assert_eq!(map.cause_at(cell) == Some(Cause::Tunnelled), !is_seen, "{speed}, {r}");
    }
    assert_eq!([map.plan().values([0, 0]), map.plan().values([36, 18])], [[5.1, 0.3], [30.0, 4.0]]);
}

#[test]
fn every_path_that_is_offered_leads_to_its_own_number() {
    for name in ["solids", "crowd", "triangle"] {
        let mut scene = scene(name);
        scene.bodies[0].name = "a.b=c".to_owned();
        let places: Vec<NumberRef> = number_ref::paths(&scene)
            .iter()
            .map(|path| NumberRef::find(&scene, path).unwrap())
            .collect();
        for (x, place) in (1..).zip(&places) {
            place.set(&mut scene, x.into()).unwrap();
        }
        assert!(
            places.len() > 8
                && (1..).zip(&places).all(|(x, place)| place.get(&scene) == Some(f64::from(x)))
        );
    }
    let error = NumberRef::find(&scene("worked-example"), "ball.raduis").unwrap_err().to_string();
    assert!(error.contains("ball.radius"), "{error}");
    // Values that make no scene have no cause.
    let map = map_of(&scene("worked-example"), ["wall.u.x=-1:1", "ticks=0:50"], [3, 2]);
    assert_eq!(
        [0, 1, 2].map(|x| map.cause_at([x, 0])),
        [Some(Cause::Agrees), None, Some(Cause::Agrees)]
    );
}
