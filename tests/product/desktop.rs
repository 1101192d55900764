//! A private X server with the real window on it, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{oneframe, run};

/// Polls until `check` gives a value. The time limit only ends a test that would otherwise hang.
pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub struct Desktop {
    pub folder: tempfile::TempDir,
    display: String,
    server: Child,
    app: Option<Child>,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        // A software renderer takes every core, so the windows take turns.
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            folder: tempfile::tempdir().unwrap(),
            display: format!(":{number}"),
            server,
            app: None,
            _turn: turn,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Starts the app, killing any that is running.
    pub fn open(&mut self, arguments: &[&str]) {
        self.kill();
        self.app = Some(
            oneframe(self.folder.path())
                .args(arguments)
                .env("DISPLAY", &self.display)
                .spawn()
                .unwrap(),
        );
        wait_for("the window", || self.title().ends_with("– oneframe").then_some(()));
        self.xdotool(&["search", "--class", "oneframe", "windowfocus", "mousemove", "700", "18"]);
        self.settle();
    }

    pub fn kill(&mut self) {
        if let Some(mut app) = self.app.take() {
            _ = app.kill();
            _ = app.wait();
        }
    }

    pub fn has_quit(&mut self) -> bool {
        self.app
            .as_mut()
            .is_some_and(|app| app.try_wait().unwrap().is_some_and(|status| status.success()))
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
            .args(arguments)
            .env("DISPLAY", &self.display)
            .env("LC_ALL", "C.UTF-8")
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn title(&self) -> String {
        self.xdotool(&["search", "--class", "oneframe", "getwindowname"])
    }

    /// The clock ticks of processor time that the app has used, unless one of its threads is busy
    /// now.
    fn work_done(&self) -> Option<u64> {
        let threads =
            std::fs::read_dir(format!("/proc/{}/task", self.app.as_ref()?.id())).ok()?.flatten();
        let ticks = |thread: std::fs::DirEntry| {
            let stat = std::fs::read_to_string(thread.path().join("stat")).ok()?;
            let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
            ["S", "Z"].contains(&fields[0]).then(|| {
                fields[11..13].iter().map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
            })
        };
        threads.map(ticks).sum()
    }

    /// Waits until the app has gone to sleep. An app that kept drawing while untouched would fail
    /// here.
    pub fn settle(&self) {
        let mut readings = Vec::new();
        wait_for("the window to stop drawing", || {
            readings.push(self.work_done());
            readings
                .last_chunk::<10>()
                .is_some_and(|last| last.iter().all(|work| work.is_some() && *work == last[0]))
                .then_some(())
        });
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&["key"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
        self.settle();
    }

    /// A final newline presses Enter.
    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", text.trim_end()]);
        if text.ends_with('\n') {
            self.xdotool(&["key", "Return"]);
        }
        self.settle();
    }

    /// Presses at the first point, moves through the others, and lets go.
    pub fn press(&self, points: &[(usize, usize)]) {
        for (index, (x, y)) in points.iter().enumerate() {
            self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
            self.settle();
            if index == 0 {
                self.xdotool(if points.len() == 1 { &["click", "1"] } else { &["mousedown", "1"] });
                self.settle();
            }
        }
        self.xdotool(&["mouseup", "1"]);
        self.settle();
    }

    /// The screen as RGB.
    pub fn screen(&self) -> Vec<[u8; 3]> {
        let picture = Command::new("import")
            .args(["-window", "root", "-depth", "8", "rgb:-"])
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        picture.stdout.as_chunks().0.to_vec()
    }

    pub fn saved(&self, name: &str) -> toml::Table {
        std::fs::read_to_string(self.path(name)).unwrap().parse().unwrap()
    }

    pub fn hits(&self, name: &str) -> serde_json::Value {
        run(self.folder.path(), &["run", name, "--json"]).json()["hits"].take()
    }

    /// Puts a copy of the worked example in the folder.
    pub fn with_example(self) -> Self {
        std::fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/scenes/worked-example.toml"),
            self.path("class.toml"),
        )
        .unwrap();
        self
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.kill();
        _ = Command::new("kill").arg(self.server.id().to_string()).status();
        _ = self.server.wait();
    }
}
