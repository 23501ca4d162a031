//! A priority queue in which the lowest priority comes out first, and the newest of equals.
//!
//! A search adds priorities only a little above the one that it last took. So they are dealt into a ring of
//! narrow buckets, each a short sorted list, and a bitmap finds the next bucket in use: nothing is sifted. Any priority
//! below the ring, as a greedy search gives, waits in a binary heap.

use std::{cmp::Reverse, collections::BinaryHeap};

use tailchaser_grid::{Cell, CellId};

use crate::Cost;

const BUCKETS: usize = 64 * 64;

/// Names an entry for as long as it is in the heap.
pub(super) type Handle = u32;

/// The handle of a cell that was never added. It ends each list, and any path is cheaper than its own.
pub(super) const UNREACHED: Handle = 0;
/// The handle of a cell that has been visited. No path is cheaper than its own.
pub(super) const SETTLED: Handle = 1;

#[derive(Clone, Copy)]
struct Entry {
    priority: Cost,
    /// The most there is, once a cheaper path has taken its place.
    so_far: Cost,
    cell: Cell,
    id: CellId,
    /// The next in its bucket, or among the spare entries.
    next: Handle,
}

pub(super) struct Heap {
    entries: Vec<Entry>,
    spare: Handle,
    firsts: Box<[Handle; BUCKETS]>,
    /// A bit for each bucket in use, and a bit for each word of those that is not 0.
    used: [u64; 64],
    used_words: u64,
    /// A priority shifted down by this is its bucket, before that is wrapped round the ring.
    shift: u32,
    lowest_bucket: u64,
    below: BinaryHeap<(Reverse<Cost>, u32, Handle)>,
    added_below: u32,
}

impl Heap {
    /// No priority may be more than `reach` above `first` or the highest that has been taken.
    pub fn new(first: Cost, reach: Cost) -> Self {
        let shift = (reach.0 / (BUCKETS as u64 - 2) + 1).next_power_of_two().ilog2();
        let mark = |so_far| Entry {
            priority: Cost::MAX,
            so_far,
            cell: Cell::new(0, 0),
            id: CellId::default(),
            next: UNREACHED,
        };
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

    /// The cost of the path by which the holder of this handle was reached.
    #[inline(always)]
    pub fn so_far(&self, handle: Handle) -> Cost {
        self.entries[handle as usize].so_far
    }

    /// The entry that the cell had under its `old` handle, if any, will never come out.
    #[inline(always)]
    pub fn push(&mut self, old: Handle, (cell, id): (Cell, CellId), so_far: Cost, priority: Cost) -> Handle {
        self.entries[old as usize].so_far = Cost::MAX;
        if self.spare == UNREACHED {
            self.spare = self.entries.len() as Handle;
            self.entries.push(self.entries[UNREACHED as usize]);
        }
        let (handle, mut next) = (self.spare, UNREACHED);
        self.spare = self.entries[handle as usize].next;
        if priority.0 >> self.shift < self.lowest_bucket {
            self.added_below += 1;
            self.below.push((Reverse(priority), self.added_below, handle));
        } else {
            let bucket = (priority.0 >> self.shift) as usize % BUCKETS;
            let mut before = None;
            next = self.firsts[bucket];
            while self.entries[next as usize].priority < priority {
                (before, next) = (Some(next), self.entries[next as usize].next);
            }
            *before.map_or(&mut self.firsts[bucket], |before| &mut self.entries[before as usize].next) = handle;
            self.used[bucket / 64] |= 1 << (bucket % 64);
            self.used_words |= 1 << (bucket / 64);
        }
        self.entries[handle as usize] = Entry { priority, so_far, cell, id, next };
        handle
    }

    /// The first cell, and the cost of the path there.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cell, CellId, Cost)> {
        loop {
            let handle = match self.below.is_empty() {
                true if self.used_words == 0 => return None,
                true => self.take_from_ring(),
                false => self.below.pop()?.2,
            };
            let entry = &mut self.entries[handle as usize];
            entry.next = std::mem::replace(&mut self.spare, handle);
            if entry.so_far != Cost::MAX {
                return Some((entry.cell, entry.id, entry.so_far));
            }
        }
    }

    #[inline(always)]
    fn take_from_ring(&mut self) -> Handle {
        let start = self.lowest_bucket as usize % BUCKETS;
        let bucket = match self.used[start / 64] >> (start % 64) {
            0 => {
                let after = start / 64 + 1;
                let word = (after + self.used_words.rotate_right(after as u32).trailing_zeros() as usize) % 64;
                (64 * word + self.used[word].trailing_zeros() as usize) % BUCKETS
            }
            bits => (start + bits.trailing_zeros() as usize) % BUCKETS,
        };
        let handle = self.firsts[bucket];
        let next = self.entries[handle as usize].next;
        self.firsts[bucket] = next;
        self.lowest_bucket += (bucket.wrapping_sub(start) % BUCKETS) as u64;
        self.used[bucket / 64] &= !(u64::from(next == UNREACHED) << (bucket % 64));
        self.used_words &= !(u64::from(self.used[bucket / 64] == 0) << (bucket / 64));
        handle
    }
}
