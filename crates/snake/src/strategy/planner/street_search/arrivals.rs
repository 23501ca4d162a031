//! How soon the head could get to each free cell, as the tail retreats.
//!
//! It is a breadth-first search in which the head may wait, so it never overestimates.

use tailchaser_grid::CellId;

use crate::strategy::guarantee::Streets;

// The bits of a cell's state. It joins the wave when they become `SEEN` alone.
const BODY: u8 = 1;
const SEEN: u8 = 2;

pub(in crate::strategy::planner) struct StreetArrivals {
    states: Vec<u8>,
    /// Whether each cell was free at the start.
    free: Vec<bool>,
    queue: Vec<CellId>,
}

impl StreetArrivals {
    pub fn new(streets: &Streets) -> Self {
        let ids = streets.topology.size.id_count();
        Self { states: vec![0; ids], free: vec![true; ids], queue: vec![CellId::default(); ids + 2] }
    }

    /// The fewest moves to any of `targets` for a snake on `body`, given tail first.
    pub fn moves_to(&mut self, streets: &Streets, body: &[CellId], targets: &[CellId]) -> usize {
        self.spread(streets, body, |_, wave, _| targets.iter().any(|target| wave.contains(target)))
    }

    /// The mean of the fewest moves to the next meal: on one of the `known` stops, or on a new food at any free one.
    pub fn mean_moves(&mut self, streets: &Streets, body: &[CellId], known: &[CellId]) -> f32 {
        let free_stops = streets.stops.len().saturating_sub(body.len());
        let (mut left, mut total) = (free_stops, 0);
        self.spread(streets, body, |moves, wave, free| {
            let has_food = known.iter().any(|food| wave.contains(food));
            let reached = if has_food { left } else { wave.iter().filter(|stop| free[stop.index()]).count() };
            left -= reached;
            total += reached * moves;
            left == 0
        });
        total as f32 / free_stops.max(1) as f32
    }

    /// Shows `done` each wave until it says so, and returns the moves to that wave.
    pub fn spread(
        &mut self,
        streets: &Streets,
        body: &[CellId],
        mut done: impl FnMut(usize, &[CellId], &[bool]) -> bool,
    ) -> usize {
        let (states, queue) = (&mut self.states[..], &mut self.queue[..]);
        states.fill(0);
        self.free.fill(true);
        for stop in body {
            states[stop.index()] = BODY;
            self.free[stop.index()] = false;
        }
        queue[0] = body[body.len() - 1];
        let (mut start, mut end, mut moves) = (0, 1, 0);
        while start < end || moves < body.len() {
            let wave_end = end;
            if let Some(&tail) = body.get(moves) {
                states[tail.index()] &= !BODY;
                queue[end] = tail;
                end += usize::from(states[tail.index()] == SEEN);
            }
            for index in start..wave_end {
                for exit in streets.exits(queue[index]) {
                    queue[end] = exit;
                    end += usize::from(states[exit.index()] == 0);
                    states[exit.index()] |= SEEN;
                }
            }
            (start, moves) = (wave_end, moves + 1);
            if done(moves, &queue[start..end], &self.free) {
                break;
            }
        }
        moves
    }
}
