use tailchaser_grid::Cell;

use super::BoardError;

/// Why some cells are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The grid is no Snake board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The snake has fewer than two cells.
    #[error("{}", tr!("the snake must be at least 2 long"))]
    TooShort,
    /// A cell of the snake, or the food, is on a wall, on the snake or off the board.
    #[error("{}", tr!("{cell} is not a free cell", cell = _0))]
    NotFree(Cell),
    /// A further food is put where there is one already.
    #[error("{}", tr!("{cell} has a food already", cell = _0))]
    HasFood(Cell),
    /// Two cells in a row of the snake are not neighbours.
    #[error("{}", tr!("the snake is broken between {cell} and {next}", cell = _0, next = _1))]
    Broken(Cell, Cell),
}
