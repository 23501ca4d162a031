use std::fmt;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::Position;
use crate::grid::Cell;

/// The number that decides everything random, the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// The first free cell in the stream of cells keyed by the seed and the food's number.
///
/// The position must have a free cell.
pub(super) fn next(seed: Seed, position: &Position) -> Cell {
    // Scrambling the seed first keeps food k + 1 of one seed apart from food k of the next.
    let key = Xoshiro256PlusPlus::seed_from_u64(seed.0).next_u64();
    let number = position.length() as u64 - 2;
    let mut stream = Xoshiro256PlusPlus::seed_from_u64(key ^ number);
    // Scaled by hand, because rand's range sampling may change between its releases.
    let mut below = |side: u16| ((u128::from(stream.next_u64()) * u128::from(side)) >> 64) as u16;
    let size = position.size();
    loop {
        let cell = Cell::new(below(size.height()), below(size.width()));
        if position.is_free(cell) {
            return cell;
        }
    }
}
