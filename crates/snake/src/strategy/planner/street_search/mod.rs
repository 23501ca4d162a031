//! The search along the streets, for the long middle of a game on a large board.
//!
//! With two ways out of each cell it is quick, and every route that it finds has a tour. For each food it
//! prices the moves ([`costs`], [`surroundings`]), tabulates the rest of the way ([`estimate`]), searches
//! ([`beam`]), and adds to the best routes' prices how soon each could get to the food after ([`arrivals`]).

pub(super) mod arrivals;
mod beam;
mod costs;
mod estimate;
mod graph;
mod surroundings;
pub(super) mod weights;

use tailchaser_grid::CellId;

use self::{
    arrivals::StreetArrivals,
    beam::Beam,
    costs::Costs,
    estimate::Estimate,
    graph::{FoodTarget, StreetGraph},
    weights::{Schedule, Weights},
};
use super::{budget::Budget, shortlist::Shortlist};
use crate::{
    game::{FoodCount, Position},
    strategy::{guarantee::Streets, routes::FinishedRoute},
};

/// The longest route that is searched for. A mark holds twice this in 16 bits.
const MAX_MOVES: usize = 30_000;
const WORK_PER_ROUTE: usize = 50;
const WORK_PER_STOP: usize = 8;

#[derive(Clone, Copy)]
enum Stage {
    Estimating,
    Searching,
    /// This many finished routes have been weighed.
    Weighing(usize),
}

pub(super) struct StreetSearch {
    schedule: Schedule,
    leeway: f32,
    pub graph: StreetGraph,
    costs: Costs,
    estimate: Estimate,
    beam: Beam,
    arrivals: StreetArrivals,
    max_moves: usize,
    stage: Stage,
    /// The body's stops, tail first, and then a route's.
    trail: Vec<CellId>,
    foods: Vec<FoodTarget>,
    /// The stops of the foods that a route leaves.
    uneaten: Vec<CellId>,
    foresight: f32,
    /// The units of cost that stand for one move.
    move_cost: f32,
    ways: Vec<u8>,
}

impl StreetSearch {
    pub fn new(streets: Streets, budget: &Budget, schedule: Schedule) -> Self {
        let (stops, graph) = (streets.stops.len(), StreetGraph::new(streets));
        let max_moves = MAX_MOVES.min(2 * stops);
        Self {
            schedule,
            leeway: budget.street_leeway,
            costs: Costs::new(&graph),
            estimate: Estimate::new(&graph, max_moves),
            beam: Beam::new(&graph, budget.street_width, max_moves, budget.street_finalists),
            arrivals: StreetArrivals::new(&graph.streets),
            graph,
            max_moves,
            stage: Stage::Estimating,
            trail: Vec::with_capacity(3 * stops),
            foods: Vec::with_capacity(FoodCount::MAX.get()),
            uneaten: Vec::with_capacity(FoodCount::MAX.get()),
            foresight: 0.0,
            move_cost: 1.0,
            ways: Vec::with_capacity(max_moves),
        }
    }

    /// The most routes that it lists, and the most moves in one.
    pub fn room(&self) -> (usize, usize) {
        (self.beam.finalists, self.max_moves)
    }

    /// Begins a search for a snake that the streets carry, and returns the work that took.
    pub fn start(&mut self, position: &Position) -> usize {
        self.trail.clear();
        self.trail.extend(self.graph.streets.body(position));
        self.foods.clear();
        for &id in position.food_ids() {
            let stop = self.graph.streets.stop(id);
            let edible_at = self.edible_at(position, stop);
            self.foods.push(FoodTarget { id, stop, node: self.graph.node(stop), edible_at });
        }
        let head = self.graph.streets.stop(position.head_id());
        let weights = Weights::at(&self.schedule, position.length() as f32 / position.floor_cells() as f32);
        let weights = Weights { margin: weights.margin * self.leeway, ..weights };
        let horizon = self.find_horizon(head);
        self.foresight = weights.foresight;
        self.costs.set(&self.graph, &self.trail, &weights, horizon);
        self.estimate.start(&self.graph, &self.costs, head, &self.foods, horizon);
        self.beam.start(self.graph.node(head));
        self.stage = Stage::Estimating;
        3 * self.pass()
    }

