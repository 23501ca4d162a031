//! `planner`: search for a short route to each food that also leaves the body compact.
//!
//! Every route follows the streets, so the win never depends on the search: if that finds nothing, the
//! snake follows a tour. For each food it prices the moves ([`costs`]), tabulates the rest of the way
//! ([`estimate`]), searches ([`beam`]), and picks among the best routes by how soon each could get to
//! the food after ([`reach`]).

mod beam;
mod costs;
mod estimate;
mod map;
mod reach;
pub mod tuning;
mod weights;

use self::{
    beam::{Beam, Finish},
    costs::Costs,
    estimate::Estimate,
    map::Map,
    reach::Reach,
    weights::{Schedule, Weights},
};
use super::{
    Effort, Entry, Explanation,
    guarantee::{Guaranteed, Pilot, Streets, Tour},
};
use crate::{game::Position, grid::Spot};

/// The longest route that is searched for. A mark holds twice this in 16 bits.
const MAX_MOVES: usize = 30_000;
/// The work done before the window gets its turn, in about a nanosecond each.
const SLICE: usize = 2_000_000;
const WORK_PER_ROUTE: usize = 50;
const WORK_PER_STOP: usize = 8;

pub(super) fn entry() -> Entry {
    Entry::new("planner", "Always wins, in as few moves as it can find", |options| {
        Guaranteed::new(move |streets| Planner::new(streets, options.effort, weights::schedule_for(streets.size())))
    })
    .using_effort()
}

#[derive(Clone, Copy)]
enum Stage {
    Estimating,
    Searching,
    /// This many finished routes have been judged.
    Judging(usize),
    /// This many moves of the route have been given.
    Following(usize),
}

struct Planner {
    schedule: Schedule,
    map: Map,
    costs: Costs,
    estimate: Estimate,
    beam: Beam,
    reach: Reach,
    tour: Tour,
    max_moves: usize,
    stage: Stage,
    /// The body when the search began, tail first, and then a route.
    trail: Vec<Spot>,
    /// The length of that body.
    length: usize,
    foresight: f32,
    /// The best route judged so far, and its score.
    favourite: Option<(Finish, f32)>,
    ways: Vec<u8>,
}

/// The routes kept at each step, and the finished ones that are judged.
fn breadth(effort: Effort) -> (usize, usize) {
    const BY_EFFORT: [(usize, usize); 10] =
        [(8, 1), (16, 2), (32, 3), (56, 4), (96, 6), (128, 8), (176, 12), (240, 16), (320, 24), (448, 32)];
    BY_EFFORT[u32::from(effort) as usize - 1]
}

impl Planner {
    fn new(streets: &Streets, effort: Effort, schedule: Schedule) -> Self {
        let (map, stops) = (Map::new(streets), streets.stops().len());
        let max_moves = MAX_MOVES.min(2 * stops);
        let (width, finalists) = breadth(effort);
        Self {
            schedule,
            costs: Costs::new(&map),
            estimate: Estimate::new(streets, &map, max_moves),
            beam: Beam::new(&map, width, max_moves, finalists),
            reach: Reach::new(streets),
            tour: Tour::new(streets),
            map,
            max_moves,
            stage: Stage::Following(0),
            trail: Vec::with_capacity(3 * stops),
            length: 0,
            foresight: 0.0,
            favourite: None,
            ways: Vec::with_capacity(max_moves),
        }
    }

    fn start(&mut self, streets: &Streets, position: &Position) {
        self.trail.clear();
        self.trail.extend(streets.body(position));
        (self.length, self.favourite) = (position.length(), None);
        let (head, food) = (self.trail[self.length - 1], streets.food(position));
        let weights = Weights::at(&self.schedule, self.length as f32 / position.floor_cells() as f32);
        let horizon = self.survey(streets, food);
        self.foresight = weights.foresight;
        self.costs.set(streets, &self.map, &self.trail, &weights, horizon);
        self.estimate.start(streets, &self.map, &self.costs, [head, food], horizon);
        self.beam.start(self.map.place(head), self.map.place(food), self.ripe(streets, position));
    }

    /// Tells the estimate how soon the head could be where, and returns the moves that it should cover.
    fn survey(&mut self, streets: &Streets, food: Spot) -> usize {
        let sides = usize::from(self.map.size.width() + self.map.size.height());
        let mut horizon = self.max_moves;
        self.estimate.clear();
        self.estimate.admit(self.map.place(self.trail[self.length - 1]), 0);
        self.reach.spread(streets, &self.trail, |moves, wave, _| {
            if moves < horizon {
                wave.iter().for_each(|&stop| self.estimate.admit(self.map.place(stop), moves));
            }
            if wave.contains(&food) {
                horizon = horizon.min(moves * 3 / 2 + sides);
            }
            moves + 1 >= horizon
        });
        horizon
    }

