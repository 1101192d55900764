//! The window's own view and panels, drawn into an image and read back.

use std::sync::Arc;
use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Buffer, BufferDescriptor, BufferUsages, Extent3d, MapMode, PollType, TexelCopyBufferInfo,
    TexelCopyBufferLayout, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::analysis::map::FailureMap;
use crate::app::graphics;
use crate::app::session::{Look, Picture, PicturePlugin, Viewport};
use crate::app::ui::{self, Page, slide};
use crate::app::view::{self, ViewPlugin};
use crate::explain::ViewState;
use crate::platform::clock::Instant;
use crate::text::{Message, msg};

/// RGBA, row by row. A frame that repeats is the same allocation again.
pub type Pixels = Arc<Vec<u8>>;

/// A layout settles in two or three passes. This only keeps one that never does from hanging the
/// render.
const MAX_PASSES: u32 = 8;

pub struct Offscreen {
    app: App,
    target: Handle<Image>,
    readback: Buffer,
    size: [u32; 2],
    last: Option<(ViewState, Pixels)>,
    /// A lesson or a recording may show code that fails on purpose.
    pub shows_broken_code: bool,
    /// How many frames were drawn and not repeated, and the time that took.
    pub drawn: u64,
    pub drawing: Duration,
}

/// Where the last layout left room for the 3D view.
#[derive(Resource, Default)]
struct Layout {
    zoom: f32,
    viewport: Option<Viewport>,
}

