//! Greedy best-first search: takes the cell that looks nearest to an exit, however long the way there was.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Event, Frontier, Lesson, Search, Solver, estimate::Estimate};
use crate::grid::Cell;

pub(super) fn solver() -> Solver {
    Solver::new("greedy", "Heads straight for the exit; the path may be long", Frontier::Heap, solve)
        .with_lesson(&LESSON)
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let (maze, entrance) = (search.maze(), search.maze().entrance());
    let estimate = Estimate::new(maze);
    // Among equals, the later push comes out first.
    let mut pushes = 0_u32;
    let mut heap = BinaryHeap::from([(Reverse(estimate.at(entrance)), pushes, entrance)]);
    search.push_with_priority(entrance, None, estimate.at(entrance));
    while let Some((_, _, cell)) = heap.pop() {
        search.visit(cell);
        if maze.is_exit(cell) {
            return Some(search.path_to(cell));
        }
        for next in search.unmarked_around(cell) {
            let left = estimate.at(next);
            pushes += 1;
            heap.push((Reverse(left), pushes, next));
            search.push_with_priority(next, Some(cell), left);
        }
    }
    None
}

static LESSON: Lesson = Lesson {
    pseudocode: &[
        "add the entrance to the heap",
        "while the heap is not empty:",
        "  take the cell of lowest estimate",
        "  if it is an exit: done",
        "  for each unvisited neighbour:",
        "    add it with its estimate",
        "no path",
    ],
    found_line: 3,
    exhausted_line: 6,
    tell: |moment| match moment.event {
        Event::Push { from, priority: Some(left), .. } => {
            (if from.is_some() { 5 } else { 0 }, format!("{}, at least {left} to go", moment.plainly()))
        }
        _ => (2, format!("{}: it looks nearest to an exit", moment.plainly())),
    },
};
