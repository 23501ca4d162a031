//! Fills in dead ends until none is left, then walks what remains.
//!
//! In a maze without loops only the path remains. Loops remain too, so the walk is a breadth-first search.

use std::collections::VecDeque;

use tailchaser_grid::Cell;

use super::{Capabilities, Coordinates, Event, Explanation, Frontier, Measure, Search, Solver, Step, bfs};
use crate::Compass;

pub(super) fn solver() -> Solver {
    Solver::new("dead-end-fill", msgid!("Fills in every dead end, then walks what is left"), Frontier::Queue, solve)
        .built_in(&EXPLANATION, Capabilities { dead_ends: true, ..Default::default() })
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

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add each dead end to the queue"),
        msgid!("while the queue is not empty:"),
        msgid!("  fill the cell at the front"),
        msgid!("  add any dead end that this makes"),
        msgid!("search what is left, breadth first"),
        msgid!("  on reaching an exit: done"),
        msgid!("no path"),
    ],
    found_line: 5,
    measure: Measure::Moves,
    describe,
};

fn describe(step: &Step<'_>) -> (usize, String) {
    match step.event {
        Event::Pop(cell) => (2, tr!("fill the dead end {cell}", cell = Coordinates(cell))),
        Event::Push { cell, from: None, .. } if cell == step.maze.entrance() => {
            (4, tr!("no dead end is left: {step}", step = step.plain_sentence()))
        }
        Event::Push { cell, from: None, .. } => {
            let is_open = |direction: &Compass| step.options.moves.step(step.maze.grid(), cell, *direction).is_some();
            match Compass::ALL.into_iter().filter(is_open).count() {
                0 | 1 => (0, tr!("{cell} is a dead end: add it to the queue", cell = Coordinates(cell))),
                _ => (3, tr!("that makes {cell} a dead end: add it to the queue", cell = Coordinates(cell))),
            }
        }
        _ => (4, step.plain_sentence()),
    }
}
