//! What `scout` and `tail-chase` do while the food is out of the question: follow the tail the long
//! way, which leaves the body the most time to open up.

use std::cmp::Reverse;

use super::{Decision, wander::any_free_step};
use crate::{
    game::Position,
    grid::{Cell, Spot},
    pathfinding::DistanceField,
};

pub(super) struct FollowTail {
    from_tail: DistanceField,
    chosen: Option<Spot>,
}

impl Default for FollowTail {
    fn default() -> Self {
        Self { from_tail: DistanceField::empty(), chosen: None }
    }
}

impl FollowTail {
    /// Allocates now, since the first need to follow the tail may come late in a game.
    pub(super) fn prepare(&mut self, position: &Position) {
        self.from_tail.reserve(position.size());
    }

    /// Steps to the neighbour farthest from the tail that still reaches it; failing that, anywhere.
    pub(super) fn decide(&mut self, position: &Position, reason: &'static str) -> Decision {
        let around = position.surface().around(position.head_spot());
        // The food is no candidate: the caller has just found that eating it loses the tail.
        let candidates =
            around.into_iter().filter(|&(direction, spot)| position.is_safe(direction) && !position.has_food(spot));

        // Whichever step is taken, the tail moves up one cell, so one search serves them all.
        let next_tail = position.body()[position.length() - 2];
        self.from_tail.reset(position.surface(), position.blocked());
        self.from_tail.set_blocked(position.tail_spot(), false);
        self.from_tail.spread(&[next_tail], &around.map(|(_, spot)| spot));

        let farthest = candidates
            .filter_map(|(direction, spot)| Some((self.from_tail.at(spot)?, direction, spot)))
            .min_by_key(|&(distance, ..)| Reverse(distance));
        self.chosen = farthest.map(|(.., spot)| spot);
        match farthest {
            Some((_, direction, _)) => Decision::new(direction, reason),
            None => any_free_step(position, "tail out of reach: any free step"),
        }
    }

    /// The step just chosen, and the way on from there to the tail.
    pub(super) fn route(&self, position: &Position) -> Vec<Cell> {
        let spots = self.chosen.into_iter().flat_map(|step| std::iter::once(step).chain(self.from_tail.descend(step)));
        spots.map(|spot| position.size().cell(spot)).collect()
    }
}
