use std::{fmt, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::Direction;

/// A square of a grid, counted from 0 at the top left: `row,column` in text, `[row, column]` in JSON.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(from = "[u16; 2]", into = "[u16; 2]")]
pub struct Cell {
    /// Counted downwards.
    pub row: u16,
    /// Counted to the right.
    pub column: u16,
}

impl Cell {
    /// The cell at `row`, `column`.
    #[inline]
    pub const fn new(row: u16, column: u16) -> Self {
        Self { row, column }
    }

    /// The number of moves to `other` on an empty grid.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.column.abs_diff(other.column))
    }

    /// The direction in which `other` lies, if it is a neighbour.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let rows = i32::from(other.row) - i32::from(self.row);
        let columns = i32::from(other.column) - i32::from(self.column);
        Direction::ALL.into_iter().find(|direction| direction.offset() == (rows, columns))
    }
}

impl From<[u16; 2]> for Cell {
    fn from([row, column]: [u16; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Cell> for [u16; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.column]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.row, self.column)
    }
}

/// Text that does not name a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("a cell is ROW,COLUMN, counted from 0, such as 4,1"))]
#[non_exhaustive]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare = text.trim().trim_matches(['(', ')', '[', ']']);
        let (row, column) = bare.split_once(',').ok_or(ParseCellError)?;
        let number = |part: &str| part.trim().parse().map_err(|_| ParseCellError);
        Ok(Self::new(number(row)?, number(column)?))
    }
}
