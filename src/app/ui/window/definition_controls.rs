//! The controls that go with the definitions: sliders for s, t and L, and the plane in its three
//! forms.

use bevy_egui::egui::{Id, RichText, Slider, Ui};

use super::context::Window;
use super::field::Field;
use super::rows::numbers;
use super::widgets;
use crate::app::session::{Command, turning};
use crate::explain::MovablePoint;
use crate::figure::Ink;
use crate::figure::number::{round_step, rounded};
use crate::geometry::{DVec3, Flat};
use crate::scene::{Form, Scene, limits};
use crate::text::msg;

pub fn has_sliders(window: &Window) -> bool {
    window.explanation.properties.movable_point.is_some()
}

/// Each slider reaches half its range again past both ends, so that the point can leave the wall or
/// the segment.
pub fn sliders(ui: &mut Ui, window: &mut Window, width: f32) {
    let mut view = window.view().clone();
    let [s, t] = &mut view.point;
    let rows = match (
        window.explanation.properties.movable_point,
        window.explanation.flat().map(|flat| flat.extent.ranges()),
    ) {
        (Some(MovablePoint::Line), _) => {
            vec![(
                "L",
                Ink::Hit,
                &mut view.along,
                [0.0, window.explanation.setup.scene.ticks.max(1).into()],
            )]
        }
        (Some(MovablePoint::Wall), Some((s_range, t_range))) => {
            vec![("s", Ink::U, s, s_range), ("t", Ink::W, t, t_range)]
        }
        _ => Vec::new(),
    };
    for (name, ink, value, [low, high]) in rows {
        let margin = (high - low) / 2.0;
        let id = ui.id().with(name);
        let step = round_step(margin / 50.0);
        let tip = window.tell(&msg!("tip-walker", name = name));
        ui.horizontal(|ui| {
            ui.add_sized(
                [12.0, 21.0],
                bevy_egui::egui::Label::new(RichText::new(name).color(window.ink(ink))),
            );
            ui.spacing_mut().slider_width = width - 80.0;
            let mut slid = *value;
            let response = ui
                .add(
                    Slider::new(&mut slid, low - margin..=high + margin)
                        .show_value(false)
                        .clamping(bevy_egui::egui::SliderClamping::Never),
                )
                .on_hover_text(&tip);
            if response.changed() {
                let steps = if response.dragged() || response.clicked() {
                    (slid / step).round()
                } else {
                    (*value / step).round() + (slid - *value).signum()
                };
                *value = rounded(steps * step, 12) + 0.0;
            }
            Field { id, width: 54.0, step, tip }.show(ui, value);
            *value = value.clamp(-limits::COORDINATE, limits::COORDINATE);
        });
        if let Some(cause) = Field::refusal(ui, id) {
            widgets::error(ui, window.tell(&cause));
        }
    }
    if view != *window.view() {
        window.commands.push(Command::SetView(Box::new(view)));
    }
}

/// Editing any form rewrites the other two.
pub fn plane_forms(ui: &mut Ui, window: &mut Window) {
    let explanation = &window.explanation;
    let is_offered = explanation.properties.is_infinite_plane
        && !window.picture.view_state.hides_result
        && window.view().controls.is_empty()
        && (explanation.time() == 0.0 || !explanation.has_moving_wall())
        && window.view().stage.is_none_or(|stage| stage >= 3);
    let (true, Some(wall), Some(flat)) = (is_offered, explanation.wall(), explanation.flat())
    else {
        return;
    };
    let scene = &explanation.setup.scene;
    let body = explanation.setup.walls[wall].body;
    let mut form = scene.bodies[body].form.clone();
    let label = |text: &str, ink: Ink| RichText::new(text).color(window.ink(ink));
    ui.spacing_mut().item_spacing = bevy_egui::egui::vec2(3.0, 3.0);
    match &mut form {
        Form::Quad { origin, u, w, .. } => {
            for (name, key, ink, vector) in
                [("P", "origin", Ink::Wall, origin), ("u", "u", Ink::U, u), ("w", "w", Ink::W, w)]
            {
                numbers(ui, window, label(name, ink), (key, 0), vector.as_mut());
            }
        }
        Form::Triangle { .. } => {}
        _ => return,
    }
    let mut typed = as_typed(ui, &flat);
    let turns = numbers(ui, window, label("n", Ink::Wall), ("n", 0), &mut typed[..3]);
    if turns {
        typed[3] = -DVec3::from_slice(&typed).dot(flat.origin);
    }
    if numbers(ui, window, label("plane", Ink::Wall), ("plane", 0), &mut typed) || turns {
        ui.data_mut(|data| data.insert_temp(Id::new("plane"), typed));
        turning::into_plane(&mut form, &flat, DVec3::from_slice(&typed), typed[3]);
    }
    match (DVec3::from_slice(&typed).length(), &window.session.rejected) {
        (0.0, _) => {
            widgets::error(ui, window.tell(&msg!("not-applied", cause = msg!("zero-normal"))))
        }
        (_, Some(rejected)) => widgets::error(
            ui,
            window.tell(&msg!("not-applied", cause = rejected.faults[0].1.cause.clone())),
        ),
        (length, None) if (length - 1.0).abs() > 1e-9 => {
            _ = ui.label(RichText::new(window.say("normal-is-scaled")).small().weak())
        }
        _ => {}
    }
    if form != scene.bodies[body].form {
        let mut scene = Scene::clone(scene);
        scene.bodies[body].form = form;
        window.page.commands.push(Command::Edit(scene, ui.ctx().dragged_id().map(|id| id.value())));
    }
}

/// A normal is typed one component at a time, so it stays as typed for as long as it means this
/// plane.
fn as_typed(ui: &Ui, flat: &Flat) -> [f64; 4] {
    let means_it = |typed: &[f64; 4]| {
        let n = DVec3::from_slice(typed);
        let length = DVec3::from_slice(typed).length();
        length == 0.0
            || (n.distance(length * flat.plane.n) <= 1e-9 * length
                && (typed[3] / length - flat.plane.d).abs() <= 1e-9 * flat.magnitude())
    };
    ui.data(|data| data.get_temp(Id::new("plane")))
        .filter(means_it)
        .unwrap_or(flat.plane.n.extend(flat.plane.d).to_array())
}
