//! Starting Bevy, with a window or without, and saying what to do when it cannot start.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use bevy::app::{PanicHandlerPlugin, PluginGroupBuilder};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::window::ExitCondition;
use bevy::winit::{EventLoopProxyWrapper, WinitPlugin, WinitUserEvent};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

use crate::platform::desktop;
use crate::text::{Message, msg};

pub fn windowed(window: Window) -> Result<App, Message> {
    if !desktop::has_display() {
        return Err(msg!("no-display"));
    }
    // Closing asks about unsaved work first.
    start(DefaultPlugins.set(WindowPlugin {
        primary_window: Some(window),
        close_when_requested: false,
        ..default()
    }))
}

pub fn headless() -> Result<App, Message> {
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    start(DefaultPlugins.set(no_window).disable::<WinitPlugin>())
}

/// What the graphics driver said when it gave up. The text is shared, since running an app
/// consumes its world.
#[derive(Resource, Clone, Default)]
struct DriverError(Arc<OnceLock<String>>);

/// Runs the app until it quits, or until its graphics device fails.
pub fn run(mut app: App) -> Result<(), Message> {
    let error = DriverError::default();
    app.insert_resource(error.clone()).insert_resource(RenderErrorHandler(|error, world, _| {
        let text = format!("{:?} {}", error.ty, error.description);
        // In a browser, `App::run` has long since returned.
        #[cfg(browser)]
        crate::platform::browser::page::fail(&text);
        _ = world.resource::<DriverError>().0.set(text.trim().to_owned());
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));
    // With a lost device, Bevy may panic before it gets to report it.
    match (panic::catch_unwind(AssertUnwindSafe(|| app.run())), error.0.get()) {
        (_, Some(cause)) => Err(msg!("graphics-lost", cause = cause)),
        (Ok(AppExit::Success), None) => Ok(()),
        (Ok(AppExit::Error(_)) | Err(_), None) => Err(msg!("window-failed")),
    }
}

/// Wakes the sleeping frame loop from another thread.
pub fn waker(proxy: &EventLoopProxyWrapper) -> impl Fn() + Send + Sync + use<> {
    let proxy = (**proxy).clone();
    move || _ = proxy.send_event(WinitUserEvent::WakeUp)
}

fn start(plugins: PluginGroupBuilder) -> Result<App, Message> {
    // Each frame must be whole when it is drawn: a sleeping window, or a film, gets no second
    // chance at it.
    let plugins = plugins
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<bevy::log::LogPlugin>()
        // In a browser it would replace the hook that shows a panic on the page.
        .disable::<PanicHandlerPlugin>();
    let mut app = with_plugins(plugins)?;
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    // Left unordered, a glyph's first use can reach the graphics card a frame after the text that
    // needs it.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems),
    );
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    let mut shader =
        shaders.get_mut(&bevy_egui::render::EGUI_SHADER_HANDLE).ok_or(msg!("shader-changed"))?;
    shader.source = bevy::shader::Source::Wgsl(mend_blending(shader.source.as_str())?.into());
    drop(shader);
    Ok(app)
}

/// The page has already made sure of WebGL2.
#[cfg(browser)]
fn with_plugins(plugins: PluginGroupBuilder) -> Result<App, Message> {
    let mut app = App::new();
    app.add_plugins((plugins, EguiPlugin::default()));
    Ok(app)
}

/// Bevy reports a missing display or driver by panicking, so the panic is caught and put into
/// words.
#[cfg(desktop)]
fn with_plugins(plugins: PluginGroupBuilder) -> Result<App, Message> {
    // SAFETY: no other thread that reads the environment has started yet.
    unsafe { desktop::silence_device_selector() };
    let plugins = plugins
        .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        _ = app.add_plugins((plugins, EguiPlugin::default()))
    }));
    panic::set_hook(usual_hook);
    outcome.map(|()| app).map_err(|panic| explain_panic(&*panic))
}

/// Says what is missing, from the text of a panic during start-up.
fn explain_panic(panic: &(dyn Any + Send)) -> Message {
    let cause = match panic.downcast_ref::<String>() {
        Some(text) => text.as_str(),
        None => panic.downcast_ref::<&str>().copied().unwrap_or(""),
    };
    if cause.contains("xkbcommon") || cause.contains("LibraryOpenError") {
        msg!("no-window-library")
    } else if cause.contains("event loop") {
        msg!("no-display")
    } else if desktop::IS_LINUX {
        msg!("no-driver")
    } else {
        msg!("graphics-did-not-start", cause = cause)
    }
}

/// Patches bevy_egui's shader, which converts each pixel from sRGB to linear with its alpha already
/// multiplied in. That puts a grey fringe on every soft edge of the light theme. The only texture
/// here is the fonts' coverage, so the colors can instead be converted once for each vertex.
pub fn mend_blending(shader: &str) -> Result<String, Message> {
    const CHANGES: [(&str, &str); 2] = [
        (
            "in.color, in.uv)",
            "vec4(linear_from_gamma_rgb(in.color.rgb / max(in.color.a, 1e-4)), 1.0) * in.color.a, in.uv)",
        ),
        (
            "vec4<f32>(linear_from_gamma_rgb(color_gamma.rgb), color_gamma.a)",
            "in.color * texture_color_linear.a",
        ),
    ];
    let mut mended = shader.to_owned();
    for (old, new) in CHANGES {
        if mended.matches(old).count() != 1 {
            return Err(msg!("shader-changed"));
        }
        mended = mended.replace(old, new);
    }
    Ok(mended)
}
