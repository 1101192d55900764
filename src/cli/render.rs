//! The flags of `render`. The drawing itself is in [`crate::app::film`].

use std::path::PathBuf;

use super::flags::{CodeFlags, keyword, size};
use crate::app::film::output::RenderOptions;
use crate::app::session::Look;
use crate::app::session::preferences::Theme;
use crate::text::{Dialect, Language};

const EXAMPLES: &str = "\
Examples:
  oneframe render worked-example -o demo.mp4
  oneframe render worked-example -o tick34.png --tick 34 --theme light
  oneframe render sign-test -o slides.png --lang ja
  oneframe render sign-test -o phone.webm --size 720x1280 --subtitles phone.vtt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct RenderFlags {
    /// A scene or lesson file, or a built-in name
    scene: PathBuf,
    /// The file to write: .png, .gif, .mp4 or .webm
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// The tick of a still, or the tick at which a scene's film starts
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Only this step of a lesson, counting from 1
    #[arg(long, value_name = "N")]
    step: Option<usize>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30)]
    fps: u32,
    /// Cut or extend the film to this length
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Also write the captions, as .srt or .vtt
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    subtitles: Option<PathBuf>,
    #[command(flatten)]
    own: CodeFlags,
    /// en or ja
    #[arg(long, default_value = "en", value_parser = keyword::<Language>)]
    lang: Language,
    /// dark or light
    #[arg(long, default_value = "dark", value_parser = keyword::<Theme>)]
    theme: Theme,
    /// The language of the code listing: c, rust or rhai. By default, the scene's own, or c
    #[arg(long, value_parser = keyword::<Dialect>)]
    code: Option<Dialect>,
    /// Print, as JSON, where a film's time went
    #[arg(long)]
    stats: bool,
    /// Used by the window: a recording to draw in place of the scene
    #[arg(long, hide = true)]
    recording: Option<PathBuf>,
    /// Used by the window: the seconds to leave out at the start of the recording
    #[arg(long, hide = true, default_value_t = 0.0)]
    from: f64,
    /// Used by the window: report on standard output, and stop when standard input closes
    #[arg(long, hide = true)]
    for_window: bool,
}

impl RenderFlags {
    pub fn into_options(self) -> RenderOptions {
        RenderOptions {
            scene: self.scene,
            output: self.output,
            size: self.size,
            tick: self.tick,
            step: self.step,
            fps: self.fps,
            seconds: self.seconds,
            subtitles: self.subtitles,
            code: self.own.to_override(),
            look: Look { theme: self.theme, language: self.lang, dialect: self.code },
            stats: self.stats,
            recording: self.recording,
            from: self.from,
            for_window: self.for_window,
        }
    }
}
