//! A lesson's captions as SubRip or WebVTT, timed by the frames that show them.

use std::path::Path;

use crate::app::session::Picture;
use crate::app::ui::rich;
use crate::explain::Caption;
use crate::platform::atomic_file::AtomicFile;
use crate::text::{Message, msg};

pub struct SubtitleWriter {
    draft: AtomicFile,
    is_vtt: bool,
    /// Each caption, when it first showed, and its text as it last stood.
    cues: Vec<(Option<Caption>, f64, String)>,
}

impl SubtitleWriter {
    pub fn beside(path: &Path) -> Result<Self, Message> {
        let is = |wanted: &str| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        };
        if !is("srt") && !is("vtt") {
            return Err(msg!("unknown-subtitles", file = path));
        }
        Ok(Self { draft: AtomicFile::beside(path)?, is_vtt: is("vtt"), cues: Vec::new() })
    }

    pub fn note(&mut self, time: f64, picture: &Picture) {
        let caption = &picture.view_state.caption;
        let language = picture.look.language;
        if self.cues.last().is_none_or(|(last, ..)| last != caption) {
            self.cues.push((caption.clone(), time, String::new()));
        }
        // A paragraph that an answer adds is a subtitle of its own.
        if let Some(((.., text), words)) =
            self.cues.last_mut().zip(caption.as_ref().and_then(|caption| caption.paragraphs.last()))
        {
            *text = rich::plain(&picture.explanation().fill(words.get(language), language));
        }
    }

    pub fn finish(mut self, end: f64) -> Result<(), Message> {
        let clock = |seconds: f64| {
            let millis = (seconds * 1_000.0).round() as u64;
            let point = if self.is_vtt { '.' } else { ',' };
            format!(
                "{:02}:{:02}:{:02}{point}{:03}",
                millis / 3_600_000,
                millis / 60_000 % 60,
                millis / 1_000 % 60,
                millis % 1_000
            )
        };
        let ends = self.cues.iter().skip(1).map(|(_, start, _)| *start).chain([end]);
        let mut file = if self.is_vtt { "WEBVTT\n\n" } else { "" }.to_owned();
        for (number, ((_, start, text), end)) in
            (1..).zip(self.cues.iter().zip(ends).filter(|((.., text), _)| !text.is_empty()))
        {
            // A caption stays text: it can neither open a tag nor look like a timing line.
            let text = if self.is_vtt {
                text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
            } else {
                // SubRip has no escapes, and players take braces and backslashes for commands too.
                text.replace('<', "＜")
                    .replace('>', "＞")
                    .replace('{', "｛")
                    .replace('}', "｝")
                    .replace('\\', "＼")
            };
            file += &format!("{number}\n{} --> {}\n{text}\n\n", clock(*start), clock(end));
        }
        self.draft.write(file.as_bytes())?;
        self.draft.commit()
    }
}
