//! The window: the scene on the left, space in the middle, the reasoning on the right, and time along the bottom.

mod actions;
mod course;
mod definitions;
mod dialogs;
mod export;
mod field;
mod keys;
mod menu;
mod picker;
mod reasoning;
mod scene_panel;
mod space;
mod transport;
mod widgets;

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Frame, Rect, Ui, UiBuilder};

pub use dialogs::{Dialog, Next};
pub use export::ExportForm;

use super::{Page, color, slide};
use crate::explain::sketch::Stretch;
use crate::scene::Panel;
use crate::session::preferences::Preferences;
use crate::session::{Command, Session};
use crate::view::handles::{Drag, Handle};
use crate::view::{Look, Stage, Viewport};

/// The state of the window itself, apart from the work in it.
#[derive(Resource, Default)]
pub struct Desk {
    pub preferences: Preferences,
    pub look: Look,
    pub dialog: Option<Dialog>,
    pub is_presenting: bool,
    pub is_recording: bool,
    /// Whether there is a recording that has not been exported.
    pub has_new_recording: bool,
    pub is_previewing: bool,
    pub export: ExportForm,
    pub handles: Vec<Handle>,
    pub hovered: Option<Handle>,
    /// A handle being dragged, and the look of the sketch when it was grabbed.
    pub drag: Option<(Drag, (Stretch, bool))>,
    /// Whether the pointer is down, moving the camera or a number.
    pub is_pressing: bool,
    /// Whether a text field has the keyboard.
    pub is_typing: bool,
    pub commands: Vec<Command>,
    pub requests: Vec<Request>,
    shows_pointer: bool,
    shows_keys: bool,
    /// Which to show when there is no room for both the code and the comparison.
    prefers_comparison: bool,
    last_key: Option<String>,
    /// The key of the field that should take the keyboard next.
    wants_focus: Option<&'static str>,
    wants_caption: bool,
}

/// What the panels ask of the application around them.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    Screenshot,
    Export(PathBuf),
    CancelExport,
    ToggleRecording,
    TogglePreview,
    /// Take back, or throw away, the work that a crash left.
    Recover(bool),
}

/// A [`Page`] with the controls' own state.
struct Window<'a> {
    page: Page<'a>,
    session: &'a Session,
    desk: &'a mut Desk,
}

impl<'a> Deref for Window<'a> {
    type Target = Page<'a>;

    fn deref(&self) -> &Self::Target {
        &self.page
    }
}

impl DerefMut for Window<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.page
    }
}

/// Lays out the whole window. Returns where the 3D view goes.
pub fn show(context: &egui::Context, stage: &Stage, session: &Session, desk: &mut Desk) -> Viewport {
    let mut window = Window { page: Page::new(stage), session, desk };
    let ui = &mut super::screen(context);
    let is_slide = window.desk.is_presenting || window.desk.is_previewing;
    // The panels need about this much room, so a small screen limits how large the text can be.
    let screen = context.viewport_rect().size() * context.zoom_factor();
    let roomiest = (screen.x / 900.0).min(screen.y / 500.0).max(0.6);
    let zoom =
        if is_slide { screen.min_elem() / slide::SHORT_SIDE } else { window.desk.preferences.text_size.min(roomiest) };
    context.set_zoom_factor((zoom.max(0.3) * 100.0).round() / 100.0);

    keys::read(context, &mut window);
    let view = if is_slide { present(ui, &mut window) } else { work(ui, &mut window) };
    keys::show_pointer_and_keys(context, view, &window);
    dialogs::show(context, &mut window);

    window.desk.is_typing = context.text_edit_focused();
    window.desk.is_pressing = context.input(|input| input.pointer.any_down());
    if context.input(|input| input.pointer.any_released()) {
        window.commands.push(Command::EndGesture);
    }
    let pointed = window.pointed.filter(|_| window.desk.dialog.is_none() && !window.desk.is_pressing);
    if pointed != session.shot.lit {
        window.commands.push(Command::Point(pointed));
    }
    window.desk.commands.append(&mut window.page.commands);
    let starts_afresh = |command: &Command| matches!(command, Command::Open(_) | Command::Page(_) | Command::ResetStep);
    if window.desk.commands.iter().any(starts_afresh) {
        field::Field::forget_refusals(context);
    }
    super::viewport(context, view)
}

fn present(ui: &mut Ui, window: &mut Window) -> Rect {
    let is_live = !window.desk.is_previewing;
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
