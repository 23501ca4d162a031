//! Depth-first search with an explicit stack, which is always the path so far.

use tailchaser_grid::Cell;

use super::{Event, Frontier, Lesson, Measure, Moment, Pair, Search, Skills, Solver};

pub(super) fn solver() -> Solver {
    Solver::new("backtrack", "Follows one way until it is stuck, then backs up", Frontier::Stack, solve)
        .built_in(&LESSON, Skills { dead_ends: true, ..Skills::USUAL })
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let maze = search.maze();
    let mut stack = vec![maze.entrance()];
    search.push(maze.entrance(), None);
    while let Some(&top) = stack.last() {
        if maze.is_exit(top) {
            return Some(stack);
        }
        if let Some(next) = search.unmarked_around(top).next() {
            stack.push(next);
            search.push(next, Some(top));
        } else {
            stack.pop();
            search.pop(top);
        }
    }
    None
}

static LESSON: Lesson = Lesson {
    pseudocode: &[
        "push the entrance, mark it 2",
        "while the stack is not empty:",
        "  if the top is an exit: done",
        "  if it has an unvisited neighbour:",
        "    push the first one, mark it 2",
        "  else:",
        "    mark the top 3, pop it",
        "no path",
    ],
    found_line: 2,
    exhausted_line: 7,
    measure: Measure::Moves,
    tell,
};

fn tell(moment: &Moment<'_>) -> (usize, String) {
    match moment.event {
        Event::Push { cell, from: Some(top), .. } => {
            (4, format!("{}: push {}", tries(moment, top, Some(cell)), Pair(cell)))
        }
        Event::Pop(top) => (6, format!("{}: dead end, pop {}", tries(moment, top, None), Pair(top))),
        _ => (0, format!("push the entrance {}", Pair(moment.maze.entrance()))),
    }
}

/// What lies in each direction from `top`, as far as the one that was `taken`.
fn tries(moment: &Moment<'_>, top: Cell, taken: Option<Cell>) -> String {
    let (mut tries, grid) = (Vec::new(), moment.maze.grid());
    for way in moment.options.ways() {
        let next = way.step(top);
        let verdict = match moment.options.moves.step(grid, top, way) {
            None if grid.size().contains(next) => "a wall",
            None => "off the grid",
            open if open == taken => "open",
            Some(_) => "visited",
        };
        tries.push(format!("{way} is {verdict}"));
        if Some(next) == taken {
            break;
        }
    }
    // All eight would be too long to read.
    match (tries.len(), tries.last().filter(|_| taken.is_some())) {
        (..=4, _) => tries.join(", "),
        (_, Some(open)) => format!("no earlier way is open and new, {open}"),
        (_, None) => "none of the eight ways is open and new".to_owned(),
    }
}
