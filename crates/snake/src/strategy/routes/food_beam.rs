//! A beam search for routes to a food that leave the free space in good shape.
//!
//! A move costs more for each way out that it passes by, and for each that it cuts off as a *hole*.

use tailchaser_grid::{CellId, Direction, Topology};

use super::{
    AllowedMoves, Arrivals, Branch, FinishedRoute, NEVER, Trail,
    beam::{Beam, Route},
    write_clear_times,
};
use crate::game::Position;

/// The longest route that is searched for.
const MAX_MOVES: usize = 4096;
const WORK_PER_ROUTE: usize = 100;
const WORK_PER_ID: usize = 20;
/// The indices of the directions to the left, ahead and to the right, for each heading.
const TURNS: [[usize; 3]; 4] = [[2, 0, 3], [3, 1, 2], [1, 2, 0], [0, 3, 1]];

#[derive(Clone, Copy)]
pub(in crate::strategy) struct BeamSize {
    /// The routes kept at each step, and the most of them on one cell.
    pub width: usize,
    pub per_cell: u8,
    /// The finished routes that are kept.
    pub finalists: usize,
}

/// What a route pays, in moves.
#[derive(Clone, Copy)]
pub(in crate::strategy) struct Prices {
    /// For passing by a free cell. A body cell costs less, and nothing if it stays for `memory` moves.
    pub loose: f32,
    pub memory: f32,
    /// For a hole that outlasts the meal by `memory` moves or more.
    pub hole: f32,
    /// More for each move by which it outlasts the meal.
    pub hole_life: f32,
    /// For a move that is not among the favoured ones.
    pub off_street: f32,
    /// For a favoured move after one that is not, or the reverse.
    pub change: f32,
    /// For each move that is still to come, at the least.
    pub ahead: f32,
    /// How much costlier than the best finished route an open one may look.
    pub margin: f32,
}

impl Prices {
    /// For a snake that is on no tour, to which the shape matters more than the moves.
    pub const CAREFUL: Self = Self {
        loose: 1.0,
        memory: 16.0,
        hole: 6.0,
        hole_life: 0.0,
        off_street: 0.0,
        change: 0.0,
        ahead: 1.5,
        margin: 40.0,
    };
}

pub(in crate::strategy) struct FoodBeam {
    topology: Topology,
    pub beam_size: BeamSize,
    pub max_moves: usize,
    /// The moves for which a cell that is entered stays blocked.
    lifetime: i32,
    clear: Vec<i32>,
    arrivals: Arrivals,
    /// No route eats before this move.
    soonest: i32,
    /// The moves from each cell to the nearest food, through cells that clear in good time.
    distances: Vec<i32>,
    queue: Vec<CellId>,
    beam: Beam<()>,
    /// The best routes that have reached a food, cheapest first.
    pub finishes: Vec<FinishedRoute<f32>>,
}

impl FoodBeam {
    pub fn new(position: &Position, beam_size: BeamSize) -> Self {
        let (size, max_moves) = (position.size(), MAX_MOVES.min(2 * position.floor_cells()));
        Self {
            topology: position.topology(),
            beam_size,
            max_moves,
            lifetime: 0,
            clear: vec![0; size.id_count()],
            arrivals: Arrivals::new(position.topology()),
            soonest: 0,
            distances: vec![0; size.id_count()],
            queue: Vec::with_capacity(size.id_count()),
            beam: Beam::new(size, beam_size.width, max_moves),
            finishes: Vec::with_capacity(beam_size.finalists + 1),
        }
    }

    /// Begins a search along `allowed` for the snake of `trail`, and returns the work that took.
    pub fn start(&mut self, position: &Position, trail: &Trail, allowed: &AllowedMoves) -> usize {
        let foods = position.food_ids();
        self.lifetime = position.length().max(3) as i32;
        write_clear_times(&mut self.clear, position.grid().wall_ids(), trail.body());
        self.soonest = self.arrivals.first_of(foods, allowed, trail.body(), &self.clear).unwrap_or(NEVER);
        self.finishes.clear();
        let branch = Branch::new(0, position.heading() as usize);
        self.beam.start(Route { head: position.head_id(), cost: 0.0, branch, state: () });
        if self.soonest <= self.max_moves as i32 {
            self.measure_distances(foods, allowed);
        } else {
            self.beam.routes.clear();
        }
        WORK_PER_ID * self.topology.size.id_count()
    }

