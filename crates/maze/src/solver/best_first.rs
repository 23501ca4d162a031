//! The search that `dijkstra`, `a-star` and `greedy` share: take the waiting cell of lowest g + h, where g is the cost
//! of the way there and h an estimate of the rest. Dijkstra's has no h, and the greedy one no g.

use tailchaser_grid::{Cell, CellId};

use super::{
    Estimate, Event, Moment, Pair, Search,
    heap::{Heap, SETTLED, UNREACHED},
    trail::{self, bit},
};
use crate::{Compass, Cost, Maze};

pub(super) fn solve(search: &mut Search<'_>, counts_cost: bool, estimate: &Estimate) -> Option<Vec<Cell>> {
    let maze = search.maze();
    let (cost_of, plain) = (|id: usize| u32::from(maze.terrain.costs[id]), |_| 1);
    let lengths = [Compass::Up, Compass::UpLeft].map(|way| search.options.moves.length(way) * counts_cost.into());
    let dearest_move = lengths[1] * if maze.has_costs() { Maze::MAX_COST.into() } else { 1 };
    let heap = Heap::new(estimate.at(maze.entrance()), dearest_move + estimate.largest_change());
    let (quiet, any_estimate) = (!search.is_watched() && !maze.has_costs(), |cell| estimate.at(cell));
    // The commonest searches each get a loop of their own, with nothing in it that they do not need.
    let exit = match estimate.to_one_exit() {
        _ if quiet && estimate.is_zero() => spread::<false>(search, heap, lengths, plain, |_| Cost::ZERO),
        Some(to_exit) if quiet => spread::<false>(search, heap, lengths, plain, to_exit),
        _ if maze.has_costs() => spread::<true>(search, heap, lengths, cost_of, any_estimate),
        _ => spread::<true>(search, heap, lengths, plain, any_estimate),
    };
    Some(search.path_to(exit?))
}

/// A move costs its straight or diagonal length, times `cost_of` the cell that it enters. It gives the exit.
#[inline(never)]
fn spread<const TELLS: bool>(
    search: &mut Search<'_>,
    mut heap: Heap,
    lengths: [Cost; 2],
    cost_of: impl Fn(usize) -> u32,
    estimate: impl Fn(Cell) -> Cost,
) -> Option<Cell> {
    let maze = search.maze();
    let (size, walls, entrance) = (maze.size(), maze.grid().wall_ids(), maze.entrance());
    let (stride, around) = (size.stride(), Around::new(search, lengths));
    let [first_exit, last_exit] = [0, maze.exits().len() - 1].map(|exit| size.id(maze.exits()[exit]).index());
    let mut tickets = vec![UNREACHED; walls.len()];
    tickets[size.id(entrance).index()] =
        heap.push(UNREACHED, (entrance, size.id(entrance)), Cost::ZERO, estimate(entrance));
    search.reach(entrance, None, Some(estimate(entrance)));
    let (mut reached, mut settled, mut largest, mut exit) = (1, 0, 1, None);

    while let Some((cell, id, so_far)) = heap.pop() {
        let id = id.index();
        tickets[id] = SETTLED;
        settled += 1;
        if TELLS {
            search.tell(|| Event::Visit(cell));
        }
        if id.wrapping_sub(first_exit) <= last_exit - first_exit && maze.is_exit(cell) {
            exit = Some(cell);
            break;
        }
        // A bit for each neighbour, since a branch on each would be mispredicted.
        let (mut walled, mut cheaper) = (0, 0);
        for row in (0..3).rev() {
            let left = id + row * stride - stride - 1;
            let (walls, tickets) = (&walls[left..left + 3], &tickets[left..left + 3]);
            for column in (0..3).rev().filter(|&column| (row, column) != (1, 1)) {
                let length = lengths[usize::from(row != 1 && column != 1)];
                let is_cheaper = so_far + length * cost_of(left + column) < heap.so_far(tickets[column]);
                walled = 2 * walled + usize::from(walls[column]);
                cheaper = 2 * cheaper + usize::from(is_cheaper);
            }
        }
        let mut turns = around.in_turn[usize::from(around.allowed[walled] & cheaper as u8)];
        while turns != 0 {
            let Step { shift, offset, length, mark } = around.steps[turns.trailing_zeros() as usize % 8];
            turns &= turns - 1;
            let (next, next_id) = (
                Cell::new(cell.row.wrapping_add(shift.row), cell.column.wrapping_add(shift.column)),
                id.wrapping_add(offset),
            );
            let so_far = so_far + length * cost_of(next_id);
            let rank = so_far + estimate(next);
            reached += usize::from(tickets[next_id] == UNREACHED);
            tickets[next_id] = heap.push(tickets[next_id], (next, CellId::from_index(next_id)), so_far, rank);
            search.trail.bytes[next_id] = mark;
            if TELLS {
                search.tell(|| Event::push(next, Some(cell), Some(rank)));
            }
        }
        largest = largest.max(reached - settled);
    }
    (search.visited, search.largest_frontier) = (reached, largest);
    exit
}

#[derive(Clone, Copy)]
struct Step {
    /// What it adds to a cell and to a cell, wrapping round.
    shift: Cell,
    offset: usize,
    length: Cost,
    /// What it leaves in the trail.
    mark: u8,
}

/// Tables for the eight neighbours of a cell. A set of them has a bit for each, in reading order.
struct Around {
    /// For the set that are walls, the set that may be stepped to.
    allowed: [u8; 256],
    /// For a set, a bit for each of the `steps` that leads into it.
    in_turn: [u8; 256],
    /// In the order in which they are tried.
    steps: [Step; 8],
}

impl Around {
    fn new(search: &Search<'_>, lengths: [Cost; 2]) -> Self {
        let (ways, moves) = (&search.ways, search.options.moves);
        let bit = |way: Compass| 1_u8 << [1, 6, 3, 4, 0, 2, 5, 7][way as usize];
        let step = |way: Compass| Step {
            shift: way.step(Cell::new(0, 0)),
            offset: way.id_offset(search.maze().size()),
            length: lengths[usize::from(way.is_diagonal())],
            mark: bit::MARKED | trail::origin_bits(way),
        };
        let steps = std::array::from_fn(|turn| step(ways[turn % ways.len()]));
        let mut around = Self { allowed: [0; 256], in_turn: [0; 256], steps };
        for (turn, &way) in ways.iter().enumerate() {
            let blockers = Compass::ALL.into_iter().filter(|&other| !moves.allow(way, |wall| wall == other));
            let blockers: u8 = blockers.map(bit).sum();
            for set in 0..=u8::MAX {
                around.allowed[usize::from(set)] |= u8::from(set & blockers == 0) * bit(way);
                around.in_turn[usize::from(set)] |= u8::from(set & bit(way) != 0) << turn;
            }
        }
        around
    }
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
