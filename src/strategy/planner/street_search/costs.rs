//! What each move costs in one search, in whole units.
//!
//! A route's length is paid at once, but the shape that it leaves is paid for over the next foods. So
//! the costs favour a compact body, out of the way of the free space.

use super::{
    map::{Map, NO_JUNCTION},
    weights::Weights,
};
use crate::{
    grid::{Cell, Spot},
    strategy::guarantee::{CROSS, Streets},
};

/// The time at which a wall clears.
const NEVER: i32 = 1 << 24;

#[derive(Default)]
pub(super) struct Costs {
    /// The units in a cost of 1. It is smaller in a long search, so that estimates fit 16 bits.
    pub unit: f32,
    /// The snake's length.
    pub length: i32,
    /// For each site, twice the first move on which the body has left it. A junction adds the way that
    /// the body took, which any move through it must take too until then.
    pub stamps: Vec<i32>,
    /// The cost of a move from each place, before loosening.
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
    row_costs: Vec<f32>,
    column_costs: Vec<f32>,
    row_mass: Vec<f32>,
    column_mass: Vec<f32>,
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
    pub fn new(map: &Map) -> Self {
        let (rows, columns) = (usize::from(map.size.height()), usize::from(map.size.width()));
        Self {
            stamps: vec![0; map.sites],
            tolls: [vec![0; map.place_count()], vec![0; map.place_count()]],
            row_costs: vec![0.0; rows],
            column_costs: vec![0.0; columns],
            row_mass: vec![0.0; rows],
            column_mass: vec![0.0; columns],
            ..Self::default()
        }
    }

    /// Prices a search of about `horizon` moves for a snake on `body`, given tail first.
    pub fn set(&mut self, streets: &Streets, map: &Map, body: &[Spot], weights: &Weights, horizon: usize) {
        let span = horizon + usize::from(map.size.width() + map.size.height());
        self.unit = (10_000.0 / span as f32).clamp(1.0, 64.0);
        let unit = self.unit;
        let units = |cost: f32| (cost * unit + 0.5) as u16;
        let memory = ((weights.memory * streets.stops().len() as f32) as u16).clamp(1, 16_384);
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
        self.stamp(streets, map, body);
        self.set_tolls(streets, map, body, weights);
    }

    fn stamp(&mut self, streets: &Streets, map: &Map, body: &[Spot]) {
        self.stamps.fill(0);
        for (index, &stop) in body.iter().enumerate() {
            let (crossing, clear) = (map.crossing(map.place(stop)), index as i32 + 1);
            for site in crossing.leaves {
                self.stamps[usize::from(site)] = 2 * clear;
            }
            if let Some(&next) = body.get(index + 1) {
                let crossed = streets.exits(stop)[CROSS] == next;
                self.stamps[usize::from(crossing.junction)] = 2 * (clear + 1) + i32::from(crossed);
            }
        }
        self.stamps[usize::from(NO_JUNCTION)] = 2 * NEVER;
    }

    fn set_tolls(&mut self, streets: &Streets, map: &Map, body: &[Spot], weights: &Weights) {
        self.row_mass.fill(0.0);
        self.column_mass.fill(0.0);
        let lasting = (weights.lasting * body.len() as f32).max(1.0);
        let mut mass = 0.0;
        for (index, &stop) in body.iter().enumerate() {
            let Cell { row, column } = map.size.cell(stop);
            let weight = (index as f32 / lasting).min(1.0);
            self.row_mass[usize::from(row)] += weight;
            self.column_mass[usize::from(column)] += weight;
            mass += weight;
        }
        let area = map.size.area() as f32;
        let sides = f32::from(map.size.width() + map.size.height());
        for (costs, masses) in [(&mut self.row_costs, &self.row_mass), (&mut self.column_costs, &self.column_mass)] {
            let lines = costs.len() as f32;
            let free = |line: usize| (area / lines - masses[line]) / (area - mass);
            let mut mean = 0.0;
            for (line, cost) in costs.iter_mut().enumerate() {
                let to_free: f32 = (0..masses.len()).map(|other| free(other) * other.abs_diff(line) as f32).sum();
                let off_centre = (2.0 * line as f32 + 1.0) / lines - 1.0;
                *cost = -weights.centre * off_centre * off_centre - weights.remote * 8.0 * to_free / sides;
                mean += *cost * free(line);
            }
            costs.iter_mut().for_each(|cost| *cost -= mean);
        }
        for &stop in streets.stops() {
            let (Cell { row, column }, place) = (map.size.cell(stop), map.place(stop));
            let edge = if map.crossing(place).junction == NO_JUNCTION { weights.edge } else { 0.0 };
            let toll = weights.step + edge + self.row_costs[usize::from(row)] + self.column_costs[usize::from(column)];
            self.tolls[usize::from(place.colour)][usize::from(place.index)] = ((toll * self.unit + 0.5) as u16).max(1);
        }
    }
}
