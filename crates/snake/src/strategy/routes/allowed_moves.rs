use tailchaser_grid::{CellId, Topology};

use super::floor_ids;
use crate::game::Position;

/// A choice of moves between floor cells, for a search to keep to or to favour.
pub(in crate::strategy) struct AllowedMoves {
    topology: Topology,
    /// For each cell, a bit for each of `Direction::ALL`.
    ways: Vec<u8>,
}

impl AllowedMoves {
    pub fn new(position: &Position, is_allowed: impl Fn(CellId, CellId) -> bool) -> Self {
        let mut allowed = Self { topology: position.topology(), ways: vec![0; position.size().id_count()] };
        allowed.set(position, is_allowed);
        allowed
    }

    pub fn everywhere(position: &Position) -> Self {
        Self::new(position, |_, _| true)
    }

    pub fn set(&mut self, position: &Position, is_allowed: impl Fn(CellId, CellId) -> bool) {
        let grid = position.grid();
        for from in floor_ids(grid) {
            let open = |to: CellId| !grid.wall_ids()[to.index()] && is_allowed(from, to);
            let around = self.topology.neighbours(from).into_iter().enumerate();
            self.ways[from.index()] = around.map(|(way, to)| u8::from(open(to)) << way).sum();
        }
    }

    /// Whether the move from `from` in the direction with this index is allowed.
    #[inline]
    pub fn allows_way(&self, from: CellId, way: usize) -> bool {
        self.ways[from.index()] >> way & 1 == 1
    }

    /// Whether the move from a cell to its neighbour is allowed.
    #[inline]
    pub fn allows(&self, from: CellId, to: CellId) -> bool {
        self.allows_way(from, self.topology.way(from, to))
    }
}
