//! A tour along the streets, which every body that they carry has.
//!
//! Setting each junction to "both round" or "both across" splits the stops into loops, and flipping a
//! junction where two loops meet makes them one. That is all it takes to build a tour.

use tailchaser_grid::CellId;

use super::{CROSS, ROUND, Streets, Tour, tour::root};
use crate::game::Position;

pub(in crate::strategy) struct StreetTour {
    next: Vec<CellId>,
    /// Whether the body has passed each stop's junction.
    claimed: Vec<bool>,
    /// A union-find forest over the cells, with one tree for each loop.
    loops: Vec<u32>,
}

impl StreetTour {
    pub fn new(streets: &Streets) -> Self {
        let ids = streets.topology.size.id_count();
        Self { next: vec![CellId::default(); ids], claimed: vec![false; ids], loops: vec![0; ids] }
    }

    /// Makes `tour` one that has `body`, given tail first, in order, and says whether the streets carry that
    /// body, as they must. With no body it sweeps the rows.
    #[must_use]
    pub fn build(&mut self, streets: &Streets, position: &Position, body: &[CellId], tour: &mut Tour) -> bool {
        if !body.is_empty() && !streets.carry(body) {
            return false;
        }
        for &stop in &streets.stops {
            self.next[stop.index()] = streets.exits(stop)[ROUND];
        }
        self.claimed.fill(false);
        for pair in body.windows(2) {
            self.claim(streets, streets.stop(pair[0]), streets.stop(pair[1]));
        }
        self.label_loops(streets);
        // The body's junctions come last. By then every loop but its own is a pocket beside it, and a
        // detour through a pocket leaves the body's order alone.
        for claimed in [false, true] {
            self.join_loops(streets, claimed, true);
            self.join_loops(streets, claimed, false);
        }
        let stops = std::iter::successors(streets.stops.first().copied(), |&stop| Some(self.next(stop)));
        tour.trace(position, stops, streets.twins.map(|twins| twins.spare))
            && streets.twins.is_none_or(|twins| tour.pair(twins.spare, |twin| twin == twins.on_street))
    }

    fn next(&self, stop: CellId) -> CellId {
        self.next[stop.index()]
    }

    fn claim(&mut self, streets: &Streets, from: CellId, to: CellId) {
        let partner = streets.partner(from);
        if self.next(from) != to {
            self.next.swap(from.index(), partner.index());
        }
        self.claimed[from.index()] = true;
        self.claimed[partner.index()] = true;
    }

    fn label_loops(&mut self, streets: &Streets) {
        const UNLABELLED: u32 = u32::MAX;
        self.loops.fill(UNLABELLED);
        for &first in &streets.stops {
            let mut stop = first;
            while self.loops[stop.index()] == UNLABELLED {
                self.loops[stop.index()] = first.index() as u32;
                stop = self.next(stop);
            }
        }
    }

    /// Flips each claimed or unclaimed junction that joins two loops, among those that cross along a row or
    /// those that cross along a column.
    fn join_loops(&mut self, streets: &Streets, claimed: bool, along_rows: bool) {
        for &stop in &streets.stops {
            let partner = streets.partner(stop);
            if self.claimed[stop.index()] == claimed
                && stop.index() < partner.index()
                && (streets.topology.way(stop, streets.exits(stop)[CROSS]) >= 2) == along_rows
            {
                let [ours, theirs] = [stop, partner].map(|id| root(&mut self.loops, id.index() as u32));
                if ours != theirs {
                    self.loops[ours.max(theirs) as usize] = ours.min(theirs);
                    self.next.swap(stop.index(), partner.index());
                }
            }
        }
    }
}
