//! Where the entrance and the exit go when nothing says.

use super::{Maze, MazeError};
use crate::grid::{Cell, Grid, Size};

/// The cells of the outer ring, in reading order.
pub(super) fn edge(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.height()).flat_map(move |row| {
        let whole_row = row == 0 || row == size.height() - 1;
        let step = if whole_row { 1 } else { usize::from(size.width() - 1).max(1) };
        (0..size.width()).step_by(step).map(move |column| Cell::new(row, column))
    })
}

/// The outer wall's openings if it has exactly two, and otherwise the first and the last open cell.
fn usual(grid: &Grid) -> Option<(Cell, Cell)> {
    let size = grid.size();
    let is_open = |cell: &Cell| !grid.is_wall(*cell);
    if let [first, second] = edge(size).filter(is_open).take(3).collect::<Vec<_>>()[..] {
        return Some((first, second));
    }
    let mut backwards =
        (0..size.height()).rev().flat_map(|row| (0..size.width()).rev().map(move |column| Cell::new(row, column)));
    Some((grid.floor().next()?, backwards.find(is_open)?))
}

impl Maze {
    /// A maze with the usual ends in place of those that are not given.
    pub(super) fn with_usual_ends(grid: Grid, entrance: Option<Cell>, mut exits: Vec<Cell>) -> Result<Self, MazeError> {
        let (first, last) = usual(&grid).ok_or(MazeError::AllWall)?;
        let entrance = entrance.unwrap_or(if exits.contains(&first) { last } else { first });
        if exits.is_empty() {
            exits.push(if entrance == last { first } else { last });
        }
        Self::new(grid, entrance, exits)
    }

    /// Whether a file that holds only the walls opens as this maze.
    pub(super) fn has_usual_ends(&self) -> bool {
        usual(&self.grid).is_some_and(|(first, last)| self.entrance == first && self.exits == [last])
    }
}