impl Offscreen {
    pub fn new(size: [u32; 2], look: Look) -> Result<Self, Message> {
        let mut app = graphics::headless()?;
        let layout =
            Layout { zoom: size[0].min(size[1]) as f32 / slide::SHORT_SIDE, viewport: None };
        app.add_plugins((PicturePlugin(look), ViewPlugin))
            .insert_resource(layout)
            .add_systems(EguiPrimaryContextPass, panels);
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let extent = Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 };
        let mut image = Image::new_uninit(
            extent,
            TextureDimension::D2,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        image.texture_descriptor.usage |=
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target = world.resource_mut::<Assets<Image>>().add(image);
        world.spawn((view::camera(), RenderTarget::Image(target.clone().into())));

        let readback = world.resource::<RenderDevice>().create_buffer(&BufferDescriptor {
            label: None,
            size: (padded_row(size[0]) * size[1] as usize) as u64,
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Ok(Self {
            app,
            target,
            readback,
            size,
            last: None,
            shows_broken_code: false,
            drawn: 0,
            drawing: Duration::ZERO,
        })
    }

    pub fn picture(&self) -> &Picture {
        self.app.world().resource()
    }

    /// Shows a failure map that has been worked out already.
    pub fn give_map(&mut self, map: FailureMap) {
        self.app.world_mut().resource_mut::<Picture>().map = Some(Ok(map));
    }

    /// Draws one frame. `aim` places the camera once the tick is simulated, and again if the
    /// viewport changes.
    pub fn draw(
        &mut self,
        view_state: &ViewState,
        mut aim: impl FnMut(&mut Picture),
    ) -> Result<Pixels, Message> {
        let mut previous: Option<Vec<u8>> = None;
        for pass in 1..=MAX_PASSES {
            self.simulate(view_state)?;
            aim(&mut self.app.world_mut().resource_mut());
            let aimed = self.picture().view_state.clone();
            if pass == 1
                && let Some((last, pixels)) = &self.last
                && *last == aimed
            {
                return Ok(pixels.clone());
            }

            let started = Instant::now();
            self.app.update();
            let pixels = self.read_back()?;
            self.drawing += started.elapsed();

            // New fonts, meshes and materials take a pass to arrive, so a frame that may need some
            // is drawn until it stops changing.
            let is_laid_out = self.adopt_viewport();
            let is_settled = self.needs_no_new_assets(&aimed) || previous.as_ref() == Some(&pixels);
            if (is_laid_out && is_settled) || pass == MAX_PASSES {
                let pixels = Arc::new(pixels);
                self.drawn += 1;
                self.last = Some((aimed, pixels.clone()));
                return Ok(pixels);
            }
            previous = is_laid_out.then_some(pixels);
        }
        unreachable!("the last pass always returns")
    }

    /// The error says why the simulation halted before the wanted tick.
    fn simulate(&mut self, view_state: &ViewState) -> Result<(), Message> {
        let world = self.app.world_mut();
        world.resource_mut::<Picture>().view_state.clone_from(view_state);
        Picture::simulate(world);
        let simulation = &self.picture().simulation;
        let is_meant_to_halt = self.shows_broken_code && simulation.timeline.fault.is_some();
        if !simulation.frame.log.is_halted || is_meant_to_halt || view_state.aids.is_map_alone {
            return Ok(());
        }
        let why = simulation.timeline.why_halted.clone();
        Err(why.unwrap_or_else(|| simulation.frame.log.why_halted(simulation.setup())))
    }

    /// Gives the picture the viewport that the panels left. Returns whether it had that one
    /// already.
    fn adopt_viewport(&mut self) -> bool {
        let world = self.app.world_mut();
        let Some(viewport) = world.resource::<Layout>().viewport else { return false };
        std::mem::replace(&mut world.resource_mut::<Picture>().viewport, viewport) == viewport
    }

    fn needs_no_new_assets(&self, view_state: &ViewState) -> bool {
        self.last.as_ref().is_some_and(|(last, _)| {
            last.scene.bodies.len() == view_state.scene.bodies.len()
                && last.view.show == view_state.view.show
                && last.caption == view_state.caption
                && last.aids.title == view_state.aids.title
                && last.aids.changes.len() == view_state.aids.changes.len()
                && last.hovered == view_state.hovered
        })
    }

    /// Copies the image from the graphics card, and waits for it.
    fn read_back(&self) -> Result<Vec<u8>, Message> {
        let world = self.app.sub_app(RenderApp).world();
        let row = padded_row(self.size[0]);
        let device = world.resource::<RenderDevice>();
        let lost = || msg!("driver-failed");
        let image =
            world.resource::<RenderAssets<GpuImage>>().get(&self.target).ok_or_else(lost)?;
        let mut commands = device.create_command_encoder(&default());
        let layout = TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(row as u32),
            rows_per_image: None,
        };
        commands.copy_texture_to_buffer(
            image.texture.as_image_copy(),
            TexelCopyBufferInfo { buffer: &self.readback, layout },
            image.texture.size(),
        );
        world.resource::<RenderQueue>().submit([commands.finish()]);

        let (sender, mapped) = std::sync::mpsc::channel();
        self.readback
            .slice(..)
            .map_async(MapMode::Read, move |result| _ = sender.send(result.is_ok()));
        device.poll(PollType::wait_indefinitely()).map_err(|_| lost())?;
        if mapped.try_recv() != Ok(true) || self.app.should_exit().is_some() {
            return Err(lost());
        }
        let bytes = self.readback.slice(..).get_mapped_range();
        let pixels = bytes
            .chunks(row)
            .map(|line| &line[..4 * self.size[0] as usize])
            .collect::<Vec<_>>()
            .concat();
        drop(bytes);
        self.readback.unmap();
        Ok(pixels)
    }
}

/// The bytes in a row of pixels, which the graphics card pads to a round number.
fn padded_row(width: u32) -> usize {
    RenderDevice::align_copy_bytes_per_row(4 * width as usize)
}

fn panels(mut contexts: EguiContexts, picture: Res<Picture>, mut layout: ResMut<Layout>) -> Result {
    let context = contexts.ctx_mut()?;
    let is_ready =
        ui::style::prepare(context, picture.look.theme) && context.zoom_factor() == layout.zoom;
    context.set_zoom_factor(layout.zoom);
    layout.viewport = None;
    if is_ready {
        let mut page = Page::new(&picture);
        let (view, _) =
            slide::show(&mut ui::screen(context), &mut page, &picture.view_state.aids, 0.0);
        ui::presenter_aids::paint_recorded(context, view, &page);
        layout.viewport = Some(ui::viewport(context, view));
    }
    Ok(())
}
