//! Random numbers that are the same on every machine.

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

/// The number that decides everything random, the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// A fresh seed below 2^53, which every JSON reader holds exactly.
    pub fn random() -> Self {
        Self(rand::rng().random_range(0..1 << 53))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A number from 0 up to but not including `bound`.
///
/// It is scaled by hand, because rand's range sampling may change between its releases.
pub fn random_below(stream: &mut impl Rng, bound: usize) -> usize {
    ((u128::from(stream.next_u64()) * bound as u128) >> 64) as usize
}
