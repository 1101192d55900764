//! A lesson's captions as SubRip or WebVTT, timed by the frames that show them.

use std::path::Path;

use crate::app::session::Picture;
use crate::app::ui::rich;
use crate::explain::Caption;
use crate::platform::atomic_file::AtomicFile;
use crate::scene::Choice;
use crate::text::{Message, Words, msg};

pub struct SubtitleWriter {
    output: AtomicFile,
    is_vtt: bool,
    cues: Vec<Cue>,
}

/// One subtitle, which lasts until the next starts.
struct Cue {
    caption: Option<Caption>,
    start_seconds: f64,
    /// The caption's text, with the values that it had in its last frame.
    text: String,
}

impl SubtitleWriter {
    pub fn beside(path: &Path) -> Result<Self, Message> {
        let is = |wanted: &str| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        };
        if !is("srt") && !is("vtt") {
            return Err(msg!("unknown-subtitles", file = path));
        }
        Ok(Self { output: AtomicFile::beside(path)?, is_vtt: is("vtt"), cues: Vec::new() })
    }

    /// Notes the caption of the frame at `seconds`.
    pub fn note(&mut self, seconds: f64, picture: &Picture) {
        let caption = &picture.view_state.caption;
        let language = picture.look.language;
        if self.cues.last().is_none_or(|cue| cue.caption != *caption) {
            self.cues.push(Cue {
                caption: caption.clone(),
                start_seconds: seconds,
                text: String::new(),
            });
        }
        // Only the last paragraph is kept, so that a revealed answer is a subtitle of its own.
        if let Some(cue) = self.cues.last_mut()
            && let Some(caption) = caption
            && let Some(paragraph) = caption.paragraphs.last()
        {
            let explanation = picture.explanation();
            let plain =
                |words: &Words| rich::plain(&explanation.fill(words.get(language), language));
            cue.text = plain(paragraph);
            if caption.paragraphs.len() == 1 {
                for (index, choice) in caption.choices.iter().enumerate() {
                    cue.text += &format!("\n{}. {}", Choice::letter(index), plain(choice));
                }
            } else if let [_, right_choice, _] = &caption.paragraphs[..]
                && !caption.choices.is_empty()
            {
                cue.text = format!("{}\n{}", plain(right_choice).trim_end(), cue.text);
            }
        }
    }

    pub fn finish(mut self, film_seconds: f64) -> Result<(), Message> {
        let mut contents = if self.is_vtt { "WEBVTT\n\n" } else { "" }.to_owned();
        let mut number = 0;
        for (index, cue) in self.cues.iter().enumerate() {
            if cue.text.is_empty() {
                continue;
            }
            number += 1;
            let start = self.timestamp(cue.start_seconds);
            let end = self.cues.get(index + 1).map_or(film_seconds, |next| next.start_seconds);
            let end = self.timestamp(end);
            contents += &format!("{number}\n{start} --> {end}\n{}\n\n", self.escape(&cue.text));
        }
        self.output.write(contents.as_bytes())?;
        self.output.commit()
    }

    fn timestamp(&self, seconds: f64) -> String {
        let millis = (seconds * 1_000.0).round() as u64;
        let hours = millis / 3_600_000;
        let minutes = millis / 60_000 % 60;
        let seconds = millis / 1_000 % 60;
        let point = if self.is_vtt { '.' } else { ',' };
        format!("{hours:02}:{minutes:02}:{seconds:02}{point}{:03}", millis % 1_000)
    }

    /// A caption stays text: it can neither open a tag nor look like a timing line.
    fn escape(&self, text: &str) -> String {
        if self.is_vtt {
            return text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        }
        // SubRip has no escapes, and players take braces and backslashes for commands too.
        text.replace('<', "＜")
            .replace('>', "＞")
            .replace('{', "｛")
            .replace('}', "｝")
            .replace('\\', "＼")
    }
}
