//! The flags of `render`, and their limits.

use std::path::PathBuf;

use crate::app::session::Look;
use crate::app::session::preferences::Theme;
use crate::figure::listing::Dialect;
use crate::scene::value::{keyword, size};
use crate::scene::{Format, OwnOptions};
use crate::text::keyword::Keyword;
use crate::text::{Language, Message, msg};

const SIDES: (u32, u32) = (64, 4_096);
const MOST_FPS: u32 = 240;
const MOST_GIF_FPS: u32 = 50;
const MOST_SECONDS: f64 = 6.0 * 3_600.0;

const EXAMPLES: &str = "\
Examples:
  oneframe render worked-example -o demo.mp4
  oneframe render worked-example -o tick34.png --tick 34 --theme light
  oneframe render sign-test -o slides.png --lang ja
  oneframe render sign-test -o phone.webm --size 720x1280 --subtitles phone.vtt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// A scene or lesson file, or a built-in name
    pub scene: PathBuf,
    /// The file to write: .png, .gif, .mp4 or .webm
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    pub output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// The tick of a still, or the tick at which a scene's film starts
    #[arg(long, value_name = "N")]
    pub tick: Option<u32>,
    /// Only this step of a lesson, counting from 1
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30)]
    pub fps: u32,
    /// Cut or extend the film to this length
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Also write the captions, as .srt or .vtt
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    pub subtitles: Option<PathBuf>,
    #[command(flatten)]
    pub own: OwnOptions,
    /// en or ja
    #[arg(long, default_value = "en", value_parser = keyword::<Language>)]
    pub lang: Language,
    /// dark or light
    #[arg(long, default_value = "dark", value_parser = keyword::<Theme>)]
    theme: Theme,
    /// The language of the code listing: c or rust
    #[arg(long, default_value = "c", value_parser = keyword::<Dialect>)]
    code: Dialect,
    /// Print, as JSON, where a film's time went
    #[arg(long)]
    pub stats: bool,
    /// Used by the window: a recording to draw in place of the scene
    #[arg(long, hide = true)]
    pub recording: Option<PathBuf>,
    /// Used by the window: the seconds to leave out at the start of the recording
    #[arg(long, hide = true, default_value_t = 0.0)]
    pub from: f64,
    /// Used by the window: report on standard output, and stop when standard input closes
    #[arg(long, hide = true)]
    pub for_window: bool,
}

impl Options {
    pub fn look(&self) -> Look {
        Look { theme: self.theme, language: self.lang, dialect: self.code }
    }

    /// Refuses what cannot work before anything is drawn.
    pub fn check(&self) -> Result<Format, Message> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let format = Format::parse(&extension)
            .ok_or(msg!("unknown-format", file = self.output.as_path()))?;
        let [width, height] = self.size;
        let most_fps = if format == Format::Gif { MOST_GIF_FPS } else { MOST_FPS };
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
                self.seconds.is_some_and(|seconds| !(seconds > 0.0 && seconds <= MOST_SECONDS)),
                msg!("seconds-limit", most = MOST_SECONDS as u32),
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
        if seconds > MOST_SECONDS {
            return Err(msg!("seconds-limit", most = MOST_SECONDS as u32));
        }
        Ok((seconds * f64::from(self.fps)).round().max(1.0) as u64)
    }
}
