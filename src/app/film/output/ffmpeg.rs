//! Runs ffmpeg to turn raw frames into MP4 or WebM, and audio files into raw sound.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::Receiver;

use super::offscreen::Pixels;
use crate::platform::atomic_file::ChildOutputFile;
use crate::scene::{Format, limits};
use crate::text::{Message, msg};

/// Raw sound is two channels of 16 bits.
const RAW_SOUND: &str = "-f s16le -ar 48000 -ac 2";
pub const SOUND_SAMPLES_A_SECOND: u64 = 48_000;
pub const SOUND_BYTES_A_SAMPLE: u64 = 4;
/// Only formats that hold their own sound. A playlist would make ffmpeg open whatever it names.
const AUDIO_FORMATS: &str = "wav,aiff,flac,mp3,aac,ogg,mov,matroska";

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

fn failed(error: std::io::Error) -> Message {
    msg!("export-failed", cause = error)
}

fn missing(error: std::io::Error) -> Message {
    msg!("no-ffmpeg", cause = error.kind().to_string())
}

/// A path as an argument. The prefix keeps any name from being read as a flag or a protocol.
fn as_file(path: &Path) -> OsString {
    let mut argument = OsString::from("file:");
    argument.push(path);
    argument
}

/// Appends the sound in an audio file's `bytes` to `output`, raw. `name` is only for errors.
pub fn decode_sound(bytes: &[u8], name: &Path, output: &File) -> Result<(), Message> {
    let program = find_ffmpeg().ok_or_else(|| missing(std::io::ErrorKind::NotFound.into()))?;
    // An M4A is read from its end first, so a pipe would not do.
    let mut copy = tempfile::NamedTempFile::new().map_err(failed)?;
    copy.write_all(bytes).map_err(failed)?;
    let copy = copy.into_temp_path();
    let mut command = Command::new(program);
    command.args(["-v", "error", "-nostdin", "-xerror"]);
    command.args(["-protocol_whitelist", "file", "-format_whitelist", AUDIO_FORMATS]);
    if is_wav_of_unknown_length(bytes) {
        command.args(["-fflags", "+discardcorrupt"]);
    }
    command.arg("-i").arg(as_file(&copy));
    command.args(["-map", "0:a:0", "-t", &(limits::NARRATION_SECONDS + 1.0).to_string()]);
    command.args(RAW_SOUND.split(' ')).arg("pipe:1");
    command.stdin(Stdio::null()).stdout(output.try_clone().map_err(failed)?);
    let outcome = command.output().map_err(missing)?;
    if outcome.status.success() {
        return Ok(());
    }
    let log = String::from_utf8_lossy(&outcome.stderr);
    let first_line = log.lines().next().unwrap_or_default();
    // ffmpeg starts the line with the copy's name, or with a part of itself in brackets.
    let cause = first_line.replace(&format!("{}: ", as_file(&copy).display()), "");
    let cause = cause.split_once("] ").map_or(cause.as_str(), |(_, rest)| rest);
    Err(msg!("narration-broken", file = name, cause = cause))
}

/// A speech synthesizer that writes to a pipe cannot know the length, and gives a huge one. ffmpeg
/// would take that file for one that was cut short.
fn is_wav_of_unknown_length(bytes: &[u8]) -> bool {
    matches!(bytes, [b'R', b'I', b'F', b'F', _, _, _, 0x7f..=0xff, ..])
}

pub struct Ffmpeg {
    child: Child,
    log: File,
    /// ffmpeg goes back over what it has written, so it needs a file and not a pipe.
    film: ChildOutputFile,
}

impl Ffmpeg {
    pub fn start(
        format: Format,
        [width, height]: [u32; 2],
        fps: u32,
        sound: Option<&Path>,
    ) -> Result<Self, Message> {
        let (codec, settings) = match format {
            Format::Webm => ("libvpx-vp9", "-crf 24 -b:v 0 -deadline good -cpu-used 5 -f webm"),
            _ => ("libx264", "-crf 17 -preset veryfast -movflags +faststart -f mp4"),
        };
        let sound_codec = sound.map(|_| if format == Format::Webm { "libopus" } else { "aac" });
        let program = find_ffmpeg().ok_or_else(|| missing(std::io::ErrorKind::NotFound.into()))?;
        let encoders = Command::new(&program)
            .args(["-hide_banner", "-encoders"])
            .stdin(Stdio::null())
            .output()
            .map_err(missing)?;
        let encoders = String::from_utf8_lossy(&encoders.stdout);
        for needed in std::iter::once(codec).chain(sound_codec) {
            if !encoders.is_empty() && !encoders.contains(needed) {
                return Err(msg!("no-codec", codec = needed));
            }
        }
        let mut command = Command::new(&program);
        let pictures = format!(
            "-v error -nostdin -y -f rawvideo -pix_fmt rgba -s {width}x{height} -r {fps} -i pipe:0"
        );
        command.args(pictures.split(' '));
        if let Some((sound, sound_codec)) = sound.zip(sound_codec) {
            command.args(RAW_SOUND.split(' ')).arg("-i").arg(as_file(sound));
            command.args(["-c:a", sound_codec, "-b:a", "128k", "-flags:a", "+bitexact"]);
        }
        // Converting with BT.709 and saying so keeps the colors. Left unsaid, players guess, and
        // orange turns brown. Old versions of ffmpeg go by the flags, and new ones by the filter.
        let arguments = format!(
            "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bitexact,format=yuv420p,\
             setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
             -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv \
             -fflags +bitexact -flags:v +bitexact -threads 2 -c:v {codec} {settings}"
        );
        let film = ChildOutputFile::new().map_err(failed)?;
        let stdout = film.file.try_clone().map_err(failed)?;
        let log = tempfile::tempfile().map_err(failed)?;
        let errors = log.try_clone().map_err(failed)?;
        command
            .args(arguments.split_whitespace())
            .arg(as_file(&film.path))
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