    fn measure_distances(&mut self, foods: &[CellId], allowed: &AllowedMoves) {
        const SLACK: i32 = 4;
        self.distances.fill(NEVER);
        foods.iter().for_each(|food| self.distances[food.index()] = 0);
        self.queue.clear();
        self.queue.extend_from_slice(foods);
        let mut next = 0;
        while let Some(&to) = self.queue.get(next) {
            next += 1;
            let distance = self.distances[to.index()] + 1;
            for (way, from) in self.topology.neighbours(to).into_iter().enumerate() {
                let in_time = self.clear[from.index()] <= (self.soonest + SLACK - distance).max(0);
                if self.distances[from.index()] == NEVER && in_time && allowed.allows_way(from, way ^ 1) {
                    self.distances[from.index()] = distance;
                    self.queue.push(from);
                }
            }
        }
        // A route through any other cell is late.
        let late = self.distances[self.queue[next - 1].index()].min(self.soonest + SLACK) + 1;
        self.distances.iter_mut().filter(|distance| **distance == NEVER).for_each(|distance| *distance = late);
    }

    /// Extends every route by one move. Returns the work that took, or `None` once the search is over.
    pub fn step(&mut self, allowed: &AllowedMoves, favoured: &AllowedMoves, prices: &Prices) -> Option<usize> {
        if self.beam.routes.is_empty() || self.beam.tree.depth() == self.max_moves {
            return None;
        }
        let work = self.beam.routes.len() * (WORK_PER_ROUTE + self.topology.size.id_count() / 256);
        self.expand(allowed, favoured, prices);
        self.beam.select(self.beam_size.width, self.beam_size.per_cell);
        Some(work)
    }

    /// The moves of a finished route, last first.
    pub fn directions_back(&self, finish: FinishedRoute<f32>) -> impl Iterator<Item = Direction> + '_ {
        self.beam.tree.choices_of(finish).map(|way| Direction::ALL[way])
    }

    /// The cells of a finished route, last first.
    pub fn ids_back(&self, finish: FinishedRoute<f32>) -> impl Iterator<Item = CellId> + '_ {
        let mut id = finish.food;
        self.directions_back(finish).map(move |direction| {
            let before = self.topology.step(id, direction.opposite());
            std::mem::replace(&mut id, before)
        })
    }

    fn expand(&mut self, allowed: &AllowedMoves, favoured: &AllowedMoves, prices: &Prices) {
        let now = self.beam.tree.depth() as i32 + 1;
        let memory = prices.memory.min(self.lifetime as f32 - 2.0).max(1.0);
        let (loose, hole) = (prices.loose / memory, prices.hole / memory);
        let mut bound = self.finishes.first().map_or(f32::MAX, |best| best.cost + prices.margin);
        if let Some(worst) = self.finishes.get(self.beam_size.finalists - 1) {
            bound = bound.min(worst.cost);
        }
        for (index, route) in self.beam.routes.iter().enumerate() {
            let heading = route.branch.choice();
            let (marks, ways) = (self.beam.tree.marks(index), TURNS[heading]);
            let offsets =
                self.topology.neighbours(route.head).map(|next| next.index() as isize - route.head.index() as isize);
            let at = |offset: isize| route.head.index().wrapping_add_signed(offset);
            let blocked_for = |offset: isize| {
                let mark = i32::from(marks[at(offset)]);
                let clear = self.clear[at(offset)].max(if mark == 0 { 0 } else { mark + self.lifetime });
                (clear - now).clamp(0, self.lifetime) as f32
            };
            let was_favoured = favoured.allows_way(CellId::from_index(at(offsets[heading ^ 1])), heading);
            let [left, ahead, right] = ways.map(|way| offsets[way]);
            let exits = [left, ahead, right].map(blocked_for);
            // The corners that part the exit ahead from the one on each side.
            let corners = [left + ahead, right + ahead].map(blocked_for);
            let across = corners[0].max(exits[1]).max(corners[1]);
            let passed_by =
                [[(1, corners[0]), (2, across)], [(0, corners[0]), (2, corners[1])], [(1, corners[1]), (0, across)]];
            for (turn, way) in ways.into_iter().enumerate() {
                if exits[turn] > 0.0 || !allowed.allows_way(route.head, way) {
                    continue;
                }
                let head = CellId::from_index(at(offsets[way]));
                let rest = self.distances[head.index()].max(self.soonest - now) as f32;
                let is_favoured = favoured.allows_way(route.head, way);
                let mut cost = route.cost + 1.0 + if is_favoured { 0.0 } else { prices.off_street };
                cost += if is_favoured == was_favoured { 0.0 } else { prices.change };
                for (other, parted_for) in passed_by[turn] {
                    cost += loose * (memory - exits[other]).max(0.0);
                    let outlasts = (parted_for - exits[other].max(rest)).max(0.0);
                    cost += hole * outlasts.min(memory) + prices.hole_life * outlasts;
                }
                let (rank, branch) = (cost + prices.ahead * rest, Branch::new(index, way));
                if cost + rest >= bound {
                    continue;
                }
                if self.distances[head.index()] == 0 {
                    let finished = FinishedRoute { cost, food: head, moves: now as usize, last: branch };
                    finished.enter(&mut self.finishes, self.beam_size.finalists);
                } else {
                    self.beam.candidates.add(rank, Route { head, cost, branch, state: () });
                }
            }
        }
    }
}
