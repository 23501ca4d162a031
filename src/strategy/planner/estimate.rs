//! The cost from each place at each time to the food, against the old body alone.
//!
//! It is filled backwards in time, one layer for each move. The loop over a layer has no branch and
//! works in 16 bits, so it compiles to the vector instructions that every 64-bit processor has.

use super::{
    costs::Costs,
    map::{Map, Place},
};
use crate::{
    grid::Spot,
    strategy::guarantee::{CROSS, ROUND, Streets},
};

/// The most entries in the table. A longer search shares each layer between several times.
const MAX_ENTRIES: usize = 1 << 23;
const LANES: usize = 16;
const UNREACHABLE: i16 = i16::MAX;

/// The way out of each place of one colour that runs along rows, or along columns.
#[derive(Clone)]
struct Axis {
    /// All ones where it leads right or down.
    forwards: Vec<i16>,
    /// The first move on which it may be taken.
    opens: Vec<u16>,
    /// The move on which the hole that it would make is gone.
    heals: Vec<u16>,
}

/// The cost of the rest of the way from each place at one time, and its length.
pub(super) struct Layer<'a> {
    pub costs: &'a [i16],
    pub moves: &'a [i16],
}

pub(super) struct Estimate {
    /// By colour, then along rows and along columns.
    axes: [[Axis; 2]; 2],
    /// Each layer's costs, then its moves.
    table: Vec<i16>,
    places: usize,
    /// Each layer serves `1 << sharing` times.
    sharing: u32,
    horizon: usize,
    /// The earliest time that is filled.
    filled: usize,
    head: Place,
    food: Place,
}

impl Estimate {
    pub fn new(streets: &Streets, map: &Map, max_horizon: usize) -> Self {
        let places = map.place_count();
        let axis = Axis { forwards: vec![0; places], opens: vec![u16::MAX; places], heals: vec![0; places] };
        let mut axes = [[axis.clone(), axis.clone()], [axis.clone(), axis]];
        for &stop in streets.stops() {
            let place = map.place(stop);
            for exit in streets.exits(stop) {
                let axis = &mut axes[usize::from(place.colour)][axis_of(stop, exit)];
                axis.forwards[usize::from(place.index)] = -i16::from(exit.index() > stop.index());
            }
        }
        let table = vec![0; MAX_ENTRIES.min(2 * places * (max_horizon + 2))];
        Self { axes, table, places, sharing: 0, horizon: 0, filled: 0, head: Place::default(), food: Place::default() }
    }

    /// Begins a table that looks `horizon` moves ahead. Beyond that, it goes by distance alone.
    pub fn start(&mut self, streets: &Streets, map: &Map, costs: &Costs, [head, food]: [Spot; 2], horizon: usize) {
        (self.head, self.food) = (map.place(head), map.place(food));
        (self.horizon, self.filled, self.sharing) = (horizon, horizon, 0);
        while self.offset(horizon | 1) + 2 * self.places > self.table.len() {
            self.sharing += 1;
        }
        let (last, last_colour) = (self.offset(horizon), self.colour_at(horizon));
        let (target, pace) = (map.size.cell(food), (5.0 * costs.unit) as u32);
        let time = |stamp: i32| (stamp / 2).min(u16::MAX.into()) as u16;
        for &stop in streets.stops() {
            let place = map.place(stop);
            let (colour, index) = (usize::from(place.colour), usize::from(place.index));
            let (crossing, exits) = (map.crossing(place), streets.exits(stop));
            let passed = costs.stamps[usize::from(crossing.junction)];
            // The one way out of a place with no junction is written last.
            for way in [CROSS, ROUND] {
                let axis = &mut self.axes[colour][axis_of(stop, exits[way])];
                let touched = costs.stamps[usize::from(crossing.enters[way])];
                axis.opens[index] = if passed as usize % 2 == way { 0 } else { time(passed) };
                axis.heals[index] = if touched > passed { time(touched) } else { 0 };
            }
            if colour == last_colour {
                let distance = map.size.cell(stop).distance(target);
                self.table[last + index] = (distance * pace).min(UNREACHABLE as u32) as i16;
                self.table[last + self.places + index] = distance as i16;
            }
        }
    }

    pub fn is_filled(&self) -> bool {
        self.filled == 0
    }

