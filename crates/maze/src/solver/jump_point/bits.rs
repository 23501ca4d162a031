//! A set of numbers, such as cell ids, with a bit for each, so that one operation deals with 64 of them.

use std::{
    mem,
    ops::{BitAnd, BitOr, Not},
};

#[derive(Clone, Debug)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub fn of(members: &[bool]) -> Self {
        // The product gathers the lowest bit of each byte in its highest byte.
        let byte =
            |eight: &[bool; 8]| u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let word = |all: &[bool; 64]| all.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | byte(eight));
        let (whole, rest) = members.as_chunks();
        let last = std::array::from_fn(|index| rest.get(index) == Some(&true));
        Self(whole.iter().chain([&last]).map(word).collect())
    }

    /// The highest number that it has room for.
    pub fn last(&self) -> usize {
        64 * self.0.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Says whether it is new.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        let word = &mut self.0[number / 64];
        mem::replace(word, *word | 1 << (number % 64)) != *word
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    /// How far above `number` the next member is. There must be one.
    #[inline(always)]
    pub fn gap_after(&self, number: usize) -> usize {
        let mut from = number + 1;
        loop {
            match self.0[from / 64] >> (from % 64) {
                0 => from = (from | 63) + 1,
                word => return from - number + word.trailing_zeros() as usize,
            }
        }
    }

    /// How far below `number` the next member is, or 0 if there is none.
    pub fn gap_before(&self, number: usize) -> usize {
        let mut end = number;
        while let Some(last) = end.checked_sub(1) {
            match self.0[last / 64] << (63 - last % 64) {
                0 => end = last & !63,
                word => return number - last + word.leading_zeros() as usize,
            }
        }
        0
    }

    #[inline(always)]
    fn word_from(&self, number: usize) -> u64 {
        let word = |index| self.0.get(index).copied().unwrap_or(0);
        straddling([word(number / 64), word(number / 64 + 1)], number % 64)
    }

    /// The numbers that become members when `offset` is added.
    pub fn before(&self, offset: isize) -> Self {
        let (words, bit) = (offset.div_euclid(64), offset.rem_euclid(64) as usize);
        let length = self.0.len();
        let [from, to] = [words, -words].map(|skipped| skipped.max(0) as usize);
        let (from, to) = (from.min(length), to.min(length + 1));
        let (mut moved, kept) = (vec![0; length + 1], &self.0[from..]);
        let count = kept.len().min(length + 1 - to);
        moved[to..to + count].copy_from_slice(&kept[..count]);
        (0..length).for_each(|index| moved[index] = straddling([moved[index], moved[index + 1]], bit));
        moved.pop();
        Self(moved)
    }

    /// With each member counted down from the [last](Self::last) number.
    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().map(|word| word.reverse_bits()).collect())
    }

    /// Reads it as rows of this width, and lists the columns one after another. It also gives how far apart they
    /// begin, which for a single column is of no account.
    pub fn transposed(self, width: usize) -> (Self, usize) {
        if width == 1 {
            return (self, 1);
        }
        let words_per_column = self.last() / width / 64 + 1;
        let mut columns = vec![0; width * words_per_column];
        for (left, strip) in (0..).step_by(64).zip(columns.chunks_mut(64 * words_per_column)) {
            for word in 0..words_per_column {
                let mut square = std::array::from_fn(|row| self.word_from((64 * word + row) * width + left));
                transpose(&mut square);
                strip.chunks_mut(words_per_column).zip(square).for_each(|(column, bits)| column[word] = bits);
            }
        }
        (Self(columns), 64 * words_per_column)
    }

    fn merged(mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = merge(*own, other));
        self
    }
}

/// The 64 bits that begin at this bit of the lower word.
#[inline(always)]
fn straddling([low, high]: [u64; 2], bit: usize) -> u64 {
    low >> bit | high << 1 << (63 - bit)
}

/// Swaps the square's upper right and lower left quarters, then those of each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << side) + 1);
        for rows in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let changes = (*upper >> side ^ *lower) & left_halves;
                (*upper, *lower) = (*upper ^ changes << side, *lower ^ changes);
            }
        }
    }
}

impl BitOr<&Self> for Bits {
    type Output = Self;

    fn bitor(self, other: &Self) -> Self {
        self.merged(other, u64::bitor)
    }
}

impl BitAnd<&Self> for Bits {
    type Output = Self;

    fn bitand(self, other: &Self) -> Self {
        self.merged(other, u64::bitand)
    }
}

impl Not for Bits {
    type Output = Self;

    fn not(mut self) -> Self {
        self.0.iter_mut().for_each(|word| *word = !*word);
        self
    }
}
