use tailchaser_grid::Cell;

use crate::game::TailReach;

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
    /// Its own words on the move, which are shown in place of ours.
    pub sentence: String,
    /// Cells that it points out, such as those that its search looked at.
    pub marked: Vec<Cell>,
    pub(crate) basis: DecisionBasis,
}

impl Explanation {
    /// An explanation that shows only a planned route.
    pub fn of_route(route: Vec<Cell>) -> Self {
        Self { route, ..Self::default() }
    }

    pub(super) fn on(self, basis: DecisionBasis) -> Self {
        Self { basis, ..self }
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

/// What a built-in strategy went by, from which its reason is told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum DecisionBasis {
    #[default]
    Unstated,
    /// The route is the shortest path with the body as wall, or is empty for want of one.
    ShortestPath {
        otherwise: Fallback,
    },
    /// The virtual snake went down this path, if there is one. The route is that path, or leads to the tail.
    Scouted {
        path: Vec<Cell>,
    },
    /// The route leads to the tail, through the food if it can.
    TailRoute,
    /// The route keeps to the order of the tour.
    Tour {
        may_skip: bool,
    },
    Weighed(RouteComparison),
    /// It is working the body onto a tour.
    Recovery,
}

/// What a strategy does with no way to the food.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fallback {
    StraightOn,
    AnyStep,
    FollowTail,
}

/// What a search made of the other routes to the food from the present position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RouteComparison {
    /// The shortest that is known, if it is shorter than the chosen one.
    pub shorter: Option<(Vec<Cell>, Rejection)>,
    /// The cheapest of those that cost no less than the chosen one.
    pub runner_up: Option<(Vec<Cell>, Margin)>,
}

/// How much more a route cost than the chosen one, in hundredths of a move.
///
/// A cost is the route's own moves, plus an estimate of those that its shape will cost later. Along the streets that
/// is blended with the search's own price, and a look ahead may revise it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Margin(pub u32);

/// Why a shorter route was not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Costlier(Margin),
    /// A tour after it was looked for, and none was found.
    NoTourFound,
    /// The search kept to the one-way streets, and it does not.
    OffTheStreets(WrongWay),
    /// The search dropped it before it could be weighed.
    Dropped,
}

/// The first move of a route that no street allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongWay {
    /// The cell that the move leaves.
    pub from: Cell,
    /// The cell that it enters.
    pub to: Cell,
    /// A straight piece of the street that it goes against, in the order of its traffic. There may be none.
    pub street: Vec<Cell>,
    /// The moves between free cells that the streets allow, near that move and near the food.
    pub nearby: Vec<(Cell, Cell)>,
}
