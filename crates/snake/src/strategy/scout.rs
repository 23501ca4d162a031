//! `scout`: send a virtual snake down the shortest path to a food first, and follow it only if it can still
//! reach its tail after eating.
//!
//! Its fault: near the end it can circle for ever.

use tailchaser_grid::{Cell, CellId, pathfinding::DistanceField};

use super::{
    Answer, Decision, Entry, Explanation, Strategy, VirtualSnake, bfs::Bfs, explanation::DecisionBasis,
    follow_tail::FollowTail,
};
use crate::game::Position;

pub(super) fn entry() -> Entry {
    Entry::new("scout", msgid!("Eats only if a virtual snake survives it"), |_| Scout::default())
}

#[derive(Default)]
struct Scout {
    bfs: Bfs,
    follow_tail: FollowTail,
    /// The virtual snake's walk, from the head's neighbour to the food. It is empty if there is no path.
    path: Vec<CellId>,
    from_virtual_head: DistanceField,
    going_for_food: bool,
}

impl Scout {
    /// Whether a snake that has walked the path and eaten can reach its own tail, or has won.
    fn virtual_snake_survives(&mut self, position: &Position) -> bool {
        let Some(&food) = self.path.last() else { return false };
        let field = &mut self.from_virtual_head;
        field.reset(position.topology(), position.blocked());
        for &id in &self.path {
            field.set_blocked(id, true);
        }
        // The tail moves on with each step but the last, which eats. Its own cell is the target.
        let mut tail = position.tail_id();
        for &id in position.body().iter().rev().chain(&self.path).take(self.path.len()) {
            field.set_blocked(id, false);
            tail = id;
        }
        field.spread(&[food], &[tail]);
        field.at(tail).is_some() || position.free_cells() == 1
    }

    fn virtual_snake(&self, position: &Position) -> Option<VirtualSnake> {
        self.path.last()?;
        let ids = self.path.iter().rev().chain(position.body()).take(position.length() + 1);
        let snake: Vec<Cell> = ids.map(|&id| position.size().cell(id)).collect();
        let imagined = Position::with_rules(position.shared_grid(), &snake, position.rules()).ok()?;
        (!imagined.is_won()).then(|| VirtualSnake::new(snake, imagined.tail_reach()))
    }
}

impl Strategy for Scout {
    fn decide(&mut self, position: &Position) -> Answer {
        self.follow_tail.prepare(position);
        let first_step = self.bfs.step_towards_food(position);
        self.path.clear();
        self.path.reserve(position.floor_cells());
        self.path.extend(self.bfs.path(position));
        self.going_for_food = self.virtual_snake_survives(position);
        match first_step {
            Some(direction) if self.going_for_food => {
                Decision::new(direction, msgid!("shortest path, tail reachable after eating"))
            }
            Some(_) => self.follow_tail.decide(position, msgid!("food unsafe: following the tail")),
            None => self.follow_tail.decide(position, msgid!("no path to the food: following the tail")),
        }
        .into()
    }

    fn explain(&self, position: &Position) -> Explanation {
        let path = self.bfs.explain(position).route;
        let route = if self.going_for_food { path.clone() } else { self.follow_tail.route(position) };
        Explanation { virtual_snake: self.virtual_snake(position), ..Explanation::of_route(route) }
            .on(DecisionBasis::Scouted { path })
    }
}
