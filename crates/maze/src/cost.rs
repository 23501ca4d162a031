use std::fmt;
use std::ops::{Add, Mul, Sub};

use borsh::{BorshDeserialize, BorshSerialize};

const FRACTION_BITS: u32 = 32;

/// What a path costs. It is held in fixed point, so sums are exact and ties fall alike on every machine.
///
/// In text, a cost that is not whole has two decimals, unless the format asks for another number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Cost(pub(super) u64);

impl Cost {
    /// The cost of a path with no moves.
    pub const ZERO: Self = Self(0);
    pub(super) const ONE: Self = Self(1 << FRACTION_BITS);
    /// Rounded up, so that a straight line never measures more than a path.
    pub(super) const ROOT_TWO: Self = Self(6_074_001_000);
    pub(super) const MAX: Self = Self(u64::MAX);

    /// The cost as a whole number, if it is one.
    pub fn to_whole(self) -> Option<u32> {
        Some((self.0 >> FRACTION_BITS) as u32).filter(|&floor| Self::from(floor) == self)
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }
}

impl From<u32> for Cost {
    fn from(number: u32) -> Self {
        Self(u64::from(number) << FRACTION_BITS)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u32> for Cost {
    type Output = Self;

    fn mul(self, factor: u32) -> Self {
        Self(self.0 * u64::from(factor))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_whole() {
            Some(whole) => write!(formatter, "{whole}"),
            None => write!(formatter, "{:.*}", formatter.precision().unwrap_or(2), self.to_f64()),
        }
    }
}
