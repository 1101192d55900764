//! The systems that deal with a web page, in place of a desktop.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Event, ImeEvent, Key, OutputCommand, Shape};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet,
};
use wasm_bindgen::closure::Closure;

use super::{graphics, input, window};
use crate::app::session::preferences::Preferences;
use crate::app::session::{FrameSystems, Opening, Picture, Session};
use crate::app::ui::style;
use crate::app::ui::window::{Leave, Modes, Next};
use crate::platform::browser::page;
use crate::scene::Link;
use crate::text::Language;
use crate::text::keyword::Keyword;

pub fn main_window() -> Window {
    Window {
        canvas: Some("#view".to_owned()),
        fit_canvas_to_parent: true,
        // `web/keyboard.js` chooses which keys to leave to the browser.
        prevent_default_event_handling: false,
        // Taking the focus would scroll the page that this one is embedded in.
        focused: !page::is_framed(),
        ..default()
    }
}

pub fn platform_plugin(app: &mut App) {
    let wake = graphics::waker(app.world().resource());
    page::set_waker(Closure::<dyn Fn()>::new(wake).into_js_value());
    let input = (take_dropped_files, follow_address, end_presenting);
    let typing = take_text_events.after(input::correct_units).before(EguiPreUpdateSet::BeginPass);
    let font = fetch_japanese_font
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput);
    let fonts =
        set_fonts_early.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, (fonts, typing))
        .add_systems(Update, input.before(FrameSystems::Input))
        .add_systems(Update, keep_address.in_set(FrameSystems::Output))
        .add_systems(PostUpdate, (font, tell_the_page.after(EguiPostUpdateSet::ProcessOutput)));
}

/// Fonts take effect when a pass begins. Set before the first, they let it show the panels.
fn set_fonts_early(mut context: Single<&mut EguiContext>, picture: Res<Picture>) {
    style::prepare(context.get_mut(), picture.look.theme);
}

/// The page presses the key Paste for each paste, copy or composition, so that it keeps its place
/// among the keys and clicks. Here that key becomes what it stands for.
fn take_text_events(mut input: Single<&mut EguiInput>) {
    for event in &mut input.events {
        if let Event::Key { key: Key::Paste, pressed: true, .. } = event
            && let Ok([kind, text]) = <[String; 2]>::try_from(page::take_text_event())
        {
            *event = match kind.as_str() {
                "copy" => Event::Copy,
                "cut" => Event::Cut,
                "paste" => Event::Paste(text),
                "composing" => Event::Ime(ImeEvent::Preedit { text, active_range_chars: None }),
                "composed" => Event::Ime(ImeEvent::Commit(text)),
                _ => Event::Text(text),
            };
        }
    }
}

fn take_dropped_files(
    window: Single<Entity, With<Window>>,
    mut drops: MessageWriter<FileDragAndDrop>,
) {
    for path in page::take_dropped_files() {
        drops.write(FileDragAndDrop::DroppedFile { window: *window, path_buf: path.into() });
    }
}

/// Opens a link that is put into the address bar of a page that is already open.
fn follow_address(
    mut session: ResMut<Session>,
    mut picture: ResMut<Picture>,
    mut leave: MessageWriter<Leave>,
) {
    let Some(fragment) = page::take_fragment().filter(|text| !text.is_empty()) else { return };
    match Link::parse(&format!("#{fragment}")) {
        Ok(link) => {
            picture.look.language = link.language.unwrap_or(picture.look.language);
            leave.write(Leave::Asking(Next::Open(Opening::Link(link))));
        }
        Err(error) => session.report(Err(error)),
    }
}

/// Keeps the address on the lesson and step on show, so that a reload or a bookmark comes back to
/// it.
fn keep_address(
    session: Res<Session>,
    picture: Res<Picture>,
    preferences: Res<Preferences>,
    modes: Res<Modes>,
    mut last: Local<Option<String>>,
) {
    let saved = &session.file.saved;
    let came_in_the_address =
        saved.path.is_none() && saved.builtin.is_none() && !saved.text.is_empty();
    // Unsaved work is offered back only by an address with no link.
    if modes.is_embedded || (came_in_the_address && !session.file.is_dirty()) {
        *last = None;
        return;
    }
    let link = session.link_to_builtin().filter(|_| !session.is_first_scene());
    // A language that a link chose is in no setting, so it stays in the address.
    let usual = preferences.language.unwrap_or_else(Language::of_system);
    let language = Some(picture.look.language).filter(|&language| language != usual);
    let fragment = link.and_then(|link| Link { language, ..link }.fragment().ok());
    let fragment = fragment.unwrap_or_default();
    if last.as_ref() != Some(&fragment) {
        page::set_fragment(last.insert(fragment));
    }
}

/// A browser keeps to itself the Escape that ends a full screen.
fn end_presenting(mut modes: ResMut<Modes>) {
    if page::take_end_of_fullscreen() {
        modes.is_presenting = false;
    }
}

/// Asks for the whole font once some text on screen needs it.
fn fetch_japanese_font(
    egui: Single<(&mut EguiContext, &EguiFullOutput)>,
    mut is_wanted: Local<bool>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (mut context, output) = egui.into_inner();
    let mut shapes = output.0.iter().flat_map(|output| &output.shapes);
    *is_wanted = *is_wanted || shapes.any(|clipped| has_japanese(&clipped.shape));
    if *is_wanted && let Some(font) = page::take_japanese_font() {
        context.get_mut().set_fonts(style::fonts(egui::FontData::from_owned(font)));
        redraw.write(RequestRedraw);
    }
}

fn has_japanese(shape: &Shape) -> bool {
    // The small font has the symbols below this, and the word on the button for the language.
    const FIRST_LEFT_OUT: char = '\u{2e00}';
    let is_left_out = |letter: char| letter >= FIRST_LEFT_OUT && !"日本語".contains(letter);
    match shape {
        Shape::Text(text) => text.galley.text().chars().any(is_left_out),
        Shape::Vec(shapes) => shapes.iter().any(has_japanese),
        _ => false,
    }
}

fn tell_the_page(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    session: Res<Session>,
    picture: Res<Picture>,
    modes: Res<Modes>,
) {
    let (mut context, EguiOutput { platform_output, .. }) = egui.into_inner();
    for command in &platform_output.commands {
        if let OutputCommand::CopyText(text) = command {
            page::copy(text);
        }
    }
    let cursor = platform_output.ime.as_ref().map(|ime| ime.cursor_rect);
    let place = cursor.unwrap_or(egui::Rect::ZERO) * context.get_mut().zoom_factor();
    page::set_editing(cursor.is_some(), place.min.x, place.min.y, place.height());
    let title = window::title(&session, &picture);
    page::show(&title, picture.look.language.name(), modes.is_presenting);
}
