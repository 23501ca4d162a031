//! The walls as bits, by row and by column, so that a straight jump looks at dozens of cells at once.

use std::sync::OnceLock;

use tailchaser_grid::{Cell, Grid};

use crate::Compass;

/// The cells that one read of eight bytes is sure to hold, less one to compare the last with.
const STRIDE: usize = 56;
/// Bits of wall before and after each line, so that no read runs off it.
const MARGIN: usize = 64;

/// Made when a maze is first searched by jumps, and kept with it. It is no part of the maze's value.
#[derive(Clone, Debug, Default)]
pub(crate) struct WallBitsCache(OnceLock<Box<WallBits>>);

impl WallBitsCache {
    pub(super) fn of(&self, grid: &Grid) -> &WallBits {
        self.0.get_or_init(|| Box::new(WallBits::new(grid)))
    }
}

impl PartialEq for WallBitsCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for WallBitsCache {}

#[derive(Clone, Debug)]
pub(super) struct WallBits {
    rows: Bits,
    columns: Bits,
}

/// Lines with a bit set for each wall, and a solid one before the first and after the last.
#[derive(Clone, Debug)]
struct Bits {
    bytes: Vec<u8>,
    bytes_per_line: usize,
}

impl WallBits {
    fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let (mut rows, mut columns) =
            (Bits::solid(size.height(), size.width()), Bits::solid(size.width(), size.height()));
        for cell in grid.floor() {
            rows.open(cell.row, cell.column);
            columns.open(cell.column, cell.row);
        }
        Self { rows, columns }
    }

    /// How many steps lead straight from `cell` to the first that is a wall or beside the end of one, and whether
    /// it is a wall. A search that `cuts_corners` turns at the last cell beside a wall, and any other just past it.
    #[inline]
    pub fn run(&self, cell: Cell, direction: Compass, cuts_corners: bool) -> (u16, bool) {
        match direction {
            Compass::Right => self.rows.run::<true>(cell.row, cell.column, cuts_corners),
            Compass::Left => self.rows.run::<false>(cell.row, cell.column, cuts_corners),
            Compass::Down => self.columns.run::<true>(cell.column, cell.row, cuts_corners),
            _ => self.columns.run::<false>(cell.column, cell.row, cuts_corners),
        }
    }
}

impl Bits {
    fn solid(lines: u16, length: u16) -> Self {
        let bytes_per_line = (usize::from(length) + 2 * MARGIN).div_ceil(8) + 1;
        Self { bytes: vec![u8::MAX; bytes_per_line * (usize::from(lines) + 2)], bytes_per_line }
    }

    fn open(&mut self, line: u16, at: u16) {
        let bit = usize::from(at) + MARGIN;
        self.bytes[(usize::from(line) + 1) * self.bytes_per_line + bit / 8] &= !(1 << (bit % 8));
    }

    /// The bits from `bit` on, or up to it. It is the lowest of them, or the highest.
    #[inline]
    fn read<const ONWARDS: bool>(&self, line: usize, bit: usize) -> u64 {
        let first = line * self.bytes_per_line + bit / 8 - if ONWARDS { 0 } else { 7 };
        let word = self.bytes[first..].first_chunk().map_or(u64::MAX, |&bytes| u64::from_le_bytes(bytes));
        if ONWARDS { word >> (bit % 8) } else { word << (7 - bit % 8) }
    }

    #[inline]
    fn run<const ONWARDS: bool>(&self, line: u16, from: u16, cuts_corners: bool) -> (u16, bool) {
        let (line, from) = (usize::from(line), usize::from(from) + MARGIN);
        let next = |bits: u64| if ONWARDS { bits >> 1 } else { bits << 1 };
        let first_set = |bits: u64| (if ONWARDS { bits.trailing_zeros() } else { bits.leading_zeros() }) as usize;
        let mut passed = 0;
        loop {
            let read = |line, ahead| self.read::<ONWARDS>(line, if ONWARDS { from + ahead } else { from - ahead });
            let wall_ends = |line| {
                let side = read(line, passed + usize::from(cuts_corners));
                side & !next(side)
            };
            let (wall, turn) =
                (first_set(read(line + 1, passed + 1)), first_set(wall_ends(line) | wall_ends(line + 2)));
            if wall.min(turn) < STRIDE {
                return ((passed + 1 + wall.min(turn)) as u16, wall <= turn);
            }
            passed += STRIDE;
        }
    }
}
