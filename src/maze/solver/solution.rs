use std::{
    fmt,
    io::{self, Write},
};

use super::trail::{Trail, bit};
use crate::{grid::Cell, maze::format};

/// What a finished search found.
#[derive(Clone)]
#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Solution {
    pub(super) path: Vec<Cell>,
    pub(super) visited: usize,
    pub(super) largest_frontier: usize,
    pub(super) trail: Trail,
}

impl Solution {
    /// The cells from the entrance to an exit, both included. Empty if there is no path.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// The moves on the path, if there is one.
    pub fn path_length(&self) -> Option<usize> {
        self.path.len().checked_sub(1)
    }

    /// How many cells the solver marked.
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// The most cells that its stack, queue or heap held at once.
    pub fn largest_frontier(&self) -> usize {
        self.largest_frontier
    }

    /// Writes the marked matrix: 0 passage, 1 wall, 2 path, 3 explored and given up.
    pub fn write_matrix(&self, out: impl Write, separator: char) -> io::Result<()> {
        format::write_rows(out, self.trail.size, Some(separator), |cell| match self.trail.get(cell) {
            0 => '0',
            bit::WALL => '1',
            byte if byte & bit::ON_PATH != 0 => '2',
            _ => '3',
        })
    }

    /// `cell`, the cell that it was reached from, and so on back to where the search began.
    pub(in crate::maze) fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.trail.way_back(cell)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Solution");
        fields.field("path_length", &self.path_length()).field("visited", &self.visited).finish_non_exhaustive()
    }
}
