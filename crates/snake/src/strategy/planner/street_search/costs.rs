//! What each move costs in one search, in whole units.
//!
//! A route's length is paid at once, but the shape that it leaves is paid for over the next foods. So
//! the costs favour a compact body, out of the way of the free space.

use tailchaser_grid::CellId;

use super::{
    graph::{NO_JUNCTION, StreetGraph},
    surroundings::Surroundings,
    weights::Weights,
};
use crate::strategy::{guarantee::CROSS, routes::NEVER};

#[derive(Default)]
pub(super) struct Costs {
    /// The units in a cost of 1. It is smaller in a long search, so that estimates fit 16 bits.
    pub unit: f32,
    /// The snake's length.
    pub length: i32,
    /// For each site, twice the first move on which the body has left it. A junction adds the way that
    /// the body took, which any move through it must take too until then.
    pub stamps: Vec<i32>,
    /// The cost of a move from each node, before loosening.
    pub tolls: [Vec<u16>; 2],
    pub loosening: Loosening,
    pub turn: i32,
    pub hole_wait: u16,
    pub hole_cap: u16,
    pub hole_left: i32,
    pub hole_life: i32,
    /// The share of an estimate that counts, in 256ths.
    pub trust: i32,
    pub margin: i32,
    surroundings: Surroundings,
}

/// The cost of laying body beside free space, or beside body that is soon gone.
#[derive(Clone, Copy, Default)]
pub(super) struct Loosening {
    memory: u16,
    scale: u16,
    full: u16,
}

impl Loosening {
    /// The cost of a move whose other way out stays blocked for this many moves.
    #[inline]
    pub fn of(self, blocked_for: u16) -> u16 {
        let share = self.memory.saturating_sub(blocked_for).wrapping_mul(self.scale);
        (u32::from(share).wrapping_mul(self.full.into()) >> 16) as u16
    }
}

impl Costs {
    pub fn new(graph: &StreetGraph) -> Self {
        Self {
            stamps: vec![0; graph.sites],
            tolls: [vec![0; graph.node_count()], vec![0; graph.node_count()]],
            surroundings: Surroundings::new(graph.streets.topology),
            ..Self::default()
        }
    }

    /// Prices a search of about `horizon` moves for a snake on `body`, given tail first.
    pub fn set(&mut self, graph: &StreetGraph, body: &[CellId], weights: &Weights, horizon: usize) {
        let span = horizon + usize::from(graph.size.width() + graph.size.height());
        self.unit = (10_000.0 / span as f32).clamp(1.0, 64.0);
        let unit = self.unit;
        let units = |cost: f32| (cost * unit + 0.5) as u16;
        let memory = ((weights.memory * graph.streets.stops.len() as f32) as u16).clamp(1, 16_384);
        let scale = u16::MAX / memory;
        let full = units(weights.loose * 65_536.0 / f32::from(memory * scale));
        self.loosening = Loosening { memory, scale, full };
        self.turn = (weights.turn * unit) as i32;
        self.hole_wait = units(weights.hole_wait).max(1);
        self.hole_cap = units(weights.hole_cap);
        self.hole_left = units(weights.hole_left).into();
        self.hole_life = units(weights.hole_life).into();
        self.trust = (weights.trust * 256.0) as i32;
        self.margin = (weights.margin * unit) as i32;
        self.length = body.len() as i32;
        self.stamp(graph, body);
        self.set_tolls(graph, body, weights);
    }

    fn stamp(&mut self, graph: &StreetGraph, body: &[CellId]) {
        self.stamps.fill(0);
        for (index, &stop) in body.iter().enumerate() {
            let (crossing, clear) = (graph.crossing(graph.node(stop)), index as i32 + 1);
            for site in crossing.leaves {
                self.stamps[usize::from(site)] = 2 * clear;
            }
            if let Some(&next) = body.get(index + 1) {
                let crossed = graph.streets.exits(stop)[CROSS] == next;
                self.stamps[usize::from(crossing.junction)] = 2 * (clear + 1) + i32::from(crossed);
            }
        }
        self.stamps[usize::from(NO_JUNCTION)] = 2 * NEVER;
    }

    fn set_tolls(&mut self, graph: &StreetGraph, body: &[CellId], weights: &Weights) {
        self.surroundings.set(graph.size, body, weights);
        for &stop in &graph.streets.stops {
            let node = graph.node(stop);
            let edge = if graph.crossing(node).junction == NO_JUNCTION { weights.edge } else { 0.0 };
            let toll = weights.step + edge + self.surroundings.cost(graph.size.cell(stop));
            self.tolls[usize::from(node.colour)][usize::from(node.index)] = ((toll * self.unit + 0.5) as u16).max(1);
        }
    }
}
