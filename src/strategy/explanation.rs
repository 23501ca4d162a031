use crate::{game::TailReach, grid::Cell};

/// What a strategy shows of its thinking. Every part may be left empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The cells that the head means to enter, in order, each next to the one before.
    pub route: Vec<Cell>,
    /// The snake as the strategy imagined it after eating.
    pub virtual_snake: Option<VirtualSnake>,
    /// The closed tour that guarantees the win, each cell next to the one before.
    pub tour: Vec<Cell>,
}

impl Explanation {
    /// An explanation that shows only a planned route.
    pub fn of_route(route: Vec<Cell>) -> Self {
        Self { route, ..Self::default() }
    }
}

/// An imagined snake, and what became of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VirtualSnake {
    /// Its cells, head first.
    pub snake: Vec<Cell>,
    /// Its way back to its tail, or the pocket that traps it.
    pub tail: TailReach,
}

impl VirtualSnake {
    /// An imagined snake, given head first.
    pub fn new(snake: Vec<Cell>, tail: TailReach) -> Self {
        Self { snake, tail }
    }
}
