//! The cost from each place at each time to the nearest food, against the old body alone.
//!
//! It is filled backwards in time, one layer for each move, in *strips* of places, and only for the strips
//! that the head could have reached by then. The loop over a strip has no branch and works in 16 bits, so
//! it compiles to the vector instructions that every 64-bit processor has, and to AVX2 where there is that.

use tailchaser_grid::{CellId, Topology};

use super::{
    costs::{Costs, Loosening},
    map::{Map, Place, Target},
};
use crate::strategy::guarantee::{CROSS, ROUND, Streets};

/// The most entries in the table. A longer search shares each layer between several times.
const MAX_ENTRIES: usize = 1 << 23;
/// The places in a strip.
const LANES: usize = 16;
const UNREACHABLE: i16 = i16::MAX;

/// The way out of each place of a strip that runs along rows, or along columns.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Axis {
    /// All ones where it leads right or down.
    forwards: [i16; LANES],
    /// The first move on which it may be taken.
    opens: [u16; LANES],
    /// The move on which the hole that it would make is gone.
    heals: [u16; LANES],
}

/// The cost of the rest of the way from each place at one time, and its length.
pub(super) struct Layer<'a> {
    pub costs: &'a [i16],
    pub moves: &'a [i16],
}

pub(super) struct Estimate {
    /// By colour, then by strip, then along rows and along columns.
    axes: [Vec<[Axis; 2]>; 2],
    /// The strips in the order that the head could get to them, each with the moves that takes.
    reached: Vec<(u16, u16)>,
    is_reached: Vec<bool>,
    /// Each layer's costs, then its moves.
    table: Vec<i16>,
    places: usize,
    /// The places of one colour in a row. The first strip starts there.
    row: usize,
    topology: Topology,
    /// Each place of an edge that wraps, and the one that it stands for.
    mirrors: Vec<(CellId, CellId)>,
    /// Each layer serves `1 << sharing` times.
    sharing: u32,
    horizon: usize,
    /// The earliest time that is filled.
    filled: usize,
    head: Place,
}

impl Estimate {
    pub fn new(streets: &Streets, map: &Map, max_horizon: usize) -> Self {
        let (places, row) = (map.place_count(), map.row);
        let strips = (places - 2 * row) / LANES;
        let axis = Axis { forwards: [0; LANES], opens: [u16::MAX; LANES], heals: [0; LANES] };
        let mut estimate = Self {
            axes: [vec![[axis; 2]; strips], vec![[axis; 2]; strips]],
            reached: Vec::with_capacity(strips),
            is_reached: vec![false; strips],
            table: vec![0; MAX_ENTRIES.min(2 * places * (max_horizon + 2))],
            places,
            row,
            topology: streets.topology(),
            mirrors: streets.topology().mirrors(),
            sharing: 0,
            horizon: 0,
            filled: 0,
            head: Place::default(),
        };
        for &stop in streets.stops() {
            for exit in streets.exits(stop) {
                let (axis, lane) = estimate.axis(map.place(stop), stop, exit);
                axis.forwards[lane] = -i16::from(streets.topology().way(stop, exit) % 2 == 1);
            }
        }
        estimate
    }

    /// Forgets where the head could get to.
    pub fn clear(&mut self) {
        self.reached.clear();
        self.is_reached.fill(false);
    }

    /// Notes that the head could be on `place` after this many moves, which never fall from call to call.
    pub fn admit(&mut self, place: Place, moves: usize) {
        let strip = (usize::from(place.index) - self.row) / LANES;
        if !std::mem::replace(&mut self.is_reached[strip], true) {
            self.reached.push((strip as u16, moves as u16));
        }
    }

