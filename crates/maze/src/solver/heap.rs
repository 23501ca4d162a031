//! A priority queue in which the lowest priority comes out first, and the newest of equals.
//!
//! A search mostly adds priorities only a little above the one that it last took. So they are dealt into a ring of
//! narrow buckets, each a short sorted list, and a bitmap finds the next bucket in use: nothing is sifted. A priority
//! outside the ring, as a greedy search or a long jump gives, waits in a binary heap.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use crate::Cost;

const BUCKETS: usize = 64 * 64;
/// How many entries are made at a time.
const BATCH: Handle = 128;

/// Names an entry for as long as it is in the heap.
pub(super) type Handle = u32;

/// The handle of a cell that was never added. It ends each list, and any path is cheaper than its own.
pub(super) const UNREACHED: Handle = 0;
/// The handle of a cell that has been visited. No path is cheaper than its own.
pub(super) const SETTLED: Handle = 1;

#[derive(Clone, Copy)]
struct Entry<T> {
    priority: Cost,
    /// The most there is, once it has come out or a cheaper path has taken its place.
    so_far: Cost,
    item: T,
    /// The next in its bucket, or among the spare entries.
    next: Handle,
}

pub(super) struct Heap<T> {
    entries: Vec<Entry<T>>,
    spare: Handle,
    firsts: Box<[Handle; BUCKETS]>,
    /// A bit for each bucket in use, and a bit for each word of those that is not 0.
    /// The lowest bucket keeps its bit until the next is looked for.
    used: [u64; 64],
    used_words: u64,
    /// A priority shifted down by this is its bucket, before that is wrapped round the ring.
    shift: u32,
    lowest_bucket: u64,
    outside: BinaryHeap<(Reverse<Cost>, u32, Handle)>,
    added_outside: u32,
}

impl<T: Copy> Heap<T> {
    /// A heap with one item. It is quickest if no priority is more than `reach` above the last that was taken.
    pub fn new(item: T, first: Cost, reach: Cost) -> Self {
        let shift = (reach.0 / (BUCKETS as u64 - 2) + 1).next_power_of_two().ilog2();
        let mark = |so_far| Entry { priority: Cost::MAX, so_far, item, next: UNREACHED };
        let mut heap = Self {
            entries: vec![mark(Cost::MAX), mark(Cost::ZERO)],
            spare: UNREACHED,
            firsts: Box::new([UNREACHED; BUCKETS]),
            used: [0; 64],
            used_words: 0,
            shift,
            lowest_bucket: first.0 >> shift,
            outside: BinaryHeap::new(),
            added_outside: 0,
        };
        heap.push(UNREACHED, item, Cost::ZERO, first);
        heap
    }

    /// The cost of the path by which the holder of this handle was reached.
    #[inline(always)]
    pub fn so_far(&self, handle: Handle) -> Cost {
        self.entries[handle as usize].so_far
    }

    /// The entry that the item had under its `old` handle, if any, will never come out.
    #[inline(always)]
    pub fn push(&mut self, old: Handle, item: T, so_far: Cost, priority: Cost) -> Handle {
        if self.spare == UNREACHED {
            self.grow();
        }
        let (handle, mut next) = (self.spare, UNREACHED);
        self.spare = self.entries[handle as usize].next;
        if (priority.0 >> self.shift).wrapping_sub(self.lowest_bucket) >= BUCKETS as u64 {
            self.added_outside += 1;
            self.outside.push((Reverse(priority), self.added_outside, handle));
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
        self.entries[handle as usize] = Entry { priority, so_far, item, next };
        self.entries[old as usize].so_far = Cost::MAX;
        handle
    }

    #[cold]
    fn grow(&mut self) {
        let (blank, first) = (self.entries[UNREACHED as usize], self.entries.len() as Handle);
        self.entries.extend((first + 1..first + BATCH).chain([UNREACHED]).map(|next| Entry { next, ..blank }));
        self.spare = first;
    }

    /// The first item, and the cost of the path there.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(T, Cost)> {
        loop {
            let handle = match self.outside.is_empty() {
                true => self.first_bucket().map(|bucket| self.take_from(bucket))?,
                false => self.take_from_either()?,
            };
            let entry = &mut self.entries[handle as usize];
            entry.next = mem::replace(&mut self.spare, handle);
            let so_far = mem::replace(&mut entry.so_far, Cost::MAX);
            if so_far != Cost::MAX {
                return Some((entry.item, so_far));
            }
        }
    }

    /// The items that still wait, in no order.
    pub fn items(&self) -> impl Iterator<Item = T> {
        let entries = self.entries.iter().skip(SETTLED as usize + 1);
        entries.filter(|entry| entry.so_far != Cost::MAX).map(|entry| entry.item)
    }

    #[inline(always)]
    fn take_from_either(&mut self) -> Option<Handle> {
        let &(Reverse(priority), _, handle) = self.outside.peek()?;
        // The ring only moves up, so of two equals the one within it is the newer.
        match self.first_bucket().filter(|&bucket| self.entries[self.firsts[bucket] as usize].priority <= priority) {
            Some(bucket) => Some(self.take_from(bucket)),
            None => {
                self.lowest_bucket = self.lowest_bucket.max(priority.0 >> self.shift);
                self.outside.pop().map(|_| handle)
            }
        }
    }

    #[inline(always)]
    fn take_from(&mut self, bucket: usize) -> Handle {
        self.lowest_bucket += (bucket.wrapping_sub(self.lowest_bucket as usize) % BUCKETS) as u64;
        let handle = self.firsts[bucket];
        self.firsts[bucket] = self.entries[handle as usize].next;
        handle
    }

    #[inline(always)]
    fn first_bucket(&mut self) -> Option<usize> {
        let start = self.lowest_bucket as usize % BUCKETS;
        if self.firsts[start] != UNREACHED {
            return Some(start);
        }
        self.used[start / 64] &= !(1 << (start % 64));
        match self.used[start / 64] >> (start % 64) {
            0 => {
                self.used_words &= !(u64::from(self.used[start / 64] == 0) << (start / 64));
                let after = start / 64 + 1;
                let word = (after + self.used_words.rotate_right(after as u32).trailing_zeros() as usize) % 64;
                (self.used_words != 0).then(|| (64 * word + self.used[word].trailing_zeros() as usize) % BUCKETS)
            }
            bits => Some((start + bits.trailing_zeros() as usize) % BUCKETS),
        }
    }
}
