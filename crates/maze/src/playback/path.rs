//! The current path, kept so that moving its tip costs only the cells that change.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Size};

use crate::Compass;

/// In place of a direction, where the path does not go on.
const END: u8 = 9;

#[derive(BorshSerialize, BorshDeserialize)]
pub(super) struct CurrentPath {
    size: Size,
    cells: Vec<Cell>,
    /// By cell id id: 0 off the path. On it, the low half is the direction back and the high half that onwards, from 1.
    links: Vec<u8>,
}

fn link(direction: Option<Compass>) -> u8 {
    direction.map_or(END, |direction| direction as u8 + 1)
}

impl CurrentPath {
    pub fn new(size: Size) -> Self {
        Self { size, cells: Vec::new(), links: vec![0; size.id_count()] }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.links[self.size.id(cell).index()] != 0
    }

    /// The directions in which the path leaves `cell`.
    pub fn directions(&self, cell: Cell) -> impl Iterator<Item = Compass> + use<> {
        let links = if self.size.contains(cell) { self.links[self.size.id(cell).index()] } else { 0 };
        [links & 15, links >> 4]
            .into_iter()
            .filter_map(|link| Compass::ALL.get(usize::from(link).checked_sub(1)?).copied())
    }

    /// Makes the path `path_back`, reversed. From any cell that the two share, they must agree back to the start.
    pub fn follow(&mut self, path_back: impl Iterator<Item = Cell>) {
        let mut path_back = path_back.peekable();
        let mut added = Vec::new();
        while let Some(cell) = path_back.next_if(|&cell| !self.contains(cell)) {
            added.push(cell);
        }
        while let Some(cell) = self.cells.pop_if(|tip| Some(&*tip) != path_back.peek()) {
            self.links[self.size.id(cell).index()] = 0;
        }
        self.lead_on(None);
        added.into_iter().rev().for_each(|cell| self.push(cell));
    }

    pub fn clear(&mut self) {
        self.cells.drain(..).for_each(|cell| self.links[self.size.id(cell).index()] = 0);
    }

    pub fn push(&mut self, cell: Cell) {
        let direction = self.cells.last().and_then(|&tip| Compass::between(tip, cell));
        self.lead_on(direction);
        self.links[self.size.id(cell).index()] = END << 4 | link(direction.map(Compass::opposite));
        self.cells.push(cell);
    }

    fn lead_on(&mut self, direction: Option<Compass>) {
        if let Some(&tip) = self.cells.last() {
            let links = &mut self.links[self.size.id(tip).index()];
            *links = link(direction) << 4 | *links & 15;
        }
    }
}
