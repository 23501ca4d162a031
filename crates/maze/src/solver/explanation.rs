//! How a solver explains itself: pseudocode, and a sentence for each step.

use std::fmt;

use tailchaser_grid::Cell;

use super::{Event, Frontier, SearchOptions};
use crate::{Compass, Cost, Maze};

pub(crate) struct Explanation {
    pub pseudocode: &'static [&'static str],
    /// The line at which the search ends with a path. With none, it ends at the last line.
    pub found_line: usize,
    pub measure: Measure,
    /// The line that a step carries out, and the sentence that tells it.
    pub describe: fn(&Step<'_>) -> (usize, String),
}

/// What the number is that a solver has for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Along the path by which it was reached.
    Moves,
    /// g
    Cost,
    /// h
    Estimate,
    /// f, which is g + h.
    Total,
    /// What an added solver orders its heap by.
    Priority,
}

impl Measure {
    /// Its heading in a table.
    pub fn name(self) -> &'static str {
        ["distance", "g", "h", "f", "priority"][self as usize]
    }

    /// Its entry in a legend.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Moves => tr!("moves so far"),
            Self::Cost => tr!("g, the cost so far"),
            Self::Estimate => tr!("h, the estimate to go"),
            Self::Total => tr!("f = g so far + h to go"),
            Self::Priority => tr!("priority"),
        }
    }
}

/// A cell's number. In a sentence it is `g = 3`, or `f = 3 + 9 = 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// What the number is.
    pub measure: Measure,
    /// The number.
    pub value: Cost,
    /// The g and h of a total.
    pub parts: Option<[Cost; 2]>,
}

impl Score {
    /// Without its name.
    pub fn sum(self) -> String {
        self.parts.map_or(String::new(), |[g, h]| format!("{g} + {h} = ")) + &self.value.to_string()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} = {}", self.measure.name(), self.sum())
    }
}

/// A step that has just been taken.
pub(crate) struct Step<'a> {
    pub maze: &'a Maze,
    pub options: SearchOptions,
    pub frontier: Frontier,
    pub event: Event,
    /// Whether the cell pushed was already waiting, or the cell walked on had been before.
    pub is_again: bool,
    /// Of the step's cell.
    pub score: Score,
    /// How many cells of the same priority a visit leaves in the heap.
    pub ties: usize,
    /// The direction in which a walker went in the step before.
    pub last_direction: Option<Compass>,
}

/// A cell as a sentence writes it: `(4, 1)`.
#[derive(Clone, Copy)]
pub struct Coordinates(pub Cell);

impl fmt::Display for Coordinates {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.0.row, self.0.column)
    }
}

/// The explanation of a solver that brings none.
pub(super) static PLAIN: Explanation = Explanation {
    pseudocode: &[],
    found_line: 0,
    measure: Measure::Moves,
    describe: |step| (0, step.plain_sentence()),
};

impl Step<'_> {
    /// The step in words that fit any solver.
    pub(super) fn plain_sentence(&self) -> String {
        let Some(cell) = self.event.cell() else { return String::new() };
        let (at, frontier) = (Coordinates(cell), self.frontier.in_words());
        let step_from = |from| Some((Coordinates(from), Compass::between(from, cell)?.in_words()));
        match self.event {
            Event::Push { from, .. } => match from.and_then(step_from) {
                Some((from, _)) if self.is_again => tr!("{at} is now reached by way of {from}"),
                Some((from, side)) => tr!("{side} from {from} is open and new: add {at} to the {frontier}"),
                None if cell == self.maze.entrance() => tr!("add the entrance {at} to the {frontier}"),
                None if self.maze.is_exit(cell) => tr!("add the exit {at} to the {frontier}"),
                None => tr!("add {at} to the {frontier}"),
            },
            Event::Visit(_) if self.frontier == Frontier::Queue => tr!("take {at} from the front of the queue"),
            Event::Visit(_) => tr!("take {at} from the top of the {frontier}"),
            Event::Pop(_) => tr!("dead end, pop {at}"),
            _ => String::new(),
        }
    }

    /// Why a visit takes this cell from the heap.
    pub(super) fn heap_sentence(&self) -> String {
        let (cell, score) = (Coordinates(self.event.cell().unwrap_or(self.maze.entrance())), self.score);
        let name = score.measure.name();
        let reason = match self.ties + 1 {
            1 => tr!("its {score} is the lowest"),
            cells => tr!("{cells} cells tie for the lowest {name}, {score}, and it is the newest", score = score.value),
        };
        tr!("take {cell} from the heap: {reason}")
    }
}
