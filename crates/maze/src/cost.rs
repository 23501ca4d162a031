use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

use borsh::{BorshDeserialize, BorshSerialize};

const FRACTION_BITS: u32 = 32;

/// What a path costs. It is held in fixed point, so sums are exact and ties fall alike on every machine.
///
/// In text, a cost that is not whole has two decimals, unless the format asks for another number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Cost(pub(super) u64);

impl Cost {
    pub const ZERO: Self = Self(0);
    pub(super) const ONE: Self = Self::whole(1);
    /// Rounded up, so that a straight line never measures more than a path.
    pub(super) const ROOT_TWO: Self = Self(6_074_001_000);
    pub(super) const MAX: Self = Self(u64::MAX);

    pub const fn whole(number: u32) -> Self {
        Self((number as u64) << FRACTION_BITS)
    }

    pub(super) const fn floor(self) -> u32 {
        (self.0 >> FRACTION_BITS) as u32
    }

    /// The cost as a whole number, if it is one.
    pub fn to_whole(self) -> Option<u32> {
        (Self::whole(self.floor()) == self).then_some(self.floor())
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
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
