//! What `scout` and `tail-chase` do while food is out of the question: follow the tail the long
//! way, which leaves the body the most time to open up.

use std::cmp::Reverse;

use tailchaser_grid::{Cell, CellId, Direction, pathfinding::DistanceField};

use super::{Decision, wander::any_free_step};
use crate::game::Position;

#[derive(Default)]
pub(super) struct FollowTail {
    from_tail: DistanceField,
    chosen: Option<CellId>,
}

impl FollowTail {
    /// Allocates now, since the first need to follow the tail may come late in a game.
    pub(super) fn prepare(&mut self, position: &Position) {
        self.from_tail.reserve(position.size());
    }

    /// Steps to the neighbour farthest from the tail that still reaches it; failing that, anywhere.
    pub(super) fn decide(&mut self, position: &Position, reason: &'static str) -> Decision {
        // Among several foods, one that the caller passed over may lie on the only way to the tail.
        let farthest = self.farthest_step(position, false).or_else(|| self.farthest_step(position, true));
        self.chosen = farthest.map(|(_, id)| id);
        match farthest {
            Some((direction, _)) => Decision::new(direction, reason),
            None => any_free_step(position, msgid!("tail out of reach: any free step")),
        }
    }

    /// The best of the steps that eat, or of those that do not.
    fn farthest_step(&mut self, position: &Position, eats: bool) -> Option<(Direction, CellId)> {
        let around = position.topology().around(position.head_id());
        // Whichever of them is taken, the tail ends up on the same cell, so one search serves them all.
        let next_tail = position.body()[position.length() - if eats { 1 } else { 2 }];
        self.from_tail.reset(position.topology(), position.blocked());
        self.from_tail.set_blocked(position.tail_id(), false);
        self.from_tail.spread(&[next_tail], &around.map(|(_, id)| id));

        let steps = around.into_iter().filter(|&(way, id)| position.is_safe(way) && position.has_food(id) == eats);
        let measured = steps.filter_map(|step| Some((self.from_tail.at(step.1)?, step)));
        measured.min_by_key(|&(distance, _)| Reverse(distance)).map(|(_, step)| step)
    }

    /// The step just chosen, and the way on from there to the tail.
    pub(super) fn route(&self, position: &Position) -> Vec<Cell> {
        let ids = self.chosen.into_iter().flat_map(|step| std::iter::once(step).chain(self.from_tail.descend(step)));
        ids.map(|id| position.size().cell(id)).collect()
    }
}
