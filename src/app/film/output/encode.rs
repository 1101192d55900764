//! Encodes frames into files. A film is encoded on a thread of its own, a few frames at a time, so
//! that memory does not grow with its length.

use std::path::Path;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::ffmpeg::Ffmpeg;
use super::gif_writer;
use super::offscreen::Pixels;
use crate::platform::atomic_file::AtomicFile;
use crate::scene::Format;
use crate::text::{Message, msg};

/// Writes a film. If dropped before it is finished, it leaves no file behind and the old one as it
/// was.
pub struct Encoder {
    frames: Option<SyncSender<Pixels>>,
    thread: Option<JoinHandle<Result<AtomicFile, Message>>>,
    /// How long the drawing has had to wait for the encoding.
    waited: Duration,
}

impl Encoder {
    /// `sound` is a file of raw samples, as long as the film.
    pub fn start(
        format: Format,
        path: &Path,
        size: [u32; 2],
        fps: u32,
        sound: Option<&Path>,
    ) -> Result<Self, Message> {
        let mut output = AtomicFile::beside(path)?;
        let (sender, frames) = sync_channel(3);
        let ffmpeg =
            format.needs_ffmpeg().then(|| Ffmpeg::start(format, size, fps, sound)).transpose()?;
        let thread = std::thread::spawn(move || {
            match ffmpeg {
                Some(ffmpeg) => {
                    let mut film = ffmpeg.encode(frames)?;
                    std::io::copy(&mut film.file, &mut output.file)
                        .map_err(|error| output.failed(error))?;
                }
                None => gif_writer::write(&output.file, &frames, size, fps)
                    .map_err(|error| output.failed(error))?,
            }
            Ok(output)
        });
        Ok(Self { frames: Some(sender), thread: Some(thread), waited: Duration::ZERO })
    }

    pub fn send(&mut self, pixels: Pixels) -> Result<(), Message> {
        let started = Instant::now();
        let is_sent = self.frames.as_ref().is_some_and(|frames| frames.send(pixels).is_ok());
        self.waited += started.elapsed();
        if is_sent {
            return Ok(());
        }
        // The thread has stopped, and its own error says more.
        self.join()?;
        Err(msg!("ffmpeg-failed", cause = ""))
    }

    /// Returns how long the drawing had to wait for the encoding, in all.
    pub fn finish(mut self) -> Result<Duration, Message> {
        let started = Instant::now();
        self.join()?.commit().map(|()| self.waited + started.elapsed())
    }

    fn join(&mut self) -> Result<AtomicFile, Message> {
        self.frames = None;
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(Err(msg!("interrupted")))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        _ = self.join();
    }
}
