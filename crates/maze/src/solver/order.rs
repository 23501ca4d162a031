use std::{fmt, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_grid::Direction;

/// The order in which a solver tries the four directions: `UDLR` in text, which is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Order([Direction; 4]);

/// Text that does not name each direction once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an order has each of the letters U, D, L and R once, such as RDLU")]
#[non_exhaustive]
pub struct ParseOrderError;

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

impl fmt::Display for Order {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_iter(self.0.map(Direction::letter)))
    }
}

impl FromStr for Order {
    type Err = ParseOrderError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let letters = text.chars().filter(|letter| !matches!(letter, ',' | ' '));
        let directions: Option<Vec<_>> = letters.map(Direction::from_letter).collect();
        directions.and_then(|directions| Self::new(directions.try_into().ok()?)).ok_or(ParseOrderError)
    }
}
