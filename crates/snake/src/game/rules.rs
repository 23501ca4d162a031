use std::{fmt, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};
use tailchaser_common::count;

/// What a game may do otherwise than classic Snake.
///
/// ```
/// use tailchaser_snake::game::Rules;
///
/// let rules = Rules::CLASSIC.with_wrap(true).with_foods("3".parse()?);
/// assert_eq!(rules.to_string(), "wrap and 3 foods");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(default)]
pub struct Rules {
    wrap: bool,
    foods: FoodCount,
}

impl Rules {
    /// Deadly edges, and one food.
    pub const CLASSIC: Self = Self { wrap: false, foods: FoodCount::MIN };

    /// Whether the head leaves by one edge and comes in at the opposite one.
    pub const fn wraps(self) -> bool {
        self.wrap
    }

    /// The foods on the board at once, while as many cells are free.
    pub const fn foods(self) -> FoodCount {
        self.foods
    }

    /// The same rules, with edges that wrap or do not.
    pub const fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// The same rules, with this many foods at once.
    pub const fn with_foods(self, foods: FoodCount) -> Self {
        Self { foods, ..self }
    }

    /// Whether these are the [classic](Self::CLASSIC) rules.
    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    /// A board's name with these rules, such as "10x10 with wrap". The classic rules go unsaid.
    pub fn on_board(self, board: impl fmt::Display) -> String {
        if self.is_classic() { board.to_string() } else { tr!("{board} with {rules}", rules = self) }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match (self.wrap, self.foods.get()) {
            (false, 1) => tr!("classic").to_owned(),
            (true, 1) => tr!("wrap").to_owned(),
            (false, foods) => count::foods(foods),
            (true, foods) => tr!("wrap and {foods}", foods = count::foods(foods)),
        })
    }
}

/// A number of foods at once, from 1 to 10.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(try_from = "usize")]
pub struct FoodCount(u8);

/// A number that is no [`FoodCount`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("the foods at once are a whole number from {least} to {most}", least = FoodCount::MIN, most = FoodCount::MAX))]
#[non_exhaustive]
pub struct FoodCountError;

impl FoodCount {
    /// One food.
    pub const MIN: Self = Self(1);
    /// The most foods.
    pub const MAX: Self = Self(10);

    /// This many, if that is in range.
    pub const fn new(count: usize) -> Result<Self, FoodCountError> {
        if Self::MIN.get() <= count && count <= Self::MAX.get() { Ok(Self(count as u8)) } else { Err(FoodCountError) }
    }

    /// The number.
    pub const fn get(self) -> usize {
        self.0 as usize
    }
}

impl Default for FoodCount {
    fn default() -> Self {
        Self::MIN
    }
}

impl TryFrom<usize> for FoodCount {
    type Error = FoodCountError;

    fn try_from(count: usize) -> Result<Self, Self::Error> {
        Self::new(count)
    }
}

impl FromStr for FoodCount {
    type Err = FoodCountError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::new(text.trim().parse().map_err(|_| FoodCountError)?)
    }
}

impl fmt::Display for FoodCount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
