//! `bfs`: always take the shortest path to the nearest food.
//!
//! Its fault: with no path it has no idea, and carries straight on.

use tailchaser_grid::{CellId, Direction, pathfinding::DistanceField};

use super::{
    Answer, Decision, Entry, Explanation, Strategy,
    explanation::{DecisionBasis, Fallback},
};
use crate::game::Position;

pub(super) fn entry() -> Entry {
    Entry::new("bfs", msgid!("Shortest path to the food, or straight on"), |_| Bfs::default())
}

#[derive(Default)]
pub(super) struct Bfs {
    from_food: DistanceField,
}

impl Bfs {
    /// Searches outward from every food, with the body as wall, and steps downhill from the head.
    pub(super) fn step_towards_food(&mut self, position: &Position) -> Option<Direction> {
        let head = position.head_id();
        self.from_food.reset(position.topology(), position.blocked());
        self.from_food.set_blocked(head, false);
        self.from_food.spread(position.food_ids(), &[head]);
        let (direction, _) = self.from_food.downhill(head)?;
        Some(direction)
    }

    /// The path that the last search found, from the head's neighbour to the food.
    pub(super) fn path(&self, position: &Position) -> impl Iterator<Item = CellId> + '_ {
        self.from_food.descend(position.head_id())
    }
}

impl Strategy for Bfs {
    fn decide(&mut self, position: &Position) -> Answer {
        match self.step_towards_food(position) {
            Some(direction) => Decision::new(direction, msgid!("shortest path")),
            None => Decision::new(position.heading(), msgid!("no path to the food: straight on")),
        }
        .into()
    }

    fn explain(&self, position: &Position) -> Explanation {
        let basis = DecisionBasis::ShortestPath { otherwise: Fallback::StraightOn };
        Explanation::of_route(self.from_food.path_from(position.head())).on(basis)
    }
}
