//! Cells, directions, sizes and walls: what Snake boards and mazes share.
//!
//! Small functions are `#[inline]`, because the hottest loops of the strategies and solvers call them from other
//! crates, and an incremental build with no LTO inlines nothing across crates unless told to.

#[macro_use]
extern crate tailchaser_common;

mod cell;
mod direction;
pub mod pathfinding;
mod size;
mod topology;

use borsh::{BorshDeserialize, BorshSerialize};

pub use cell::{Cell, ParseCellError};
pub use direction::Direction;
pub use size::{CellId, Size, SizeError};
pub use topology::Topology;

/// A rectangle of floor and wall cells. Everything outside it counts as wall.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Grid {
    size: Size,
    /// Indexed by [`CellId`], so it includes the solid edge.
    walls: Vec<bool>,
    start: Option<Cell>,
}

impl Grid {
    /// A grid that is all floor.
    pub fn open(size: Size) -> Self {
        let mut grid = Self::solid(size);
        for row in 0..size.height() {
            let first = size.id(Cell::new(row, 0)).index();
            grid.walls[first..first + usize::from(size.width())].fill(false);
        }
        grid
    }

    /// A grid that is all wall.
    pub fn solid(size: Size) -> Self {
        Self { size, walls: vec![true; size.id_count()], start: None }
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is a wall or lies outside the grid.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.size.contains(cell) || self.walls[self.size.id(cell).index()]
    }

    /// Makes `cell` wall or floor. A cell outside the grid stays a wall.
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) {
        if self.size.contains(cell) {
            self.walls[self.size.id(cell).index()] = wall;
        }
    }

    /// The wall cells, in reading order.
    pub fn walls(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| self.is_wall(cell))
    }

    /// The floor cells, in reading order.
    pub fn floor(&self) -> impl Iterator<Item = Cell> + '_ {
        self.size.cells().filter(|&cell| !self.is_wall(cell))
    }

    /// Where a level's file puts the snake's head.
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Sets or clears the [`start`](Self::start).
    pub fn set_start(&mut self, start: Option<Cell>) {
        self.start = start;
    }

    /// Whether each [`CellId`] is a wall.
    #[inline]
    pub fn wall_ids(&self) -> &[bool] {
        &self.walls
    }
}
