//! `tailchaser export` and `maze solve --output`, judged by decoding what they write.
//!
//! The tests that need ffmpeg and ffprobe are ignored. Run them with `cargo test --test export -- --ignored`.
#![allow(clippy::unwrap_used)]

mod failures;
mod maze;
mod pictures;
#[cfg(unix)]
#[path = "../common/signals.rs"]
mod signals;
mod snake;
mod video;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;

/// A folder to work in, which is also where temporary files go.
struct TestFolder(TempDir);

impl TestFolder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds `game.json`, played with these flags.
    fn with_game(flags: &str) -> Self {
        let folder = Self::new();
        folder.run(&format!("run --seed 1 --replay game.json {flags}"));
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tailchaser"));
        command.current_dir(self.0.path()).env("TMPDIR", self.0.path()).args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        output
    }

    /// Exports the game, and gives the file's path.
    fn export(&self, name: &str, flags: &str) -> PathBuf {
        self.run(&format!("export game.json --output {name} {flags}"));
        self.path(name)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}
