//! Breadth-first search from both ends at once.
//!
//! Both sides share one queue, so they take turns to spread by one whole move. That is why the first
//! place where they touch lies on a shortest path.

use std::collections::VecDeque;

use tailchaser_grid::Cell;

use super::{Capabilities, Explanation, Frontier, Measure, Search, Solver, bfs};

pub(super) fn solver() -> Solver {
    Solver::new("bidirectional", msgid!("Spreads from both ends; finds a path of fewest moves"), Frontier::Queue, solve)
        .built_in(&EXPLANATION, Capabilities::default())
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let (maze, entrance) = (search.maze(), search.maze().entrance());
    search.push(entrance, None);
    if maze.is_exit(entrance) {
        return Some(vec![entrance]);
    }
    let index = |cell| maze.size().id(cell).index();
    let mut from_exit = vec![false; maze.size().id_count()];
    let mut queue = VecDeque::from([entrance]);
    for &exit in maze.exits() {
        from_exit[index(exit)] = true;
        queue.push_back(exit);
        search.push(exit, None);
    }
    // How many cells each side has in the queue. A side with none is shut in.
    let mut waiting = [1, maze.exits().len()];
    while !waiting.contains(&0) {
        let cell = queue.pop_front()?;
        let side = from_exit[index(cell)];
        search.visit(cell);
        waiting[usize::from(side)] -= 1;
        for next in search.open_around(cell) {
            if !search.is_marked(next) {
                from_exit[index(next)] = side;
                waiting[usize::from(side)] += 1;
                queue.push_back(next);
                search.push(next, Some(cell));
            } else if from_exit[index(next)] != side {
                let (near, far) = if side { (next, cell) } else { (cell, next) };
                let mut path = search.path_to(near);
                path.extend(search.path_to(far).into_iter().rev());
                return Some(path);
            }
        }
    }
    None
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add the entrance and exits to the queue"),
        msgid!("while both sides have cells in it:"),
        msgid!("  take the cell at the front"),
        msgid!("  for each open neighbour:"),
        msgid!("    if the other side has it: done"),
        msgid!("    if it is unvisited: add it"),
        msgid!("no path"),
    ],
    found_line: 4,
    measure: Measure::Moves,
    describe: bfs::EXPLANATION.describe,
};
