//! A*: takes the cell with the lowest sum of moves made and moves left at best, so the path is a shortest one.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{Event, Frontier, Lesson, Moment, Pair, Search, Solver, estimate::Estimate};
use crate::grid::Cell;

pub(super) fn solver() -> Solver {
    Solver::new("a-star", "Leans towards the exit; finds a shortest path", Frontier::Heap, solve).with_lesson(&LESSON)
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let (maze, entrance) = (search.maze(), search.maze().entrance());
    let estimate = Estimate::new(maze);
    // The fewest moves known to each cell in the heap.
    let mut moves_to = HashMap::from([(entrance, 0)]);
    // Among equals, the later push comes out first.
    let mut pushes = 0_u32;
    let mut heap = BinaryHeap::from([(Reverse(estimate.at(entrance)), pushes, entrance)]);
    search.push_with_priority(entrance, None, estimate.at(entrance));
    while let Some((_, _, cell)) = heap.pop() {
        // A cell that was pushed again by a shorter way has left a stale copy behind.
        let Some(moves) = moves_to.remove(&cell) else { continue };
        search.visit(cell);
        if maze.is_exit(cell) {
            return Some(search.path_to(cell));
        }
        for next in search.open_around(cell) {
            if !search.is_marked(next) || (search.is_waiting(next) && moves_to.get(&next) > Some(&(moves + 1))) {
                let total = moves + 1 + estimate.at(next);
                moves_to.insert(next, moves + 1);
                pushes += 1;
                heap.push((Reverse(total), pushes, next));
                search.push_with_priority(next, Some(cell), total);
            }
        }
    }
    None
}

static LESSON: Lesson = Lesson {
    pseudocode: &[
        "add the entrance to the heap",
        "while the heap is not empty:",
        "  take the cell of lowest total",
        "  if it is an exit: done",
        "  for each new or nearer neighbour:",
        "    add it, total = moves + estimate",
        "no path",
    ],
    found_line: 3,
    exhausted_line: 6,
    tell,
};

fn tell(moment: &Moment<'_>) -> (usize, String) {
    let Event::Push { cell, from, priority: Some(total) } = moment.event else {
        return (2, format!("{}: its total is the lowest", moment.plainly()));
    };
    let left = Estimate::new(moment.maze).at(cell);
    let sum = format!("{} so far + at least {left} to go = {total}", total - left);
    match from {
        Some(from) if moment.pushed_again => {
            (5, format!("the way through {} is shorter: {} moves up the heap, {sum}", Pair(from), Pair(cell)))
        }
        _ => (if from.is_some() { 5 } else { 0 }, format!("{}, {sum}", moment.plainly())),
    }
}
