//! The window: the scene on the left, space in the middle, the reasoning on the right, and time along the bottom.

use bevy_egui::egui::{self, Frame, Rect, Ui, UiBuilder};

use super::context::Window;
use super::field::Field;
use super::{course, definitions, dialogs, keys, menu, reasoning, scene_panel, space, transport};
use crate::scene::Panel;
use crate::session::{Command, Viewport};
use crate::ui::convert::{color, screen, viewport};
use crate::ui::slide;

/// Lays out the whole window. Returns where the 3D view goes.
pub fn show(context: &egui::Context, window: &mut Window) -> Viewport {
    let ui = &mut screen(context);
    let is_slide = window.modes.is_presenting || window.film.is_previewing;
    // The panels need about this much room, so a small screen limits how large the text can be.
    let size = context.viewport_rect().size() * context.zoom_factor();
    let roomiest = (size.x / 900.0).min(size.y / 500.0).max(0.6);
    let zoom = if is_slide { size.min_elem() / slide::SHORT_SIDE } else { window.preferences.text_size.min(roomiest) };
    context.set_zoom_factor((zoom.max(0.3) * 100.0).round() / 100.0);

    keys::read(context, window);
    let view = if is_slide { present(ui, window) } else { work(ui, window) };
    keys::show_pointer_and_keys(context, view, window);
    dialogs::show(context, window);

    window.keyboard.is_typing = context.text_edit_focused();
    window.pointer.is_pressing = context.input(|input| input.pointer.any_down());
    if context.input(|input| input.pointer.any_released()) {
        window.commands.push(Command::EndGesture);
    }
    let pointed = if window.dialog.is_some() || window.pointer.is_pressing { None } else { window.pointed };
    if pointed != window.session.shot.lit {
        window.commands.push(Command::Point(pointed));
    }
    let starts_afresh = |command: &Command| matches!(command, Command::Page(_) | Command::ResetStep);
    if window.leave.is_some() || window.commands.iter().any(starts_afresh) {
        Field::forget_refusals(context);
    }
    viewport(context, view)
}

fn present(ui: &mut Ui, window: &mut Window) -> Rect {
    let is_live = !window.film.is_previewing;
    let has_footer = is_live && (window.session.step.is_some() || definitions::has_sliders(window));
    let with_code = !is_live;
    let (view, footer) = slide::show(ui, window, with_code, if has_footer { 30.0 } else { 0.0 });
    if has_footer {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        course::footer(&mut ui.new_child(UiBuilder::new().max_rect(footer).layout(layout)), window);
    }
    if is_live {
        space::interact(ui, view, window);
    }
    space::notices(ui, view, window);
    view
}

fn work(ui: &mut Ui, window: &mut Window) -> Rect {
    let (view, frame) = (window.view(), Frame::new().fill(color(window.palette.panel)));
    let panel = |panel: egui::Panel, size: f32, x: f32, y: f32| {
        panel.exact_size(size).resizable(false).show_separator_line(false).frame(frame.inner_margin(egui::vec2(x, y)))
    };
    // Tab goes through the panels in this order, so the scene comes before the long menus' contents.
    panel(egui::Panel::top("menu"), 34.0, 10.0, 5.0).show(ui, |ui| menu::bar(ui, window));
    if view.has(Panel::Timeline) {
        panel(egui::Panel::bottom("time"), 88.0, 10.0, 6.0).show(ui, |ui| transport::show(ui, window));
    }
    if view.has(Panel::Scene) {
        panel(egui::Panel::left("scene"), 250.0, 8.0, 4.0).show(ui, |ui| scene_panel::show(ui, window));
    }
    if [Panel::Formula, Panel::Code, Panel::Compare].into_iter().any(|wanted| view.has(wanted)) {
        let width = (0.305 * ui.ctx().viewport_rect().width()).clamp(320.0, 520.0);
        panel(egui::Panel::right("reasoning"), width, 10.0, 4.0).show(ui, |ui| reasoning::show(ui, window));
    }
    let space = course::panel(ui, window);
    space::show(ui, space, window);
    space
}
