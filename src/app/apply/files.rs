//! Asking for a file, and doing with it what it was asked for.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Targets;
use crate::{
    app::{
        intent::{FileUse, Intent},
        mode::Mode,
    },
    files, level,
    maze::ReadOptions,
    replay::{Replay, ReplayError},
};

impl Targets<'_> {
    pub(super) fn ask_to_open(&mut self) -> Result<()> {
        self.ask_for_file(if *self.modes.mode == Mode::Maze { FileUse::OpenMaze } else { FileUse::OpenReplay })
    }

    pub(super) fn ask_to_save(&mut self) -> Result<()> {
        self.ask_for_file(match *self.modes.mode {
            Mode::Snake => FileUse::SaveReplay,
            Mode::Maze => FileUse::SaveMaze,
            Mode::Race => bail!("To save a game of the race, press Review over its board first"),
            Mode::Benchmark => {
                ensure!(self.modes.benchmark.finished.is_some(), "There are no results to save yet");
                FileUse::SaveResults("csv")
            }
        })
    }

    pub(super) fn ask_for_file(&mut self, file_use: FileUse) -> Result<()> {
        let stem = match (file_use, *self.modes.mode) {
            (FileUse::SaveMaze, _) => self.modes.maze.name.clone(),
            // Under the maze's own name, a picture of the search could replace it.
            (_, Mode::Maze) => format!("{}-{}", self.modes.maze.name, self.modes.maze.solver().name()),
            (FileUse::SaveResults(_), _) => "benchmark".to_owned(),
            _ => self.modes.snake.file_stem(),
        };
        self.dialog.ask(file_use, &stem);
        self.sheets.after_saving = None;
        self.modes.apply(Intent::FocusLost)
    }

    pub(super) fn use_file(&mut self, file_use: FileUse, path: &Path) -> Result<()> {
        let cannot = |verb: &str| format!("Cannot {verb} {}", path.display());
        match file_use {
            FileUse::Dropped => match Replay::open(path) {
                Ok(replay) => self.open_game(replay)?,
                Err(ReplayError::NotAReplay | ReplayError::TooLarge) => {
                    self.apply_or_ask(Intent::File(FileUse::OpenMaze, path.to_owned()), None)?;
                }
                Err(error) => return Err(error).with_context(|| cannot("open")),
            },
            FileUse::OpenReplay => self.open_game(Replay::open(path).with_context(|| cannot("open"))?)?,
            FileUse::SaveReplay => {
                self.modes.snake.replay().save(path).with_context(|| cannot("write"))?;
                self.notices.saved("the replay", path);
            }
            FileUse::OpenMaze => {
                self.modes.show(Mode::Maze)?;
                self.modes.maze.open(path.to_owned());
            }
            FileUse::SaveMaze => self.save_maze(path).with_context(|| cannot("write"))?,
            FileUse::OpenLevel { widen } => {
                let grid = level::read(path, &ReadOptions::default());
                let grid = grid.and_then(|grid| if widen { level::widen(&grid) } else { level::check(grid) });
                self.modes.apply(Intent::SetLevel(files::stem(path), grid.with_context(|| cannot("play on"))?))?;
            }
            FileUse::SaveResults(_) => {
                self.modes.benchmark.save(path).with_context(|| cannot("write"))?;
                self.notices.saved("the results", path);
            }
            FileUse::Export(_) => {
                self.clips.export(&self.modes, self.settings.preferences.palette.palette(), Some(path))?;
            }
        }
        Ok(())
    }

    /// A file that cannot hold all of the maze leaves it unsaved.
    fn save_maze(&mut self, path: &Path) -> Result<()> {
        let waiting = self.sheets.after_saving.take();
        let maze = &mut *self.modes.maze;
        if let Some(lost) = maze.editor.maze().save(path)? {
            self.notices.failure(&anyhow::anyhow!("Saved {}, but {lost}", path.display()));
            return Ok(());
        }
        maze.editor.mark_saved();
        maze.name = files::stem(path);
        self.notices.saved("the maze", path);
        waiting.map_or(Ok(()), |intent| self.apply_or_ask(intent, None))
    }
}
