//! The window: the scene on the left, space in the middle, the reasoning on the right, and time
//! along the bottom.

use bevy_egui::egui::{self, Align, Frame, Layout, Rect, Ui, UiBuilder};

use super::context::Window;
use super::field::Field;
use super::{
    code_panel, course, definitions, dialogs, dials, editor, keys, menu, notices, reasoning,
    scene_panel, space, transport,
};
use crate::app::session::preferences::Fold;
use crate::app::session::{Command, Viewport};
use crate::app::ui::convert::{color, screen, viewport};
use crate::app::ui::{presenter_aids, slide};
use crate::explain::Aids;
use crate::scene::Panel;

/// Lays out the whole window. Returns where the 3D view goes.
pub fn show(context: &egui::Context, window: &mut Window) -> Viewport {
    let ui = &mut screen(context);
    let is_slide = window.modes.is_presenting || window.film.is_previewing;
    // The panels need about this much room, so a small screen limits how large the text can be.
    let size = context.viewport_rect().size() * context.zoom_factor();
    let needed = if window.session.lesson.is_authoring {
        egui::vec2(1_100.0, 640.0)
    } else {
        egui::vec2(900.0, 500.0)
    };
    let roomiest = (size / needed).min_elem().max(0.5);
    let zoom = if is_slide {
        size.min_elem() / slide::SHORT_SIDE
    } else {
        window.preferences.text_size.min(roomiest)
    };
    context.set_zoom_factor((zoom.max(0.3) * 100.0).round() / 100.0);

    keys::read(context, window);
    let view = if is_slide { present(ui, window) } else { work(ui, window) };
    window.film.aids = keys::aids(context, view, window);
    presenter_aids::paint(context, view, context.pointer_hover_pos(), &window.film.aids, window);
    dialogs::show(context, window);

    // bevy_egui puts an input method's candidates at the field, which may be a page of code.
    context.output_mut(|output| output.ime.iter_mut().for_each(|ime| ime.rect = ime.cursor_rect));
    window.keyboard.is_typing = context.text_edit_focused();
    window.pointer.is_pressing = context.input(|input| input.pointer.any_down());
    if context.input(|input| input.pointer.any_released()) {
        window.commands.push(Command::EndGesture);
    }
    let pointed =
        if window.dialog.is_some() || window.pointer.is_pressing { None } else { window.pointed };
    if pointed != window.session.view_state.hovered {
        window.commands.push(Command::Highlight(pointed));
    }
    let starts_afresh =
        |command: &Command| matches!(command, Command::TurnPage(_) | Command::ResetStep);
    if window.leave.is_some() || window.commands.iter().any(starts_afresh) {
        Field::forget_refusals(context);
        window.modes.shows_comparison = false;
    }
    viewport(context, view)
}

fn present(ui: &mut Ui, window: &mut Window) -> Rect {
    if window.film.is_previewing {
        let (view, _) = slide::show(ui, window, &Aids::default(), 0.0);
        notices::show(ui, view, None, window);
        return view;
    }
    let dials = dials::chosen(window);
    let has_own_row = course::has_a_task(window) || definitions::has_sliders(window);
    let height = dials::HEIGHT + if has_own_row { 32.0 } else { 0.0 };
    let aids = keys::aids(ui.ctx(), Rect::NOTHING, window);
    let (view, footer) = slide::show(ui, window, &aids, height);
    let mut row = |rect: Rect| {
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
    };
    let (upper, lower) = footer.split_top_bottom_at_y(footer.max.y - dials::HEIGHT);
    // Tab reaches a question before the numbers.
    if has_own_row {
        let ui = &mut row(upper);
        for style in [egui::TextStyle::Body, egui::TextStyle::Button] {
            ui.style_mut().text_styles.insert(style, egui::FontId::proportional(16.0));
        }
        course::task(ui, window);
        definitions::sliders(ui, window, 220.0);
    }
    let numbers = &mut row(lower.with_max_y(lower.max.y - 4.0));
    let fault = numbers.scope(|ui| dials::show(ui, window, &dials)).inner;
    course::place(numbers, window);
    window.keyboard.wants_focus = None;
    space::interact(ui, view, window);
    notices::show(ui, view, fault, window);
    view
}

fn work(ui: &mut Ui, window: &mut Window) -> Rect {
    let view = window.view();
    let frame = Frame::new().fill(color(window.palette.panel));
    let panel = |panel: egui::Panel, size: f32, x: f32, y: f32| {
        panel
            .exact_size(size)
            .resizable(false)
            .show_separator_line(false)
            .frame(frame.inner_margin(egui::vec2(x, y)))
    };
    // Tab goes through the panels in this order, so the scene comes before the long menus'
    // contents.
    panel(egui::Panel::top("menu"), 34.0, 10.0, 5.0).show(ui, |ui| menu::bar(ui, window));
    if window.session.lesson.is_authoring {
        let height = if window.session.lesson.step.is_some() { editor::HEIGHT } else { 36.0 };
        panel(egui::Panel::bottom("editor"), height, 10.0, 6.0)
            .show_separator_line(true)
            .show(ui, |ui| editor::show(ui, window));
    }
    if view.has(Panel::Timeline) {
        // A lesson's step that lists the timeline means its plot.
        let is_open = window.preferences.is_open(Fold::Timeline)
            || (window.session.lesson.step.is_some() && !window.session.lesson.is_authoring);
        let height = if is_open { 88.0 } else { 54.0 };
        panel(egui::Panel::bottom("time"), height, 10.0, 6.0)
            .show(ui, |ui| transport::show(ui, window, is_open));
    }
    if view.has(Panel::Scene) {
        panel(egui::Panel::left("scene"), 250.0, 8.0, 4.0)
            .show(ui, |ui| scene_panel::show(ui, window));
    }
    if view.has(Panel::Formula)
        || view.has(Panel::Code)
        || view.has(Panel::Map)
        || reasoning::has_table(window)
    {
        // Code with its values beside it needs more room than a formula.
        let is_own = code_panel::is_open(window);
        let (share, most) = if is_own { (0.39, 760.0) } else { (0.305, 520.0) };
        let width = (share * ui.ctx().viewport_rect().width()).clamp(320.0, most);
        panel(egui::Panel::right("reasoning"), width, 10.0, 4.0).show(ui, |ui| {
            if is_own { code_panel::show(ui, window) } else { reasoning::show(ui, window) }
        });
    }
    let space = course::panel(ui, window);
    space::show(ui, space, window);
    space
}