    /// Does the next small piece. Returns the work that took, or `None` once every route is listed.
    pub fn step(&mut self, position: &Position, shortlist: &mut Shortlist) -> Option<usize> {
        let (stage, work) = match self.stage {
            Stage::Estimating if self.estimate.is_filled() => (Stage::Searching, 0),
            Stage::Estimating => (Stage::Estimating, self.estimate.fill_layer(&self.graph, &self.costs, &self.foods)),
            Stage::Searching if self.beam.routes.is_empty() || self.beam.tree.depth() == self.max_moves => {
                (Stage::Weighing(0), 0)
            }
            Stage::Searching => {
                self.beam.step(&self.graph, &self.costs, &self.estimate, &self.foods);
                (Stage::Searching, self.beam.routes.len() * (WORK_PER_ROUTE + self.beam.tree.depth() / 8))
            }
            Stage::Weighing(index) => {
                self.weigh(position, index, *self.beam.finishes.get(index)?, shortlist);
                (Stage::Weighing(index + 1), self.pass())
            }
        };
        self.stage = stage;
        Some(work)
    }

    fn pass(&self) -> usize {
        self.graph.streets.stops.len() * WORK_PER_STOP
    }

    /// Tells the estimate how soon the head could be where, and returns the moves that it should cover.
    fn find_horizon(&mut self, head: CellId) -> usize {
        let sides = usize::from(self.graph.size.width() + self.graph.size.height());
        let mut horizon = self.max_moves;
        self.estimate.clear();
        self.estimate.admit(self.graph.node(head), 0);
        self.arrivals.spread(&self.graph.streets, &self.trail, |moves, wave, _| {
            if moves < horizon {
                wave.iter().for_each(|&stop| self.estimate.admit(self.graph.node(stop), moves));
            }
            if self.foods.iter().any(|food| wave.contains(&food.stop)) {
                horizon = horizon.min(moves * 3 / 2 + sides);
            }
            moves + 1 >= horizon
        });
        horizon
    }

    /// The first move on which a food on this stop may be eaten: after the tail has left its twin, unless it wins.
    fn edible_at(&self, position: &Position, food: CellId) -> usize {
        if self.graph.streets.twins.is_none_or(|twins| twins.on_street != food) || position.free_cells() == 1 {
            return 0;
        }
        self.trail.iter().position(|&stop| stop == food).map_or(0, |index| index + 2)
    }

    fn weigh(&mut self, position: &Position, index: usize, finish: FinishedRoute<i32>, shortlist: &mut Shortlist) {
        let length = position.length();
        self.ways.clear();
        self.ways.extend(self.beam.tree.choices_of(finish).map(|way| way as u8));
        self.trail.truncate(length);
        let mut head = self.trail[length - 1];
        self.trail.extend(self.ways.iter().rev().map(|&way| {
            head = self.graph.streets.exits(head)[usize::from(way)];
            head
        }));

        let mut cost = finish.cost as f32;
        if index == 0 {
            self.move_cost = cost.max(1.0) / self.ways.len() as f32;
        }
        if self.beam.finishes.len() > 1 {
            let fed = &self.trail[self.trail.len() - length - 1..];
            self.uneaten.clear();
            self.uneaten.extend(self.foods.iter().filter(|food| food.id != finish.food).map(|food| food.stop));
            cost +=
                self.foresight * self.costs.unit * self.arrivals.mean_moves(&self.graph.streets, fed, &self.uneaten);
        }
        // The food may be on the twin of the last stop.
        self.trail.pop();
        self.trail.push(finish.food);
        shortlist.add(&self.trail[length..], cost / self.move_cost);
    }
}
