//! The part of a loop that may change, and what a change to it is worth.

use tailchaser_grid::{CellId, Topology};

use super::circuit::Circuit;
use crate::game::Position;

const WORK_PER_LINK: usize = 25;

#[derive(Clone, Copy)]
pub(super) struct Segment<'a> {
    pub topology: Topology,
    /// It lies between these two, which stay on the loop, and keeps off the blocked cells.
    pub from: CellId,
    to: CellId,
    blocked: &'a [bool],
    pub foods: &'a [CellId],
    /// The cells that may be given up to pass a food.
    food_worth: usize,
}

impl<'a> Segment<'a> {
    /// From the head to the tail of a body that lies on the loop.
    pub fn ahead(position: &'a Position, food_worth: usize) -> Self {
        let (from, to, foods) = (position.head_id(), position.tail_id(), position.food_ids());
        Self { topology: position.topology(), from, to, blocked: position.blocked(), foods, food_worth }
    }

    /// The whole of a loop through `anchor` on the empty floor.
    pub fn round(position: &'a Position, anchor: CellId) -> Self {
        let blocked = position.grid().wall_ids();
        Self { topology: position.topology(), from: anchor, to: anchor, blocked, foods: &[], food_worth: 0 }
    }

    pub fn may_enter(&self, id: CellId) -> bool {
        !self.blocked[id.index()] || id == self.to
    }

    /// Whether the loop could take a cell in.
    pub fn is_spare(&self, circuit: &Circuit, id: CellId) -> bool {
        !self.blocked[id.index()] && !circuit.contains(id)
    }

    /// Its cells, with the first end and without the last.
    pub fn ids<'c>(&self, circuit: &'c Circuit) -> impl Iterator<Item = CellId> + use<'c> {
        let to = self.to;
        std::iter::successors(Some(self.from), move |&id| Some(circuit.next(id)).filter(|&next| next != to))
    }

    pub fn passes_food(&self, circuit: &Circuit) -> bool {
        self.foods.iter().any(|&food| circuit.contains(food))
    }

    pub fn score(&self, circuit: &Circuit) -> usize {
        circuit.len() + self.food_worth * usize::from(self.passes_food(circuit))
    }

    /// Pushes links out sideways over pairs of spare cells, until the loop is `wanted` long. Returns the work.
    pub fn inflate(&self, circuit: &mut Circuit, wanted: usize) -> usize {
        let (mut here, mut work) = (self.from, 0);
        while circuit.len() < wanted {
            let next = circuit.next(here);
            let mut pairs = self.topology.neighbours(here).into_iter().zip(self.topology.neighbours(next));
            work += WORK_PER_LINK;
            match pairs.find(|&(one, other)| self.is_spare(circuit, one) && self.is_spare(circuit, other)) {
                Some((one, other)) => {
                    [(here, one), (one, other), (other, next)]
                        .into_iter()
                        .for_each(|(from, to)| circuit.link(from, to));
                }
                None if next == self.to => break,
                None => here = next,
            }
        }
        work
    }
}
