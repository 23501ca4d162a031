//! `wander`: as `bfs`, but with no path take any free step and search again.
//!
//! Its fault: it eats food that leaves it shut in.

use tailchaser_grid::Direction;

use super::{
    Answer, Decision, Entry, Explanation, Strategy,
    bfs::Bfs,
    explanation::{DecisionBasis, Fallback},
};
use crate::game::Position;

pub(super) fn entry() -> Entry {
    Entry::new("wander", msgid!("As bfs, but with no path any free step"), |_| Wander::default())
}

#[derive(Default)]
struct Wander {
    bfs: Bfs,
}

impl Strategy for Wander {
    fn decide(&mut self, position: &Position) -> Answer {
        match self.bfs.step_towards_food(position) {
            Some(direction) => Decision::new(direction, msgid!("shortest path")),
            None => any_free_step(position, msgid!("no path to the food: any free step")),
        }
        .into()
    }

    fn explain(&self, position: &Position) -> Explanation {
        self.bfs.explain(position).on(DecisionBasis::ShortestPath { otherwise: Fallback::AnyStep })
    }
}

/// The first step that is not fatal, if there is one.
pub(super) fn any_free_step(position: &Position, reason: &'static str) -> Decision {
    match Direction::ALL.into_iter().find(|&direction| position.is_safe(direction)) {
        Some(direction) => Decision::new(direction, reason),
        None => Decision::new(position.heading(), msgid!("shut in: no free step is left")),
    }
}
