use super::{floor_spots, neighbours};
use crate::grid::{Grid, Spot};

/// A choice of moves between floor cells, for a search to keep to or to favour.
pub(in crate::strategy) struct Lanes {
    /// For each spot, a bit for each of `Direction::ALL`.
    ways: Vec<u8>,
}

impl Lanes {
    pub fn new(grid: &Grid, allows: impl Fn(Spot, Spot) -> bool) -> Self {
        let mut lanes = Self { ways: vec![0; grid.size().spot_count()] };
        lanes.set(grid, allows);
        lanes
    }

    pub fn everywhere(grid: &Grid) -> Self {
        Self::new(grid, |_, _| true)
    }

    pub fn set(&mut self, grid: &Grid, allows: impl Fn(Spot, Spot) -> bool) {
        for from in floor_spots(grid) {
            let open = |to: Spot| !grid.wall_spots()[to.index()] && allows(from, to);
            let around = neighbours(grid.size(), from).into_iter().enumerate();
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
        let along_row = from.index().abs_diff(to.index()) == 1;
        self.lead(from, 2 * usize::from(along_row) + usize::from(to.index() > from.index()))
    }
}
