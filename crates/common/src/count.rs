//! Counts with their nouns, as in `1 move` and `1,200 moves`, for the things that many sentences count.

/// Any kind of whole number, as [`plural!`] needs it.
pub fn whole(count: impl TryInto<u64>) -> u64 {
    count.try_into().unwrap_or_default()
}

/// Of a snake, or along a path.
pub fn moves(count: impl TryInto<u64>) -> String {
    plural!(count, "{n} move", "{n} moves")
}

/// Of a board or a maze.
pub fn cells(count: impl TryInto<u64>) -> String {
    plural!(count, "{n} cell", "{n} cells")
}

/// Cells that hold neither a wall nor the snake.
pub fn free_cells(count: impl TryInto<u64>) -> String {
    plural!(count, "{n} free cell", "{n} free cells")
}

/// Of an algorithm.
pub fn steps(count: impl TryInto<u64>) -> String {
    plural!(count, "{n} step", "{n} steps")
}

/// Of Snake.
pub fn games(count: impl TryInto<u64>) -> String {
    plural!(count, "{n} game", "{n} games")
}

/// Eaten, or on the board.
pub fn foods(count: impl TryInto<u64>) -> String {
    plural!(count, "{n} food", "{n} foods")
}
