//! Walls to play Snake among: from any maze file, or bundled.

use std::io::Read;

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Direction, Grid, Size, Topology};
use tailchaser_maze::{Maze, ReadError, ReadOptions, ReadPurpose, SymbolGrid};
use tailchaser_snake::{
    game::{BoardError, Game, MAX_SIDE, Rules, Seed},
    strategy::is_guaranteed,
};

/// Why something is not a level.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LevelError {
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("{}", tr!("it is too large: it is {size}, and a level is at most {most}x{most}", most = MAX_SIDE, size = _0))]
    TooLarge(Size),
    #[error("{}", tr!("it is too large to widen: it is {size}, and at most {half}x{half} can be doubled", size = _0, half = MAX_SIDE / 2))]
    TooLargeToWiden(Size),
    #[error(transparent)]
    Unplayable(#[from] BoardError),
}

/// A level that comes with the program. It is made of aligned 2x2 blocks, so it can always be won.
pub(crate) struct Bundled {
    pub name: &'static str,
    /// One line on its shape.
    pub summary: &'static str,
    text: &'static str,
}

macro_rules! bundled {
    ($($name:literal: $summary:expr,)*) => {
        &[$(Bundled { name: $name, summary: $summary, text: include_str!(concat!("../assets/levels/", $name, ".txt")) }),*]
    };
}

pub(crate) const BUNDLED: &[Bundled] = bundled![
    "pillars": msgid!("A hall of pillars round a court"),
    "rooms": msgid!("Six rooms, joined by doors"),
    "arena": msgid!("A walled field with two gates"),
    "spiral": msgid!("One long wall that winds to the middle"),
    "heart": msgid!("An open floor in the shape of a heart"),
];

impl Bundled {
    /// The level of this name, in any letter case.
    pub fn find(name: &str) -> Option<&'static Self> {
        BUNDLED.iter().find(|level| level.name.eq_ignore_ascii_case(name.trim()))
    }

    pub fn grid(&self) -> Grid {
        self.text.parse::<Maze>().expect("the embedded levels are valid").grid().clone()
    }
}

/// The walls of any maze file, not yet [`playable`]. The snake starts on the mark of the entrance, if there is one.
pub(crate) fn read(source: impl Read, options: &ReadOptions) -> Result<Grid, LevelError> {
    let symbols = SymbolGrid::read(source, options, ReadPurpose::Level)?;
    Ok(with_start(symbols.maze()?.grid(), symbols.marked_entrance()))
}

/// The level [widened](widen), or [checked](check) as it is.
pub(crate) fn playable(grid: Grid, widens: bool) -> Result<Grid, LevelError> {
    if widens { widen(&grid) } else { check(grid) }
}

/// The same walls, with the snake starting at `start` unless fewer than three cells are joined there.
///
/// The game would pass over such a start too, but not once [`widen`] has made a small room of it.
pub(crate) fn with_start(walls: &Grid, start: Option<Cell>) -> Grid {
    // The rules are not known yet, and with wrapping there is the most room.
    let topology = Topology { size: walls.size(), wraps: true };
    let floor_around = |cell| {
        let neighbours = Direction::ALL.into_iter().filter_map(move |direction| topology.neighbour(cell, direction));
        neighbours.filter(|&next| !walls.is_wall(next))
    };
    let has_room = |&start: &Cell| floor_around(start).chain([start]).any(|cell| floor_around(cell).count() > 1);
    let mut level = walls.clone();
    level.set_start(start.filter(has_room));
    level
}

/// The same walls, if Snake can be played among them.
pub(crate) fn check(grid: Grid) -> Result<Grid, LevelError> {
    if grid.size().width().max(grid.size().height()) > MAX_SIDE {
        return Err(LevelError::TooLarge(grid.size()));
    }
    Game::new(&grid, Seed(0))?;
    Ok(grid)
}

/// A checked level with a 2x2 block for each cell, so that a snake can turn round in any passage.
pub(crate) fn widen(grid: &Grid) -> Result<Grid, LevelError> {
    let (width, height) = (grid.size().width(), grid.size().height());
    if width.max(height) > MAX_SIDE / 2 {
        return Err(LevelError::TooLargeToWiden(grid.size()));
    }
    let mut wide = Grid::open(Size::clamped(2 * width, 2 * height));
    for cell in wide.size().cells() {
        wide.set_wall(cell, grid.is_wall(Cell::new(cell.row / 2, cell.column / 2)));
    }
    wide.set_start(grid.start().map(|start| Cell::new(2 * start.row, 2 * start.column + 1)));
    check(wide)
}

/// Whether `cycle`, `shortcut` and `planner` are certain to win a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Guarantee {
    Holds,
    /// No tour of the level was found, but it has one once it is [widened](widen).
    IfWidened,
    None,
}

/// What can be promised of a checked level. It searches for a tour, so ask once for each level.
pub(crate) fn guarantee(grid: &Grid, rules: Rules) -> Guarantee {
    if is_guaranteed(grid, rules) {
        Guarantee::Holds
    } else if widen(grid).is_ok_and(|wide| is_guaranteed(&wide, rules)) {
        Guarantee::IfWidened
    } else {
        Guarantee::None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bundled_levels_are_joined_up_blocks_read_as_they_are_drawn() {
        for level in BUNDLED {
            let grid = check(level.grid()).unwrap();
            let drawn = level.text.lines().flat_map(str::chars).map(|letter| letter == '#');
            assert!(grid.size().cells().map(|cell| grid.is_wall(cell)).eq(drawn), "{}", level.name);
            let block = |cell: Cell| {
                [0, 1].map(|down| [0, 1].map(|across| grid.is_wall(Cell::new(cell.row ^ down, cell.column ^ across))))
            };
            assert!(grid.floor().all(|cell| block(cell) == [[false; 2]; 2]), "{}", level.name);
            assert_eq!(Game::new(&grid, Seed(1)).unwrap().position().grid(), &grid, "{}", level.name);
        }
    }
}
