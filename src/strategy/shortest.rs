//! The shortest way to the food with the tail retreating, against which a strategy's own route is told.

use std::collections::VecDeque;

use super::routes::{Arrivals, Lanes, neighbours, write_clear_times};
use crate::{
    game::Position,
    grid::{Cell, Spot},
};

/// The route of a breadth-first search that enters each cell as soon as it can. Where the head has to wait for the
/// body to move on, it may miss a shorter route, or every route.
pub(crate) fn direct_route(position: &Position) -> Option<Vec<Cell>> {
    direct_route_by(position, |_, _| true)
}

pub(super) fn direct_route_by(position: &Position, allows: impl Fn(Spot, Spot) -> bool) -> Option<Vec<Cell>> {
    let (head, food, (_, clear)) = (position.head_spot(), position.food_spot()?, body_and_clear_times(position));
    let mut came_from = vec![None; clear.len()];
    let mut queue = VecDeque::from([(head, 1)]);
    while came_from[food.index()].is_none() {
        let (here, now) = queue.pop_front()?;
        for next in neighbours(position.size(), here) {
            if next != head && clear[next.index()] <= now && came_from[next.index()].is_none() && allows(here, next) {
                came_from[next.index()] = Some(here);
                queue.push_back((next, now + 1));
            }
        }
    }
    let back = std::iter::successors(Some(food), |spot| came_from[spot.index()].filter(|&from| from != head));
    Some(back.collect::<Vec<_>>().into_iter().rev().map(|spot| position.size().cell(spot)).collect())
}

/// Whether it is certain that no route to the food has fewer than this many moves.
pub(crate) fn is_fewest(position: &Position, moves: usize) -> bool {
    let Some(food) = position.food_spot() else { return false };
    let ((body, clear), mut arrivals) = (body_and_clear_times(position), Arrivals::new(position.size()));
    arrivals.spread(&Lanes::everywhere(position.grid()), &body, &clear, |_, wave| wave.contains(&food));
    arrivals.at(food).is_some_and(|fewest| moves <= fewest as usize)
}

fn body_and_clear_times(position: &Position) -> (Vec<Spot>, Vec<i32>) {
    let (body, mut clear) =
        (Vec::from_iter(position.body().iter().rev().copied()), vec![0; position.size().spot_count()]);
    write_clear_times(&mut clear, position.grid().wall_spots(), &body);
    (body, clear)
}
