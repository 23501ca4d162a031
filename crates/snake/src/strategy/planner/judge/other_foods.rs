//! The foods that a route leaves, where there are several at once.

use tailchaser_grid::Cell;

use super::floor::Floor;
use crate::game::FoodCount;

pub(super) const FOOD_FEATURES: usize = 10;

pub(super) struct OtherFoods {
    /// The fewest moves to each, and its cell, nearest first.
    foods: Vec<(u32, Cell)>,
}

impl OtherFoods {
    pub fn new() -> Self {
        Self { foods: Vec::with_capacity(FoodCount::MAX.get()) }
    }

    /// Takes the fewest moves to each food, and its cell. Returns the moves to the nearest.
    pub fn set(&mut self, foods: impl Iterator<Item = (u32, Cell)>) -> Option<u32> {
        self.foods.clear();
        self.foods.extend(foods);
        self.foods.sort_unstable();
        self.foods.first().map(|&(moves, _)| moves)
    }

    /// How soon the foods that are left can be reached, one at a time and in a row.
    pub fn measure(&self, floor: &Floor, head: Cell, free_cells: usize) -> [f32; FOOD_FEATURES] {
        let (Some(&(nearest, _)), Some(&(farthest, _))) = (self.foods.first(), self.foods.last()) else {
            return [0.0; FOOD_FEATURES];
        };
        let count = self.foods.len() as f32;
        let scaled = |moves: f32| (moves / floor.side).min(4.0);
        let waits = self.foods.iter().map(|&(arrival, cell)| arrival - floor.topology.distance(head, cell));
        let shut_off = waits.clone().filter(|&wait| wait > 2).count() as f32;
        let rows = (0..self.foods.len().min(3)).map(|first| self.meals_in_a_row(floor, first));
        let [two, three, all] =
            rows.fold([f32::MAX; 3], |best, row| [0, 1, 2].map(|index| best[index].min(row[index])));
        [
            1.0,
            count.sqrt() - 2.0,
            2.0 * count / free_cells as f32,
            2.0 * scaled(nearest as f32),
            scaled(farthest as f32),
            2.0 * scaled(waits.sum::<u32>() as f32 / count),
            2.0 * shut_off / count,
            2.0 * scaled(two),
            scaled(three),
            scaled(all / count.sqrt()),
        ]
    }

    /// The moves to two, three and all of the foods, from the one with this index on to whichever comes soonest.
    fn meals_in_a_row(&self, floor: &Floor, first: usize) -> [f32; 3] {
        let ((mut moves, mut head), mut eaten) = (self.foods[first], 1_u32 << first);
        let mut totals = [moves as f32; 3];
        for meal in 0..self.foods.len() - 1 {
            let left = self.foods.iter().enumerate().filter(|(index, _)| eaten >> index & 1 == 0);
            let onward =
                left.map(|(index, &(arrival, cell))| (arrival.max(moves + floor.topology.distance(head, cell)), index));
            let Some((then, index)) = onward.min() else { break };
            (moves, head, eaten) = (then, self.foods[index].1, eaten | 1 << index);
            totals[meal.min(2)..].fill(moves as f32);
        }
        totals
    }
}
