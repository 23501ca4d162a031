//! The current path, kept so that moving its tip costs only the cells that change.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Size};

use crate::Compass;

/// In place of a way, where the line does not go on.
const END: u8 = 9;

#[derive(BorshSerialize, BorshDeserialize)]
pub(super) struct Line {
    size: Size,
    cells: Vec<Cell>,
    /// By cell: 0 off the line. On it, the low half is the way back and the high half the way on, counted from 1.
    links: Vec<u8>,
}

fn link(way: Option<Compass>) -> u8 {
    way.map_or(END, |way| way as u8 + 1)
}

impl Line {
    pub fn new(size: Size) -> Self {
        Self { size, cells: Vec::new(), links: vec![0; size.id_count()] }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.links[self.size.id(cell).index()] != 0
    }

    /// The ways in which the line leaves `cell`.
    pub fn ways(&self, cell: Cell) -> impl Iterator<Item = Compass> + use<> {
        let links = if self.size.contains(cell) { self.links[self.size.id(cell).index()] } else { 0 };
        [links & 15, links >> 4]
            .into_iter()
            .filter_map(|link| Compass::ALL.get(usize::from(link).checked_sub(1)?).copied())
    }

    /// Makes the line `way_back`, reversed. From any cell that the two share, they must agree back to the start.
    pub fn follow(&mut self, way_back: impl Iterator<Item = Cell>) {
        let mut way_back = way_back.peekable();
        let mut added = Vec::new();
        while let Some(cell) = way_back.next_if(|&cell| !self.contains(cell)) {
            added.push(cell);
        }
        while let Some(cell) = self.cells.pop_if(|tip| Some(&*tip) != way_back.peek()) {
            self.links[self.size.id(cell).index()] = 0;
        }
        self.lead_on(None);
        added.into_iter().rev().for_each(|cell| self.push(cell));
    }

    pub fn clear(&mut self) {
        self.cells.drain(..).for_each(|cell| self.links[self.size.id(cell).index()] = 0);
    }

    pub fn push(&mut self, cell: Cell) {
        let way = self.cells.last().and_then(|&tip| Compass::between(tip, cell));
        self.lead_on(way);
        self.links[self.size.id(cell).index()] = END << 4 | link(way.map(Compass::opposite));
        self.cells.push(cell);
    }

    fn lead_on(&mut self, way: Option<Compass>) {
        if let Some(&tip) = self.cells.last() {
            let links = &mut self.links[self.size.id(tip).index()];
            *links = link(way) << 4 | *links & 15;
        }
    }
}
