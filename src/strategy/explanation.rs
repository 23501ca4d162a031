use crate::{game::TailReach, grid::Cell};

/// What a strategy shows of its thinking. Every part may be left empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The cells that the head means to enter, in order, each next to the one before.
    pub route: Vec<Cell>,
    /// The snake as the strategy imagined it after eating.
    pub virtual_snake: Option<VirtualSnake>,
    /// The closed tour that guarantees the win, each cell next to the one before. It has the body in order
    /// at the end of the route.
    pub tour: Vec<Cell>,
    /// What `planner` weighed for the present food.
    pub(crate) deliberation: Option<Deliberation>,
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

/// The routes to one food that a search weighed. Each starts beside `start`, and ends on the food.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deliberation {
    /// The snake when the search was made, head first. It may have moved along `chosen` since.
    pub start: Vec<Cell>,
    pub chosen: Vec<Cell>,
    /// The chosen route's cost, unless every route that was weighed was refused and it follows the tour.
    pub cost: Option<Cost>,
    /// The next cheapest routes that were not refused, cheapest first. No tour was looked for after them.
    pub runners_up: Vec<(Vec<Cell>, Cost)>,
    pub shortest: Shortest,
}

/// A route's own moves, plus an estimate of those that its shape will cost later, in hundredths of a move.
///
/// Only the difference between two costs of one [`Deliberation`] means anything. The search along the streets
/// prices moves unevenly, and there a move is what one of its cheapest route's cost on average.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub i32);

/// The shortest route to the food that is known, with the tail retreating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortest {
    pub route: Vec<Cell>,
    /// No route has fewer moves than this. It is the length of `route`, unless the head has to wait for the body.
    pub at_least: usize,
    pub verdict: Verdict,
}

/// What became of the shortest route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It is the chosen one.
    Taken,
    /// It was weighed, and cost this much more than the chosen one.
    Dearer(Cost),
    /// A tour after it was looked for, and none was found.
    NoTourFound,
    /// The search kept to the one-way streets, and it does not.
    OffTheStreets,
    /// The search dropped it before it could be weighed.
    NotReached,
}
