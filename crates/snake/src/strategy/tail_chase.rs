//! `tail-chase`: only ever follow a route from the head to the tail, through a food if one exists.
//!
//! Its faults: it is slow, and it can circle too.

use std::collections::VecDeque;

use tailchaser_grid::{CellId, Direction, pathfinding::TwoPaths};

use super::{Answer, Decision, Entry, Explanation, Strategy, explanation::DecisionBasis, follow_tail::FollowTail};
use crate::game::Position;

pub(super) fn entry() -> Entry {
    Entry::new("tail-chase", msgid!("Goes to its tail, by way of the food"), |_| TailChase::default())
}

#[derive(Default)]
struct TailChase {
    two_paths: TwoPaths,
    follow_tail: FollowTail,
    /// What is left of the route, from the step last chosen to where the tail was when it was found.
    /// It is kept until the next meal: a new search each move could lead away from the food again.
    route: VecDeque<CellId>,
    /// The snake's length when the route was found.
    route_length: usize,
}

impl TailChase {
    fn step_through_food(&mut self, position: &Position) -> Option<Direction> {
        let (head, tail, nearest) = (position.head_id(), position.tail_id(), position.food_id()?);
        let on_route = self.route.pop_front() == Some(head) && self.route_length == position.length();
        if !on_route {
            self.route.clear();
            self.route.reserve(position.floor_cells());
            self.route_length = position.length();
            let others = position.food_ids().iter().copied().filter(|&food| food != nearest);
            let mut foods = std::iter::once(nearest).chain(others);
            if foods.any(|food| self.two_paths.find(position.topology(), position.blocked(), food, [head, tail])) {
                self.route.push_back(tail);
                self.two_paths.path_from(tail).for_each(|id| self.route.push_front(id));
                self.route.pop_front();
                let onward = self.route.len();
                self.route.extend(self.two_paths.path_from(head));
                self.route.rotate_left(onward);
            } else if position.free_cells() == 1 {
                // The last food wins, so no way on from it is needed.
                self.route.push_back(nearest);
            }
        }
        position.topology().direction(head, *self.route.front()?)
    }
}

impl Strategy for TailChase {
    fn decide(&mut self, position: &Position) -> Answer {
        self.follow_tail.prepare(position);
        match self.step_through_food(position) {
            Some(direction) => Decision::new(direction, msgid!("to the tail, through the food")),
            None => {
                self.route.clear();
                self.follow_tail.decide(position, msgid!("no route through the food: following the tail"))
            }
        }
        .into()
    }

    fn explain(&self, position: &Position) -> Explanation {
        let route = if self.route.is_empty() {
            self.follow_tail.route(position)
        } else {
            self.route.iter().map(|&id| position.size().cell(id)).collect()
        };
        Explanation::of_route(route).on(DecisionBasis::TailRoute)
    }
}
