//! An export from the window is `oneframe render` in a process of its own.
//!
//! So both give the same frames, and a failing driver or encoder cannot take the window's work with
//! it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use std::time::Instant;

use bevy::platform::cell::SyncCell;

use super::recording_file::RecordingFile;
use crate::text::keyword::Keyword;

use crate::app::session::Look;
use crate::app::ui::window::ExportForm;
use crate::scene::{Document, Format, write};
use crate::text::{Message, msg};

pub struct ExportJob {
    child: Child,
    lines: SyncCell<Receiver<String>>,
    complaint: String,
    files: Vec<PathBuf>,
    /// When the recording that it makes a film of was started.
    pub filmed: Option<Instant>,
    _scratch: tempfile::TempDir,
}

impl ExportJob {
    pub fn start(
        document: &Document,
        take: Option<&RecordingFile>,
        output: &Path,
        form: &ExportForm,
        look: Look,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self, Message> {
        let failed = |error: std::io::Error| msg!("export-failed", cause = error);
        let scratch = tempfile::tempdir().map_err(failed)?;
        let scene = scratch.path().join("scene.toml");
        let recording = scratch.path().join("take");
        let document = write::with_absolute_paths(document);
        std::fs::write(&scene, write::fresh(&document)).map_err(failed)?;

        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        command.arg("render").arg(scene).arg("-o").arg(output).arg("--for-window");
        command.args([
            "--size",
            &format!("{}x{}", form.size[0], form.size[1]),
            "--fps",
            &form.fps.to_string(),
        ]);
        command.args([
            "--lang",
            look.language.name(),
            "--theme",
            look.theme.name(),
            "--code",
            look.dialect.name(),
        ]);
        if let Some(take) = take {
            std::fs::copy(take.path(), &recording).map_err(failed)?;
            let [from, to] = form.trim;
            command.arg("--recording").arg(recording);
            command.args(["--from", &from.to_string(), "--seconds", &(to - from).to_string()]);
        } else if form.has_subtitles(document.steps.len()) {
            command.arg("--subtitles").arg(output.with_extension("srt"));
        }
        // Whatever a killed renderer leaves then goes with the scratch folder.
        command.envs(["TMPDIR", "TMP"].map(|name| (name, scratch.path())));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(failed)?;
        let (sender, lines) = channel();
        let report = child.stdout.take();
        std::thread::spawn(move || {
            for line in report
                .into_iter()
                .flat_map(|report| BufReader::new(report).lines().map_while(Result::ok))
            {
                _ = sender.send(line);
                wake();
            }
            drop(sender);
            wake();
        });
        Ok(Self {
            child,
            lines: SyncCell::new(lines),
            complaint: String::new(),
            files: form.files(output, document.steps.len()),
            filmed: take.filter(|_| form.format != Format::Png).map(|take| take.started),
            _scratch: scratch,
        })
    }

    /// The renderer stops, and tidies up, when its input closes. That also happens if the window
    /// dies.
    pub fn cancel(&mut self) {
        self.child.stdin = None;
    }

    /// Updates `progress`. Once the export is over, returns how it went.
    pub fn poll(&mut self, progress: &mut f32) -> Option<Result<Message, Message>> {
        loop {
            match self.lines.get().try_recv() {
                Ok(line) => match line.parse() {
                    Ok(share) => *progress = share,
                    Err(_) => self.complaint += &(line + " "),
                },
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        Some(match self.child.wait() {
            Ok(status) if status.success() => Ok(match &self.files[..] {
                [first, .., last] if first.extension() == last.extension() => {
                    msg!("wrote-slides", first = first.as_path(), last = last.as_path())
                }
                files => msg!(
                    "exported",
                    file = files
                        .iter()
                        .map(|file| file.to_string_lossy())
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            }),
            Ok(_) if !self.complaint.is_empty() => Err(msg!("as-is", text = &self.complaint)),
            Ok(status) => Err(msg!("export-failed", cause = status.to_string())),
            Err(error) => Err(msg!("export-failed", cause = error)),
        })
    }
}
