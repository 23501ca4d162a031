//! Walks with its left hand on the wall, and remembers only where it began.
//!
//! That leads past every cell that touches this wall. An exit that touches only another, as on an island, is missed.

use tailchaser_grid::Cell;

use super::{Capabilities, Coordinates, Event, Explanation, Frontier, Measure, Search, Solver, Step};
use crate::Compass;

pub(super) fn solver() -> Solver {
    Solver::new("wall-follower", msgid!("Keeps its left hand on the wall; may circle"), Frontier::Nothing, solve)
        .built_in(&EXPLANATION, Capabilities { straight_only: true, incomplete: true, ..Default::default() })
}

/// Left, ahead, right and back, as seen when facing in this direction.
fn turns(facing: Compass) -> [Compass; 4] {
    let (rows, columns) = facing.offset();
    let left = Compass::of(-columns, rows).unwrap_or(facing);
    [left, facing, left.opposite(), facing.opposite()]
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let maze = search.maze();
    let is_wall = |cell, direction: Compass| maze.grid().is_wall(direction.step(cell));
    let mut cell = maze.entrance();
    let along_a_wall = search.directions.iter().find(|&&direction| is_wall(cell, turns(direction)[0]));
    let mut facing = *along_a_wall.unwrap_or(&search.directions[0]);
    // The first move that it made with a wall at hand.
    let mut first_move = None;
    search.walk(cell, None);
    while !maze.is_exit(cell) {
        let [left, ahead, right, _] = turns(facing);
        if first_move.is_some() || is_wall(cell, left) {
            facing = turns(facing).into_iter().find(|&direction| !is_wall(cell, direction))?;
            if first_move == Some((cell, facing)) {
                return None;
            }
            first_move.get_or_insert((cell, facing));
        } else if is_wall(cell, ahead) {
            facing = right;
            continue;
        }
        search.walk(facing.step(cell), Some((cell, facing)));
        cell = facing.step(cell);
    }
    Some(search.path_to(cell))
}

static EXPLANATION: Explanation = Explanation {
    pseudocode: &[
        msgid!("put the left hand on a wall"),
        msgid!("until a whole lap is walked:"),
        msgid!("  if this is an exit: done"),
        msgid!("  if the left is open: turn left"),
        msgid!("  else if ahead is open: go on"),
        msgid!("  else if the right is: turn right"),
        msgid!("  else: turn back"),
        msgid!("give up"),
    ],
    found_line: 2,
    measure: Measure::Moves,
    describe,
};

fn describe(step: &Step<'_>) -> (usize, String) {
    let Event::Walk { cell, from: Some(from) } = step.event else {
        return (0, tr!("stand at the entrance {entrance}", entrance = Coordinates(step.maze.entrance())));
    };
    let (direction, to) = (Compass::towards(from, cell).unwrap_or(Compass::Up), Coordinates(cell));
    let Some(facing) = step.last_direction else {
        return (0, tr!("set off {direction}, to {to}", direction = direction.in_words()));
    };
    let [left, ahead, right, _] = turns(facing);
    let is_left_open = !step.maze.grid().is_wall(left.step(from));
    let (line, why) = match direction {
        _ if direction == left => (3, tr!("its left is open: turn left")),
        _ if is_left_open && direction == ahead => (0, tr!("no wall is at hand yet: go on")),
        _ if is_left_open => (0, tr!("a wall is ahead: turn, and put the left hand on it")),
        _ if direction == ahead => (4, tr!("a wall is on its left: go on")),
        _ if direction == right => (5, tr!("walls are on its left and ahead: turn right")),
        _ => (6, tr!("walls are on three sides: turn back")),
    };
    let facing = facing.in_words();
    (
        line,
        if step.is_again {
            tr!("facing {facing}, {why}, to {to} again")
        } else {
            tr!("facing {facing}, {why}, to {to}")
        },
    )
}
