//! How soon the head could get to each cell, as the tail retreats.
//!
//! It is a breadth-first search in which the head may wait: two moves at a time, unless an odd side wraps. So it
//! never overestimates.

use std::hint::select_unpredictable;

use tailchaser_grid::{CellId, Topology};

use super::AllowedMoves;

const UNSEEN: i32 = -1;

pub(in crate::strategy) struct Arrivals {
    topology: Topology,
    times: Vec<i32>,
    queue: Vec<CellId>,
}

impl Arrivals {
    pub fn new(topology: Topology) -> Self {
        let size = topology.size;
        Self { topology, times: vec![UNSEEN; size.id_count()], queue: vec![CellId::default(); size.id_count() + 1] }
    }

    /// The fewest moves to `id`, if the last search got that far.
    pub fn at(&self, id: CellId) -> Option<i32> {
        Some(self.times[id.index()]).filter(|&time| time != UNSEEN)
    }

    /// The fewest moves to any of `targets`, which are free.
    pub fn first_of(
        &mut self,
        targets: &[CellId],
        allowed: &AllowedMoves,
        body: &[CellId],
        clear: &[i32],
    ) -> Option<i32> {
        self.spread(allowed, body, clear, |_, wave| targets.iter().any(|target| wave.contains(target)));
        targets.iter().filter_map(|&target| self.at(target)).min()
    }

    /// Spreads from the head of `body`, given tail first, and shows `done` each wave and its moves until it says so.
    pub fn spread(
        &mut self,
        allowed: &AllowedMoves,
        body: &[CellId],
        clear: &[i32],
        mut done: impl FnMut(i32, &[CellId]) -> bool,
    ) {
        self.topology.specialised(
            #[inline(always)]
            |topology| self.spread_over(topology, allowed, body, clear, &mut done),
        );
    }

    #[inline(always)]
    fn spread_over(
        &mut self,
        topology: Topology,
        allowed: &AllowedMoves,
        body: &[CellId],
        clear: &[i32],
        mut done: impl FnMut(i32, &[CellId]) -> bool,
    ) {
        let (times, queue) = (&mut self.times[..], &mut self.queue[..]);
        let to_even = i32::from(topology.is_chequered());
        times.fill(UNSEEN);
        queue[0] = body[body.len() - 1];
        let (mut start, mut end, mut now) = (0, 1, 0);
        while start < end || now <= body.len() as i32 + 1 {
            let wave_end = end;
            now += 1;
            // The cells that the head has been waiting for. A snake of two leaves them a move late.
            for &left in body.iter().take(now as usize).rev().take(3) {
                queue[end] = left;
                end += usize::from(times[left.index()] == now);
            }
            for index in start..wave_end {
                let here = queue[index];
                for (way, next) in topology.neighbours(here).into_iter().enumerate() {
                    // It counts instead of branching: which cells are new is unpredictable.
                    let (time, wait) =
                        (&mut times[next.index()], (clear[next.index()] - now + to_even).max(0) & !to_even);
                    let new = (*time == UNSEEN) & allowed.allows_way(here, way);
                    *time = select_unpredictable(new, now + wait, *time);
                    queue[end] = next;
                    end += usize::from(new & (wait == 0));
                }
            }
            start = wave_end;
            if done(now, &queue[start..end]) {
                break;
            }
        }
    }
}
