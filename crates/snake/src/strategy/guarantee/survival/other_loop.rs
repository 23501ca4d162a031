//! The search for a loop somewhere else on the floor that has room for the snake, as in the room beyond a door.

use tailchaser_grid::{CellId, pathfinding::DistanceField};

use super::{circuit::Circuit, optimiser::LoopOptimiser, segment::Segment};
use crate::{
    game::Position,
    strategy::routes::{FixedRandom, floor_ids},
};

/// The cells that a loop should have to spare, besides one for each food.
const ROOM: usize = 12;
/// The kicks in a row that may add nothing.
const PATIENCE: usize = 300;
const WORK_PER_CELL: usize = 40;

/// A loop on the empty floor, which is being made longer.
pub(super) struct OtherLoop {
    pub circuit: Circuit,
    anchor: CellId,
    kicks_left: usize,
}

impl OtherLoop {
    /// Begins one through a cell, if that lies on any. By `turn` it is a food, a cell beyond one, or any cell.
    pub fn seed(
        position: &Position,
        turn: usize,
        random: &mut FixedRandom,
        optimiser: &mut LoopOptimiser,
        work: &mut usize,
    ) -> Option<Self> {
        *work += WORK_PER_CELL * position.floor_cells();
        let food = random.pick(position.food_ids())?;
        let [from_head, from_food] = [position.head(), position.size().cell(food)]
            .map(|source| DistanceField::over(position.grid(), position.topology(), source));
        let fits = |&id: &CellId| match turn % 3 {
            0 => id == food,
            1 => from_head.at(food).zip(from_food.at(id)).map(|(to, on)| to + on) == from_head.at(id),
            _ => true,
        };
        let anchor = random.pick(&floor_ids(position.grid()).filter(fits).collect::<Vec<_>>())?;
        let (mut circuit, segment) = (Circuit::through(position, anchor)?, Segment::round(position, anchor));
        *work += segment.inflate(&mut circuit, wanted(position));
        *work += optimiser.start(&circuit, segment);
        Some(Self { circuit, anchor, kicks_left: PATIENCE })
    }

    /// Tries one kick with the optimiser that seeded it, unless it is done. Says whether it did.
    pub fn grow(&mut self, position: &Position, optimiser: &mut LoopOptimiser, work: &mut usize) -> bool {
        let before = self.circuit.len();
        if before >= wanted(position) || self.kicks_left == 0 {
            return false;
        }
        *work += optimiser.kick(&mut self.circuit, Segment::round(position, self.anchor));
        self.kicks_left = if self.circuit.len() > before { PATIENCE } else { self.kicks_left - 1 };
        true
    }
}

fn wanted(position: &Position) -> usize {
    position.length() + ROOM + position.foods().len()
}
