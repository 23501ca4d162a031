//! The shortest way to a food with the tail retreating, against which a strategy's own route is told.

use std::collections::VecDeque;

use tailchaser_grid::{Cell, CellId};

use super::routes::{AllowedMoves, Arrivals, write_clear_times};
use crate::game::Position;

/// The route of a breadth-first search that enters each cell as soon as it can. Where the head has to wait for the
/// body to move on, it may miss a shorter route, or every route.
pub(crate) fn direct_route(position: &Position) -> Option<Vec<Cell>> {
    direct_route_by(position, |_, _| true)
}

pub(super) fn direct_route_by(position: &Position, allows: impl Fn(CellId, CellId) -> bool) -> Option<Vec<Cell>> {
    let (head, (_, clear)) = (position.head_id(), body_and_clear_times(position));
    let mut came_from = vec![None; clear.len()];
    let mut queue = VecDeque::from([(head, 1)]);
    let food = loop {
        let (here, now) = queue.pop_front()?;
        if position.has_food(here) {
            break here;
        }
        for next in position.topology().neighbours(here) {
            if next != head && clear[next.index()] <= now && came_from[next.index()].is_none() && allows(here, next) {
                came_from[next.index()] = Some(here);
                queue.push_back((next, now + 1));
            }
        }
    };
    let back = std::iter::successors(Some(food), |id| came_from[id.index()].filter(|&from| from != head));
    Some(back.collect::<Vec<_>>().into_iter().rev().map(|id| position.size().cell(id)).collect())
}

/// Whether it is certain that no route to a food has fewer than this many moves.
pub(crate) fn is_fewest(position: &Position, moves: usize) -> bool {
    let ((body, clear), mut arrivals) = (body_and_clear_times(position), Arrivals::new(position.topology()));
    let fewest = arrivals.first_of(position.food_ids(), &AllowedMoves::everywhere(position), &body, &clear);
    fewest.is_some_and(|fewest| moves <= fewest as usize)
}

fn body_and_clear_times(position: &Position) -> (Vec<CellId>, Vec<i32>) {
    let (body, mut clear) =
        (Vec::from_iter(position.body().iter().rev().copied()), vec![0; position.size().id_count()]);
    write_clear_times(&mut clear, position.grid().wall_ids(), &body);
    (body, clear)
}
