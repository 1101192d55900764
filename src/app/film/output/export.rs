//! An export from the window is `oneframe render` in a process of its own.
//!
//! So both give the same frames, and a failing driver or encoder cannot take the window's work with
//! it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Instant;

use bevy::platform::cell::SyncCell;

use super::recording_file::RecordingFile;
use crate::app::session::Look;
use crate::app::ui::window::ExportForm;
use crate::scene::{Document, Format, write};
use crate::text::keyword::Keyword;
use crate::text::{Message, msg};

pub struct ExportJob {
    child: Child,
    /// What the renderer prints: its progress from 0 to 1, or the text of an error.
    lines: SyncCell<Receiver<String>>,
    error_text: String,
    files: Vec<PathBuf>,
    /// If the export is the film of a recording, when that recording was started.
    pub recording_started: Option<Instant>,
    _scratch: tempfile::TempDir,
}

impl ExportJob {
    pub fn start(
        document: &Document,
        recorded: Option<&RecordingFile>,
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
        command.args(["--size", &format!("{}x{}", form.size[0], form.size[1])]);
        command.args(["--fps", &form.fps.to_string()]);
        command.args(["--lang", look.language.name()]);
        command.args(["--theme", look.theme.name()]);
        if let Some(dialect) = look.dialect {
            command.args(["--code", dialect.name()]);
        }
        if let Some(recorded) = recorded {
            std::fs::copy(recorded.path(), &recording).map_err(failed)?;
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
        let lines = forward_lines(child.stdout.take(), wake);
        Ok(Self {
            child,
            lines: SyncCell::new(lines),
            error_text: String::new(),
            files: form.files(output, document.steps.len()),
            recording_started: recorded
                .filter(|_| form.format != Format::Png)
                .map(|recorded| recorded.started),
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
                    Ok(fraction) => *progress = fraction,
                    Err(_) => self.error_text += &(line + " "),
                },
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        Some(match self.child.wait() {
            Ok(status) if status.success() => Ok(success_message(&self.files)),
            Ok(_) if !self.error_text.is_empty() => Err(msg!("as-is", text = &self.error_text)),
            Ok(status) => Err(msg!("export-failed", cause = status.to_string())),
            Err(error) => Err(msg!("export-failed", cause = error)),
        })
    }
}

/// Passes on each line that the renderer prints. Calls `wake` after each, and once more at the end.
fn forward_lines(
    output: Option<ChildStdout>,
    wake: impl Fn() + Send + 'static,
) -> Receiver<String> {
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        if let Some(output) = output {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                _ = sender.send(line);
                wake();
            }
        }
        drop(sender);
        wake();
    });
    lines
}

/// A lesson's slides are named by the first and the last. A film and its subtitles are both named.
fn success_message(files: &[PathBuf]) -> Message {
    if let [first, .., last] = files
        && first.extension() == last.extension()
    {
        return msg!("wrote-slides", first = first.as_path(), last = last.as_path());
    }
    let names: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
    msg!("exported", file = names.join(", "))
}
