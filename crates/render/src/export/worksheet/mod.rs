//! Mazes to solve on paper, with their answers, as a PDF.

mod drawn_font;
mod page;
mod paper;

use std::io::Write;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::seed::Seed;
use tailchaser_maze::{Catalog, Event, Generator, GeneratorOptions, Maze, Playback, SearchOptions, Solver};

pub use self::paper::Paper;
use super::{ExportError, Result};

/// Seeds to try for each maze. The smallest sizes have only a few mazes that will do.
const TRIES_PER_MAZE: usize = 300;

/// What to print.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Worksheet {
    pub count: usize,
    pub generator: Generator,
    /// With the first seed to try.
    pub maze: GeneratorOptions,
    pub solver: Solver,
    pub search: SearchOptions,
    pub paper: Paper,
}

impl Worksheet {
    pub const MAX_COUNT: usize = 200;
    /// The cells of a larger maze are too small to write in.
    pub const SIDES: std::ops::RangeInclusive<u16> = 5..=21;

    /// All different, and each with a dead end that backtracking enters.
    pub fn mazes(&self) -> Result<Vec<(Seed, Maze)>> {
        let (size, count) = (self.maze.size, self.count);
        let refuse = |cause: String| Err(ExportError::OutOfRange(cause));
        if ![size.width(), size.height()].iter().all(|side| Self::SIDES.contains(side)) {
            let (least, most) = Self::SIDES.into_inner();
            return refuse(tr!("a worksheet's mazes are from {least}x{least} to {most}x{most}, and not {size}"));
        }
        if !(1..=Self::MAX_COUNT).contains(&count) {
            return refuse(tr!("a worksheet has from 1 to {most} mazes", most = Self::MAX_COUNT));
        }
        let (catalog, mut mazes) = (Catalog::default(), Vec::<(Seed, Maze)>::new());
        let needs_backtracking = |maze: &Maze| {
            let mut has_popped = false;
            let listener = |event| has_popped |= matches!(event, Event::Pop(_));
            catalog.solver("backtrack").map(|solver| solver.watch(maze, self.search, listener)).is_ok() && has_popped
        };
        for seed in (0..(count * TRIES_PER_MAZE) as u64).map(|step| Seed(self.maze.seed.0.wrapping_add(step))) {
            let maze = self.generator.generate(GeneratorOptions { seed, ..self.maze }).ok();
            let is_new = |maze: &Maze| mazes.iter().all(|(_, other)| other != maze);
            mazes.extend(maze.filter(|maze| needs_backtracking(maze) && is_new(maze)).map(|maze| (seed, maze)));
            if mazes.len() == count {
                return Ok(mazes);
            }
        }
        refuse(tr!(
            "only {count} different {size} mazes that need backtracking were found: choose a larger size",
            count = mazes.len()
        ))
    }

    /// The exercises come first, and the answers begin on a new page.
    pub fn write(&self, mut destination: impl Write) -> Result<()> {
        let searches: Vec<(Seed, Playback)> = self
            .mazes()?
            .into_iter()
            .map(|(seed, maze)| (seed, Playback::new(&maze, &self.solver, self.search)))
            .collect();
        Ok(destination.write_all(&self.paper.document(page::all(self, searches)))?)
    }
}