    /// Fills the layer before the earliest one so far.
    pub fn fill_layer(&mut self, map: &Map, costs: &Costs) {
        self.filled -= 1;
        let (time, places) = (self.filled, self.places);
        let colour = self.colour_at(time);
        let (now, later) = (self.offset(time), self.offset(time + 1));
        let Ok([now, later]) = self.table.get_disjoint_mut([now..now + 2 * places, later..later + 2 * places]) else {
            return;
        };
        let (now_costs, now_moves) = now.split_at_mut(places);
        let (later_costs, later_moves) = later.split_at(places);

        // Only the rows that the head could have reached by now.
        let half_row = map.stride.div_ceil(2);
        let radius = if self.sharing == 0 { time * map.stride / 2 + 1 } else { places };
        let first = usize::from(self.head.index).saturating_sub(radius).max(half_row);
        let end = (usize::from(self.head.index) + radius + 1).min(places - half_row - LANES);
        let count = (end - first).next_multiple_of(LANES);
        let [rows, columns] = &self.axes[colour];
        let later = Layer { costs: later_costs, moves: later_moves };
        let ways = [
            Ways::new(rows, &later, first, count, [first + colour - 1, first + colour]),
            Ways::new(columns, &later, first, count, [first + colour - half_row, first + colour + half_row - 1]),
        ];
        let tolls = &costs.tolls[colour][first..][..count];
        relax(&mut now_costs[first..][..count], &mut now_moves[first..][..count], ways, tolls, costs, time as u16 + 1);
        if colour == usize::from(self.food.colour) {
            now_costs[usize::from(self.food.index)] = 0;
            now_moves[usize::from(self.food.index)] = 0;
        }
    }

    /// The estimates for a head that has made this many moves.
    pub fn layer(&self, time: usize) -> Layer<'_> {
        let time = if time > self.horizon { self.horizon - (time - self.horizon) % 2 } else { time };
        let (costs, moves) = self.table[self.offset(time)..][..2 * self.places].split_at(self.places);
        Layer { costs, moves }
    }

    fn colour_at(&self, time: usize) -> usize {
        (usize::from(self.head.colour) + time) % 2
    }

    fn offset(&self, time: usize) -> usize {
        (((time / 2) >> self.sharing) * 2 + time % 2) * 2 * self.places
    }
}

fn axis_of(from: Spot, to: Spot) -> usize {
    usize::from(from.index().abs_diff(to.index()) != 1)
}

/// An [`Axis`] over a run of places, lined up with the estimates behind and ahead of each.
struct Ways<'a> {
    forwards: &'a [i16],
    opens: &'a [u16],
    heals: &'a [u16],
    costs: [&'a [i16]; 2],
    moves: [&'a [i16]; 2],
}

impl<'a> Ways<'a> {
    #[inline(always)]
    fn new(axis: &'a Axis, later: &Layer<'a>, first: usize, count: usize, [behind, ahead]: [usize; 2]) -> Self {
        Self {
            forwards: &axis.forwards[first..][..count],
            opens: &axis.opens[first..][..count],
            heals: &axis.heals[first..][..count],
            costs: [&later.costs[behind..][..count], &later.costs[ahead..][..count]],
            moves: [&later.moves[behind..][..count], &later.moves[ahead..][..count]],
        }
    }

    /// The cost and the moves of going this way at time `now`, and how long it stays blocked.
    #[inline(always)]
    fn follow(&self, index: usize, now: u16, holes: HolePrice) -> (i16, i16, u16) {
        let pick = |[behind, ahead]: [i16; 2]| behind ^ ((behind ^ ahead) & self.forwards[index]);
        let cost = pick([self.costs[0][index], self.costs[1][index]]);
        let moves = pick([self.moves[0][index], self.moves[1][index]]);
        let wait = self.heals[index].saturating_sub(now.wrapping_add(moves as u16));
        let cost = cost.saturating_add(wait.min(holes.longest_wait).wrapping_mul(holes.per_move) as i16);
        let blocked_for = self.opens[index].saturating_sub(now);
        (if blocked_for == 0 { cost } else { UNREACHABLE }, moves, blocked_for)
    }
}

#[derive(Clone, Copy)]
struct HolePrice {
    per_move: u16,
    longest_wait: u16,
}

// Not inlined, so that the compiler knows that the outputs overlap nothing.
#[inline(never)]
fn relax(out_costs: &mut [i16], out_moves: &mut [i16], ways: [Ways; 2], tolls: &[u16], costs: &Costs, now: u16) {
    let holes = HolePrice { per_move: costs.hole_wait, longest_wait: costs.hole_cap / costs.hole_wait };
    let (loosening, [rows, columns]) = (costs.loosening, ways);
    for index in 0..tolls.len() {
        let (along_row, along_column) = (rows.follow(index, now, holes), columns.follow(index, now, holes));
        let toll = tolls[index].wrapping_add(loosening.of(along_row.2 | along_column.2));
        out_costs[index] = along_row.0.min(along_column.0).saturating_add(toll as i16);
        out_moves[index] = if along_row.0 < along_column.0 { along_row.1 } else { along_column.1 }.saturating_add(1);
    }
}
