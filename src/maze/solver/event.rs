use std::fmt;

use crate::grid::Cell;

/// One thing that a solver does. A search is a run of steps, then `Found` or `Exhausted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A cell joins the frontier, or moves up in a heap.
    #[non_exhaustive]
    Push {
        /// The cell.
        cell: Cell,
        /// The neighbour that it was reached from.
        from: Option<Cell>,
        /// Its rank in a heap, lowest first.
        priority: Option<u32>,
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
    /// Whether this is a step of the search and not its end.
    pub fn is_step(self) -> bool {
        !matches!(self, Self::Found(_) | Self::Exhausted)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Push { cell, .. } => write!(formatter, "push {cell}"),
            Self::Visit(cell) => write!(formatter, "visit {cell}"),
            Self::Pop(cell) => write!(formatter, "pop {cell}"),
            Self::Found(cell) => write!(formatter, "found {cell}"),
            Self::Exhausted => formatter.write_str("exhausted"),
        }
    }
}
