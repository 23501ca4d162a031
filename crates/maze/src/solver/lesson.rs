//! How a solver explains itself: pseudocode, and a sentence for each step.

use std::fmt;

use tailchaser_grid::Cell;

use super::{Event, Frontier, SearchOptions};
use crate::{Compass, Cost, Maze};

pub struct Lesson {
    pub pseudocode: &'static [&'static str],
    /// The line at which the search ends with a path.
    pub found_line: usize,
    /// The line at which it ends with none.
    pub exhausted_line: usize,
    pub measure: Measure,
    /// The line that a step carries out, and the sentence that tells it.
    pub tell: fn(&Moment<'_>) -> (usize, String),
}

/// What the number is that a solver has for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// Along the way by which it was reached.
    Moves,
    /// g
    Cost,
    /// h
    Estimate,
    /// f, which is g + h.
    Total,
    /// What an added solver ranks its heap by.
    Priority,
}

impl Measure {
    pub fn name(self) -> &'static str {
        ["distance", "g", "h", "f", "priority"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Moves => "moves so far",
            Self::Cost => "g, the cost so far",
            Self::Estimate => "h, the estimate to go",
            Self::Total => "f = g so far + h to go",
            Self::Priority => "priority",
        }
    }
}

/// A cell's number. In a sentence it is `g = 3`, or `f = 3 + 9 = 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub measure: Measure,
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
pub struct Moment<'a> {
    pub maze: &'a Maze,
    pub options: SearchOptions,
    pub frontier: Frontier,
    pub event: Event,
    /// Whether the cell pushed was already waiting, or the cell walked on had been before.
    pub is_again: bool,
    /// Of the step's cell.
    pub score: Score,
    /// How many cells of the same rank a visit leaves in the heap.
    pub ties: usize,
    /// The way that a walker went in the step before.
    pub last_way: Option<Compass>,
}

/// A cell as a sentence writes it: `(4, 1)`.
pub struct Pair(pub Cell);

impl fmt::Display for Pair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.0.row, self.0.column)
    }
}

/// The lesson of a solver that brings none.
pub(super) static PLAIN: Lesson = Lesson {
    pseudocode: &[],
    found_line: 0,
    exhausted_line: 0,
    measure: Measure::Moves,
    tell: |moment| (0, moment.plainly()),
};

impl Moment<'_> {
    /// The step in words that fit any solver.
    pub(super) fn plainly(&self) -> String {
        let frontier = self.frontier;
        match self.event {
            Event::Push { cell, from, .. } => match from.and_then(|from| Some((from, Compass::between(from, cell)?))) {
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
            Event::Walk { .. } | Event::Found(_) | Event::Exhausted => String::new(),
        }
    }

    /// Why a visit takes this cell from the heap.
    pub(super) fn lowest(&self) -> String {
        let (cell, score) = (Pair(self.event.cell().unwrap_or(self.maze.entrance())), self.score);
        match self.ties {
            0 => format!("take {cell} from the heap: its {score} is the lowest"),
            ties => {
                let (cells, name, value) = (ties + 1, score.measure.name(), score.value);
                format!(
                    "take {cell} from the heap: {cells} cells tie for the lowest {name}, {value}, and it is the newest"
                )
            }
        }
    }
}