    /// Begins a table that looks `horizon` moves ahead. Beyond that, it goes by distance alone.
    pub fn start(
        &mut self,
        streets: &Streets,
        map: &Map,
        costs: &Costs,
        head: CellId,
        foods: &[Target],
        horizon: usize,
    ) {
        self.head = map.place(head);
        (self.horizon, self.filled, self.sharing) = (horizon, horizon, 0);
        while self.offset(horizon | 1) + 2 * self.places > self.table.len() {
            self.sharing += 1;
        }
        let (last, last_colour) = (self.offset(horizon), map.colour_after(self.head, horizon));
        let pace = (5.0 * costs.unit) as u32;
        let time = |stamp: i32| (stamp / 2).min(u16::MAX.into()) as u16;
        for &stop in streets.stops() {
            let place = map.place(stop);
            let (crossing, exits) = (map.crossing(place), streets.exits(stop));
            let passed = costs.stamps[usize::from(crossing.junction)];
            // The one way out of a place with no junction is written last.
            for way in [CROSS, ROUND] {
                let (axis, lane) = self.axis(place, stop, exits[way]);
                let touched = costs.stamps[usize::from(crossing.enters[way])];
                axis.opens[lane] = if passed as usize % 2 == way { 0 } else { time(passed) };
                axis.heals[lane] = if touched > passed { time(touched) } else { 0 };
            }
            // The last two layers serve every later time, so they are whole.
            self.admit(place, horizon - 1);
            if usize::from(place.colour) == last_colour {
                let distances =
                    foods.iter().map(|food| streets.topology().distance(map.size.cell(stop), map.size.cell(food.stop)));
                let (index, distance) = (last + usize::from(place.index), distances.min().unwrap_or(0));
                self.table[index] = (distance * pace).min(UNREACHABLE as u32) as i16;
                self.table[index + self.places] = distance as i16;
            }
        }
        self.mirror(horizon);
    }

    pub fn is_filled(&self) -> bool {
        self.filled == 0
    }

    /// Fills the layer before the earliest one so far, and returns the places that took.
    pub fn fill_layer(&mut self, map: &Map, costs: &Costs, foods: &[Target]) -> usize {
        self.filled -= 1;
        while self.reached.pop_if(|(_, moves)| usize::from(*moves) > self.filled).is_some() {}
        self.relax_quickest(map, costs);
        let (colour, now) = (map.colour_after(self.head, self.filled), self.offset(self.filled));
        for food in foods.iter().filter(|food| usize::from(food.place.colour) == colour) {
            let index = now + usize::from(food.place.index);
            (self.table[index], self.table[index + self.places]) = (0, 0);
        }
        self.mirror(self.filled);
        self.reached.len() * LANES
    }

    /// The estimates for a head that has made this many moves.
    pub fn layer(&self, time: usize) -> Layer<'_> {
        let time = if time > self.horizon { self.horizon - (time - self.horizon) % 2 } else { time };
        let (costs, moves) = self.table[self.offset(time)..][..2 * self.places].split_at(self.places);
        Layer { costs, moves }
    }

    fn mirror(&mut self, time: usize) {
        for first in [self.offset(time), self.offset(time) + self.places] {
            for (edge, real) in &self.mirrors {
                self.table[first + edge.index()] = self.table[first + real.index()];
            }
        }
    }

    fn relax_quickest(&mut self, map: &Map, costs: &Costs) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.relax_with_avx2(map, costs) };
        }
        self.relax(map, costs);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn relax_with_avx2(&mut self, map: &Map, costs: &Costs) {
        self.relax(map, costs);
    }

    #[inline(always)]
    fn relax(&mut self, map: &Map, costs: &Costs) {
        let (time, places, row) = (self.filled, self.places, self.row);
        let (colour, now, later) = (map.colour_after(self.head, time), self.offset(time), self.offset(time + 1));
        let Ok([now, later]) = self.table.get_disjoint_mut([now..now + 2 * places, later..later + 2 * places]) else {
            return;
        };
        let (now_costs, now_moves) = now.split_at_mut(places);
        let later = Layer { costs: &later[..places], moves: &later[places..] };
        let prices = Prices {
            now: time as u16 + 1,
            loosening: costs.loosening,
            hole_wait: costs.hole_wait,
            longest_wait: costs.hole_cap / costs.hole_wait,
        };
        for &(strip, _) in &self.reached {
            let first = row + usize::from(strip) * LANES;
            let [rows, columns] = &self.axes[colour][usize::from(strip)];
            let beside = |span: usize| [first + colour - span, first + colour + span - usize::from(map.alternates)];
            let ways = [Ways::new(rows, &later, beside(1)), Ways::new(columns, &later, beside(row))];
            let (out_costs, out_moves) = (&mut now_costs[first..][..LANES], &mut now_moves[first..][..LANES]);
            prices.relax(out_costs, out_moves, ways, lanes(&costs.tolls[colour], first));
        }
    }

    /// The axis of the move between two stops, and the lane of the first, which is on `place`.
    fn axis(&mut self, place: Place, from: CellId, to: CellId) -> (&mut Axis, usize) {
        let index = usize::from(place.index) - self.row;
        let along = usize::from(self.topology.way(from, to) < 2);
        (&mut self.axes[usize::from(place.colour)][index / LANES][along], index % LANES)
    }

    fn offset(&self, time: usize) -> usize {
        (((time / 2) >> self.sharing) * 2 + time % 2) * 2 * self.places
    }
}

