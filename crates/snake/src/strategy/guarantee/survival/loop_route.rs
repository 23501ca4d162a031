//! A way to live for ever: a *lead-in* of moves, and a loop to go round from where that ends.

use std::collections::VecDeque;

use tailchaser_grid::CellId;

use super::circuit::Circuit;
use crate::game::Position;

pub(super) struct LoopRoute {
    lead_in: VecDeque<CellId>,
    pub circuit: Circuit,
    /// The links of the body in a row, from the head back, that are links of the loop.
    streak: usize,
}

impl LoopRoute {
    /// The lead-in must end on the loop. If it is empty, the head must be on it.
    pub fn new(position: &Position, lead_in: Vec<CellId>, circuit: Circuit) -> Self {
        let links = position.body().iter().skip(1).zip(position.body());
        let streak = links.take_while(|&(&from, &to)| circuit.next(from) == to).count();
        Self { lead_in: lead_in.into(), circuit, streak }
    }

    /// Whether the whole body lies along the loop. No food can then make the loop unsafe.
    pub fn is_settled(&self, position: &Position) -> bool {
        self.lead_in.is_empty() && self.streak + 1 >= position.length()
    }

    pub fn leads_to_food(&self, position: &Position) -> bool {
        // From the back, where a direct route has it.
        self.lead_in.iter().rev().any(|&id| position.has_food(id))
    }

    pub fn passes_food(&self, position: &Position) -> bool {
        position.food_ids().iter().any(|&food| self.circuit.contains(food)) || self.leads_to_food(position)
    }

    /// Whether the snake can still follow it, with the food that is now on the board.
    pub fn holds(&self, position: &Position) -> bool {
        self.is_settled(position) || slack(position, self.ids(position)).is_some()
    }

    /// The cells that the head will enter, to the end of the first lap.
    pub fn ids(&self, position: &Position) -> impl Iterator<Item = CellId> + '_ {
        let entry = self.lead_in.back().copied().unwrap_or(position.head_id());
        self.lead_in.iter().copied().chain(self.circuit.lap(entry))
    }

    /// Those cells up to the first food, or else up to the body.
    pub fn to_food(&self, position: &Position) -> Vec<CellId> {
        let meal = self.ids(position).position(|id| position.has_food(id));
        let end = meal.or_else(|| self.ids(position).position(|id| position.blocked()[id.index()]));
        self.ids(position).take(end.map_or(self.circuit.len(), |end| end + 1)).collect()
    }

    /// Takes note that the head has entered the first cell.
    pub fn note_move(&mut self, position: &Position) {
        self.lead_in.pop_front();
        let is_on_loop = self.circuit.next(position.body()[1]) == position.head_id();
        self.streak = if is_on_loop { (self.streak + 1).min(position.floor_cells()) } else { 0 };
    }
}

/// A shortest way over free cells from the head to a goal. It is empty if the head is on one.
pub(super) fn shortest_lead_in(position: &Position, is_goal: impl Fn(CellId) -> bool) -> Option<Vec<CellId>> {
    let field = position.distances_from(position.head());
    let goal = field.reached().map(|cell| position.size().id(cell)).find(|&id| is_goal(id))?;
    let mut lead_in: Vec<CellId> = std::iter::once(goal).chain(field.descend(goal)).collect();
    lead_in.pop();
    lead_in.reverse();
    Some(lead_in)
}

/// If the snake can follow `route`, the most foods that may fall on it after its first meal and do no harm.
pub(super) fn slack(position: &Position, route: impl Iterator<Item = CellId>) -> Option<usize> {
    let mut visits = vec![0; position.size().id_count()];
    position.body().iter().rev().zip(1..).for_each(|(id, time)| visits[id.index()] = time);
    let (mut length, mut least) = (position.length(), position.floor_cells());
    for (id, time) in route.zip(position.length() + 1..) {
        match std::mem::replace(&mut visits[id.index()], time) {
            0 => length += usize::from(position.has_food(id)),
            earlier => {
                // Not even a snake of two may turn back into its neck.
                let spare = (time - earlier).checked_sub(length.max(3))?;
                if length > position.length() {
                    least = least.min(spare);
                }
            }
        }
    }
    Some(least)
}
