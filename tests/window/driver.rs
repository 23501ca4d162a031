//! Starts the real program on the X display, and works it with xdotool.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::picture::{Picture, Pixel};

/// Long enough for a software renderer on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(90);

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tailchaser");

/// A home of its own for the program, with its settings, its log and its working folder.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        [home.file(""), home.0.path().join("tailchaser")].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        home
    }

    /// In the working folder, which lies deep enough that stray clicks in the file prompt stay inside the home.
    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("a/b/c/d/e/f").join(name)
    }

    pub fn settings(&self) -> PathBuf {
        self.0.path().join("tailchaser/settings.toml")
    }

    /// With no desktop portal and no PATH, files are asked for in the window's own prompt.
    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(self.file(""));
        command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PATH"].map(|name| (name, self.0.path())));
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("RUST_LOG", "error").env("LANGUAGE", "en").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs a subcommand that must succeed.
    pub fn run(&self, arguments: &str) {
        let output = self.command(PROGRAM, arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
    }

    pub fn open(self, arguments: &str) -> Window {
        self.open_with(PROGRAM, arguments, &[])
    }

    pub fn open_with(self, program: impl AsRef<Path>, arguments: &str, variables: &[(&str, &str)]) -> Window {
        let mut command = self.command(program, arguments);
        command.envs(variables.iter().copied()).stderr(File::create(self.file("log")).unwrap());
        let process = Process(command.spawn().unwrap());
        let mut window = Window { process, home: self, id: String::new() };
        window.id = window.wait_for("the window", || {
            Some(xdotool("search --onlyvisible --name ^Tailchaser:")).filter(|id| !id.is_empty())
        });
        xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }
}

pub fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split_whitespace()).output().expect("xdotool is installed");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

pub struct Window {
    pub process: Process,
    pub home: Home,
    pub id: String,
}

impl Window {
    pub fn log(&self) -> String {
        fs::read_to_string(self.home.file("log")).unwrap()
    }

    pub fn title(&self) -> String {
        xdotool(&format!("getwindowname {}", self.id))
    }

    pub fn keys(&self, keys: &str) {
        xdotool(&format!("key {keys}"));
    }

    /// Runs xdotool's commands with the pointer at this place in the window.
    pub fn at(&self, (x, y): Pixel, commands: &str) {
        xdotool(&format!("mousemove --window {} {x} {y} {commands}", self.id));
    }

    /// Presses the screenshot key, and opens the new file.
    pub fn screenshot(&self) -> Picture {
        let mut names = (1..).map(|number| self.home.file(&format!("tailchaser-{number:03}.png")));
        let path = names.find(|path| !path.exists()).unwrap();
        self.keys("p");
        self.wait_for("the screenshot", || Picture::open(&path))
    }

    pub fn wait_for<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            assert!(started.elapsed() < TIMEOUT, "{what} never came. Title: {}\n{}", self.title(), self.log());
            thread::sleep(Duration::from_millis(100));
        }
    }

    pub fn wait_for_title(&self, part: &str) {
        self.wait_for(part, || self.title().contains(part).then_some(()));
    }
}

/// It is killed when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
