use tailchaser_grid::{CellId, Topology};

use super::floor_ids;
use crate::game::Position;

/// A choice of moves between floor cells, for a search to keep to or to favour.
pub(in crate::strategy) struct Lanes {
    topology: Topology,
    /// For each cell, a bit for each of `Direction::ALL`.
    ways: Vec<u8>,
}

impl Lanes {
    pub fn new(position: &Position, allows: impl Fn(CellId, CellId) -> bool) -> Self {
        let mut lanes = Self { topology: position.topology(), ways: vec![0; position.size().id_count()] };
        lanes.set(position, allows);
        lanes
    }

    pub fn everywhere(position: &Position) -> Self {
        Self::new(position, |_, _| true)
    }

    pub fn set(&mut self, position: &Position, allows: impl Fn(CellId, CellId) -> bool) {
        let grid = position.grid();
        for from in floor_ids(grid) {
            let open = |to: CellId| !grid.wall_ids()[to.index()] && allows(from, to);
            let around = self.topology.neighbours(from).into_iter().enumerate();
            self.ways[from.index()] = around.map(|(way, to)| u8::from(open(to)) << way).sum();
        }
    }

    /// Whether a lane leaves `from` in the direction with this index.
    #[inline]
    pub fn lead(&self, from: CellId, way: usize) -> bool {
        self.ways[from.index()] >> way & 1 == 1
    }

    /// Whether there is a lane from a cell to its neighbour.
    #[inline]
    pub fn join(&self, from: CellId, to: CellId) -> bool {
        self.lead(from, self.topology.way(from, to))
    }
}
