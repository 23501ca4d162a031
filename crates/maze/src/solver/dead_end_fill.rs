//! Fills in dead ends until none is left, then walks what remains.
//!
//! In a maze without loops only the path remains. Loops remain too, so the walk is a breadth-first search.

use std::collections::VecDeque;

use tailchaser_grid::Cell;

use super::{Event, Frontier, Lesson, Measure, Moment, Pair, Search, Skills, Solver, bfs};
use crate::Compass;

pub(super) fn solver() -> Solver {
    Solver::new("dead-end-fill", "Fills in every dead end, then walks what is left", Frontier::Queue, solve)
        .built_in(&LESSON, Skills { dead_ends: true, ..Skills::USUAL })
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let mut queue = VecDeque::new();
    for cell in search.maze().grid().floor() {
        if is_dead_end(search, cell) {
            queue.push_back(cell);
            search.push(cell, None);
        }
    }
    while let Some(cell) = queue.pop_front() {
        search.pop(cell);
        for next in search.unmarked_around(cell) {
            if is_dead_end(search, next) {
                queue.push_back(next);
                search.push(next, None);
            }
        }
    }
    bfs::solve(search)
}

/// Whether `cell` has at most one neighbour that is not yet filled. The ends of the maze never count.
fn is_dead_end(search: &Search<'_>, cell: Cell) -> bool {
    let is_unfilled = |&next: &Cell| !search.is_marked(next) || search.is_waiting(next);
    let maze = search.maze();
    search.open_around(cell).filter(is_unfilled).count() <= 1 && cell != maze.entrance() && !maze.is_exit(cell)
}

static LESSON: Lesson = Lesson {
    pseudocode: &[
        "add each dead end to the queue",
        "while the queue is not empty:",
        "  fill the cell at the front",
        "  add any dead end that this makes",
        "search what is left, breadth first",
        "  on reaching an exit: done",
        "no path",
    ],
    found_line: 5,
    exhausted_line: 6,
    measure: Measure::Moves,
    tell,
};

fn tell(moment: &Moment<'_>) -> (usize, String) {
    match moment.event {
        Event::Pop(cell) => (2, format!("fill the dead end {}", Pair(cell))),
        Event::Push { cell, from: None, .. } if cell == moment.maze.entrance() => {
            (4, format!("no dead end is left: {}", moment.plainly()))
        }
        Event::Push { cell, from: None, .. } => {
            let is_open = |way: &Compass| moment.options.moves.step(moment.maze.grid(), cell, *way).is_some();
            match Compass::ALL.into_iter().filter(is_open).count() {
                0 | 1 => (0, format!("{} is a dead end: add it to the queue", Pair(cell))),
                _ => (3, format!("that makes {} a dead end: add it to the queue", Pair(cell))),
            }
        }
        _ => (4, moment.plainly()),
    }
}
