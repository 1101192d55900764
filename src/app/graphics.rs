//! Starting Bevy, with a window or without, and saying what to do when it cannot start.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::ExitCondition;
use bevy::winit::{EventLoopProxyWrapper, WinitPlugin, WinitUserEvent};
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet};

use crate::text::{Message, msg};

pub fn windowed(window: Window) -> Result<App, Message> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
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

/// What the graphics driver said when it gave up. It is shared, since running an app uses it up.
#[derive(Resource, Clone, Default)]
struct DriverError(Arc<OnceLock<String>>);

/// Runs the app until it quits, or until its graphics device fails.
pub fn run(mut app: App) -> Result<(), Message> {
    let error = DriverError::default();
    app.insert_resource(error.clone()).insert_resource(RenderErrorHandler(|error, world, _| {
        _ = world
            .resource::<DriverError>()
            .0
            .set(format!("{:?} {}", error.ty, error.description).trim().to_owned());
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

/// Bevy reports a missing display or driver by panicking, so the panic is caught and put into
/// words.
fn start(plugins: PluginGroupBuilder) -> Result<App, Message> {
    // With no runtime folder, as in a container, Mesa's chooser of devices prints errors that mean
    // nothing.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread that reads the environment has started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
    // Each frame must be whole when it is drawn: a sleeping window, or a film, gets no second
    // chance at it.
    let plugins = plugins
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
        .disable::<bevy::log::LogPlugin>();
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        _ = app.add_plugins((plugins, EguiPlugin::default()))
    }));
    panic::set_hook(usual_hook);
    if let Err(panic) = outcome {
        let cause = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or("");
        return Err(match cause {
            _ if cause.contains("xkbcommon") || cause.contains("LibraryOpenError") => {
                msg!("no-window-library")
            }
            _ if cause.contains("event loop") => msg!("no-display"),
            _ if cfg!(target_os = "linux") => msg!("no-driver"),
            _ => msg!("graphics-did-not-start", cause = cause),
        });
    }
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

/// bevy_egui converts each pixel to light with its alpha already multiplied in. That puts a grey
/// fringe on every soft edge of the white theme. The only texture here is the fonts' coverage, so
/// the colors can be converted rightly, and once a vertex.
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
