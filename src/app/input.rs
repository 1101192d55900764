//! Hands the keyboard to egui at a pace that it can follow, however slow the frames are.
//!
//! egui settles the focus, and reads the modifiers, once a frame. Given "4", Tab, "5" all at once,
//! it would put both digits in one field, and a quick Ctrl+Z would arrive as a bare Z. So a frame
//! gets at most one key that is more than a typed character.

use std::collections::VecDeque;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiInput;
use bevy_egui::egui::{Event, ImeEvent, Modifiers, MouseWheelUnit};

use crate::app::ui::window::Keyboard;

/// Keys that egui has had must not be queued again in the next frame.
pub fn forget_keys(mut keys: ResMut<Messages<KeyboardInput>>) {
    keys.clear();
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
pub struct KeyQueue {
    waiting: VecDeque<KeyboardInput>,
    /// Frames to let pass, so that a new focus or a new dialog can take hold.
    pause: u8,
}

/// Holds key presses back in a queue, and lets one batch of them through in each frame.
pub fn pace_keys(
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut queue: Local<KeyQueue>,
    mut redraw: MessageWriter<RequestRedraw>,
    keyboard: Res<Keyboard>,
) {
    for key in keys.drain() {
        // Windows also reports the keys that an input method has used, and egui would go by their
        // place on the keyboard.
        if key.logical_key == Key::Process {
            continue;
        }
        // A held key repeats faster than a slow machine draws, and must not run on after it is let
        // go.
        if !key.repeat || queue.waiting.is_empty() {
            queue.waiting.push_back(key);
        }
    }
    if clicks.read().count() > 0 || queue.pause > 0 {
        queue.pause = queue.pause.saturating_sub(1);
    } else {
        let Batch { count, pause } =
            next_batch(queue.waiting.make_contiguous(), keyboard.is_typing);
        keys.write_batch(queue.waiting.drain(..count));
        queue.pause = pause;
    }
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

fn next_batch(waiting: &[KeyboardInput], is_typing: bool) -> Batch {
    let mut has_typed = false;
    for (index, key) in waiting.iter().enumerate() {
        match &key.logical_key {
            Key::Shift => {}
            Key::Control | Key::Alt | Key::Super | Key::Meta if has_typed => {
                return Batch { count: index, pause: 0 };
            }
            Key::Control | Key::Alt | Key::Super | Key::Meta => {
                return Batch { count: index + 1, pause: 0 };
            }
            _ if !key.state.is_pressed() => {}
            Key::Character(_) | Key::Space if is_typing => has_typed = true,
            _ if has_typed => return Batch { count: index, pause: 0 },
            Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => {
                return Batch { count: index + 1, pause: 0 };
            }
            _ => return Batch { count: index + 1, pause: 2 },
        }
    }
    Batch { count: waiting.len(), pause: 0 }
}
