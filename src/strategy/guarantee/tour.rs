//! A closed tour along the streets.
//!
//! Setting each junction to "both round" or "both across" splits the stops into loops, and flipping a
//! junction where two loops meet makes them one. That is all it takes to build a tour.

use super::streets::{CROSS, ROUND, Streets};
use crate::grid::{Cell, Spot};

/// How reluctantly a junction is flipped.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    Free,
    Route,
    Body,
}

pub(in crate::strategy) struct Tour {
    order: Vec<Spot>,
    /// Each stop's index in `order`.
    ranks: Vec<u32>,
    next: Vec<Spot>,
    claims: Vec<Claim>,
    /// A union-find forest over the spots, with one tree for each loop.
    loops: Vec<u32>,
}

impl Tour {
    /// Makes room for tours of `streets`, so that laying one allocates nothing.
    pub fn new(streets: &Streets) -> Self {
        let spots = streets.size().spot_count();
        Self {
            order: Vec::with_capacity(streets.stops().len()),
            ranks: vec![0; spots],
            next: vec![Spot::default(); spots],
            claims: vec![Claim::Free; spots],
            loops: vec![0; spots],
        }
    }

    /// Lays a tour that meets the stops of `body`, given tail first, in their order, and keeps to
    /// `route` where it can. With neither it sweeps the rows.
    pub fn lay(&mut self, streets: &Streets, body: impl Iterator<Item = Spot> + Clone, route: &[Spot]) {
        for &stop in streets.stops() {
            self.next[stop.index()] = streets.exits(stop)[ROUND];
        }
        self.claims.fill(Claim::Free);
        for pair in route.windows(2).rev() {
            self.claim(streets, pair[0], pair[1], Claim::Route);
        }
        for (from, to) in body.clone().zip(body.skip(1)) {
            self.claim(streets, from, to, Claim::Body);
        }
        self.label_loops(streets);
        // The body's junctions come last. By then every loop but its own is a pocket beside it, and a
        // detour through a pocket leaves the body's order alone.
        for claim in [Claim::Free, Claim::Route, Claim::Body] {
            self.join_loops(streets, claim, true);
            self.join_loops(streets, claim, false);
        }

        self.order.clear();
        let mut stop = streets.stops()[0];
        for rank in 0..streets.stops().len() {
            self.ranks[stop.index()] = rank as u32;
            self.order.push(stop);
            stop = self.next(stop);
        }
    }

    pub fn next(&self, stop: Spot) -> Spot {
        self.next[stop.index()]
    }

    /// The moves along the tour from one stop to another: a whole lap if they are the same.
    pub fn distance(&self, from: Spot, to: Spot) -> usize {
        let (from, to) = (self.ranks[from.index()] as usize, self.ranks[to.index()] as usize);
        if to > from { to - from } else { to + self.order.len() - from }
    }

    /// Whether the tour meets the stops of `body`, given tail first, in their order within one lap.
    pub fn orders(&self, body: impl Iterator<Item = Spot> + Clone) -> bool {
        let span: usize = body.clone().zip(body.skip(1)).map(|(from, to)| self.distance(from, to)).sum();
        span < self.order.len()
    }

    pub fn cells(&self, streets: &Streets) -> Vec<Cell> {
        self.order.iter().map(|&stop| streets.size().cell(stop)).collect()
    }

    fn claim(&mut self, streets: &Streets, from: Spot, to: Spot, claim: Claim) {
        let partner = streets.partner(from);
        if self.next(from) != to {
            self.next.swap(from.index(), partner.index());
        }
        self.claims[from.index()] = claim;
        self.claims[partner.index()] = claim;
    }

    fn label_loops(&mut self, streets: &Streets) {
        const UNLABELLED: u32 = u32::MAX;
        self.loops.fill(UNLABELLED);
        for &first in streets.stops() {
            let mut stop = first;
            while self.loops[stop.index()] == UNLABELLED {
                self.loops[stop.index()] = first.index() as u32;
                stop = self.next(stop);
            }
        }
    }

    /// Flips each junction with this claim that joins two loops, among those that cross along a row or
    /// those that cross along a column.
    fn join_loops(&mut self, streets: &Streets, claim: Claim, along_rows: bool) {
        for &stop in streets.stops() {
            let partner = streets.partner(stop);
            if self.claims[stop.index()] == claim
                && stop.index() < partner.index()
                && (streets.exits(stop)[CROSS].index().abs_diff(stop.index()) == 1) == along_rows
            {
                let (ours, theirs) = (self.loop_of(stop), self.loop_of(partner));
                if ours != theirs {
                    self.loops[ours.max(theirs)] = ours.min(theirs) as u32;
                    self.next.swap(stop.index(), partner.index());
                }
            }
        }
    }

    fn loop_of(&mut self, stop: Spot) -> usize {
        let mut index = stop.index();
        while self.loops[index] as usize != index {
            self.loops[index] = self.loops[self.loops[index] as usize];
            index = self.loops[index] as usize;
        }
        index
    }
}
