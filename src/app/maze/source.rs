//! Where a new maze comes from: a generator, a file, the clipboard or a blank sheet.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context, Result};

use super::{MazeMode, suited_speed};
use crate::{
    app::job::Job,
    files,
    game::Seed,
    grid::{Cell, Grid, Size},
    launch::MazeOpening,
    maze::{Maze, ReadOptions},
    scene::MazeView,
};

const USUAL_SIZE: Size = Size::clamped(21, 21);
const BLANK_SIZE: Size = Size::clamped(15, 15);

/// A maze and its name, on their way.
pub(super) type Incoming = Job<Result<(Maze, String)>>;

/// What the next generated maze is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) struct Recipe {
    /// A place in the catalog.
    pub generator: usize,
    pub size: Size,
    pub seed: Seed,
    pub loop_percent: u8,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { generator: 0, size: USUAL_SIZE, seed: Seed(1), loop_percent: 0 }
    }
}

impl MazeMode {
    pub fn open(&mut self, path: PathBuf) {
        self.load(move || {
            let maze = Maze::open(&path, &ReadOptions::default());
            Ok((maze.with_context(|| format!("Cannot open {}", path.display()))?, files::stem(&path)))
        });
    }

    pub fn paste(&mut self, text: String) {
        self.load(move || Ok((text.parse().context("Cannot paste that as a maze")?, "pasted".to_owned())));
    }

    fn load(&mut self, read: impl FnOnce() -> Result<(Maze, String)> + Send + 'static) {
        (self.incoming, self.generates_next) = (Some(Job::spawn(read)), false);
    }

    /// A huge maze takes seconds, so presses that come meanwhile do not each start a thread.
    pub(super) fn generate(&mut self) {
        let Recipe { generator, size, seed, loop_percent } = self.recipe;
        let Some(generator) = self.catalog.generators().get(generator).cloned() else { return };
        self.generates_next = self.is_loading();
        self.incoming.get_or_insert_with(|| {
            Job::spawn(move || {
                let maze = generator.generate(size, seed, loop_percent).context("Cannot generate that maze")?;
                Ok((maze, format!("{}-{size}-seed-{seed}", generator.name())))
            })
        });
    }

    pub(super) fn start_blank(&mut self) -> Result<()> {
        let (mut grid, last) = (Grid::open(BLANK_SIZE), BLANK_SIZE.width() - 1);
        let is_outer = |cell: &Cell| [cell.row, cell.column].iter().any(|&line| line == 0 || line == last);
        BLANK_SIZE.cells().filter(is_outer).for_each(|cell| grid.set_wall(cell, true));
        self.replace(Maze::new(grid, Cell::new(1, 1), [Cell::new(last - 1, last - 1)])?, "maze".to_owned());
        Ok(())
    }

    pub(super) fn start_classroom(&mut self) {
        let MazeOpening { maze, name, .. } = MazeOpening::default();
        self.replace(maze, name);
    }

    /// Takes in the maze that was on its way, and says whether one came.
    pub(super) fn take_incoming(&mut self) -> Result<bool> {
        let Some(mut job) = self.incoming.take_if(|job| job.is_over_within(Duration::from_millis(4))) else {
            return Ok(false);
        };
        if self.generates_next {
            self.generate();
            return Ok(false);
        }
        let (maze, name) = job.poll().context("Cannot make that maze: its generator crashed")??;
        self.replace(maze, name);
        Ok(true)
    }

    /// The new maze can be had again from where it came, so it counts as saved.
    fn replace(&mut self, maze: Maze, name: String) {
        if maze.size() != self.editor.maze().size() {
            (self.clock.speed, self.view) = (suited_speed(maze.size()), MazeView::default());
        }
        self.editor.replace(maze);
        self.editor.mark_saved();
        (self.name, self.drag, self.incoming) = (name, None, None);
        self.drop_stale_searches();
    }
}
