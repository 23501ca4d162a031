//! Starts the real program on the X display, and works it with xdotool.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

/// Long enough for a software renderer on a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Window {
    pub process: Child,
    /// The working folder, which also holds the settings and the log.
    folder: TempDir,
    id: String,
}

/// The program, with its settings and files kept in `folder`.
pub fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
    command.args(arguments.split_whitespace()).current_dir(folder.path()).env("XDG_CONFIG_HOME", folder.path());
    command.env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY");
    command
}

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split_whitespace()).output().expect("xdotool is installed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

impl Window {
    /// `log` is a value for `RUST_LOG`.
    pub fn open(arguments: &str, log: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let log_file = File::create(folder.path().join("log")).unwrap();
        let process = command(&folder, arguments).env("RUST_LOG", log).stderr(log_file).spawn().unwrap();
        let mut window = Self { process, folder, id: String::new() };
        window.id = window.wait_for("the window", || {
            Some(xdotool("search --onlyvisible --name ^Tailchaser:")).filter(|id| !id.is_empty())
        });
        xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap()
    }

    pub fn title(&self) -> String {
        xdotool(&format!("getwindowname {}", self.id))
    }

    pub fn keys(&self, keys: &str) {
        xdotool(&format!("key {keys}"));
    }

    /// Runs xdotool's commands with the pointer at this place in the window.
    pub fn at(&self, (x, y): (u32, u32), commands: &str) {
        xdotool(&format!("mousemove --window {} {x} {y} {commands}", self.id));
    }

    pub fn wait_for<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            assert!(started.elapsed() < PATIENCE, "{what} never came. Title: {}\n{}", self.title(), self.log());
            thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn wait_for_title(&self, part: &str) {
        self.wait_for(part, || self.title().contains(part).then_some(()));
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
