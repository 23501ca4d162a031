//! What a search leaves behind in each cell, one byte to a cell.

use std::iter;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Grid, Size};

use crate::Compass;

/// An open cell that the search has not reached is 0. Otherwise these bits are set.
pub(super) mod bit {
    pub const WALL: u8 = 1;
    pub const MARKED: u8 = 1 << 1;
    pub const IN_FRONTIER: u8 = 1 << 2;
    /// Another cell was reached from this one.
    pub const IS_ORIGIN: u8 = 1 << 3;
    /// The three highest bits hold the direction of the step that reached it.
    pub const HAS_ORIGIN: u8 = 1 << 4;
}

const ORIGIN_SHIFT: u8 = 5;

/// The state of a cell that has been reached, by a step in this direction or from nowhere.
#[inline]
pub(super) fn reached(direction: Option<Compass>) -> u8 {
    bit::MARKED | direction.map_or(0, |direction| bit::HAS_ORIGIN | (direction as u8) << ORIGIN_SHIFT)
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(super) struct CellStates {
    pub size: Size,
    /// Indexed by cell id.
    pub bytes: Vec<u8>,
}

impl CellStates {
    pub fn new(grid: &Grid) -> Self {
        Self { size: grid.size(), bytes: grid.wall_ids().iter().map(|&wall| u8::from(wall) * bit::WALL).collect() }
    }

    pub fn get(&self, cell: Cell) -> u8 {
        if self.size.contains(cell) { self.bytes[self.size.id(cell).index()] } else { bit::WALL }
    }

    pub fn has(&self, cell: Cell, bit: u8) -> bool {
        self.get(cell) & bit != 0
    }

    /// Changes the byte of a cell that lies inside.
    pub fn set(&mut self, cell: Cell, byte: u8) {
        self.bytes[self.size.id(cell).index()] = byte;
    }

    /// `cell`, the cell that it was reached from, and so on back to where the search began.
    pub fn path_back(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        // A table, because a branch on the direction would be mispredicted at every bend.
        let offsets = Compass::ALL.map(Compass::offset);
        iter::successors(Some(cell), move |&cell| {
            let byte = self.get(cell);
            let (rows, columns) = offsets[usize::from(byte >> ORIGIN_SHIFT)];
            let origin = Cell::new(cell.row.wrapping_sub(rows as u16), cell.column.wrapping_sub(columns as u16));
            (byte & bit::HAS_ORIGIN != 0).then_some(origin)
        })
    }
}
