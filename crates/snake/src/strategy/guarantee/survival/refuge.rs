//! The search for a loop somewhere else on the floor that has room for the snake, as in the room beyond a door.

use tailchaser_grid::{CellId, pathfinding::DistanceField};

use super::{bender::Bender, circuit::Circuit, stretch::Stretch};
use crate::{
    game::Position,
    strategy::routes::{Noise, floor_ids},
};

/// The cells that a loop should have to spare, besides one for each food.
const ROOM: usize = 12;
/// The kicks in a row that may add nothing.
const PATIENCE: usize = 300;
const WORK_PER_CELL: usize = 40;

/// A loop on the empty floor, which is being made longer.
pub(super) struct Refuge {
    pub circuit: Circuit,
    anchor: CellId,
    kicks_left: usize,
}

impl Refuge {
    /// Begins one through a cell, if that lies on any. By `turn` it is a food, a cell beyond one, or any cell.
    pub fn seed(
        position: &Position,
        turn: usize,
        noise: &mut Noise,
        bender: &mut Bender,
        work: &mut usize,
    ) -> Option<Self> {
        *work += WORK_PER_CELL * position.floor_cells();
        let food = noise.pick(position.food_ids())?;
        let [from_head, from_food] = [position.head(), position.size().cell(food)]
            .map(|source| DistanceField::over(position.grid(), position.topology(), source));
        let fits = |&id: &CellId| match turn % 3 {
            0 => id == food,
            1 => from_head.at(food).zip(from_food.at(id)).map(|(to, on)| to + on) == from_head.at(id),
            _ => true,
        };
        let anchor = noise.pick(&floor_ids(position.grid()).filter(fits).collect::<Vec<_>>())?;
        let (mut circuit, stretch) = (Circuit::through(position, anchor)?, Stretch::round(position, anchor));
        *work += stretch.inflate(&mut circuit, wanted(position));
        *work += bender.start(&circuit, stretch);
        Some(Self { circuit, anchor, kicks_left: PATIENCE })
    }

    /// Tries one kick with the bender that seeded it, unless it is done. Says whether it did.
    pub fn grow(&mut self, position: &Position, bender: &mut Bender, work: &mut usize) -> bool {
        let before = self.circuit.len();
        if before >= wanted(position) || self.kicks_left == 0 {
            return false;
        }
        *work += bender.kick(&mut self.circuit, Stretch::round(position, self.anchor));
        self.kicks_left = if self.circuit.len() > before { PATIENCE } else { self.kicks_left - 1 };
        true
    }
}

fn wanted(position: &Position) -> usize {
    position.length() + ROOM + position.foods().len()
}
