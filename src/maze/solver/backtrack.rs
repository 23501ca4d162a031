//! Depth-first search with an explicit stack, which is always the path so far.

use super::{Event, Frontier, Lesson, Moment, Pair, Search, Solver};
use crate::grid::Cell;

pub(super) fn solver() -> Solver {
    Solver::new("backtrack", "Follows one way until it is stuck, then backs up", Frontier::Stack, solve)
        .with_lesson(&LESSON)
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
    let mut tries = Vec::new();
    for direction in moment.order.directions() {
        let next = moment.maze.size().neighbour(top, direction);
        let verdict = match next {
            None => "off the grid",
            Some(_) if next == taken => "open",
            Some(next) if moment.maze.grid().is_wall(next) => "a wall",
            Some(_) => "visited",
        };
        tries.push(format!("{direction} is {verdict}"));
        if next.is_some() && next == taken {
            break;
        }
    }
    tries.join(", ")
}
