use crate::{grid::Cell, maze::Maze};

/// With more exits than this, measuring to each would cost more than the estimate saves.
const MOST_EXITS: usize = 32;

/// The moves from a cell to the nearest exit if there were no walls. It never overestimates.
pub(super) enum Estimate<'a> {
    Exits(&'a [Cell]),
    /// The corners of a rectangle that holds all the exits.
    Bounds(Cell, Cell),
}

impl<'a> Estimate<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        match maze.exits() {
            exits @ [first, .., last] if exits.len() > MOST_EXITS => {
                let widen = |(left, right): (u16, u16), exit: &Cell| (left.min(exit.column), right.max(exit.column));
                let (left, right) = exits.iter().fold((u16::MAX, 0), widen);
                Self::Bounds(Cell::new(first.row, left), Cell::new(last.row, right))
            }
            exits => Self::Exits(exits),
        }
    }

    pub fn at(&self, cell: Cell) -> u32 {
        match *self {
            Self::Exits(exits) => exits.iter().map(|&exit| cell.distance(exit)).min().unwrap_or(0),
            Self::Bounds(low, high) => {
                cell.distance(Cell::new(cell.row.clamp(low.row, high.row), cell.column.clamp(low.column, high.column)))
            }
        }
    }
}
