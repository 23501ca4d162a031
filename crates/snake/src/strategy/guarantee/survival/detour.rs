//! Ways to a food that the snake's own loop cannot be bent through: off that loop and back, or on to another.

use std::cmp::Reverse;

use tailchaser_grid::{CellId, pathfinding::TwoPaths};

use super::{
    circuit::Circuit,
    lasso::{Lasso, shortest_lead, slack},
};
use crate::{game::Position, strategy::routes::Noise};

/// The cells of a loop at which a lead is tried, besides the nearest to the food.
const OTHER_ENTRIES: usize = 2;
const WORK_PER_CELL: usize = 10;

#[derive(Default)]
pub(super) struct Detours {
    noise: Noise,
    two_paths: TwoPaths,
    blocked: Vec<bool>,
}

impl Detours {
    /// A lasso that passes a food and ends on `circuit`, either way round, with at least this much [`slack`].
    pub fn join(&mut self, position: &Position, circuit: &Circuit, margin: usize, work: &mut usize) -> Option<Lasso> {
        *work += WORK_PER_CELL * position.floor_cells();
        let leads = if position.food_ids().iter().any(|&food| circuit.contains(food)) {
            Vec::from_iter(shortest_lead(position, |id| circuit.contains(id)))
        } else {
            self.leads_through_food(position, circuit)
        };
        *work += WORK_PER_CELL * (1 + OTHER_ENTRIES + 2 * leads.len()) * position.floor_cells();
        let ways = leads.iter().flat_map(|lead| [(lead, false), (lead, true)]).filter_map(|(lead, reversed)| {
            let step = |id| if reversed { circuit.previous(id) } else { circuit.next(id) };
            let entry = lead.last().copied().unwrap_or(position.head_id());
            let lap = std::iter::successors(Some(step(entry)), |&id| Some(step(id))).take(circuit.len());
            let spare = slack(position, lead.iter().copied().chain(lap)).filter(|&spare| spare >= margin)?;
            Some((spare, lead, reversed))
        });
        let (_, lead, reversed) = ways.min_by_key(|&(spare, ..)| Reverse(spare))?;
        let mut circuit = circuit.clone();
        if reversed {
            circuit.reverse();
        }
        Some(Lasso::new(position, lead.clone(), circuit))
    }

    /// Some ways over free cells from the head through a food to the loop. The body may still be where they end.
    fn leads_through_food(&mut self, position: &Position, circuit: &Circuit) -> Vec<Vec<CellId>> {
        let (topology, head) = (position.topology(), position.head_id());
        let Some(food) = self.noise.pick(position.food_ids()) else { return Vec::new() };
        let field = position.distances_from(position.size().cell(food));
        if field.downhill(head).is_none() {
            return Vec::new();
        }
        let around = field.reached().flat_map(|cell| topology.neighbours(position.size().id(cell)));
        let entries: Vec<CellId> = around.filter(|&id| circuit.contains(id) && id != head).collect();
        let others: Vec<CellId> = (0..OTHER_ENTRIES).filter_map(|_| self.noise.pick(&entries)).collect();
        entries.first().into_iter().chain(&others).filter_map(|&entry| self.lead_to(position, food, entry)).collect()
    }

    fn lead_to(&mut self, position: &Position, food: CellId, entry: CellId) -> Option<Vec<CellId>> {
        position.blocked().clone_into(&mut self.blocked);
        self.blocked[entry.index()] = true;
        self.two_paths.find(position.topology(), &self.blocked, food, [position.head_id(), entry]).then(|| {
            let mut lead: Vec<CellId> = self.two_paths.path_from(position.head_id()).collect();
            let onward = lead.len();
            lead.extend(std::iter::once(entry).chain(self.two_paths.path_from(entry).filter(|&id| id != food)));
            lead[onward..].reverse();
            lead
        })
    }
}