#[inline(always)]
fn lanes<T>(values: &[T], first: usize) -> &[T] {
    &values[first..first + LANES]
}

/// An [`Axis`], lined up with the estimates behind and ahead of each of its places.
struct Ways<'a> {
    axis: &'a Axis,
    costs: [&'a [i16]; 2],
    moves: [&'a [i16]; 2],
}

impl<'a> Ways<'a> {
    /// Moves along the axis lead to the places from `behind` and from `ahead`.
    #[inline(always)]
    fn new(axis: &'a Axis, later: &Layer<'a>, [behind, ahead]: [usize; 2]) -> Self {
        Self {
            axis,
            costs: [lanes(later.costs, behind), lanes(later.costs, ahead)],
            moves: [lanes(later.moves, behind), lanes(later.moves, ahead)],
        }
    }
}

/// What the moves made at one time cost.
struct Prices {
    now: u16,
    loosening: Loosening,
    hole_wait: u16,
    longest_wait: u16,
}

impl Prices {
    #[inline(always)]
    fn relax(&self, out_costs: &mut [i16], out_moves: &mut [i16], [rows, columns]: [Ways; 2], tolls: &[u16]) {
        for lane in 0..LANES {
            let (along_row, along_column) = (self.follow(&rows, lane), self.follow(&columns, lane));
            let toll = tolls[lane].wrapping_add(self.loosening.of(along_row.2 | along_column.2));
            out_costs[lane] = along_row.0.min(along_column.0).saturating_add(toll as i16);
            out_moves[lane] = if along_row.0 < along_column.0 { along_row.1 } else { along_column.1 }.saturating_add(1);
        }
    }

    /// The cost and the moves of going this way, and how long it stays blocked.
    #[inline(always)]
    fn follow(&self, ways: &Ways, lane: usize) -> (i16, i16, u16) {
        let pick =
            |[behind, ahead]: [&[i16]; 2]| behind[lane] ^ ((behind[lane] ^ ahead[lane]) & ways.axis.forwards[lane]);
        let (cost, moves) = (pick(ways.costs), pick(ways.moves));
        let wait = ways.axis.heals[lane].saturating_sub(self.now.wrapping_add(moves as u16));
        let cost = cost.saturating_add(wait.min(self.longest_wait).wrapping_mul(self.hole_wait) as i16);
        let blocked_for = ways.axis.opens[lane].saturating_sub(self.now);
        (if blocked_for == 0 { cost } else { UNREACHABLE }, moves, blocked_for)
    }
}
