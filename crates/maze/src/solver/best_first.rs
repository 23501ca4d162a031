//! The search that `dijkstra`, `a-star` and `greedy` share: take the waiting cell of lowest g + h, where g is the cost
//! of the path there and h an estimate of the rest. Dijkstra's has no h, and the greedy one no g.

use tailchaser_grid::{Cell, CellId};

use super::heap::{Heap, SETTLED, UNREACHED};
use super::{Coordinates, Estimate, Event, Measure, Search, Step, cell_states};
use crate::{Compass, Cost, Maze};

pub(super) fn solve(search: &mut Search<'_>, measure: Measure) -> Option<Vec<Cell>> {
    let (maze, counts_cost) = (search.maze(), measure != Measure::Estimate);
    let estimate = if measure == Measure::Cost { Estimate::default() } else { Estimate::new(maze, search.options) };
    let (cost_of, plain) = (|id: usize| u32::from(maze.terrain.costs[id]), |_| 1);
    let lengths = [Compass::Up, Compass::UpLeft].map(|step| search.moves().length(step) * counts_cost.into());
    let costliest_move = lengths[1] * if maze.has_costs() { Maze::MAX_COST.into() } else { 1 };
    let heap = Heap::new(estimate.at(maze.entrance()), costliest_move + estimate.largest_change());
    let (quiet, any_estimate) = (!search.is_watched() && !maze.has_costs(), |cell| estimate.at(cell));
    // The commonest searches each get a loop of their own, with nothing in it that they do not need.
    let exit = match estimate.to_one_exit() {
        _ if quiet && estimate.is_zero() => expand::<false>(search, heap, lengths, plain, |_| Cost::ZERO),
        Some(to_exit) if quiet => expand::<false>(search, heap, lengths, plain, to_exit),
        _ if maze.has_costs() => expand::<true>(search, heap, lengths, cost_of, any_estimate),
        _ => expand::<true>(search, heap, lengths, plain, any_estimate),
    };
    Some(search.path_to(exit?))
}

/// A move costs its straight or diagonal length, times `cost_of` the cell that it enters. It gives the exit.
#[inline(never)]
fn expand<const EMITS: bool>(
    search: &mut Search<'_>,
    mut heap: Heap,
    lengths: [Cost; 2],
    cost_of: impl Fn(usize) -> u32,
    estimate: impl Fn(Cell) -> Cost,
) -> Option<Cell> {
    let maze = search.maze();
    let (size, walls, entrance) = (maze.size(), maze.grid().wall_ids(), maze.entrance());
    let (stride, neighbours) = (size.stride(), Neighbours::new(search, lengths));
    let [first_exit, last_exit] = [0, maze.exits().len() - 1].map(|exit| size.id(maze.exits()[exit]).index());
    let mut handles = vec![UNREACHED; walls.len()];
    handles[size.id(entrance).index()] =
        heap.push(UNREACHED, (entrance, size.id(entrance)), Cost::ZERO, estimate(entrance));
    search.reach(entrance, None, Some(estimate(entrance)));
    let (mut reached, mut settled, mut largest, mut exit) = (1, 0, 1, None);

    while let Some((cell, id, so_far)) = heap.pop() {
        let id = id.index();
        handles[id] = SETTLED;
        settled += 1;
        if EMITS {
            search.emit(|| Event::Visit(cell));
        }
        if id.wrapping_sub(first_exit) <= last_exit - first_exit && maze.is_exit(cell) {
            exit = Some(cell);
            break;
        }
        // A bit for each neighbour, since a branch on each would be mispredicted.
        let (mut walled, mut cheaper) = (0, 0);
        for row in (0..3).rev() {
            let left = id + row * stride - stride - 1;
            let (walls, handles) = (&walls[left..left + 3], &handles[left..left + 3]);
            for column in (0..3).rev().filter(|&column| (row, column) != (1, 1)) {
                let length = lengths[usize::from(row != 1 && column != 1)];
                let is_cheaper = so_far + length * cost_of(left + column) < heap.so_far(handles[column]);
                walled = 2 * walled + usize::from(walls[column]);
                cheaper = 2 * cheaper + usize::from(is_cheaper);
            }
        }
        let mut turns = neighbours.in_turn[usize::from(neighbours.allowed[walled] & cheaper as u8)];
        while turns != 0 {
            let Move { shift, offset, length, mark } = neighbours.moves_in_order[turns.trailing_zeros() as usize % 8];
            turns &= turns - 1;
            let (next, next_id) = (
                Cell::new(cell.row.wrapping_add(shift.row), cell.column.wrapping_add(shift.column)),
                id.wrapping_add(offset),
            );
            let so_far = so_far + length * cost_of(next_id);
            let priority = so_far + estimate(next);
            reached += usize::from(handles[next_id] == UNREACHED);
            handles[next_id] = heap.push(handles[next_id], (next, CellId::from_index(next_id)), so_far, priority);
            search.states.bytes[next_id] = mark;
            if EMITS {
                search.emit(|| Event::Push { cell: next, from: Some(cell), priority: Some(priority) });
            }
        }
        largest = largest.max(reached - settled);
    }
    (search.visited, search.largest_frontier) = (reached, largest);
    exit
}

#[derive(Clone, Copy)]
struct Move {
    /// What it adds to a cell and to its id, wrapping round.
    shift: Cell,
    offset: usize,
    length: Cost,
    /// What it leaves in the state of the cell.
    mark: u8,
}

/// Tables for the eight neighbours of a cell. A set of them has a bit for each, in reading order.
struct Neighbours {
    /// For the set that are walls, the set that may be stepped to.
    allowed: [u8; 256],
    /// For a set, a bit for each of the `moves_in_order` that leads into it.
    in_turn: [u8; 256],
    /// In the order in which they are tried.
    moves_in_order: [Move; 8],
}

impl Neighbours {
    fn new(search: &Search<'_>, lengths: [Cost; 2]) -> Self {
        let (directions, moves) = (&search.directions, search.options.moves);
        let bit = |direction: Compass| 1_u8 << [1, 6, 3, 4, 0, 2, 5, 7][direction as usize];
        let step = |direction: Compass| Move {
            shift: direction.step(Cell::new(0, 0)),
            offset: direction.id_offset(search.maze().size()),
            length: lengths[usize::from(direction.is_diagonal())],
            mark: cell_states::reached(Some(direction)),
        };
        let moves_in_order = std::array::from_fn(|turn| step(directions[turn % directions.len()]));
        let mut neighbours = Self { allowed: [0; 256], in_turn: [0; 256], moves_in_order };
        for (turn, &direction) in directions.iter().enumerate() {
            let blockers = Compass::ALL.into_iter().filter(|&other| !moves.allow(direction, |wall| wall == other));
            let blockers: u8 = blockers.map(bit).sum();
            for set in 0..=u8::MAX {
                neighbours.allowed[usize::from(set)] |= u8::from(set & blockers == 0) * bit(direction);
                neighbours.in_turn[usize::from(set)] |= u8::from(set & bit(direction) != 0) << turn;
            }
        }
        neighbours
    }
}

/// The three have pseudocode of one shape.
pub(super) fn describe(step: &Step<'_>) -> (usize, String) {
    let Event::Push { cell, from, .. } = step.event else { return (2, step.heap_sentence()) };
    let (cell, score) = (Coordinates(cell), step.score);
    match from.map(Coordinates) {
        Some(from) if step.is_again => (5, format!("the way through {from} is cheaper: {cell} now has {score}")),
        _ => (if from.is_some() { 5 } else { 0 }, format!("{}, with {score}", step.plain_sentence())),
    }
}
