use std::collections::{BTreeMap, BTreeSet, VecDeque};

use tailchaser_grid::{Cell, Direction};

use crate::game::{Position, Step};

pub fn around(position: &Position, cell: Cell) -> Vec<Cell> {
    Direction::ALL.into_iter().filter_map(|way| position.neighbour(cell, way)).collect()
}

pub fn is_food(position: &Position, cell: Cell) -> bool {
    position.foods().any(|food| food == cell)
}

pub fn stepped(position: &Position, direction: Direction) -> Option<Position> {
    let mut next = position.clone();
    (direction != position.heading().opposite() && matches!(next.step(direction), Step::Moved | Step::Ate))
        .then_some(next)
}

/// It tries every series of moves.
pub fn survives(position: &Position, moves: usize) -> bool {
    let mut next = Direction::ALL.into_iter().filter_map(|way| stepped(position, way));
    moves == 0 || position.is_won() || next.any(|next| survives(&next, moves - 1))
}

pub fn has_way_out(position: &Position) -> bool {
    position.crash().is_none() && survives(position, position.length())
}

pub fn after(position: &Position, moves: &[Direction]) -> Position {
    moves.iter().fold(position.clone(), |now, &direction| stepped(&now, direction).unwrap())
}

#[track_caller]
pub fn assert_way_out(position: &Position, moves: &[Direction]) {
    assert!(after(position, moves).is_won() || moves.len() == position.length());
}

/// The position after a route, which must be legal and end on its first food.
#[track_caller]
pub fn fed(position: &Position, route: &[Cell]) -> Position {
    assert_eq!(route.iter().position(|&cell| is_food(position, cell)), Some(route.len() - 1));
    route
        .iter()
        .fold(position.clone(), |now, &cell| stepped(&now, now.direction_between(now.head(), cell).unwrap()).unwrap())
}

/// The moves from `start` to each free cell that it reaches, with the body as wall.
pub fn flood(position: &Position, start: Cell) -> BTreeMap<Cell, usize> {
    let (mut found, mut queue) = (BTreeMap::new(), VecDeque::from([(start, 0)]));
    while let Some((cell, moves)) = queue.pop_front() {
        for next in around(position, cell) {
            if position.is_free(next) && next != start && !found.contains_key(&next) {
                found.insert(next, moves + 1);
                queue.push_back((next, moves + 1));
            }
        }
    }
    found.extend(position.is_free(start).then_some((start, 0)));
    found
}

pub fn moves_to_tail(position: &Position) -> Option<usize> {
    let mut reached = flood(position, position.head());
    reached.insert(position.head(), 0);
    around(position, position.tail()).iter().filter_map(|cell| reached.get(cell)).min().map(|moves| moves + 1)
}

/// The fewest moves to a food for a head that only the old body hinders, until the tail has passed.
pub fn fewest_moves(position: &Position) -> usize {
    let mut heads = BTreeSet::from([position.head()]);
    (1..=4 * position.floor_cells())
        .find(|&moves| {
            let body: BTreeSet<Cell> = position
                .snake()
                .take(position.length().saturating_sub(moves).max(3_usize.saturating_sub(moves)))
                .collect();
            let next = heads.iter().flat_map(|&head| around(position, head));
            heads = next.filter(|cell| !position.grid().is_wall(*cell) && !body.contains(cell)).collect();
            position.foods().any(|food| heads.contains(&food))
        })
        .unwrap()
}
