//! Hands keys and clicks to egui at a pace that it can follow, however slow the frames are.
//!
//! egui settles the focus, and reads the modifiers, once a frame. Given "4", Tab, "5" all at once,
//! it would put both digits in one field, and a quick Ctrl+Z would arrive as a bare Z. So a frame
//! gets at most one key that is more than a typed character, and a click waits for the keys that
//! came before it.

use std::collections::VecDeque;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy_egui::EguiInput;
use bevy_egui::egui::{Event, ImeEvent, Modifiers, MouseWheelUnit};

use crate::app::ui::window::Keyboard;

/// Events that egui has had must not be queued again in the next frame.
pub fn forget_events(mut events: ResMut<Messages<WindowEvent>>) {
    events.clear();
}

/// bevy_egui reports the modifiers in every frame, and egui answers any event by asking for another
/// frame.
pub fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<Modifiers>) {
    input.events.retain(|event| {
        let Event::ModifiersChanged(now) = event else { return true };
        let has_changed = *now != *last;
        *last = *now;
        has_changed
    });
}

/// bevy_egui passes on two of winit's measures in the wrong unit: pixels of scrolling, and bytes of
/// text being composed.
pub fn correct_units(mut input: Single<&mut EguiInput>, window: Single<&Window>) {
    for event in &mut input.events {
        match event {
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                *delta /= window.scale_factor()
            }
            Event::Ime(ImeEvent::Preedit { text, active_range_chars: Some(range) }) => {
                let characters =
                    |bytes: usize| text[..text.floor_char_boundary(bytes)].chars().count();
                *range = characters(range.start)..characters(range.end);
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct InputQueue {
    /// Keys and clicks in the order in which they came, with the pointer's moves after a click.
    waiting: VecDeque<WindowEvent>,
    /// Frames to let pass, so that a new focus or a new dialog can take hold.
    pause: u8,
}

impl InputQueue {
    fn has_keys(&self) -> bool {
        self.waiting.iter().any(is_key)
    }

    fn has_clicks(&self) -> bool {
        self.waiting.iter().any(|event| !is_key(event))
    }

    /// Takes the keys at the front that one frame can follow.
    fn take_keys(&mut self, keyboard: &Keyboard) -> Vec<KeyboardInput> {
        let mut keys = Vec::new();
        for event in &self.waiting {
            let WindowEvent::KeyboardInput(key) = event else { break };
            keys.push(key.clone());
        }
        let Batch { count, pause } = next_batch(&keys, keyboard);
        keys.truncate(count);
        self.waiting.drain(..count);
        self.pause = pause;
        keys
    }

    /// Takes the pointer's moves up to the next click, and that click. egui looks for a click's
    /// widget where the pointer ends the frame, so any move after it must wait.
    fn take_clicks(&mut self) -> Vec<WindowEvent> {
        let is_move = |event: &&WindowEvent| matches!(event, WindowEvent::CursorMoved(_));
        let is_button = |event: &&WindowEvent| matches!(event, WindowEvent::MouseButtonInput(_));
        let moves = self.waiting.iter().take_while(is_move).count();
        let buttons = self.waiting.iter().skip(moves).take_while(is_button).count();
        let clicks = self.waiting.drain(..moves + buttons).collect();
        self.pause = self.has_keys().into();
        clicks
    }
}

fn is_key(event: &WindowEvent) -> bool {
    matches!(event, WindowEvent::KeyboardInput(_))
}

/// Holds keys and clicks back in one queue, and lets one batch of either through in each frame.
/// bevy_egui reads the keys from their own messages, and the pointer from the window's events.
pub fn pace_input(
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut events: ResMut<Messages<WindowEvent>>,
    mut queue: Local<InputQueue>,
    mut redraw: MessageWriter<RequestRedraw>,
    keyboard: Res<Keyboard>,
) {
    keys.clear();
    let mut passed = Vec::new();
    for event in events.drain() {
        match &event {
            // Windows also reports the keys that an input method has used, and egui would go by
            // their place on the keyboard.
            WindowEvent::KeyboardInput(key) if key.logical_key == Key::Process => {}
            // A held key repeats faster than a slow machine draws, and must not run on after it is
            // let go.
            WindowEvent::KeyboardInput(key) if key.repeat && queue.has_keys() => {}
            WindowEvent::KeyboardInput(_) | WindowEvent::MouseButtonInput(_) => {
                queue.waiting.push_back(event)
            }
            // A click that is waiting must still land where it was made.
            WindowEvent::CursorMoved(_) if queue.has_clicks() => queue.waiting.push_back(event),
            _ => passed.push(event),
        }
    }
    if queue.pause > 0 {
        queue.pause -= 1;
    } else if queue.waiting.front().is_some_and(is_key) {
        keys.write_batch(queue.take_keys(&keyboard));
    } else {
        passed.extend(queue.take_clicks());
    }
    events.write_batch(passed);
    if !queue.waiting.is_empty() || queue.pause > 0 {
        redraw.write(RequestRedraw);
    }
}

/// The waiting keys that one frame can take.
struct Batch {
    count: usize,
    /// How many frames should pass before the next batch.
    pause: u8,
}

fn next_batch(waiting: &[KeyboardInput], keyboard: &Keyboard) -> Batch {
    let is_typing = keyboard.is_typing || keyboard.is_steering;
    let mut has_typed = false;
    for (index, key) in waiting.iter().enumerate() {
        match &key.logical_key {
            // While steering, a letter may be a shortcut, and must keep the Shift that it had.
            Key::Shift if has_typed && keyboard.is_steering => {
                return Batch { count: index, pause: 0 };
            }
            Key::Shift => {}
            Key::Control | Key::Alt | Key::Super | Key::Meta if has_typed => {
                return Batch { count: index, pause: 0 };
            }
            Key::Control | Key::Alt | Key::Super | Key::Meta => {
                return Batch { count: index + 1, pause: 0 };
            }
            _ if !key.state.is_pressed() => {}
            // In a browser, the key Paste stands for text that was pasted or composed.
            Key::Character(_) | Key::Space | Key::Paste if is_typing => has_typed = true,
            _ if has_typed => return Batch { count: index, pause: 0 },
            Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
                return Batch { count: index + 1, pause: 0 };
            }
            _ => return Batch { count: index + 1, pause: 2 },
        }
    }
    Batch { count: waiting.len(), pause: 0 }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{Pressed, Released};

    use super::*;

    #[test]
    fn while_steering_shift_is_let_go_a_frame_after_its_letter() {
        let letter = Key::Character("L".into());
        let keys = [(Key::Shift, Pressed), (letter, Pressed), (Key::Shift, Released)];
        let keys = keys.map(|(logical_key, state)| KeyboardInput {
            key_code: KeyCode::KeyL,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
        assert_eq!(next_batch(&keys, &Keyboard { is_steering: true, ..default() }).count, 2);
        assert_eq!(next_batch(&keys, &Keyboard { is_typing: true, ..default() }).count, 3);
    }
}
