//! What to render, and the limits on it.

use std::path::PathBuf;

use crate::app::session::Look;
use crate::scene::{CodeOverride, Format};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

const SIDES: (u32, u32) = (64, 4_096);
const MAX_FPS: u32 = 240;
const MAX_GIF_FPS: u32 = 50;
const MAX_SECONDS: f64 = 6.0 * 3_600.0;

pub struct RenderOptions {
    /// A scene or lesson file, or a built-in name.
    pub scene: PathBuf,
    /// The file to write. Its extension chooses the format.
    pub output: PathBuf,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The tick of a still, or the tick at which a scene's film starts.
    pub tick: Option<u32>,
    /// The one step of a lesson to draw, counting from 1.
    pub step: Option<usize>,
    pub fps: u32,
    /// The length to cut or extend the film to.
    pub seconds: Option<f64>,
    /// A file to write the captions to.
    pub subtitles: Option<PathBuf>,
    pub code: CodeOverride,
    pub look: Look,
    /// Whether to print where the rendering time went.
    pub stats: bool,
    /// A recording made in the window, to draw in place of the scene.
    pub recording: Option<PathBuf>,
    /// The seconds to leave out at the start of `recording`.
    pub from: f64,
    /// Whether the window started this process. Progress then goes to standard output, and
    /// rendering stops when standard input closes.
    pub for_window: bool,
}

impl RenderOptions {
    /// Refuses what cannot work before anything is drawn.
    pub fn check(&self) -> Result<Format, Message> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let format = Format::parse(&extension)
            .ok_or(msg!("unknown-format", file = self.output.as_path()))?;
        let [width, height] = self.size;
        let most_fps = if format == Format::Gif { MAX_GIF_FPS } else { MAX_FPS };
        let faults = [
            (
                self.size.iter().any(|side| !(SIDES.0..=SIDES.1).contains(side)),
                msg!("size-limit", least = SIDES.0, most = SIDES.1),
            ),
            (
                format.needs_ffmpeg() && (width | height) % 2 == 1,
                msg!(
                    "odd-size",
                    size = format!("{}x{}", width.next_multiple_of(2), height.next_multiple_of(2))
                ),
            ),
            (
                !(1..=most_fps).contains(&self.fps) && format != Format::Png,
                msg!("fps-limit", format = format.name(), most = most_fps),
            ),
            (
                self.seconds.is_some_and(|seconds| !(seconds > 0.0 && seconds <= MAX_SECONDS)),
                msg!("seconds-limit", most = MAX_SECONDS as u32),
            ),
            (format == Format::Png && self.subtitles.is_some(), msg!("still-subtitles")),
        ];
        faults
            .into_iter()
            .find(|(is_fault, _)| *is_fault)
            .map_or(Ok(format), |(_, fault)| Err(fault))
    }

    /// fps × seconds, and at least one.
    pub fn frames(&self, seconds: f64) -> Result<u64, Message> {
        if seconds > MAX_SECONDS {
            return Err(msg!("seconds-limit", most = MAX_SECONDS as u32));
        }
        Ok((seconds * f64::from(self.fps)).round().max(1.0) as u64)
    }
}
