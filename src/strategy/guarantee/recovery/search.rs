//! A beam search for moves that leave the whole body on the streets.
//!
//! It goes forward in time in all four directions. A move against the streets has a cost that fades as
//! the tail nears it, and each cell keeps its cheapest few routes, so there is always variety.

use crate::{
    game::Position,
    grid::{Direction, Spot},
    strategy::guarantee::{Branch, Forest, Streets},
};

/// The most routes kept at each step.
pub(super) const MAX_WIDTH: usize = 512;
/// The longest plan. A longer snake gets onto the streets in several.
const MAX_DEPTH: usize = 2048;
const WRONG_WAY: f32 = 1.0;
/// The most that a move's random tie-break adds to its cost.
const JITTER: f32 = 0.02;

/// The settings of one search.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub width: usize,
    /// The most routes that may end on one cell.
    pub per_cell: u8,
    /// Whether routes may pass through the food. What follows the meal is then only a guess.
    pub may_eat: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    OnStreets,
    /// The best route is as long as a plan may be.
    OutOfMoves,
    /// Every route ran into a dead end.
    Trapped,
}

#[derive(Clone, Copy)]
struct Route {
    head: Spot,
    neck: Spot,
    cost: f32,
    /// The moves in a row, up to now, that followed the streets.
    streak: u32,
    ate: bool,
    branch: Branch,
}

pub(super) struct Search {
    attempt: Attempt,
    max_depth: usize,
    /// The first move on which each spot may be entered, as far as the body and the walls go.
    clear: Vec<u32>,
    forest: Forest,
    routes: Vec<Route>,
    candidates: Vec<Route>,
    /// Each candidate's cost and index, packed to sort quickly.
    ranking: Vec<u64>,
    branches: Vec<Branch>,
    crowding: Vec<u8>,
    /// The state of the tie-breaks, which differ between attempts but never between runs.
    noise: u32,
}

/// How much of the body lies against the streets, with the newest moves weighing most.
pub(super) fn misfit(streets: &Streets, position: &Position) -> f32 {
    let (body, fading) = (position.body(), fading(position));
    let links = body.iter().skip(1).zip(body).rev();
    links.fold(0.0, |cost, (&from, &to)| cost * fading + if streets.allows(from, to) { 0.0 } else { WRONG_WAY })
}

fn follows(streets: Option<&Streets>, from: Spot, to: Spot) -> bool {
    streets.is_some_and(|streets| streets.allows(from, to))
}

fn fading(position: &Position) -> f32 {
    1.0 - 1.0 / position.length() as f32
}

impl Search {
    pub fn new(position: &Position) -> Self {
        let spots = position.size().spot_count();
        Self {
            attempt: Attempt { width: 1, per_cell: 1, may_eat: false },
            max_depth: 0,
            clear: vec![0; spots],
            forest: Forest::new(MAX_WIDTH, MAX_DEPTH, spots),
            routes: Vec::with_capacity(MAX_WIDTH),
            candidates: Vec::with_capacity(3 * MAX_WIDTH),
            ranking: Vec::with_capacity(3 * MAX_WIDTH),
            branches: Vec::with_capacity(MAX_WIDTH),
            crowding: vec![0; spots],
            noise: 1,
        }
    }

    /// Begins a search of up to `max_depth` moves. With no streets, it only looks to stay alive.
    pub fn start(&mut self, streets: Option<&Streets>, position: &Position, attempt: Attempt, max_depth: usize) {
        (self.attempt, self.max_depth) = (attempt, max_depth.min(MAX_DEPTH));
        for (clear, &blocked) in self.clear.iter_mut().zip(position.blocked()) {
            *clear = if blocked { u32::MAX / 2 } else { 0 };
        }
        let body = position.body();
        for (spot, clear) in body.iter().rev().zip(1..) {
            self.clear[spot.index()] = clear;
        }
        let streak =
            body.iter().skip(1).zip(body).take_while(|&(&from, &to)| follows(streets, from, to)).count() as u32;
        self.forest.reset();
        self.routes.clear();
        self.routes.push(Route {
            head: body[0],
            neck: body[1],
            cost: 0.0,
            streak,
            ate: false,
            branch: Branch::default(),
        });
    }

    /// The work of the next step, in routes. Forks copy more on a large board.
    pub fn next_work(&self, position: &Position) -> usize {
        self.routes.len() * (1 + position.floor_cells() / 4096)
    }

    /// Extends every route by one move, and says if that ends the search.
    pub fn step(&mut self, streets: Option<&Streets>, position: &Position) -> Option<Ending> {
        self.expand(streets, position);
        if self.candidates.is_empty() {
            return Some(Ending::Trapped);
        }
        let links = position.length() as u32 - 1;
        if let Some(&arrived) = self.candidates.iter().find(|route| route.streak >= links + u32::from(route.ate)) {
            self.forest.grow(&[arrived.branch]);
            return Some(Ending::OnStreets);
        }
        self.select();
        (self.forest.depth() == self.max_depth).then_some(Ending::OutOfMoves)
    }

    /// Writes the moves of the best route, last first.
    pub fn best(&self, plan: &mut Vec<Direction>) {
        plan.clear();
        plan.extend(self.forest.choices_back(self.forest.depth(), 0).map(|choice| Direction::ALL[choice]));
    }

    fn expand(&mut self, streets: Option<&Streets>, position: &Position) {
        let (now, length, fading) = (self.forest.depth() as u32 + 1, position.length() as u32, fading(position));
        self.candidates.clear();
        for (index, route) in self.routes.iter().enumerate() {
            let entered = self.forest.marks(index);
            for (choice, (_, next)) in position.size().around(route.head).into_iter().enumerate() {
                let clear = match entered[next.index()] {
                    0 => self.clear[next.index()],
                    time => u32::from(time) + length,
                };
                let eats = Some(next) == position.food_spot();
                if clear + u32::from(route.ate) > now || next == route.neck || (eats && !self.attempt.may_eat) {
                    continue;
                }
                self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let jitter = (self.noise >> 16) as f32 * (JITTER / 65_536.0);
                let follows = follows(streets, route.head, next);
                self.candidates.push(Route {
                    head: next,
                    neck: route.head,
                    cost: route.cost * fading + jitter + if follows { 0.0 } else { WRONG_WAY },
                    streak: if follows { route.streak + 1 } else { 0 },
                    ate: route.ate || eats,
                    branch: Branch::new(index, choice),
                });
            }
        }
    }

    /// Keeps the cheapest candidates, cheapest first.
    fn select(&mut self) {
        self.ranking.clear();
        let keys = self.candidates.iter().zip(0..).map(|(route, index)| u64::from(route.cost.to_bits()) << 32 | index);
        self.ranking.extend(keys);
        self.ranking.sort_unstable();
        self.routes.clear();
        for &key in &self.ranking {
            let route = self.candidates[key as u32 as usize];
            let crowding = &mut self.crowding[route.head.index()];
            if *crowding < self.attempt.per_cell && self.routes.len() < self.attempt.width {
                *crowding += 1;
                self.routes.push(route);
            }
        }
        self.branches.clear();
        self.branches.extend(self.routes.iter().map(|route| route.branch));
        self.forest.grow(&self.branches);
        let now = self.forest.depth() as u16;
        for (index, route) in self.routes.iter().enumerate() {
            self.crowding[route.head.index()] = 0;
            self.forest.mark(index, route.head.index(), now);
        }
    }
}
