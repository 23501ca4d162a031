//! What can be chosen about a search, besides the solver.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::{Cell, Direction, Grid};

use crate::{Compass, Cost, Maze};

/// How a search moves and estimates. A solver passes over what it cannot use, and
/// [says so](super::Solver::caveats) where that bears on its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SearchOptions {
    /// The order in which neighbours are tried. Diagonals come after the four straight moves.
    pub order: Order,
    /// Which cells are neighbours.
    pub moves: Moves,
    /// For `a-star` and `greedy`. With `None`, the one that is exact where there are no walls.
    pub heuristic: Option<Heuristic>,
    /// For `a-star`.
    pub weight: Weight,
}

/// The order in which a solver tries the four directions: `UDLR` in text, which is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Order([Direction; 4]);

/// The moves that a search may make: `4`, `8` or `octile` in text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub enum Moves {
    /// Up, down, left and right.
    #[default]
    Four,
    /// Diagonals too, which count as one move and may squeeze between walls.
    Eight,
    /// Diagonals too, which count as √2 and cut no corner.
    Octile,
}

/// A guess at the cost from a cell to an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
#[non_exhaustive]
pub enum Heuristic {
    /// Rows plus columns.
    Manhattan,
    /// Diagonals of √2, then straight on.
    Octile,
    /// The straight line.
    Euclidean,
    /// Rows or columns, whichever are more.
    Chebyshev,
    /// Always 0, which makes A* Dijkstra's search.
    Zero,
}

/// What A* multiplies its heuristic by: from 0 to 10, in hundredths. The default is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct Weight(u16);

/// Text that names no [`Order`], [`Moves`], [`Heuristic`] or [`Weight`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseOptionError(&'static str);

impl SearchOptions {
    /// The directions, in the order in which they are tried.
    pub(crate) fn directions(self) -> Vec<Compass> {
        let straight = self.order.directions();
        let mut directions = straight.map(Compass::from).to_vec();
        for (index, first) in straight.iter().enumerate().filter(|_| self.moves != Moves::Four) {
            let with = |(rows, columns)| Compass::of(first.offset().0 + rows, first.offset().1 + columns);
            directions.extend(straight[index + 1..].iter().filter_map(|second| with(second.offset())));
        }
        directions
    }

    /// The heuristic, or failing that the one that suits the moves.
    pub fn chosen_heuristic(self) -> Heuristic {
        self.heuristic.unwrap_or(match self.moves {
            Moves::Four => Heuristic::Manhattan,
            Moves::Eight => Heuristic::Chebyshev,
            Moves::Octile => Heuristic::Octile,
        })
    }
}

impl Order {
    /// An order, if each direction is there.
    pub fn new(directions: [Direction; 4]) -> Option<Self> {
        Direction::ALL.iter().all(|direction| directions.contains(direction)).then_some(Self(directions))
    }

    /// The directions, first to last.
    pub fn directions(self) -> [Direction; 4] {
        self.0
    }
}

impl Default for Order {
    fn default() -> Self {
        Self(Direction::ALL)
    }
}

impl Moves {
    /// Every choice of moves.
    pub const ALL: [Self; 3] = [Self::Four, Self::Eight, Self::Octile];

    pub(crate) fn length(self, direction: Compass) -> Cost {
        if self == Self::Octile && direction.is_diagonal() { Cost::ROOT_TWO } else { Cost::ONE }
    }

    /// Those of a straight and a diagonal move.
    pub(super) fn lengths(self) -> [Cost; 2] {
        [Compass::Up, Compass::UpLeft].map(|direction| self.length(direction))
    }

    /// Each move costs its length times the cost of the cell that it enters.
    pub(crate) fn cost_of(self, maze: &Maze, path: &[Cell]) -> Cost {
        if self != Self::Octile && !maze.has_costs() {
            return Cost::from(path.len().saturating_sub(1) as u32);
        }
        let length = |from, to| Compass::towards(from, to).map_or(Cost::ZERO, |direction| self.length(direction));
        path.windows(2).fold(Cost::ZERO, |sum, pair| sum + length(pair[0], pair[1]) * maze.cost(pair[1]).into())
    }

