//! The part of a loop that may change, and what a change to it is worth.

use tailchaser_grid::{Spot, Surface};

use super::circuit::Circuit;
use crate::game::Position;

const WORK_PER_LINK: usize = 25;

#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub surface: Surface,
    /// It lies between these two, which stay on the loop, and keeps off the blocked spots.
    pub from: Spot,
    to: Spot,
    blocked: &'a [bool],
    pub foods: &'a [Spot],
    /// The cells that may be given up to pass a food.
    food_worth: usize,
}

impl<'a> Stretch<'a> {
    /// From the head to the tail of a body that lies on the loop.
    pub fn ahead(position: &'a Position, food_worth: usize) -> Self {
        let (from, to, foods) = (position.head_spot(), position.tail_spot(), position.food_spots());
        Self { surface: position.surface(), from, to, blocked: position.blocked(), foods, food_worth }
    }

    /// The whole of a loop through `anchor` on the empty floor.
    pub fn round(position: &'a Position, anchor: Spot) -> Self {
        let blocked = position.grid().wall_spots();
        Self { surface: position.surface(), from: anchor, to: anchor, blocked, foods: &[], food_worth: 0 }
    }

    pub fn may_enter(&self, spot: Spot) -> bool {
        !self.blocked[spot.index()] || spot == self.to
    }

    /// Whether the loop could take a spot in.
    pub fn is_spare(&self, circuit: &Circuit, spot: Spot) -> bool {
        !self.blocked[spot.index()] && !circuit.contains(spot)
    }

    /// Its spots, with the first end and without the last.
    pub fn spots<'c>(&self, circuit: &'c Circuit) -> impl Iterator<Item = Spot> + use<'c> {
        let to = self.to;
        std::iter::successors(Some(self.from), move |&spot| Some(circuit.next(spot)).filter(|&next| next != to))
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
            let mut pairs = self.surface.neighbours(here).into_iter().zip(self.surface.neighbours(next));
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
