use std::{fmt, num::IntErrorKind, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Cell, Direction};

/// The width and height of a grid, each from 1 to [`Size::MAX_SIDE`]: `18x8` in text, or `30` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, BorshSerialize, BorshDeserialize)]
pub struct Size {
    width: u16,
    height: u16,
}

/// Why something is not a [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The text has the wrong form.
    #[error("{}", tr!("a size is WIDTHxHEIGHT, such as 18x8, or one number for a square"))]
    Malformed,
    /// A side is zero or too long.
    #[error("{}", tr!("each side must be from 1 to {most}", most = Size::MAX_SIDE))]
    OutOfRange,
}

/// A cell's index in a flat array that has a one-cell edge all round, so that stepping to a
/// neighbour needs no test for leaving the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellId(u32);

impl CellId {
    /// The id with this [`index`](Self::index).
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its index in an array of [`Size::id_count`] items.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Size {
    /// The longest side of any grid. Snake boards have a lower limit.
    pub const MAX_SIDE: u16 = 8192;

    /// A size, if both sides are in range.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        let side = |length| {
            u16::try_from(length).ok().filter(|side| (1..=Self::MAX_SIDE).contains(side)).ok_or(SizeError::OutOfRange)
        };
        Ok(Self { width: side(width)?, height: side(height)? })
    }

    /// The nearest size whose sides are in range.
    pub const fn clamped(width: u16, height: u16) -> Self {
        const fn side(length: u16) -> u16 {
            match length {
                0 => 1,
                1..=Size::MAX_SIDE => length,
                _ => Size::MAX_SIDE,
            }
        }
        Self { width: side(width), height: side(height) }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u16 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u16 {
        self.height
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.column < self.width
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |column| Cell::new(row, column)))
    }

    /// The index among [`cells`](Self::cells) of one that lies inside.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.width as usize + cell.column as usize
    }

    /// The cell next to `cell`, unless that lies outside.
    #[inline]
    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (rows, columns) = direction.offset();
        let row = cell.row.checked_add_signed(rows as i16)?;
        let column = cell.column.checked_add_signed(columns as i16)?;
        Some(Cell::new(row, column)).filter(|&next| self.contains(next))
    }

    /// The distance in the flat array from one row to the next.
    #[inline]
    pub const fn stride(self) -> usize {
        self.width as usize + 2
    }

    /// The length of an array indexed by [`CellId`].
    #[inline]
    pub const fn id_count(self) -> usize {
        self.stride() * (self.height as usize + 2)
    }

    /// The id of a cell that lies inside.
    #[inline]
    pub const fn id(self, cell: Cell) -> CellId {
        CellId::from_index((cell.row as usize + 1) * self.stride() + cell.column as usize + 1)
    }

    /// The cell of an id that is not on the edge.
    #[inline]
    pub const fn cell(self, id: CellId) -> Cell {
        let stride = self.stride() as u32;
        Cell::new((id.0 / stride - 1) as u16, (id.0 % stride - 1) as u16)
    }

    /// The id next to one that is not on the edge.
    #[inline]
    pub const fn step(self, id: CellId, direction: Direction) -> CellId {
        let stride = self.stride() as u32;
        CellId(match direction {
            Direction::Up => id.0 - stride,
            Direction::Down => id.0 + stride,
            Direction::Left => id.0 - 1,
            Direction::Right => id.0 + 1,
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |part: &str| {
            part.trim().parse::<usize>().map_err(|error| match error.kind() {
                IntErrorKind::PosOverflow => SizeError::OutOfRange,
                _ => SizeError::Malformed,
            })
        };
        Self::new(side(width)?, side(height)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_as_people_type_them() {
        for text in ["18x8", "18X8", " 18 x 8 ", "18×8"] {
            assert_eq!(text.parse(), Size::new(18, 8), "{text}");
        }
        assert_eq!("30".parse(), Size::new(30, 30));
        for text in ["", "x", "3x", "3x4x5", "-3", "3.5"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError::Malformed), "{text}");
        }
        for text in ["0", "8193x4", "99999999999999999999999"] {
            assert_eq!(text.parse::<Size>(), Err(SizeError::OutOfRange), "{text}");
        }
    }

    #[test]
    fn ids_and_cells_agree_on_neighbours() {
        let size = Size::new(5, 3).unwrap();
        for cell in size.cells() {
            assert_eq!(size.cell(size.id(cell)), cell);
            for (direction, id) in crate::Topology::flat(size).around(size.id(cell)) {
                if let Some(next) = size.neighbour(cell, direction) {
                    assert_eq!(size.id(next), id);
                    assert_eq!(cell.direction_to(next), Some(direction));
                }
            }
        }
    }
}