    /// The cell that a step leads to, unless a wall is in the way.
    pub(crate) fn step(self, grid: &Grid, cell: Cell, direction: Compass) -> Option<Cell> {
        self.allow(direction, |direction| grid.is_wall(direction.step(cell))).then(|| direction.step(cell))
    }

    /// The neighbours at which a wall would forbid a step in this direction.
    pub(super) fn blockers(self, direction: Compass) -> impl Iterator<Item = Compass> {
        Compass::ALL.into_iter().filter(move |&side| !self.allow(direction, |wall| wall == side))
    }

    /// Whether a step can be made, given which neighbours are walls.
    pub(crate) fn allow(self, direction: Compass, is_wall: impl Fn(Compass) -> bool) -> bool {
        !is_wall(direction)
            && match self {
                Self::Four => !direction.is_diagonal(),
                Self::Eight => true,
                Self::Octile => !direction.parts().is_some_and(|parts| parts.into_iter().any(&is_wall)),
            }
    }
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: [Self; 5] = [Self::Manhattan, Self::Octile, Self::Euclidean, Self::Chebyshev, Self::Zero];

    /// What it takes a straight and a diagonal move for.
    pub(super) fn lengths(self) -> [Cost; 2] {
        match self {
            Self::Manhattan => [Cost::ONE, Cost::from(2)],
            Self::Octile | Self::Euclidean => [Cost::ONE, Cost::ROOT_TWO],
            Self::Chebyshev => [Cost::ONE; 2],
            Self::Zero => [Cost::ZERO; 2],
        }
    }
}

impl Weight {
    pub(crate) const RANGE: RangeInclusive<f64> = 0.0..=10.0;

    /// The nearest weight, if `factor` is in range.
    pub fn new(factor: f64) -> Option<Self> {
        Self::RANGE.contains(&factor).then_some(Self((factor * 100.0).round() as u16))
    }

    /// The weight as a number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    pub(super) fn times(self, cost: Cost) -> Cost {
        Cost(cost.0 * u64::from(self.0) / 100)
    }
}

impl Default for Weight {
    fn default() -> Self {
        Self(100)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter(self.0.map(Direction::letter)))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["4", "8", "octile"][*self as usize])
    }
}

impl Heuristic {
    const NAMES: [&str; 5] =
        [msgid!("manhattan"), msgid!("octile"), msgid!("euclidean"), msgid!("chebyshev"), msgid!("zero")];

    /// Its name in the current language. `Display` gives the one that programs use.
    pub fn in_words(self) -> &'static str {
        tr!(Self::NAMES[self as usize])
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::NAMES[*self as usize])
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(formatter)
    }
}

fn named<T: fmt::Display + Copy>(all: &[T], text: &str, choice: &'static str) -> Result<T, ParseOptionError> {
    all.iter().copied().find(|one| one.to_string().eq_ignore_ascii_case(text.trim())).ok_or(ParseOptionError(choice))
}

impl FromStr for Order {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = text.chars().filter(|letter| !matches!(letter, ',' | ' '));
        let directions: Option<Vec<_>> = letters.map(Direction::from_letter).collect();
        let order = directions.and_then(|directions| Self::new(directions.try_into().ok()?));
        order.ok_or(ParseOptionError(tr!("an order has each of the letters U, D, L and R once, such as RDLU")))
    }
}

impl FromStr for Moves {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        named(&Self::ALL, text, tr!("the moves are 4, 8 or octile"))
    }
}

impl FromStr for Heuristic {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        named(&Self::ALL, text, tr!("a heuristic is manhattan, octile, euclidean, chebyshev or zero"))
    }
}

impl FromStr for Weight {
    type Err = ParseOptionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse().ok().and_then(Self::new).ok_or(ParseOptionError(tr!("a weight is a number from 0 to 10")))
    }
}
