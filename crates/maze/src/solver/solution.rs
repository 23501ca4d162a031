use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Grid, Size};

use super::cell_states::{CellStates, bit};
use crate::{Cost, format};

/// What a finished search found.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Solution {
    pub(super) path: Vec<Cell>,
    pub(super) cost: Cost,
    pub(super) visited: usize,
    pub(super) largest_frontier: usize,
    pub(super) marked: Marked,
}

/// The walls, and the cells that a search has marked.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) enum Marked {
    Many(CellStates),
    /// Copying the walls would take longer than such a search.
    Few(Arc<Grid>, Vec<Cell>),
}

impl Marked {
    fn size(&self) -> Size {
        match self {
            Self::Many(states) => states.size,
            Self::Few(grid, _) => grid.size(),
        }
    }

    fn to_states(&self) -> Cow<'_, CellStates> {
        match self {
            Self::Many(states) => Cow::Borrowed(states),
            Self::Few(grid, cells) => {
                let mut states = CellStates::new(grid);
                cells.iter().for_each(|&cell| states.set(cell, bit::MARKED));
                Cow::Owned(states)
            }
        }
    }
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

    /// What the path costs, if there is one: the cost of each cell entered, times √2 for an octile diagonal.
    pub fn path_cost(&self) -> Option<Cost> {
        (!self.path.is_empty()).then_some(self.cost)
    }

    /// How many cells the solver marked.
    pub fn visited(&self) -> usize {
        self.visited
    }

    /// The most cells that its stack, queue or heap held at once.
    pub fn largest_frontier(&self) -> usize {
        self.largest_frontier
    }

    /// What the marked matrix has for each cell of the maze: 0 passage, 1 wall, 2 path, 3 explored and given up.
    pub fn marks(&self) -> impl Fn(Cell) -> u8 + '_ {
        let (size, states) = (self.marked.size(), self.marked.to_states());
        let mut on_path = vec![false; size.id_count()];
        self.path.iter().for_each(|&cell| on_path[size.id(cell).index()] = true);
        move |cell| match states.get(cell) {
            _ if on_path[size.id(cell).index()] => 2,
            0 => 0,
            bit::WALL => 1,
            _ => 3,
        }
    }

    /// Writes the matrix of [`marks`](Self::marks).
    pub fn write_matrix(&self, out: impl Write, separator: char) -> io::Result<()> {
        let mark = self.marks();
        format::write_rows(out, self.marked.size(), Some(separator), |cell| char::from(b'0' + mark(cell)))
    }
}
