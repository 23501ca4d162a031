use std::fmt;

use tailchaser_grid::{Cell, Direction, Size};

/// One of the eight directions. The first four are numbered as a [`Direction`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
#[expect(missing_docs, reason = "the names of the directions say it all")]
pub enum Compass {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Compass {
    pub(crate) const ALL: [Self; 8] =
        [Self::Up, Self::Down, Self::Left, Self::Right, Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// The direction that changes the row and the column by these signs.
    pub(crate) fn of(rows: i32, columns: i32) -> Option<Self> {
        const AROUND: [[Option<Compass>; 3]; 3] = [
            [Some(Compass::UpLeft), Some(Compass::Up), Some(Compass::UpRight)],
            [Some(Compass::Left), None, Some(Compass::Right)],
            [Some(Compass::DownLeft), Some(Compass::Down), Some(Compass::DownRight)],
        ];
        AROUND[(rows.signum() + 1) as usize][(columns.signum() + 1) as usize]
    }

    /// The first step from one cell towards another, however far that is.
    pub fn towards(from: Cell, to: Cell) -> Option<Self> {
        Self::of(i32::from(to.row) - i32::from(from.row), i32::from(to.column) - i32::from(from.column))
    }

    /// The step from a cell to its neighbour.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::towards(from, to).filter(|direction| direction.step(from) == to)
    }

    /// The change in row and in column. A table, because a branch would be mispredicted at every bend.
    pub const fn offset(self) -> (i32, i32) {
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ if self.is_diagonal() { 3 } else { 1 }]
    }

    /// Whether it changes both the row and the column.
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= Self::UpLeft as u8
    }

    /// The vertical and the horizontal part of a diagonal.
    pub(crate) fn parts(self) -> Option<[Self; 2]> {
        let (rows, columns) = self.offset();
        Some([Self::of(rows, 0)?, Self::of(0, columns)?])
    }

    /// The next cell in this direction. Past the top or the left it wraps round, and so lies outside any grid.
    pub fn step(self, cell: Cell) -> Cell {
        self.leap(cell, 1)
    }

    pub(crate) fn leap(self, cell: Cell, steps: u16) -> Cell {
        let (rows, columns) = self.offset();
        let moved = |at: u16, by: i32| at.wrapping_add((by as u16).wrapping_mul(steps));
        Cell::new(moved(cell.row, rows), moved(cell.column, columns))
    }

    /// What a step adds to the id of a cell, wrapping round.
    pub(crate) fn id_offset(self, size: Size) -> usize {
        let (rows, columns) = self.offset();
        (rows as isize * size.stride() as isize + columns as isize) as usize
    }
}

impl From<Direction> for Compass {
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

impl Compass {
    /// Its name in the current language. `Display` gives the one that programs use.
    pub fn in_words(self) -> &'static str {
        tr!(NAMES[self as usize])
    }
}

const NAMES: [&str; 8] = [
    msgid!("up"),
    msgid!("down"),
    msgid!("left"),
    msgid!("right"),
    msgid!("up-left"),
    msgid!("up-right"),
    msgid!("down-left"),
    msgid!("down-right"),
];

impl fmt::Display for Compass {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(NAMES[*self as usize])
    }
}

/// Every cell on the straight and diagonal lines that join each of `corners` to the next.
pub(super) fn cells_along(corners: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
    let mut last = None;
    corners.flat_map(move |to| {
        let from = last.replace(to).unwrap_or(to);
        let steps = from.row.abs_diff(to.row).max(from.column.abs_diff(to.column));
        // The first corner is a line of one cell, in any direction.
        let back = Compass::towards(to, from).unwrap_or(Compass::Up);
        (0..steps.max(1)).rev().map(move |steps| back.leap(to, steps))
    })
}
