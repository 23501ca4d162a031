//! Ways to a food that the snake's own loop cannot be bent through: off that loop and back, or on to another.

use std::cmp::Reverse;

use tailchaser_grid::{CellId, pathfinding::TwoPaths};

use super::{
    circuit::Circuit,
    loop_route::{LoopRoute, shortest_lead_in, slack},
};
use crate::{game::Position, strategy::routes::FixedRandom};

/// The cells of a loop at which a lead-in is tried, besides the nearest to the food.
const OTHER_ENTRIES: usize = 2;
const WORK_PER_CELL: usize = 10;

#[derive(Default)]
pub(super) struct Detours {
    random: FixedRandom,
    two_paths: TwoPaths,
    blocked: Vec<bool>,
}

impl Detours {
    /// A loop route that passes a food and ends on `circuit`, either way round, with at least this much [`slack`].
    pub fn join(
        &mut self,
        position: &Position,
        circuit: &Circuit,
        margin: usize,
        work: &mut usize,
    ) -> Option<LoopRoute> {
        *work += WORK_PER_CELL * position.floor_cells();
        let lead_ins = if position.food_ids().iter().any(|&food| circuit.contains(food)) {
            Vec::from_iter(shortest_lead_in(position, |id| circuit.contains(id)))
        } else {
            self.lead_ins_through_food(position, circuit)
        };
        *work += WORK_PER_CELL * (1 + OTHER_ENTRIES + 2 * lead_ins.len()) * position.floor_cells();
        let ways = lead_ins.iter().flat_map(|lead_in| [(lead_in, false), (lead_in, true)]);
        let ways = ways.filter_map(|(lead_in, reversed)| {
            let step = |id| if reversed { circuit.previous(id) } else { circuit.next(id) };
            let entry = lead_in.last().copied().unwrap_or(position.head_id());
            let lap = std::iter::successors(Some(step(entry)), |&id| Some(step(id))).take(circuit.len());
            let spare = slack(position, lead_in.iter().copied().chain(lap)).filter(|&spare| spare >= margin)?;
            Some((spare, lead_in, reversed))
        });
        let (_, lead_in, reversed) = ways.min_by_key(|&(spare, ..)| Reverse(spare))?;
        let mut circuit = circuit.clone();
        if reversed {
            circuit.reverse();
        }
        Some(LoopRoute::new(position, lead_in.clone(), circuit))
    }

    /// Some ways over free cells from the head through a food to the loop. The body may still be where they end.
    fn lead_ins_through_food(&mut self, position: &Position, circuit: &Circuit) -> Vec<Vec<CellId>> {
        let (topology, head) = (position.topology(), position.head_id());
        let Some(food) = self.random.pick(position.food_ids()) else { return Vec::new() };
        let field = position.distances_from(position.size().cell(food));
        if field.downhill(head).is_none() {
            return Vec::new();
        }
        let around = field.reached().flat_map(|cell| topology.neighbours(position.size().id(cell)));
        let entries: Vec<CellId> = around.filter(|&id| circuit.contains(id) && id != head).collect();
        let others: Vec<CellId> = (0..OTHER_ENTRIES).filter_map(|_| self.random.pick(&entries)).collect();
        entries.first().into_iter().chain(&others).filter_map(|&entry| self.lead_in_to(position, food, entry)).collect()
    }

    fn lead_in_to(&mut self, position: &Position, food: CellId, entry: CellId) -> Option<Vec<CellId>> {
        position.blocked().clone_into(&mut self.blocked);
        self.blocked[entry.index()] = true;
        self.two_paths.find(position.topology(), &self.blocked, food, [position.head_id(), entry]).then(|| {
            let mut lead_in: Vec<CellId> = self.two_paths.path_from(position.head_id()).collect();
            let onward = lead_in.len();
            lead_in.extend(std::iter::once(entry).chain(self.two_paths.path_from(entry).filter(|&id| id != food)));
            lead_in[onward..].reverse();
            lead_in
        })
    }
}
