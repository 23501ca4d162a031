use tailchaser_grid::{Spot, Surface};

use super::floor_spots;
use crate::game::Position;

/// A choice of moves between floor cells, for a search to keep to or to favour.
pub(in crate::strategy) struct Lanes {
    surface: Surface,
    /// For each spot, a bit for each of `Direction::ALL`.
    ways: Vec<u8>,
}

impl Lanes {
    pub fn new(position: &Position, allows: impl Fn(Spot, Spot) -> bool) -> Self {
        let mut lanes = Self { surface: position.surface(), ways: vec![0; position.size().spot_count()] };
        lanes.set(position, allows);
        lanes
    }

    pub fn everywhere(position: &Position) -> Self {
        Self::new(position, |_, _| true)
    }

    pub fn set(&mut self, position: &Position, allows: impl Fn(Spot, Spot) -> bool) {
        let grid = position.grid();
        for from in floor_spots(grid) {
            let open = |to: Spot| !grid.wall_spots()[to.index()] && allows(from, to);
            let around = self.surface.neighbours(from).into_iter().enumerate();
            self.ways[from.index()] = around.map(|(way, to)| u8::from(open(to)) << way).sum();
        }
    }

    /// Whether a lane leaves `from` in the direction with this index.
    #[inline]
    pub fn lead(&self, from: Spot, way: usize) -> bool {
        self.ways[from.index()] >> way & 1 == 1
    }

    /// Whether there is a lane from a spot to its neighbour.
    #[inline]
    pub fn join(&self, from: Spot, to: Spot) -> bool {
        self.lead(from, self.surface.way(from, to))
    }
}
