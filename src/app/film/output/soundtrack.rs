//! A film's sound: the narration of each step, decoded by ffmpeg and laid at the step's start.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use tempfile::{NamedTempFile, TempPath};

use super::ffmpeg::{self, SOUND_BYTES_A_SAMPLE, SOUND_SAMPLES_A_SECOND};
use crate::scene::{AudioFile, Document, file, limits};
use crate::text::{Language, Message, msg};

/// The narration of every step, as raw samples.
pub struct Clips {
    samples: File,
    /// For each step, which bytes of `samples` are its own. A silent step has none.
    ranges: Vec<Range<u64>>,
}

fn failed(error: io::Error) -> Message {
    msg!("export-failed", cause = error)
}

fn seconds_of(bytes: u64) -> f64 {
    (bytes / SOUND_BYTES_A_SAMPLE) as f64 / SOUND_SAMPLES_A_SECOND as f64
}

fn bytes_of(seconds: f64) -> u64 {
    (seconds * SOUND_SAMPLES_A_SECOND as f64).round() as u64 * SOUND_BYTES_A_SAMPLE
}

impl Clips {
    /// `None` if no step has a narration. Errors number the steps from `first_number`.
    pub fn decode(
        document: &Document,
        language: Language,
        first_number: usize,
    ) -> Result<Option<Self>, Message> {
        if document.steps.iter().all(|step| step.narration.get(language).is_none()) {
            return Ok(None);
        }
        let mut clips = Self { samples: tempfile::tempfile().map_err(failed)?, ranges: Vec::new() };
        for (number, step) in (first_number..).zip(&document.steps) {
            let range = match step.narration.get(language) {
                Some(audio) => clips.append(audio),
                None => Ok(0..0),
            };
            clips
                .ranges
                .push(range.map_err(|cause| msg!("in-step", step = number, cause = cause))?);
        }
        Ok(Some(clips))
    }

    fn append(&mut self, audio: &AudioFile) -> Result<Range<u64>, Message> {
        audio.check()?;
        let place = audio.found_at.as_path();
        let start = self.samples.seek(SeekFrom::End(0)).map_err(failed)?;
        // ffmpeg gets the bytes and never the path, which it might take for a URL or an option.
        let bytes = file::read_bytes(place, limits::AUDIO_BYTES)?;
        ffmpeg::decode_sound(&bytes, place, &self.samples)?;
        let end = self.samples.seek(SeekFrom::End(0)).map_err(failed)?;
        if end == start {
            return Err(msg!("narration-empty", file = place));
        }
        // The clips together are limited too, or a small lesson could fill the disk.
        if seconds_of(end) > limits::NARRATION_SECONDS {
            let minutes = (limits::NARRATION_SECONDS / 60.0) as u32;
            return Err(msg!("narration-too-long", file = place, limit = minutes));
        }
        Ok(start..end)
    }

    /// How long each step's narration is.
    pub fn seconds(&self) -> Vec<f64> {
        self.ranges.iter().map(|range| seconds_of(range.end - range.start)).collect()
    }

    /// Writes raw sound of exactly `film_seconds`, with each step's clip at that step's start.
    pub fn mix(self, step_starts: &[f64], film_seconds: f64) -> Result<TempPath, Message> {
        self.try_mix(step_starts, film_seconds).map_err(failed)
    }

    fn try_mix(mut self, step_starts: &[f64], film_seconds: f64) -> io::Result<TempPath> {
        let mut track = NamedTempFile::new()?;
        // What is skipped over reads as zeros, which are silence.
        for (range, &start) in self.ranges.iter().zip(step_starts) {
            self.samples.seek(SeekFrom::Start(range.start))?;
            track.seek(SeekFrom::Start(bytes_of(start.min(film_seconds))))?;
            io::copy(&mut (&self.samples).take(range.end - range.start), &mut track)?;
        }
        track.as_file().set_len(bytes_of(film_seconds))?;
        Ok(track.into_temp_path())
    }
}
