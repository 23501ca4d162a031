//! What it costs to enter each cell, and seeded patches of costly terrain.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_common::seed::{Seed, random_below};
use tailchaser_grid::{Cell, Size};

use super::Maze;

/// What a cell is made of: a wall, or floor that costs from 1 to 9 to enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// No move enters it.
    Wall,
    /// With its cost.
    Floor(u8),
}

impl CellKind {
    /// Floor that costs 1.
    pub const PLAIN: Self = Self::Floor(1);
}

#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub(super) struct Terrain {
    /// By cell id, with 1 for a wall. Empty while every cell costs 1, so equal mazes compare equal.
    pub costs: Vec<u8>,
    /// How many cells cost more.
    costly: u32,
}

/// The distance between the random heights that a landscape is stretched over.
const HILL_SPACING: u16 = 5;
/// The costs of generated terrain, from the middle of a patch outwards.
const DEPTHS: [u8; 3] = [9, 5, 3];

impl Maze {
    /// The most that a cell can cost.
    pub const MAX_COST: u8 = 9;

    /// What it costs to enter `cell`: 1, unless it has been [set](Self::set_cost).
    pub fn cost(&self, cell: Cell) -> u8 {
        let size = self.size();
        if self.has_costs() && size.contains(cell) { self.terrain.costs[size.id(cell).index()] } else { 1 }
    }

    /// Whether any cell costs more than 1.
    pub fn has_costs(&self) -> bool {
        self.terrain.costly > 0
    }

    /// Sets the cost of entering an open cell, to the nearest from 1 to [`MAX_COST`](Self::MAX_COST).
    pub fn set_cost(&mut self, cell: Cell, cost: u8) {
        let (old, new, size) = (self.cost(cell), cost.clamp(1, Self::MAX_COST), self.size());
        if old == new || self.grid.is_wall(cell) {
            return;
        }
        let Terrain { costs, costly } = &mut self.terrain;
        costs.resize(size.id_count(), 1);
        costs[size.id(cell).index()] = new;
        *costly = *costly + u32::from(new > 1) - u32::from(old > 1);
        if *costly == 0 {
            *costs = Vec::new();
        }
    }

    /// What `cell` is made of. Outside the grid it is wall.
    pub fn kind(&self, cell: Cell) -> CellKind {
        if self.grid.is_wall(cell) { CellKind::Wall } else { CellKind::Floor(self.cost(cell)) }
    }

    /// No wall may be put on an end.
    pub(super) fn set_kind(&mut self, cell: Cell, kind: CellKind) {
        self.set_cost(cell, 1);
        Arc::make_mut(&mut self.grid).set_wall(cell, kind == CellKind::Wall);
        self.cache = Default::default();
        if let CellKind::Floor(cost) = kind {
            self.set_cost(cell, cost);
        }
    }

    /// Floods the lowest `percent` of a random landscape. The deeper a cell lies, the more it costs.
    pub(super) fn add_terrain(&mut self, seed: Seed, percent: u8) {
        if percent == 0 {
            return;
        }
        let height_at = landscape(self.size(), seed);
        let mut counts = [0_u64; 256];
        self.grid.floor().for_each(|cell| counts[height_at(cell)] += 1);
        let flooded = (counts.iter().sum::<u64>() * u64::from(percent)).div_ceil(100);
        let mut lower = 0;
        let costs = counts.map(|count| {
            let depth = DEPTHS.get((lower * DEPTHS.len() as u64 / flooded) as usize);
            lower += count;
            depth.copied().unwrap_or(1)
        });
        for cell in self.size().cells() {
            if cell != self.entrance && !self.is_exit(cell) {
                self.set_cost(cell, costs[height_at(cell)]);
            }
        }
    }
}

/// The height of each cell, from 0 to 255.
fn landscape(size: Size, seed: Seed) -> impl Fn(Cell) -> usize {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed.0);
    let [across, down] = [size.width(), size.height()].map(|side| usize::from(side / HILL_SPACING) + 2);
    let hills: Vec<u8> = (0..across * down).map(|_| random_below(&mut random, 256) as u8).collect();
    move |cell| {
        let nearest = |at: u16| {
            let (before, past) = (usize::from(at / HILL_SPACING), at % HILL_SPACING);
            [(before, HILL_SPACING - past), (before + 1, past)]
        };
        let in_row = |(row, weight): (usize, u16)| {
            let heights = nearest(cell.column).map(|(column, weight)| u16::from(hills[row * across + column]) * weight);
            (heights[0] + heights[1]) * weight
        };
        usize::from(nearest(cell.row).map(in_row).iter().sum::<u16>() / HILL_SPACING.pow(2))
    }
}
