//! The search that `dijkstra`, `a-star` and `greedy` share: take the waiting cell of lowest g + h, where g is the cost
//! of the path there and h an estimate of the rest. Dijkstra's has no h, and the greedy one no g.

use tailchaser_grid::{Cell, CellId};

use super::heap::{Heap, SETTLED, UNREACHED};
use super::neighbours::{Around, Neighbours};
use super::{Coordinates, Estimate, Event, Measure, Search, Step};
use crate::{Cost, Maze};

pub(super) fn solve(search: &mut Search<'_>, measure: Measure) -> Option<Vec<Cell>> {
    let (maze, counts_cost) = (search.maze(), measure != Measure::Estimate);
    let estimate = if measure == Measure::Cost { Estimate::default() } else { Estimate::new(maze, search.options) };
    let (cost_of, plain) = (|id: usize| u32::from(maze.terrain.costs[id]), |_| 1);
    let lengths = search.moves().lengths().map(|length| length * counts_cost.into());
    let costliest_move = lengths[1] * if maze.has_costs() { Maze::MAX_COST.into() } else { 1 };
    let entrance = (maze.entrance(), maze.size().id(maze.entrance()));
    let heap = Heap::new(entrance, estimate.at(maze.entrance()), costliest_move + estimate.largest_change());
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
    mut heap: Heap<(Cell, CellId)>,
    lengths: [Cost; 2],
    cost_of: impl Fn(usize) -> u32,
    estimate: impl Fn(Cell) -> Cost,
) -> Option<Cell> {
    let maze = search.maze();
    let (stride, walls, is_exit) = (maze.size().stride(), maze.walls_around(), exit_test(maze));
    let neighbours = Neighbours::new(maze.size(), search.options, lengths);
    let mut handles = vec![UNREACHED; walls.len()];
    search.reach(maze.entrance(), None, Some(estimate(maze.entrance())));
    let (mut reached, mut settled, mut largest, mut exit) = (1, 0, 1, None);

    while let Some(((cell, id), so_far)) = heap.pop() {
        let id = id.index();
        handles[id] = SETTLED;
        settled += 1;
        if EMITS {
            search.emit(|| Event::Visit(cell));
        }
        if is_exit(cell, id) {
            exit = Some(cell);
            break;
        }
        // A bit for each neighbour, since a branch on each would be mispredicted.
        let mut cheaper = 0;
        for row in (0..3).rev() {
            let left = id + row * stride - stride - 1;
            let handles = &handles[left..left + 3];
            for column in (0..3).rev().filter(|&column| (row, column) != (1, 1)) {
                let length = lengths[usize::from(row != 1 && column != 1)];
                let is_cheaper = so_far + length * cost_of(left + column) < heap.so_far(handles[column]);
                cheaper = 2 * cheaper + usize::from(is_cheaper);
            }
        }
        for place in neighbours.moves_to(cheaper as Around, walls[id]).places() {
            let step = &neighbours.moves[place];
            let (next, next_id) = step.repeated(1, cell, id);
            let so_far = so_far + step.length * cost_of(next_id);
            let priority = so_far + estimate(next);
            reached += usize::from(handles[next_id] == UNREACHED);
            handles[next_id] = heap.push(handles[next_id], (next, CellId::from_index(next_id)), so_far, priority);
            search.states.bytes[next_id] = step.mark;
            if EMITS {
                search.emit(|| Event::Push { cell: next, from: Some(cell), priority: Some(priority) });
            }
        }
        largest = largest.max(reached - settled);
    }
    (search.visited, search.largest_frontier) = (reached, largest);
    exit
}

/// Whether a cell, with its id, is an exit. Most cells are ruled out by one comparison.
pub(super) fn exit_test(maze: &Maze) -> impl Fn(Cell, usize) -> bool {
    let [first, last] = [0, maze.exits().len() - 1].map(|exit| maze.size().id(maze.exits()[exit]).index());
    move |cell, id| id.wrapping_sub(first) <= last - first && maze.is_exit(cell)
}

/// The three have pseudocode of one shape.
pub(super) fn describe(step: &Step<'_>) -> (usize, String) {
    let Event::Push { cell, from, .. } = step.event else { return (2, step.heap_sentence()) };
    let (cell, score) = (Coordinates(cell), step.score);
    match from.map(Coordinates) {
        Some(from) if step.is_again => (5, tr!("the way through {from} is cheaper: {cell} now has {score}")),
        _ => (if from.is_some() { 5 } else { 0 }, tr!("{step}, with {score}", step = step.plain_sentence())),
    }
}
