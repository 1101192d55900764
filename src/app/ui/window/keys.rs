//! The keyboard, and the aids for screen recordings that show what is being pressed and pointed at.

use bevy_egui::egui::{self, Event, Key, KeyboardShortcut, Modifiers, Rect, Vec2};

use super::actions::{Action, spell};
use super::code_editor;
use super::context::{Window, toggle};
use super::messages::Request;
use crate::app::session::preferences::Fold;
use crate::app::session::{Command, edits};
use crate::app::ui::presenter_aids::spot;
use crate::app::view::drag::nudge_step;
use crate::explain::{Aids, PointerRing};
use crate::geometry::DVec3;
use crate::scene::{Form, Overlay};
use crate::text::keyword::Keyword;

/// With Alt, in the order of [`Overlay`].
const OVERLAY_KEYS: [Key; 17] = {
    use Key::{E, Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Q, R, T, U, W, Y};
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0, Q, W, E, R, T, Y, U]
};

/// The keys that are not actions, for the help.
pub const OTHER_KEYS: [(&str, Modifiers, &str); 7] = [
    ("key-nudge", Modifiers::NONE, "X Y Z"),
    ("key-nudge-back", Modifiers::SHIFT, "X Y Z"),
    ("key-orbit", Modifiers::SHIFT, "←↑↓→"),
    ("key-pan", Modifiers::COMMAND, "←↑↓→"),
    ("key-zoom", Modifiers::NONE, "+ −"),
    ("key-overlays", Modifiers::ALT, "1…0 Q…U"),
    ("key-focus", Modifiers::NONE, "Tab, Esc"),
];

pub fn overlay_keys(index: usize) -> String {
    spell(KeyboardShortcut::new(Modifiers::ALT, OVERLAY_KEYS[index]))
}

pub fn read(context: &egui::Context, window: &mut Window) {
    let press = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if !is_modifier(key) => {
            Some((key, modifiers))
        }
        _ => None,
    };
    let presses: Vec<(Key, Modifiers)> =
        context.input(|input| input.events.iter().filter_map(press).collect());
    // egui lets go of the focus on Escape before this runs, so it is the last frame's focus that
    // counts.
    let focused = context.memory(|memory| memory.focused());
    let had_focus = context.data_mut(|data| {
        std::mem::replace(
            data.get_temp_mut_or_default(egui::Id::new("had focus")),
            focused.is_some(),
        )
    });
    for (key, modifiers) in presses {
        window.keyboard.last_key = Some(spell(KeyboardShortcut::new(modifiers, key)));
        let is_typing = window.keyboard.is_typing;
        let is_text_key = !modifiers.command
            || modifiers.alt
            || matches!(
                key,
                Key::A
                    | Key::C
                    | Key::V
                    | Key::X
                    | Key::Y
                    | Key::Z
                    | Key::ArrowLeft
                    | Key::ArrowRight
            );
        let is_for_widget = matches!(
            key,
            Key::Space
                | Key::Enter
                | Key::ArrowLeft
                | Key::ArrowRight
                | Key::ArrowUp
                | Key::ArrowDown
        ) && !modifiers.command;
        let is_global = matches!(
            key,
            Key::PageUp | Key::PageDown | Key::F4 | Key::F5 | Key::F6 | Key::F9 | Key::F12
        );
        // In the code editor, all that stays is saving, quitting and the function keys.
        let is_for_code = focused == Some(code_editor::id())
            && !(modifiers.command && matches!(key, Key::S | Key::Q))
            && !matches!(key, Key::F4 | Key::F5 | Key::F6 | Key::F9 | Key::F12);
        let is_taken = is_for_code
            || (is_typing && is_text_key && !is_global)
            || (focused.is_some() && is_for_widget)
            || (key == Key::Escape && had_focus);
        if window.dialog.is_none()
            && !egui::Popup::is_any_open(context)
            && !is_taken
            && window.pointer.drag.is_none()
            && act(context, window, key, modifiers)
        {
            // The key has done its work, and must not also be typed into a field that it has just
            // focused.
            context.input_mut(|input| {
                input.events.retain(|event| {
                    !matches!(event, Event::Text(_)) && press(event) != Some((key, modifiers))
                })
            });
        }
    }
}

