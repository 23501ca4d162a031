//! The search that `dijkstra`, `a-star` and `greedy` share: take the waiting cell of lowest g + h, where g is the cost
//! of the way there and h an estimate of the rest. Dijkstra's has no h, and the greedy one no g.

use std::array;

use super::{
    Estimate, Event, Moment, Moves, Pair, Search,
    heap::{Heap, SETTLED, UNREACHED},
};
use crate::{
    grid::Cell,
    maze::{Cost, Maze, Way},
};

pub(super) fn solve(search: &mut Search<'_>, counts_cost: bool, estimate: &Estimate) -> Option<Vec<Cell>> {
    let (maze, plain) = (search.maze(), u32::from(counts_cost));
    let terrain = |spot: usize| u32::from(maze.terrain.costs[spot]);
    match (search.options.moves, counts_cost && maze.has_costs()) {
        (Moves::Four, false) => spread::<4>(search, estimate, plain, |_| 1),
        (Moves::Four, true) => spread::<4>(search, estimate, plain, terrain),
        (_, false) => spread::<8>(search, estimate, plain, |_| 1),
        (_, true) => spread::<8>(search, estimate, plain, terrain),
    }
}

/// A move costs its length, times `plain`, times `cost_of` the spot that it enters.
fn spread<const WAYS: usize>(
    search: &mut Search<'_>,
    estimate: &Estimate,
    plain: u32,
    cost_of: impl Fn(usize) -> u32,
) -> Option<Vec<Cell>> {
    let (maze, moves) = (search.maze(), search.options.moves);
    let (size, walls, entrance) = (maze.size(), maze.grid().wall_spots(), maze.entrance());
    let ways: [Way; WAYS] = array::from_fn(|index| search.ways[index]);
    let (offsets, lengths) = (ways.map(|way| way.spot_offset(size)), ways.map(|way| moves.length(way) * plain));
    let allowed = allowed_among_walls(&ways, moves);

    let dearest_move = lengths[WAYS - 1] * if maze.has_costs() { Maze::MAX_COST.into() } else { 1 };
    let mut heap = Heap::new(estimate.at(entrance), dearest_move + estimate.largest_change());
    let mut tickets = vec![UNREACHED; walls.len()];
    tickets[size.spot(entrance).index()] = heap.push(entrance, Cost::ZERO, estimate.at(entrance));
    search.reach(entrance, None, Some(estimate.at(entrance)));

    while let Some((ticket, cell, so_far)) = heap.pop() {
        let spot = size.spot(cell).index();
        // A cell that was added again by a cheaper way has left a stale entry behind.
        if tickets[spot] != ticket {
            continue;
        }
        tickets[spot] = SETTLED;
        search.visit(cell);
        if maze.is_exit(cell) {
            return Some(search.path_to(cell));
        }
        // A bit for each way, since a branch on each would be mispredicted.
        let (mut walled, mut cheaper) = (0_u8, 0_u8);
        for index in 0..WAYS {
            let next = spot.wrapping_add(offsets[index]);
            walled |= u8::from(walls[next]) << index;
            cheaper |= u8::from(so_far + lengths[index] * cost_of(next) < heap.so_far(tickets[next])) << index;
        }
        cheaper &= allowed[usize::from(walled)];
        while cheaper != 0 {
            let index = cheaper.trailing_zeros() as usize % WAYS;
            cheaper &= cheaper - 1;
            let (next, next_spot) = (ways[index].step(cell), spot.wrapping_add(offsets[index]));
            let so_far = so_far + lengths[index] * cost_of(next_spot);
            let rank = so_far + estimate.at(next);
            tickets[next_spot] = heap.push(next, so_far, rank);
            search.reach(next, Some((cell, ways[index])), Some(rank));
        }
    }
    None
}

/// For each set of `ways` that lead into walls, the set that may be taken.
fn allowed_among_walls(ways: &[Way], moves: Moves) -> [u8; 256] {
    let mut allowed = [0; 256];
    for (index, &way) in ways.iter().enumerate() {
        let blocks = |other: &Way| !moves.allow(way, |wall| wall == *other);
        let blockers: usize = ways.iter().enumerate().map(|(bit, other)| usize::from(blocks(other)) << bit).sum();
        allowed.iter_mut().enumerate().for_each(|(walls, set)| *set |= u8::from(walls & blockers == 0) << index);
    }
    allowed
}

/// The three have pseudocode of one shape.
pub(super) fn tell(moment: &Moment<'_>) -> (usize, String) {
    let Event::Push { cell, from, .. } = moment.event else { return (2, moment.lowest()) };
    match from {
        Some(from) if moment.is_again => {
            (5, format!("the way through {} is cheaper: {} now has {}", Pair(from), Pair(cell), moment.score))
        }
        _ => (if from.is_some() { 5 } else { 0 }, format!("{}, with {}", moment.plainly(), moment.score)),
    }
}
