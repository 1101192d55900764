//! Runs ffmpeg to turn raw frames into MP4 or WebM.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Receiver;

use super::offscreen::Pixels;
use crate::platform::atomic_file::ChildOutputFile;
use crate::scene::Format;
use crate::text::{Message, msg};

/// Looks on PATH, and beside this program. The Finder gives an app a PATH without Homebrew's and
/// MacPorts' folders.
fn find_ffmpeg() -> Option<PathBuf> {
    let mut folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    folders.extend(std::env::current_exe().ok().and_then(|own| Some(own.parent()?.to_owned())));
    if cfg!(target_os = "macos") {
        folders
            .extend(["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"].map(PathBuf::from));
    }
    which::which_in("ffmpeg", std::env::join_paths(folders).ok(), ".").ok()
}

pub struct Ffmpeg {
    child: Child,
    log: File,
    /// ffmpeg goes back over what it has written, so it needs a file and not a pipe.
    film: ChildOutputFile,
}

impl Ffmpeg {
    pub fn start(format: Format, [width, height]: [u32; 2], fps: u32) -> Result<Self, Message> {
        let (codec, settings) = match format {
            Format::Webm => ("libvpx-vp9", "-crf 24 -b:v 0 -deadline good -cpu-used 5 -f webm"),
            _ => ("libx264", "-crf 17 -preset veryfast -movflags +faststart -f mp4"),
        };
        let failed = |error: std::io::Error| msg!("export-failed", cause = error);
        let missing = |error: std::io::Error| msg!("no-ffmpeg", cause = error.kind().to_string());
        let program = find_ffmpeg().ok_or_else(|| missing(std::io::ErrorKind::NotFound.into()))?;
        let encoders = Command::new(&program)
            .args(["-hide_banner", "-encoders"])
            .stdin(Stdio::null())
            .output()
            .map_err(missing)?;
        if !encoders.stdout.is_empty() && !String::from_utf8_lossy(&encoders.stdout).contains(codec)
        {
            return Err(msg!("no-codec", codec = codec));
        }
        // Converting with BT.709 and saying so keeps the colors. Left unsaid, players guess, and
        // orange turns brown. Old versions of ffmpeg go by the flags, and new ones by the filter.
        let arguments = format!(
            "-v error -nostdin -y -f rawvideo -pix_fmt rgba -s {width}x{height} -r {fps} -i pipe:0 \
             -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bitexact,format=yuv420p,\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
             -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv \
             -fflags +bitexact -flags:v +bitexact -threads 2 -c:v {codec} {settings}"
        );
        let film = ChildOutputFile::new().map_err(failed)?;
        let stdout = film.file.try_clone().map_err(failed)?;
        // The prefix keeps any name from being read as a flag or a protocol.
        let mut output = std::ffi::OsString::from("file:");
        output.push(&film.path);
        let log = tempfile::tempfile().map_err(failed)?;
        let errors = log.try_clone().map_err(failed)?;
        let mut command = Command::new(&program);
        command
            .args(arguments.split_whitespace())
            .arg(output)
            .stdin(Stdio::piped())
            .stdout(stdout)
            .stderr(errors);
        Ok(Self { child: command.spawn().map_err(missing)?, log, film })
    }

    /// Feeds ffmpeg until the frames end, and returns the film that it wrote.
    pub fn encode(mut self, frames: Receiver<Pixels>) -> Result<ChildOutputFile, Message> {
        let is_fed =
            self.child.stdin.take().is_some_and(|mut input| {
                frames.iter().all(|frame| input.write_all(&frame).is_ok())
            });
        drop(frames);
        let status = self.child.wait().map_err(|error| msg!("ffmpeg-failed", cause = error))?;
        let mut log = Vec::new();
        _ = self.log.rewind().and_then(|()| (&self.log).take(600).read_to_end(&mut log));
        // Some versions exit with success after failing to write the end of the file, but they do
        // complain.
        let error_text = String::from_utf8_lossy(&log).trim().to_owned();
        if is_fed && status.success() && !error_text.contains("Error") {
            return Ok(self.film);
        }
        Err(msg!(
            "ffmpeg-failed",
            cause = if error_text.is_empty() { status.to_string() } else { error_text }
        ))
    }
}
