//! The lesson editor's menu "Arrows and labels", and the rings by which they are dragged in the
//! picture.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::style::StyleModifier;
use bevy_egui::egui::{
    Button, CursorIcon, PopupCloseBehavior, Rect, RichText, ScrollArea, Sense, TextEdit, Ui, Vec2,
    vec2,
};

use crate::app::session::edits::to_grid;
use crate::app::session::{Command, StepEdit};
use crate::app::ui::convert::{from_pos, to_pos};
use crate::app::ui::window::context::AppWindow;
use crate::app::ui::window::number_rows::{drag_gesture, number_row};
use crate::app::ui::window::widgets::{self, Icon, faint};
use crate::app::view::picking;
use crate::figure::ColorRole;
use crate::figure::number::round_step;
use crate::geometry::DVec3;
use crate::scene::{AuthorsArrow, AuthorsLabel, LessonStep, View, limits};
use crate::text::keyword::Keyword;
use crate::text::{Language, Words};

const RING_RADIUS: f32 = 8.0;

pub fn menu(ui: &mut Ui, window: &AppWindow, view: &mut View) {
    // A menu's own style would leave the fields and the buttons without their boxes.
    let config = MenuConfig::new()
        .style(StyleModifier::default())
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (response, _) = MenuButton::new(window.say("annotations")).config(config).ui(ui, |ui| {
        ui.set_width(500.0);
        ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).show(ui, |ui| {
            rows(ui, window, view);
        });
        ui.horizontal(|ui| add_buttons(ui, window, view));
    });
    response.on_hover_text(window.say("tip-annotations"));
}

/// A new arrow points at the middle of the view, and a new label stands there. Each is set a
/// little apart from the last.
fn add_buttons(ui: &mut Ui, window: &AppWindow, view: &mut View) {
    let projector = window.picture.projector();
    let count = (view.arrows.len() + view.labels.len()) as f64;
    let middle = projector.eye.target + projector.unit() * (count % 5.0) * 28.0 * projector.up;
    let at = rounded_point(window, middle);
    let mut button = |label: &str, count: usize| {
        let button = ui.add_enabled(count < limits::ANNOTATIONS, Button::new(window.say(label)));
        button.on_hover_text(window.say("tip-annotations")).clicked()
    };
    if button("add-arrow", view.arrows.len()) {
        let from =
            rounded_point(window, at + 70.0 * projector.unit() * (projector.up - projector.right));
        view.arrows.push(AuthorsArrow { from, to: at, text: Words::default() });
    }
    if button("add-label", view.labels.len()) {
        view.labels.push(AuthorsLabel { at, text: Words::default() });
    }
    ui.label(faint(window.say("annotations-help")));
}

fn rows(ui: &mut Ui, window: &AppWindow, view: &mut View) {
    let mut number = 0;
    view.arrows.retain_mut(|arrow| {
        number += 1;
        let points = vec![("from", &mut arrow.from), ("to", &mut arrow.to)];
        ui.push_id(number, |ui| row(ui, window, &mut arrow.text, points)).inner
    });
    view.labels.retain_mut(|label| {
        number += 1;
        let points = vec![("position", &mut label.at)];
        ui.push_id(number, |ui| row(ui, window, &mut label.text, points)).inner
    });
}

/// One arrow's or label's text in both languages, and its points. Returns whether to keep it.
fn row(ui: &mut Ui, window: &AppWindow, text: &mut Words, points: Vec<(&str, &mut DVec3)>) -> bool {
    let mut is_kept = true;
    ui.horizontal(|ui| {
        for &language in Language::ALL {
            let field = TextEdit::singleline(text.get_mut(language))
                .hint_text(window.language.label("language", language))
                .char_limit(limits::LABEL_CHARS);
            ui.add_sized([225.0, 21.0], field).on_hover_text(window.say("tip-annotation-text"));
        }
        let remove = widgets::icon(ui, Icon::Cross, vec2(21.0, 21.0));
        is_kept = !remove.on_hover_text(window.say("tip-annotation-remove")).clicked();
    });
    ui.horizontal(|ui| {
        for (index, (key, point)) in points.into_iter().enumerate() {
            let mut typed = point.to_array();
            let label = RichText::new(window.say(&format!("field-{key}"))).weak();
            if number_row(ui, window, label, "annotation", index, &mut typed) {
                *point = storable_point(DVec3::from_array(typed));
            }
        }
    });
    ui.separator();
    is_kept
}

/// The nearest point that a file can hold.
fn storable_point(p: DVec3) -> DVec3 {
    p.map(|x| match x.abs() {
        size if size < limits::SMALLEST => 0.0,
        _ => x.clamp(-limits::COORDINATE, limits::COORDINATE),
    })
}

/// The point with no more digits than can be seen.
fn rounded_point(window: &AppWindow, p: DVec3) -> DVec3 {
    storable_point(to_grid(p, round_step(window.picture.projector().unit())))
}

/// While the editor is open, puts a ring on each end of an arrow and on each label's point. A ring
/// that is dragged onto a body sticks to it.
pub fn drag_in_view(ui: &Ui, rect: Rect, window: &mut AppWindow) {
    let session = window.session;
    let Some(stored) = session.current_step().filter(|_| session.lesson.is_authoring) else {
        return;
    };
    let projector = window.picture.projector();
    let mut view = stored.view.clone();
    let ends = view.arrows.iter_mut().flat_map(|arrow| [&mut arrow.from, &mut arrow.to]);
    for (index, point) in ends.chain(view.labels.iter_mut().map(|label| &mut label.at)).enumerate()
    {
        let Some(at) = projector.project(*point).map(to_pos).filter(|&at| rect.contains(at)) else {
            continue;
        };
        ui.painter().circle_stroke(at, RING_RADIUS, (1.5, window.color_role(ColorRole::Text)));
        let ring = Rect::from_center_size(at, Vec2::splat(2.5 * RING_RADIUS));
        let response = ui.interact(ring, ui.id().with(("annotation", index)), Sense::DRAG);
        if response.dragged()
            && let Some(pointer) = response.interact_pointer_pos()
            && response.drag_delta() != Vec2::ZERO
        {
            let pointer = from_pos(rect.shrink(RING_RADIUS).clamp(pointer));
            let under = picking::pick(pointer, &window.explanation, &projector);
            let place =
                under.map_or_else(|| projector.unproject(pointer, *point), |body| body.point);
            *point = rounded_point(window, place);
        }
        response.on_hover_cursor(CursorIcon::Grab).on_hover_text(window.say("annotations-help"));
    }
    if view != stored.view {
        let step = Box::new(LessonStep { view, ..stored.clone() });
        let lesson = session.file.document.title.clone();
        window.send(Command::EditSteps(StepEdit::Set { lesson, step, gesture: drag_gesture(ui) }));
    }
}
