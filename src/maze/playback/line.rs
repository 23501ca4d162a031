//! The current path, kept so that moving its tip costs only the cells that change.

use crate::grid::{Cell, Direction, Size};

const ON_LINE: u8 = 1 << 4;

#[cfg_attr(feature = "workers", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub(super) struct Line {
    size: Size,
    cells: Vec<Cell>,
    /// By spot: [`ON_LINE`], and a bit for each direction in which the line goes on.
    links: Vec<u8>,
}

impl Line {
    pub fn new(size: Size) -> Self {
        Self { size, cells: Vec::new(), links: vec![0; size.spot_count()] }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.links[self.size.spot(cell).index()] != 0
    }

    pub fn leads(&self, cell: Cell, direction: Direction) -> bool {
        self.links[self.size.spot(cell).index()] & 1 << direction as u8 != 0
    }

    /// Makes the line `way_back`, reversed. From any cell that the two share, they must agree back to the start.
    pub fn follow(&mut self, way_back: impl Iterator<Item = Cell>) {
        let mut way_back = way_back.peekable();
        let mut added = Vec::new();
        while let Some(cell) = way_back.next_if(|&cell| !self.contains(cell)) {
            added.push(cell);
        }
        while self.cells.last() != way_back.peek() && !self.cells.is_empty() {
            self.pop();
        }
        added.into_iter().rev().for_each(|cell| self.push(cell));
    }

    pub fn push(&mut self, cell: Cell) {
        self.links[self.size.spot(cell).index()] = ON_LINE;
        self.toggle_link(cell);
        self.cells.push(cell);
    }

    pub fn pop(&mut self) {
        if let Some(cell) = self.cells.pop() {
            self.toggle_link(cell);
            self.links[self.size.spot(cell).index()] = 0;
        }
    }

    /// Joins `cell` to the tip, or parts them.
    fn toggle_link(&mut self, cell: Cell) {
        if let Some((tip, way)) = self.cells.last().and_then(|&tip| Some((tip, tip.direction_to(cell)?))) {
            self.links[self.size.spot(tip).index()] ^= 1 << way as u8;
            self.links[self.size.spot(cell).index()] ^= 1 << way.opposite() as u8;
        }
    }
}
