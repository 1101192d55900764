//! The few numbers that matter in a step, large, for a presenter to type or drag.

use bevy_egui::egui::{FontId, Id, RichText, TextStyle, Ui};

use super::context::Window;
use super::field::Field;
use super::rows::{field_for, gesture, label_of, numbers_in, storable};
use crate::app::session::Command;
use crate::scene::value::{Field as Key, HasFields};
use crate::scene::{BodyKind, Scene, read};
use crate::text::{Message, msg};

pub const HEIGHT: f32 = 38.0;
/// As many as fit across a slide.
const MOST_NUMBERS: usize = 10;

/// A key of a body, or else a setting.
#[derive(Clone, Copy, PartialEq)]
pub struct Dial {
    body: Option<usize>,
    key: &'static str,
}

fn keys(scene: &mut Scene, body: Option<usize>) -> Vec<Key<'_>> {
    match body {
        Some(body) => scene.bodies[body].fields(),
        None => scene.fields(),
    }
}

/// The step's own controls, or else the numbers that its topic turns on.
pub fn chosen(window: &Window) -> Vec<Dial> {
    let view = window.view();
    let draft = window.session.draft();
    let mut dials = Vec::new();
    for key in ["restitution", "gravity", "ticks"] {
        dials.extend(
            view.controls.iter().any(|control| control == key).then_some(Dial { body: None, key }),
        );
    }
    for control in &view.controls {
        if let Some(body) = draft.find(control).or_else(|| draft.find(control.rsplit_once('.')?.0))
        {
            let keys = read::keys(&mut draft.bodies[body].clone());
            let is_named = |key: &str| {
                Some(key) != draft.bodies[body].unset_key() || control.ends_with(&format!(".{key}"))
            };
            let allowed = keys
                .into_iter()
                .filter(|key| is_named(key) && view.allows(&draft.bodies[body].name, key));
            let new: Vec<Dial> = allowed
                .map(|key| Dial { body: Some(body), key })
                .filter(|dial| !dials.contains(dial))
                .collect();
            dials.extend(new);
        }
    }
    if view.controls.is_empty() {
        dials = by_topic(window);
    }
    let mut room = MOST_NUMBERS;
    dials.retain(|dial| {
        let mut alone = Scene {
            bodies: Vec::from_iter(dial.body.and_then(|body| draft.bodies.get(body).cloned())),
            ..draft.settings()
        };
        let body = (!alone.bodies.is_empty()).then_some(0);
        let value = keys(&mut alone, body)
            .into_iter()
            .find(|key| key.key == dial.key)
            .map(|key| key.value.write());
        let count = value.map_or(0, |mut data| numbers_in(&mut data).len());
        let fits = (1..=room).contains(&count);
        room -= if fits { count } else { 0 };
        fits
    });
    dials
}

/// Some of these may be keys that the body does not have.
fn by_topic(window: &Window) -> Vec<Dial> {
    let explanation = &window.explanation;
    let setup = window.explanation.setup;
    let of = |body: usize, keys: &[&'static str]| {
        keys.iter().map(|&key| Dial { body: Some(body), key }).collect::<Vec<_>>()
    };
    if let Some([_, second]) = explanation.shapes {
        return of(second.body(setup), &["position", "origin", "corners", "from", "to"]);
    }
    let mut dials = Vec::new();
    if let Some(sphere) = explanation.sphere() {
        let body = setup.spheres[sphere].body;
        dials = of(body, &["velocity", "count", "speed"]);
        if !setup.method().sees_a_point() {
            dials.extend(of(body, &["radius"]));
        }
    } else if let Some(wall) = explanation.wall() {
        dials = of(setup.walls[wall].body, &["u", "w", "corners", "size", "radius"]);
    }
    match explanation.properties.own_key {
        Some("gravity") => dials.insert(0, Dial { body: None, key: "gravity" }),
        Some(key) if let Some(pair) = explanation.pair => {
            let bodies = [pair.target.body(setup), setup.spheres[pair.sphere].body];
            dials = bodies.into_iter().map(|body| Dial { body: Some(body), key }).collect();
        }
        _ => {}
    }
    if explanation.properties.has_own_normal {
        dials.push(Dial { body: None, key: "restitution" });
    }
    let vine = setup.scene.bodies.iter().position(|body| body.form.kind() == BodyKind::Vine);
    dials.extend(vine.map(|body| Dial { body: Some(body), key: "count" }));
    dials
}

/// Returns why something that was typed has not been applied.
pub fn show(ui: &mut Ui, window: &mut Window, dials: &[Dial]) -> Option<Message> {
    let draft = window.session.draft();
    let mut fault = None;
    let mut scene = draft.clone();
    ui.style_mut().text_styles.insert(TextStyle::Body, FontId::proportional(19.0));
    ui.spacing_mut().interact_size.y = HEIGHT - 8.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    let first = dials.iter().find(|dial| dial.key == "velocity").or(dials.first());
    let has_several_bodies =
        dials.iter().any(|dial| dial.body.is_some() && dial.body != dials[0].body);
    for dial in dials {
        let body = dial.body.map(|body| &draft.bodies[body]);
        if let Some(body) =
            body.filter(|_| has_several_bodies || window.explanation.shapes.is_some())
        {
            ui.label(
                RichText::new(window.called(&body.name).chars().take(10).collect::<String>())
                    .size(16.0),
            );
        }
        ui.label(label_of(window, body.map(|body| body.form.kind()), dial.key).size(16.0));
        let Some(key) = keys(&mut scene, dial.body).into_iter().find(|key| key.key == dial.key)
        else {
            continue;
        };
        let mut data = key.value.write();
        for (column, x) in numbers_in(&mut data).into_iter().enumerate() {
            let id = Id::new(("dial", dial.body, dial.key, column));
            if column == 0 && Some(dial) == first && window.keyboard.wants_focus.take().is_some() {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            if column > 0 && column % 3 == 0 {
                ui.add_space(10.0);
            }
            if field_for(window, dial.key, id, 58.0).show(ui, x) {
                // A drag stops at the end of the range, where a typed number would be refused.
                let is_held_back = dial.key == "restitution" && gesture(ui).is_some();
                *x = if is_held_back { x.clamp(0.0, 1.0) } else { storable(*x, key.value) };
            }
            fault = fault.or(Field::refusal(ui, id));
        }
        _ = key.value.read(&data);
        ui.add_space(14.0);
    }
    if scene != *draft {
        window.commands.push(Command::Edit(scene, gesture(ui)));
    }
    let rejected = window.session.rejected.as_ref().and_then(|rejected| rejected.faults.first());
    fault.or(rejected.map(|(_, invalid)| msg!("not-applied", cause = invalid.cause.clone())))
}
