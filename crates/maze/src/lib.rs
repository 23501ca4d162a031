//! Mazes: their file formats, generators and step-by-step solvers.
//!
//! ```
//! use tailchaser_maze::{Catalog, Maze, SearchOptions};
//!
//! let maze: Maze = "#####\n#S#E#\n#...#\n#####".parse()?;
//! let solution = Catalog::default().solver("bfs")?.solve(&maze, SearchOptions::default());
//! assert_eq!(solution.path_length(), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
extern crate tailchaser_common;

mod animation;
mod catalog;
mod compass;
mod cost;
pub mod editor;
mod ends;
mod format;
mod generator;
mod playback;
pub mod program;
mod solver;
mod terrain;

pub use animation::{Animation, AnimationSpec, Lane};
pub use catalog::{Catalog, SolverStats, UnknownName};
pub use compass::Compass;
pub use cost::Cost;
pub use format::{Format, ILLUSTRATION_KEYWORD, Loss, MAX_BYTES, ReadError, ReadOptions, SaveError};
pub use format::{ParsedMaze, ReadPurpose, Role, Symbol, SymbolGrid};
pub use generator::{Generation, Generator, GeneratorOptions, Rooms, TooSmall};
pub use playback::{Mark, Playback};
pub use solver::{Coordinates, Event, Frontier, Measure, Score, Search, Solution, Solver};
pub use solver::{Heuristic, Moves, Order, ParseOptionError, SearchOptions, Weight};
pub use terrain::CellKind;

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Grid, Size};

/// Walls, costs, an entrance and at least one exit. The entrance and the exits are always open cells.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Maze {
    /// Shared with clones and solutions until it is edited.
    grid: Arc<Grid>,
    entrance: Cell,
    /// In reading order, each once.
    exits: Vec<Cell>,
    terrain: terrain::Terrain,
    #[borsh(skip)]
    cache: solver::Cache,
}

/// Why a grid and its ends do not make a [`Maze`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// The entrance or an exit lies outside the grid.
    #[error("{}", tr!("the {end} {cell} is off the grid: rows go from 0 to {row} and columns from 0 to {column}", row = size.height() - 1, column = size.width() - 1))]
    OffGrid {
        /// `entrance` or `exit`.
        end: &'static str,
        /// Where it was put.
        cell: Cell,
        /// The size of the grid.
        size: Size,
    },
    /// The entrance or an exit lies in a wall.
    #[error("{}", tr!("the {end} {cell} is in a wall (a cell is row,column, counted from 0)"))]
    InWall {
        /// `entrance` or `exit`.
        end: &'static str,
        /// Where it was put.
        cell: Cell,
    },
    /// The list of exits is empty.
    #[error("{}", tr!("the maze has no exit"))]
    NoExit,
    /// There is nowhere to put the entrance.
    #[error("{}", tr!("every cell is a wall, so there is no open cell for the entrance"))]
    AllWall,
}

impl Maze {
    /// A maze whose search ends at any of `exits`.
    pub fn new(grid: Grid, entrance: Cell, exits: impl IntoIterator<Item = Cell>) -> Result<Self, MazeError> {
        let mut maze = Self::unchecked(grid, entrance, Vec::new());
        maze.set_ends(entrance, exits).map(|()| maze)
    }

    /// The ends are to be open cells, and the exits in reading order.
    fn unchecked(grid: Grid, entrance: Cell, exits: Vec<Cell>) -> Self {
        Self { grid: grid.into(), entrance, exits, terrain: Default::default(), cache: Default::default() }
    }

    /// Moves the entrance and the exits. If that fails, nothing has changed.
    pub fn set_ends(&mut self, entrance: Cell, exits: impl IntoIterator<Item = Cell>) -> Result<(), MazeError> {
        let mut exits: Vec<Cell> = exits.into_iter().collect();
        exits.sort_unstable();
        exits.dedup();
        if exits.is_empty() {
            return Err(MazeError::NoExit);
        }
        for (end, cell) in
            [(tr!("entrance"), entrance)].into_iter().chain(exits.iter().map(|&exit| (tr!("exit"), exit)))
        {
            if !self.size().contains(cell) {
                return Err(MazeError::OffGrid { end, cell, size: self.size() });
            }
            if self.grid.is_wall(cell) {
                return Err(MazeError::InWall { end, cell });
            }
        }
        (self.entrance, self.exits) = (entrance, exits);
        Ok(())
    }

    /// The 6x6 maze that backtracking solves in fifteen steps.
    pub fn classroom() -> Self {
        let text = "1 1 1 1 1 1\n1 0 1 0 1 1\n1 0 1 0 0 1\n1 0 0 0 1 1\n1 0 1 0 0 1\n1 1 1 1 1 1\n";
        text.parse().expect("the embedded maze is valid")
    }

    /// The walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The size of the whole grid, walls included.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Where a search begins.
    pub fn entrance(&self) -> Cell {
        self.entrance
    }

    /// Where a search may end, in reading order.
    pub fn exits(&self) -> &[Cell] {
        &self.exits
    }

    /// Whether `cell` is one of the exits.
    pub fn is_exit(&self, cell: Cell) -> bool {
        self.exits.binary_search(&cell).is_ok()
    }
}
