//! The bottom panel: play and step, the timeline, and the slider through the inside of a tick.

use bevy_egui::egui::{Align, Button, Layout, Rect, RichText, Sense, Slider, Ui, UiBuilder, vec2};

use super::actions::Action;
use super::context::Window;
use super::field::Field;
use super::widgets::{Icon, paint_icon};
use crate::app::session::preferences::Fold;
use crate::app::session::{Command, Seek};
use crate::app::ui::cards::plot;
use crate::app::ui::convert::color;
use crate::figure::Ink;
use crate::scene::{Plot, View};
use crate::text::keyword::Keyword;
use crate::text::msg;

const BUTTONS: f32 = 232.0;
const PLOTS: f32 = 240.0;
const INSIDE: f32 = 250.0;

/// Folded, it is the buttons and a plain bar to scrub along.
pub fn show(ui: &mut Ui, window: &mut Window, is_open: bool) {
    let whole = ui.max_rect();
    let mut part =
        |rect: Rect, layout: Layout| ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    buttons(
        &mut part(whole.with_max_x(whole.min.x + BUTTONS), Layout::top_down(Align::Min)),
        window,
        is_open,
    );
    let right = whole.with_min_x(whole.max.x - INSIDE);
    let row = &mut part(
        if is_open { right.with_max_y(right.min.y + 21.0) } else { right },
        Layout::right_to_left(Align::Center),
    );
    if is_open {
        inside(&mut part(right, Layout::top_down(Align::Min)), window);
    }
    if window.session.lesson.step.is_none() {
        window.fold(
            row,
            Fold::Timeline,
            if is_open { String::new() } else { window.say("panel-timeline") },
        );
    }
    let mut rect =
        Rect::from_x_y_ranges(whole.min.x + BUTTONS + 8.0..=right.min.x - 8.0, whole.y_range());
    if is_open {
        plot::paint(ui.painter(), rect, window);
    } else {
        window.button(row, Action::NextHit);
        rect.max.x = row.min_rect().min.x - 8.0;
        plot::paint_bar(ui.painter(), rect, window);
    }
    let response = ui
        .interact(rect, ui.id().with("plot"), Sense::CLICK | Sense::DRAG)
        .on_hover_text(window.say("tip-scrub"));
    if let Some(pointer) = response.interact_pointer_pos() {
        let area = plot::area(rect);
        let tick = ((pointer.x - area.min.x) / area.width()
            * window.picture.view_state.scene.ticks as f32)
            .round() as u32;
        window.commands.push(Command::Seek(Seek::Tick(tick)));
    }
    if is_open && window.view().controls.is_empty() {
        let corner =
            Rect::from_min_size(rect.right_top() - vec2(PLOTS + 12.0, 3.0), vec2(PLOTS, 18.0));
        plot_choice(
            &mut ui.new_child(
                UiBuilder::new().max_rect(corner).layout(Layout::right_to_left(Align::Min)),
            ),
            window,
        );
    }
}

fn plot_choice(ui: &mut Ui, window: &mut Window) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding = vec2(5.0, 0.0);
    ui.spacing_mut().interact_size.y = 16.0;
    for &plot in Plot::ALL.iter().rev() {
        let label = RichText::new(window.language.label("plot", plot)).size(11.0);
        let button = Button::selectable(window.view().plot == plot, label);
        if ui.add(button).on_hover_text(window.say("tip-plot")).clicked() {
            window.show(|view| view.plot = plot);
        }
    }
}

fn buttons(ui: &mut Ui, window: &mut Window, is_open: bool) {
    ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        let size = vec2(36.0, 38.0);
        window.icon_button(ui, Icon::Start, Action::Restart, size);
        window.icon_button(ui, Icon::Back, Action::PreviousTick, size);
        let (shape, key) = if window.session.playback.is_playing {
            (Icon::Pause, "pause")
        } else {
            (Icon::Play, "play")
        };
        let paint = color(window.palette.view);
        let label = RichText::new(format!("     {}", window.say(key))).size(16.0).color(paint);
        let response =
            ui.add_sized([112.0, size.y], Button::new(label).fill(window.ink(Ink::Wall)));
        paint_icon(ui, response.rect.left_center() + vec2(20.0, 0.0), shape, paint);
        window.wire(response, Action::Play);
        window.icon_button(ui, Icon::Forward, Action::NextTick, size);
    });
    if !is_open {
        return;
    }
    ui.horizontal(|ui| {
        let mut rate = window.view().rate;
        if (Field {
            id: ui.id().with("rate"),
            width: 44.0,
            step: if rate < 3.0 { 0.1 } else { 1.0 },
            tip: window.say("tip-rate"),
        })
        .show(ui, &mut rate)
        {
            window.show(|view| view.rate = rate.clamp(View::RATE.0, View::RATE.1));
        }
        ui.label(RichText::new(window.say("ticks-a-second")).size(12.5).weak());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| window.button(ui, Action::Loop));
    });
}

fn inside(ui: &mut Ui, window: &mut Window) {
    let explanation = &window.explanation;
    let ticks = window.picture.view_state.scene.ticks;
    let timeline = &explanation.simulation.timeline;
    let forecast = match (timeline.hits.first(), explanation.simulation.progress()) {
        _ if window.picture.view_state.hides_result => msg!("forecast-hidden"),
        (_, Some(share)) => msg!("simulating", percent = (100.0 * share) as u32),
        (Some(first), None) => {
            msg!("forecast", tick = first.tick, count = timeline.total_hits() as usize)
        }
        (None, None) => msg!("no-hit-within", ticks = ticks),
    };
    let is_news = !timeline.hits.is_empty() && !window.picture.view_state.hides_result;
    ui.label(RichText::new(window.tell(&forecast)).color(window.ink(if is_news {
        Ink::Hit
    } else {
        Ink::Text
    })));
    ui.horizontal(|ui| {
        window.button(ui, Action::PreviousHit);
        window.button(ui, Action::NextHit);
    });
    ui.horizontal(|ui| {
        let mut l = if window.explanation.tick() == 0 { 0.0 } else { window.explanation.l() };
        ui.label(window.prose(&window.say("inside-the-tick"), 12.5, Ink::Faint));
        ui.spacing_mut().slider_width = ui.available_width() - 58.0;
        let slider = ui
            .add(Slider::new(&mut l, 0.0..=1.0).show_value(false))
            .on_hover_text(window.say("tip-inside"));
        if slider.changed() {
            // The moment of a hit is the one worth stopping at, so the slider catches on it.
            let hits = window.explanation.frame.log.hits.iter().take(50).map(|hit| hit.l);
            l = hits
                .into_iter()
                .find(|hit| slider.dragged() && (hit - l).abs() < 0.025)
                .unwrap_or((l * 100.0).round() / 100.0);
        }
        if (Field { id: ui.id().with("l"), width: 52.0, step: 0.05, tip: window.say("tip-inside") })
            .show(ui, &mut l)
            || slider.changed()
        {
            window.commands.push(Command::Seek(Seek::Within(l)));
        }
    });
}
