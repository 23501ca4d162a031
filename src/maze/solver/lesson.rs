//! How a solver explains itself: pseudocode, and a sentence for each step.

use std::fmt;

use super::{Event, Frontier, Order};
use crate::{grid::Cell, maze::Maze};

pub(in crate::maze) struct Lesson {
    pub pseudocode: &'static [&'static str],
    /// The line at which the search ends with a path.
    pub found_line: usize,
    /// The line at which it ends with none.
    pub exhausted_line: usize,
    /// The line that a step carries out, and the sentence that tells it.
    pub tell: fn(&Moment<'_>) -> (usize, String),
}

/// A step that has just been taken.
pub(in crate::maze) struct Moment<'a> {
    pub maze: &'a Maze,
    pub order: Order,
    pub frontier: Frontier,
    pub event: Event,
    /// Whether the cell pushed was already waiting.
    pub pushed_again: bool,
}

/// A cell as a sentence writes it: `(4, 1)`.
pub(in crate::maze) struct Pair(pub Cell);

impl fmt::Display for Pair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.0.row, self.0.column)
    }
}

/// The lesson of a solver that brings none.
pub(super) static PLAIN: Lesson =
    Lesson { pseudocode: &[], found_line: 0, exhausted_line: 0, tell: |moment| (0, moment.plainly()) };

impl Moment<'_> {
    /// The step in words that fit any solver.
    pub(super) fn plainly(&self) -> String {
        let frontier = self.frontier;
        match self.event {
            Event::Push { cell, from, .. } => match from.and_then(|from| Some((from, from.direction_to(cell)?))) {
                Some((from, way)) => {
                    format!("{way} from {} is open and new: add {} to the {frontier}", Pair(from), Pair(cell))
                }
                None if cell == self.maze.entrance() => format!("add the entrance {} to the {frontier}", Pair(cell)),
                None if self.maze.is_exit(cell) => format!("add the exit {} to the {frontier}", Pair(cell)),
                None => format!("add {} to the {frontier}", Pair(cell)),
            },
            Event::Visit(cell) => {
                let end = if frontier == Frontier::Queue { "front" } else { "top" };
                format!("take {} from the {end} of the {frontier}", Pair(cell))
            }
            Event::Pop(cell) => format!("dead end, pop {}", Pair(cell)),
            Event::Found(_) | Event::Exhausted => String::new(),
        }
    }
}