    /// The first move on which the food may be eaten: after the tail has left its twin, unless it wins.
    fn ripe(&self, streets: &Streets, position: &Position) -> usize {
        let food = streets.food(position);
        if streets.twin(food).is_none() || position.free_cells() == 1 {
            return 0;
        }
        self.trail[..self.length].iter().position(|&stop| stop == food).map_or(0, |index| index + 2)
    }

    /// Does the next small piece of the search, and returns the work that it took.
    fn advance(&mut self, streets: &Streets, position: &Position) -> usize {
        let pass = streets.stops().len() * WORK_PER_STOP;
        let (stage, work) = match self.stage {
            Stage::Following(_) => {
                self.start(streets, position);
                (Stage::Estimating, 3 * pass)
            }
            Stage::Estimating if self.estimate.is_filled() => (Stage::Searching, 0),
            Stage::Estimating => (Stage::Estimating, self.estimate.fill_layer(&self.costs)),
            Stage::Searching if self.beam.open_routes() == 0 || self.beam.depth() == self.max_moves => {
                (Stage::Judging(0), 0)
            }
            Stage::Searching => {
                self.beam.step(&self.map, &self.costs, &self.estimate);
                (Stage::Searching, self.beam.open_routes() * (WORK_PER_ROUTE + self.beam.depth() / 8))
            }
            Stage::Judging(judged) => match self.beam.finishes().get(judged) {
                Some(&finish) => {
                    self.judge(streets, finish);
                    (Stage::Judging(judged + 1), pass)
                }
                None => {
                    match self.favourite {
                        Some((finish, _)) => self.lay_route(streets, finish),
                        None => self.lay_tour(streets, position),
                    }
                    (Stage::Following(0), 0)
                }
            },
        };
        self.stage = stage;
        work
    }

    fn judge(&mut self, streets: &Streets, finish: Finish) {
        let mut score = finish.cost as f32;
        if self.beam.finishes().len() > 1 {
            self.lay_route(streets, finish);
            let fed = &self.trail[self.trail.len() - self.length - 1..];
            score += self.foresight * self.costs.unit * self.reach.mean_moves(streets, fed);
        }
        if self.favourite.is_none_or(|(_, best)| score < best) {
            self.favourite = Some((finish, score));
        }
    }

    fn lay_route(&mut self, streets: &Streets, finish: Finish) {
        self.ways.clear();
        self.ways.extend(self.beam.ways_back(finish).map(|way| way as u8));
        self.trail.truncate(self.length);
        let mut head = self.trail[self.length - 1];
        self.trail.extend(self.ways.iter().rev().map(|&way| {
            head = streets.exits(head)[usize::from(way)];
            head
        }));
    }

    /// The route that is always there.
    fn lay_tour(&mut self, streets: &Streets, position: &Position) {
        self.trail.truncate(self.length);
        self.tour.lay(streets, self.trail.iter().copied(), &[]);
        let (mut head, food) = (self.trail[self.length - 1], streets.food(position));
        let mut moves = self.tour.distance(head, food);
        if moves < self.ripe(streets, position) {
            moves += streets.stops().len();
        }
        self.trail.extend((0..moves).map(|_| {
            head = self.tour.next(head);
            head
        }));
    }
}

impl Pilot for Planner {
    fn steer(&mut self, streets: &Streets, position: &Position) -> Option<(Spot, &'static str)> {
        let mut work = 0;
        while work < SLICE {
            if let Stage::Following(given) = self.stage
                && let Some(&stop) = self.trail.get(self.length + given)
            {
                self.stage = Stage::Following(given + 1);
                return Some((stop, if self.favourite.is_some() { "planned route" } else { "following the tour" }));
            }
            work += self.advance(streets, position);
        }
        None
    }

    fn explain(&self, streets: &Streets, position: &Position) -> Explanation {
        let Stage::Following(given @ 1..) = self.stage else { return Explanation::default() };
        let from_head = &self.trail[self.length + given - 2..];
        let mut tour = Tour::new(streets);
        tour.lay(streets, streets.body(position), from_head);
        let route = from_head[1..].iter().map(|&stop| position.size().cell(stop)).collect();
        Explanation { tour: tour.cells(streets), ..Explanation::of_route(route) }
    }
}
