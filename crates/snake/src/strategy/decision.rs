use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};
use tailchaser_grid::Direction;

/// A strategy's reply when it is asked for a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Its move.
    Decided(Decision),
    /// It needs more time, and is to be asked again about the same position. The snake waits.
    Thinking,
    /// It cannot go on, for the reason given. The game stays as it is.
    Failed(String),
}

/// A strategy gave up. The game is as it was before the move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[error("{}", tr!("{strategy} was stopped at move {moves}: {cause}"))]
pub struct StrategyFailure {
    /// The strategy's name.
    pub strategy: String,
    /// The moves made before it failed.
    #[serde(rename = "move")]
    pub moves: u64,
    /// What went wrong. Any lines after the first are details, such as the calls that led there.
    pub cause: String,
}

impl StrategyFailure {
    /// The first line of what it says.
    pub fn headline(&self) -> String {
        self.to_string().lines().next().unwrap_or_default().to_owned()
    }

    /// The other lines.
    pub fn details(&self) -> impl Iterator<Item = &str> {
        self.cause.lines().skip(1).map(str::trim)
    }
}

/// A move, and why it was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The way to go.
    pub direction: Direction,
    /// Why, in a few words, such as "shortest path".
    pub reason: &'static str,
    /// What the strategy can promise about the rest of the game.
    pub assurance: Assurance,
}

/// What a strategy can promise if it is left to finish the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Assurance {
    /// It makes no promises.
    #[default]
    None,
    /// It is working its way to a position from which it always wins.
    Recovering,
    /// It wins wherever the food falls.
    WinGuaranteed,
    /// It wins on other boards, but has no such proof among these walls.
    NotOnThisLevel,
}

impl Decision {
    /// A move with its reason, and no promise.
    pub const fn new(direction: Direction, reason: &'static str) -> Self {
        Self { direction, reason, assurance: Assurance::None }
    }

    /// The same move, with a promise.
    pub const fn with_assurance(self, assurance: Assurance) -> Self {
        Self { assurance, ..self }
    }
}

impl From<Decision> for Answer {
    fn from(decision: Decision) -> Self {
        Self::Decided(decision)
    }
}