fn act(context: &egui::Context, window: &mut Window, key: Key, modifiers: Modifiers) -> bool {
    // Keyboards differ in which of these need Shift.
    let (key, modifiers) = match key {
        Key::Slash if modifiers.shift => (Key::Questionmark, Modifiers::NONE),
        Key::Questionmark | Key::F1 => (Key::Questionmark, Modifiers::NONE),
        Key::Plus | Key::Equals => (Key::Equals, Modifiers { shift: false, ..modifiers }),
        Key::Y if modifiers.command => (Key::Z, modifiers | Modifiers::SHIFT),
        Key::Backspace => (Key::Delete, modifiers),
        _ => (key, modifiers),
    };
    let is_pressed = |action: &&Action| {
        action.shortcut().logical_key == key && modifiers.matches_exact(action.shortcut().modifiers)
    };
    let arrow = [
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
    ];
    if window.film.is_previewing {
        window.requests.push(Request::TogglePreview);
    } else if let Some(&action) = Action::ALL.iter().find(is_pressed) {
        window.perform(context, action);
    } else if let Some(index) = OVERLAY_KEYS.iter().position(|&other| other == key && modifiers.alt)
    {
        window.show(|view| toggle(&mut view.show, Overlay::ALL[index]));
    } else if let Some((_, way)) = arrow.into_iter().find(|(other, _)| *other == key) {
        let (orbit, pan) =
            if modifiers.command { (Vec2::ZERO, -30.0 * way) } else { (-20.0 * way, Vec2::ZERO) };
        window.steer(orbit, pan, 1.0);
    } else if let Some(axis) =
        [Key::X, Key::Y, Key::Z].iter().position(|&other| other == key && !modifiers.command)
    {
        nudge(window, DVec3::AXES[axis] * if modifiers.shift { -1.0 } else { 1.0 });
    } else if matches!(key, Key::Equals | Key::Minus) {
        window.steer(Vec2::ZERO, Vec2::ZERO, if key == Key::Minus { 0.8 } else { 1.25 });
    } else if key == Key::Escape {
        window.modes.is_presenting = false;
        window.commands.extend([Command::Select(None), Command::Dismiss]);
    } else {
        return false;
    }
    true
}

/// Moves the selected body, or else the sphere being explained.
fn nudge(window: &mut Window, way: DVec3) {
    let mut scene = window.session.draft().clone();
    let explained =
        window.explanation.sphere().map(|sphere| window.explanation.setup.spheres[sphere].body);
    let form: Option<&mut Form> = window
        .session
        .selected
        .or(explained)
        .and_then(|body| Some(&mut scene.bodies.get_mut(body)?.form));
    if let Some(form) = form {
        edits::shift(form, way * nudge_step(&window.picture.lens(), window.preferences.snap));
        window.commands.push(Command::Edit(scene, None));
    }
}

/// What the presenter has added to the picture. `view` is where the 3D view is.
pub fn aids(context: &egui::Context, view: Rect, window: &Window) -> Aids {
    let modes = &window.modes;
    let halo = |pointer: egui::Pos2| PointerRing {
        at: spot(pointer, view, window),
        is_pressed: window.pointer.is_pressing,
    };
    Aids {
        halo: context.pointer_hover_pos().filter(|_| modes.shows_pointer).map(halo),
        keys: window.keyboard.last_key.clone().filter(|_| modes.shows_keys),
        shows_comparison: window.is_on(Action::Compare) == Some(true),
        is_map_alone: false,
        hides_code: modes.is_presenting,
        hides_plot: !modes.is_presenting && !window.preferences.is_open(Fold::Timeline),
    }
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}
