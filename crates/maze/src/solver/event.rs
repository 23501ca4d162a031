use std::fmt;

use tailchaser_grid::Cell;

use super::Frontier;
use crate::Cost;

/// One thing that a solver does. A search is a run of steps, then `Found` or `Exhausted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A cell joins the frontier, or moves up in a heap.
    #[non_exhaustive]
    Push {
        /// The cell.
        cell: Cell,
        /// The neighbour that it was reached from, or the start of the jump that reached it.
        from: Option<Cell>,
        /// Its priority in a heap, lowest first.
        priority: Option<Cost>,
    },
    /// A solver that keeps no frontier steps on to a cell, perhaps not for the first time.
    #[non_exhaustive]
    Walk {
        /// The cell.
        cell: Cell,
        /// The neighbour that it stood on.
        from: Option<Cell>,
    },
    /// A cell leaves the frontier so that its neighbours can be looked at.
    Visit(Cell),
    /// A cell leaves the frontier as a dead end.
    Pop(Cell),
    /// The search ends with a path to this exit.
    Found(Cell),
    /// The search ends with no path.
    Exhausted,
}

impl Event {
    /// The cell that it is about.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Push { cell, .. } | Self::Walk { cell, .. } => Some(cell),
            Self::Visit(cell) | Self::Pop(cell) | Self::Found(cell) => Some(cell),
            Self::Exhausted => None,
        }
    }

    /// The word for it in a trace.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Push { .. } => msgid!("push"),
            Self::Walk { .. } => msgid!("walk"),
            Self::Visit(_) => msgid!("visit"),
            Self::Pop(_) => msgid!("pop"),
            Self::Found(_) => msgid!("found"),
            Self::Exhausted => msgid!("exhausted"),
        }
    }

    /// Its [verb](Self::verb) in the current language, which may have words of its own for a stack and a queue.
    pub fn verb_in_words(self, frontier: Frontier) -> &'static str {
        match (self, frontier) {
            (Self::Push { .. }, Frontier::Stack) => tr!("onto a stack" => "push"),
            (Self::Push { .. }, Frontier::Queue) => tr!("into a queue" => "push"),
            (Self::Visit(_), Frontier::Queue) => tr!("from a queue" => "visit"),
            _ => tr!(self.verb()),
        }
    }

    /// Whether this is a step of the search and not its end.
    pub fn is_step(self) -> bool {
        !matches!(self, Self::Found(_) | Self::Exhausted)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.verb())?;
        self.cell().map_or(Ok(()), |cell| write!(formatter, " {cell}"))
    }
}
