//! The keys that steer the walker. They do so only between Enter and the next pause, so that at all
//! other times they are the shortcuts that the help lists.

use std::f64::consts::FRAC_PI_4;

use bevy_egui::egui::{self, InputState, Key, Modifiers};

use super::context::AppWindow;
use crate::app::session::Command;
use crate::figure::eye::Eye;
use crate::figure::number::rounded;
use crate::geometry::DVec3;

/// Each key, and its direction as (right, up, away).
const DIRECTIONS: [(Key, DVec3); 10] = [
    (Key::W, DVec3::Z),
    (Key::A, DVec3::NEG_X),
    (Key::S, DVec3::NEG_Z),
    (Key::D, DVec3::X),
    (Key::ArrowUp, DVec3::Z),
    (Key::ArrowLeft, DVec3::NEG_X),
    (Key::ArrowDown, DVec3::NEG_Z),
    (Key::ArrowRight, DVec3::X),
    (Key::E, DVec3::Y),
    (Key::Q, DVec3::NEG_Y),
];

/// Whether a key press is for the walker, and so is no shortcut.
pub fn takes(window: &AppWindow, key: Key, modifiers: Modifiers) -> bool {
    let is_steering = window.session.playback.is_steering();
    steers(key, modifiers) && (is_steering || window.keyboard.steering_keys.contains(&key))
}

/// Players hold Shift to run, which must not make shortcuts of the letters. With the arrows, it
/// turns the camera.
fn steers(key: Key, modifiers: Modifiers) -> bool {
    let is_an_arrow =
        matches!(key, Key::ArrowUp | Key::ArrowLeft | Key::ArrowDown | Key::ArrowRight);
    let is_plain = modifiers.is_none() || (modifiers.shift_only() && !is_an_arrow);
    is_plain && DIRECTIONS.iter().any(|(other, _)| *other == key)
}

/// Tells the session which way the keys point, whenever that changes.
pub fn read(context: &egui::Context, window: &mut AppWindow) {
    let keyboard = &mut *window.keyboard;
    keyboard.is_steering = window.session.playback.is_steering();
    if keyboard.is_steering {
        keyboard.steering_keys = DIRECTIONS.map(|(key, _)| key).into();
    }
    context.input(|input| keyboard.steering_keys.retain(|&key| input.key_down(key)));
    let Some(live) = &window.session.playback.steering else { return };
    if window.keyboard.is_typing || window.dialog.is_some() || window.film.is_previewing {
        return window.send(Command::SetSteering(false));
    }
    // A focused button would take the arrows, and Space.
    context.memory_mut(|memory| {
        if let Some(id) = memory.focused().filter(|_| !window.keyboard.wants_code) {
            memory.surrender_focus(id);
        }
    });
    let setup = window.explanation.setup;
    let eye = Eye { yaw: window.session.camera.final_yaw(&window.view().camera), ..Eye::default() };
    let move_of = |mut direction: DVec3| {
        // Under gravity, only the ground takes the walker up.
        if setup.scene.has_gravity() {
            direction.y = 0.0;
        }
        wanted_move(direction, &eye, setup.up(), setup.pace())
    };
    let keys = context.input(|input| direction(input, InputState::key_down));
    let held = move_of(if keys == DVec3::ZERO { window.keyboard.steering_pad } else { keys });
    // In a slow frame, a key may go down and up again.
    let tapped = move_of(context.input(|input| direction(input, InputState::key_pressed)));
    let is_a_tap = held == DVec3::ZERO && tapped != DVec3::ZERO;
    if is_a_tap {
        window.send(Command::Steer(tapped));
    }
    if is_a_tap || held != live.held() {
        window.send(Command::Steer(held));
    }
}

/// The sum of the directions of the keys that count, with each part −1, 0 or 1.
fn direction(input: &InputState, counts: fn(&InputState, Key) -> bool) -> DVec3 {
    let mut sum = DVec3::ZERO;
    for (key, direction) in DIRECTIONS {
        if steers(key, input.modifiers) && counts(input, key) {
            sum += direction;
        }
    }
    sum.clamp(DVec3::NEG_ONE, DVec3::ONE)
}

/// The move for a direction on screen. The camera's right is turned to the nearest axis or diagonal,
/// so that the numbers to step through are round ones.
fn wanted_move(direction: DVec3, eye: &Eye, up: DVec3, pace: f64) -> DVec3 {
    let first = DVec3::AXES[up.abs().min_position()].reject_from_normalized(up).normalize();
    let second = up.cross(first);
    let [screen_right, ..] = eye.axes();
    let angle = screen_right.dot(second).atan2(screen_right.dot(first));
    let (sin, cos) = ((angle / FRAC_PI_4).round() * FRAC_PI_4).sin_cos();
    let right = cos * first + sin * second;
    let way = direction.x * right + direction.y * up + direction.z * up.cross(right);
    // Adding 0 turns −0 into 0.
    way.normalize_or_zero().map(|x| if x.abs() < 1e-9 { 0.0 } else { rounded(pace * x, 2) + 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_goes_its_way_on_screen_from_any_side() {
        for yaw in (-180..180).step_by(7) {
            let eye = Eye { yaw: yaw.into(), pitch: 35.0, ..Eye::default() };
            let [right, _, back] = eye.axes();
            let away = -back.with_y(0.0).normalize();
            for (direction, on_screen) in [(DVec3::X, right), (DVec3::Z, away)] {
                let v = wanted_move(direction, &eye, DVec3::Y, 0.6);
                assert!(v.angle_between(on_screen).to_degrees() <= 22.6, "{yaw}: {v}");
                assert!(v.to_array().iter().all(|x| [0.0, 0.42, 0.6].contains(&x.abs())), "{v}");
            }
        }
    }
}
