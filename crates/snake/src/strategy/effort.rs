use std::{fmt, str::FromStr};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// How hard a searching strategy works. It is counted in work and never in time, so a seed gives the
/// same game on every machine.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(try_from = "u32", into = "u32")]
pub struct Effort(u32);

/// A number that is no [`Effort`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("an effort is a whole number from {least} to {most}", least = Effort::MIN, most = Effort::MAX))]
#[non_exhaustive]
pub struct EffortError;

impl Effort {
    /// The least effort.
    pub const MIN: Self = Self(1);
    /// The most effort.
    pub const MAX: Self = Self(10);
}

impl Default for Effort {
    fn default() -> Self {
        Self(5)
    }
}

impl TryFrom<u32> for Effort {
    type Error = EffortError;

    fn try_from(level: u32) -> Result<Self, Self::Error> {
        Some(Self(level)).filter(|effort| (Self::MIN..=Self::MAX).contains(effort)).ok_or(EffortError)
    }
}

impl From<Effort> for u32 {
    fn from(effort: Effort) -> Self {
        effort.0
    }
}

impl FromStr for Effort {
    type Err = EffortError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim().parse::<u32>().map_err(|_| EffortError)?.try_into()
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
