//! Jump point search: A* that adds only the cells at which a shortest path may have to turn.
//!
//! [`turns`] has the rules, [`stops`] applies them to the whole maze in advance, and [`jumper`] searches.

mod bits;
mod jumper;
mod stops;
mod turns;

use tailchaser_common::count;

pub(super) use self::jumper::Jumper;
use super::{Capabilities, Coordinates, Event, Explanation, Frontier, Listener, Measure, Solver, Step};
use crate::{Compass, Maze};

pub(super) fn solver() -> Solver {
    let run = |maze: &Maze, options, listener: Listener<'_>| maze.with_jumper(options, |one| one.solve(maze, listener));
    Solver::running("jump-point", msgid!("A* that leaps over open ground; finds a shortest path"), Frontier::Heap, run)
        .built_in(&EXPLANATION, Capabilities::default())
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("add the entrance to the heap"),
        msgid!("while the heap is not empty:"),
        msgid!("  take the cell of lowest f"),
        msgid!("  if it is an exit: done"),
        msgid!("  jump each way that leads onward,"),
        msgid!("    add where it may have to turn"),
        msgid!("no path"),
    ],
    found_line: 3,
    measure: Measure::Total,
    describe,
};

fn describe(step: &Step<'_>) -> (usize, String) {
    let Event::Push { cell, from: Some(from), .. } = step.event else { return super::best_first::describe(step) };
    let direction = Compass::towards(from, cell).unwrap_or(Compass::Up);
    let steps = count::cells(from.row.abs_diff(cell.row).max(from.column.abs_diff(cell.column)));
    let is_wall = |side: Compass| step.maze.grid().is_wall(side.step(cell));
    let why = match step.maze.is_exit(cell) {
        true => tr!("an exit"),
        false if turns::wall_ends(step.options.moves, direction).any(|end| end.is_among(is_wall)) => {
            tr!("where a wall ends")
        }
        false => tr!("in line with a turn or an exit"),
    };
    let (direction, cell, score) = (direction.in_words(), Coordinates(cell), step.score);
    match step.is_again {
        true => (5, tr!("jump {steps} {direction} to {cell}, {why}: it now has {score}")),
        false => (5, tr!("jump {steps} {direction} to {cell}, {why}: add it, with {score}")),
    }
}
