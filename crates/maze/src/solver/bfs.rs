//! Breadth-first search: cells come out of the queue in order of distance, so the path is a shortest one.

use std::collections::VecDeque;

use tailchaser_grid::Cell;

use super::{Capabilities, Event, Explanation, Frontier, Measure, Moves, Search, Solver, fast_bfs};

pub(crate) fn solver() -> Solver {
    let algorithm = |search: &mut Search<'_>| match search.moves() {
        Moves::Four if !search.is_watched() => fast_bfs::solve(search),
        _ => solve(search),
    };
    Solver::new("bfs", msgid!("Spreads out evenly; finds a path of fewest moves"), Frontier::Queue, algorithm)
        .built_in(&EXPLANATION, Capabilities::default())
}

pub(super) fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let maze = search.maze();
    let mut queue = VecDeque::from([maze.entrance()]);
    search.push(maze.entrance(), None);
    while let Some(cell) = queue.pop_front() {
        search.visit(cell);
        if maze.is_exit(cell) {
            return Some(search.path_to(cell));
        }
        for next in search.unmarked_around(cell) {
            queue.push_back(next);
            search.push(next, Some(cell));
        }
    }
    None
}

pub(super) static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add the entrance to the queue"),
        msgid!("while the queue is not empty:"),
        msgid!("  take the cell at the front"),
        msgid!("  if it is an exit: done"),
        msgid!("  for each unvisited neighbour:"),
        msgid!("    add it at the back"),
        msgid!("no path"),
    ],
    found_line: 3,
    measure: Measure::Moves,
    describe: |step| match step.event {
        Event::Push { from: None, .. } => (0, step.plain_sentence()),
        Event::Push { .. } => (5, step.plain_sentence()),
        _ => (2, step.plain_sentence()),
    },
};
