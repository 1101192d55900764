//! How a scene is filmed. Nothing here changes what happens in the scene.

use super::limits;
use super::validation::{Invalid, within};
use super::value::{Field, HasFields, optional};
use crate::text::keyword::keywords;

keywords! {
    /// What a film or a still is written as.
    pub enum Format {
        Mp4 = "mp4",
        Webm = "webm",
        Gif = "gif",
        Png = "png",
    }
}

impl Format {
    pub fn needs_ffmpeg(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }
}

/// The `[film]` table: the pacing of a film.
#[derive(Clone, Debug, PartialEq)]
pub struct FilmSettings {
    /// Seconds that the tick of the first hit takes. 0 plays it at the usual rate.
    pub slow_motion: f64,
    /// Whether the camera moves in for the tick of the first hit.
    pub close_up: bool,
    /// Seconds to rest at the end of the tick of the first hit.
    pub hold: f64,
    /// Seconds that a camera move takes.
    pub glide: f64,
    /// Seconds for which a lesson's film shows its title first. 0 leaves the title out.
    pub opening: f64,
}

impl Default for FilmSettings {
    fn default() -> Self {
        Self { slow_motion: 2.0, close_up: true, hold: 2.0, glide: 0.8, opening: 3.0 }
    }
}

impl HasFields for FilmSettings {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            optional("slow_motion", &mut self.slow_motion),
            optional("close_up", &mut self.close_up),
            optional("hold", &mut self.hold),
            optional("glide", &mut self.glide),
            optional("opening", &mut self.opening),
        ]
    }

    fn validate(&self) -> Result<(), Invalid> {
        within("slow_motion", self.slow_motion, 0.0, limits::SECONDS)?;
        within("hold", self.hold, 0.0, limits::SECONDS)?;
        within("opening", self.opening, 0.0, limits::SECONDS)?;
        within("glide", self.glide, 0.0, limits::SECONDS)
    }
}
