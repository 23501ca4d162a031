//! Walks with its left hand on the wall, and remembers only where it began.
//!
//! That leads past every cell that touches this wall. An exit that touches only another, as on an island, is missed.

use tailchaser_grid::Cell;

use super::{Event, Frontier, Lesson, Measure, Moment, Pair, Search, Skills, Solver};
use crate::Compass;

pub(super) fn solver() -> Solver {
    Solver::new("wall-follower", "Keeps its left hand on the wall; may circle", Frontier::Nothing, solve)
        .built_in(&LESSON, Skills { diagonals: false, thorough: false, ..Skills::USUAL })
}

/// Left, ahead, right and back, as seen when facing this way.
fn turns(facing: Compass) -> [Compass; 4] {
    let (rows, columns) = facing.offset();
    let left = Compass::of(-columns, rows).unwrap_or(facing);
    [left, facing, left.opposite(), facing.opposite()]
}

fn solve(search: &mut Search<'_>) -> Option<Vec<Cell>> {
    let maze = search.maze();
    let is_wall = |cell, way: Compass| maze.grid().is_wall(way.step(cell));
    let mut cell = maze.entrance();
    let along_a_wall = search.ways.iter().find(|&&way| is_wall(cell, turns(way)[0]));
    let mut facing = *along_a_wall.unwrap_or(&search.ways[0]);
    // The first move that it made with a wall at hand.
    let mut first_move = None;
    search.walk(cell, None);
    while !maze.is_exit(cell) {
        let [left, ahead, right, _] = turns(facing);
        if first_move.is_some() || is_wall(cell, left) {
            facing = turns(facing).into_iter().find(|&way| !is_wall(cell, way))?;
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

static LESSON: Lesson = Lesson {
    pseudocode: &[
        "put the left hand on a wall",
        "until a whole lap is walked:",
        "  if this is an exit: done",
        "  if the left is open: turn left",
        "  else if ahead is open: go on",
        "  else if the right is: turn right",
        "  else: turn back",
        "give up",
    ],
    found_line: 2,
    exhausted_line: 7,
    measure: Measure::Moves,
    tell,
};

fn tell(moment: &Moment<'_>) -> (usize, String) {
    let Event::Walk { cell, from: Some(from) } = moment.event else {
        return (0, format!("stand at the entrance {}", Pair(moment.maze.entrance())));
    };
    let (way, to) = (Compass::towards(from, cell).unwrap_or(Compass::Up), Pair(cell));
    let Some(facing) = moment.last_way else { return (0, format!("set off {way}, to {to}")) };
    let [left, ahead, right, _] = turns(facing);
    let is_left_open = !moment.maze.grid().is_wall(left.step(from));
    let (line, why) = match way {
        _ if way == left => (3, "its left is open: turn left"),
        _ if is_left_open && way == ahead => (0, "no wall is at hand yet: go on"),
        _ if is_left_open => (0, "a wall is ahead: turn, and put the left hand on it"),
        _ if way == ahead => (4, "a wall is on its left: go on"),
        _ if way == right => (5, "walls are on its left and ahead: turn right"),
        _ => (6, "walls are on three sides: turn back"),
    };
    (line, format!("facing {facing}, {why}, to {to}{}", if moment.is_again { " again" } else { "" }))
}
