//! Depth-first search with an explicit stack, which is always the path so far.

use tailchaser_common::words;
use tailchaser_grid::Cell;

use super::{Capabilities, Coordinates, Event, Explanation, Frontier, Measure, Search, Solver, Step};

pub(super) fn solver() -> Solver {
    Solver::new("backtrack", msgid!("Follows one way until it is stuck, then backs up"), Frontier::Stack, solve)
        .built_in(&EXPLANATION, Capabilities { dead_ends: true, ..Default::default() })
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

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("push the entrance, mark it 2"),
        msgid!("while the stack is not empty:"),
        msgid!("  if the top is an exit: done"),
        msgid!("  if it has an unvisited neighbour:"),
        msgid!("    push the first one, mark it 2"),
        msgid!("  else:"),
        msgid!("    mark the top 3, pop it"),
        msgid!("no path"),
    ],
    found_line: 2,
    measure: Measure::Moves,
    describe,
};

fn describe(step: &Step<'_>) -> (usize, String) {
    match step.event {
        Event::Push { cell, from: Some(top), .. } => {
            (4, tr!("{tries}: push {cell}", tries = tries(step, top, Some(cell)), cell = Coordinates(cell)))
        }
        Event::Pop(top) => {
            (6, tr!("{tries}: dead end, pop {top}", tries = tries(step, top, None), top = Coordinates(top)))
        }
        _ => (0, tr!("push the entrance {entrance}", entrance = Coordinates(step.maze.entrance()))),
    }
}

/// What lies in each direction from `top`, as far as the one that was `taken`.
fn tries(step: &Step<'_>, top: Cell, taken: Option<Cell>) -> String {
    let (mut tries, grid) = (Vec::new(), step.maze.grid());
    for direction in step.options.directions() {
        let next = direction.step(top);
        let way = direction.in_words();
        tries.push(match step.options.moves.step(grid, top, direction) {
            None if grid.size().contains(next) => tr!("{way} is a wall"),
            None => tr!("{way} is off the grid"),
            open if open == taken => tr!("{way} is open"),
            Some(_) => tr!("{way} is visited"),
        });
        if Some(next) == taken {
            break;
        }
    }
    // All eight would be too long to read.
    match (tries.len(), tries.last().filter(|_| taken.is_some())) {
        (..=4, _) => words::phrases(tries),
        (_, Some(open)) => tr!("no earlier way is open and new, {open}"),
        (_, None) => tr!("none of the eight ways is open and new").to_owned(),
    }
}
