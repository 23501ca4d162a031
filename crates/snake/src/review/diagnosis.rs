//! The one position that best shows why a game was lost.

use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::words::grouped;

use super::{LastChance, Stall};
use crate::{
    game::{Outcome, Position},
    replay::Replay,
};

/// Why a game was lost.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Diagnosis {
    /// It died, or its strategy failed once it was shut in.
    LastChance(LastChance),
    /// It stopped eating.
    Stall(Stall),
}

impl Diagnosis {
    /// Whether there may be one. Finding out can take seconds.
    pub fn is_possible(replay: &Replay) -> bool {
        matches!(replay.outcome(), Outcome::Died | Outcome::Stalled) || replay.failure().is_some()
    }

    /// Searches for it.
    pub fn of(replay: &Replay) -> Option<Self> {
        Stall::of(replay).map(Self::Stall).or_else(|| LastChance::of(replay).map(Self::LastChance))
    }

    /// The moves made by its position.
    pub fn moves(&self) -> u64 {
        match self {
            Self::LastChance(chance) => chance.moves,
            Self::Stall(stall) => stall.moves,
        }
    }

    /// What to call that position.
    pub fn name(&self) -> &'static str {
        match self {
            Self::LastChance(_) => tr!("last chance"),
            Self::Stall(Stall { period: Some(_), .. }) => tr!("loop"),
            Self::Stall(_) => tr!("stall"),
        }
    }

    /// A heading.
    pub fn title(&self) -> String {
        let what = match self {
            Self::LastChance(chance) => chance.title(),
            Self::Stall(Stall { period: Some(_), .. }) => tr!("The loop"),
            Self::Stall(_) => tr!("The stall"),
        };
        tr!("{title}: after move {moves}", title = what, moves = grouped(self.moves()))
    }

    /// One line with no full stop. `position` is the one after [`moves`](Self::moves) moves.
    pub fn headline(&self, position: &Position) -> String {
        match self {
            Self::LastChance(chance) => chance.headline(position),
            Self::Stall(stall) => stall.headline(),
        }
    }

    /// A paragraph or two that say more.
    pub fn detail(&self, position: &Position) -> String {
        match self {
            Self::LastChance(chance) => chance.detail(position),
            Self::Stall(stall) => stall.detail().to_owned(),
        }
    }

    /// A sentence on whether the game could have been saved later.
    pub fn outlook(&self) -> String {
        match self {
            Self::LastChance(chance) => chance.proof_note().to_owned(),
            Self::Stall(stall) => stall.rescue_note(),
        }
    }
}
