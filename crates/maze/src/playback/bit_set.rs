use std::iter;

use borsh::{BorshDeserialize, BorshSerialize};

/// A set of small numbers that can list its members from the nth on, without walking those before.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) struct BitSet {
    words: Vec<u64>,
    len: usize,
}

impl BitSet {
    pub fn new(bound: usize) -> Self {
        Self { words: vec![0; bound.div_ceil(64)], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn set(&mut self, number: usize, member: bool) {
        let (word, bit) = (&mut self.words[number / 64], number % 64);
        self.len = self.len + usize::from(member) - (*word >> bit & 1) as usize;
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    /// The members in rising order, without the first `skip`.
    pub fn members_from(&self, mut skip: usize) -> impl Iterator<Item = usize> + '_ {
        let mut first = 0;
        while let Some(rest) = self.words.get(first).and_then(|word| skip.checked_sub(word.count_ones() as usize)) {
            (skip, first) = (rest, first + 1);
        }
        let members_of = |(index, &word): (usize, &u64)| {
            let rests = iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        };
        self.words.iter().enumerate().skip(first).flat_map(members_of).skip(skip)
    }
}
