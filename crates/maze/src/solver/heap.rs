//! A priority queue in which the lowest rank comes out first, and the newest of equals.
//!
//! A search adds ranks only a little above the one that it last took. So they are dealt into a ring of narrow
//! buckets, each a short sorted list, and a bitmap finds the next bucket in use: nothing is sifted. Any rank below
//! the ring, as a greedy search gives, waits in a binary heap.

use std::{cmp::Reverse, collections::BinaryHeap};

use tailchaser_grid::{Cell, CellId};

use crate::Cost;

const BUCKETS: usize = 64 * 64;

/// Names an entry for as long as it is in the heap.
pub(super) type Ticket = u32;

/// The ticket of a cell that was never added. It ends each list, and any way is cheaper than its own.
pub(super) const UNREACHED: Ticket = 0;
/// The ticket of a cell that has been visited. No way is cheaper than its own.
pub(super) const SETTLED: Ticket = 1;

#[derive(Clone, Copy)]
struct Entry {
    rank: Cost,
    /// The most there is, once a cheaper way has taken its place.
    so_far: Cost,
    cell: Cell,
    id: CellId,
    /// The next in its bucket, or among the spare entries.
    next: Ticket,
}

pub(super) struct Heap {
    entries: Vec<Entry>,
    spare: Ticket,
    firsts: Box<[Ticket; BUCKETS]>,
    /// A bit for each bucket in use, and a bit for each word of those that is not 0.
    used: [u64; 64],
    used_words: u64,
    /// A rank shifted down by this is its bucket, before that is wrapped round the ring.
    shift: u32,
    lowest_bucket: u64,
    below: BinaryHeap<(Reverse<Cost>, u32, Ticket)>,
    added_below: u32,
}

impl Heap {
    /// No rank may be more than `reach` above `first` or the highest that has been taken.
    pub fn new(first: Cost, reach: Cost) -> Self {
        let shift = (reach.0 / (BUCKETS as u64 - 2) + 1).next_power_of_two().ilog2();
        let mark =
            |so_far| Entry { rank: Cost::MAX, so_far, cell: Cell::new(0, 0), id: CellId::default(), next: UNREACHED };
        Self {
            entries: vec![mark(Cost::MAX), mark(Cost::ZERO)],
            spare: UNREACHED,
            firsts: Box::new([UNREACHED; BUCKETS]),
            used: [0; 64],
            used_words: 0,
            shift,
            lowest_bucket: first.0 >> shift,
            below: BinaryHeap::new(),
            added_below: 0,
        }
    }

    /// The cost of the way by which the holder of this ticket was reached.
    #[inline(always)]
    pub fn so_far(&self, ticket: Ticket) -> Cost {
        self.entries[ticket as usize].so_far
    }

    /// The entry that the cell had under its `old` ticket, if any, will never come out.
    #[inline(always)]
    pub fn push(&mut self, old: Ticket, (cell, id): (Cell, CellId), so_far: Cost, rank: Cost) -> Ticket {
        self.entries[old as usize].so_far = Cost::MAX;
        if self.spare == UNREACHED {
            self.spare = self.entries.len() as Ticket;
            self.entries.push(self.entries[UNREACHED as usize]);
        }
        let (ticket, mut next) = (self.spare, UNREACHED);
        self.spare = self.entries[ticket as usize].next;
        if rank.0 >> self.shift < self.lowest_bucket {
            self.added_below += 1;
            self.below.push((Reverse(rank), self.added_below, ticket));
        } else {
            let bucket = (rank.0 >> self.shift) as usize % BUCKETS;
            let mut before = None;
            next = self.firsts[bucket];
            while self.entries[next as usize].rank < rank {
                (before, next) = (Some(next), self.entries[next as usize].next);
            }
            *before.map_or(&mut self.firsts[bucket], |before| &mut self.entries[before as usize].next) = ticket;
            self.used[bucket / 64] |= 1 << (bucket % 64);
            self.used_words |= 1 << (bucket / 64);
        }
        self.entries[ticket as usize] = Entry { rank, so_far, cell, id, next };
        ticket
    }

    /// The first cell, and the cost of the way there.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cell, CellId, Cost)> {
        loop {
            let ticket = match self.below.is_empty() {
                true if self.used_words == 0 => return None,
                true => self.take_from_ring(),
                false => self.below.pop()?.2,
            };
            let entry = &mut self.entries[ticket as usize];
            entry.next = std::mem::replace(&mut self.spare, ticket);
            if entry.so_far != Cost::MAX {
                return Some((entry.cell, entry.id, entry.so_far));
            }
        }
    }

    #[inline(always)]
    fn take_from_ring(&mut self) -> Ticket {
        let start = self.lowest_bucket as usize % BUCKETS;
        let bucket = match self.used[start / 64] >> (start % 64) {
            0 => {
                let after = start / 64 + 1;
                let word = (after + self.used_words.rotate_right(after as u32).trailing_zeros() as usize) % 64;
                (64 * word + self.used[word].trailing_zeros() as usize) % BUCKETS
            }
            bits => (start + bits.trailing_zeros() as usize) % BUCKETS,
        };
        let ticket = self.firsts[bucket];
        let next = self.entries[ticket as usize].next;
        self.firsts[bucket] = next;
        self.lowest_bucket += (bucket.wrapping_sub(start) % BUCKETS) as u64;
        self.used[bucket / 64] &= !(u64::from(next == UNREACHED) << (bucket % 64));
        self.used_words &= !(u64::from(self.used[bucket / 64] == 0) << (bucket / 64));
        ticket
    }
}
