//! A beam search for moves towards a [`BeamGoal`] other than the food.
//!
//! A move away from the goal has a cost that fades as the tail nears it, and each cell keeps its cheapest few
//! routes, so there is always variety.

use tailchaser_grid::{CellId, Direction};

use super::{
    AllowedMoves, Branch, FixedRandom,
    beam::{Beam, Route},
    write_clear_times,
};
use crate::game::Position;

/// The most routes kept at each step.
pub(in crate::strategy) const MAX_WIDTH: usize = 512;
/// The longest route. A longer snake needs several to reach its goal.
const MAX_DEPTH: usize = 2048;
const WORK_PER_ROUTE: usize = 125;
const WRONG_WAY: f32 = 1.0;
/// The most that a move's random tie-break adds to its cost.
const JITTER: f32 = 0.02;

/// For leaving a free cell behind with no free neighbour. Parting two free cells costs 1.
const STRANDING: f32 = 2.0;

#[derive(Clone, Copy)]
pub(in crate::strategy) enum BeamGoal<'a> {
    /// Only to stay alive.
    StayAlive,
    /// To bring the free cells together. It can look no further ahead than the snake is long.
    Gather,
    /// To have the whole body lie along these moves.
    Follow(&'a AllowedMoves),
}

/// The settings of one search.
#[derive(Clone, Copy)]
pub(in crate::strategy) struct BeamSettings {
    pub width: usize,
    /// The most routes that may end on one cell.
    pub per_cell: u8,
    /// Whether routes may pass through food. What follows a meal is then only a guess.
    pub may_eat: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::strategy) enum BeamEnd {
    Reached,
    /// The best route is as long as a route may be.
    OutOfMoves,
    /// Every route ran into a dead end.
    Trapped,
}

#[derive(Clone, Copy)]
struct State {
    neck: CellId,
    /// The moves in a row, up to now, that were among those to follow.
    streak: u32,
    meals: u8,
}

pub(in crate::strategy) struct GoalBeam {
    settings: BeamSettings,
    max_depth: usize,
    /// The first move on which each cell may be entered, as far as the body and the walls go.
    clear: Vec<i32>,
    beam: Beam<State>,
    random: FixedRandom,
}

/// How much of the body lies against the allowed moves, with the newest moves weighing most.
pub(in crate::strategy) fn wrong_way_cost(allowed: &AllowedMoves, position: &Position) -> f32 {
    let (body, fading) = (position.body(), fading(position));
    let links = body.iter().skip(1).zip(body).rev();
    links.fold(0.0, |cost, (&from, &to)| cost * fading + if allowed.allows(from, to) { 0.0 } else { WRONG_WAY })
}

fn follows(goal: BeamGoal, from: CellId, to: CellId) -> bool {
    matches!(goal, BeamGoal::Follow(allowed) if allowed.allows(from, to))
}

/// How much the move from `head` to `next` scatters the free cells, as the tail takes this many steps in all.
fn scattering(position: &Position, [head, next]: [CellId; 2], steps: i32, is_free: impl Fn(CellId) -> bool) -> f32 {
    let free_round =
        |id| position.topology().neighbours(id).into_iter().filter(|&other| other != next && is_free(other));
    let left = position.body().iter().nth_back((steps - 1).max(0) as usize);
    let joined = left.filter(|&&left| left != next).map_or(0, |&left| free_round(left).count());
    let parted = free_round(next).count() * usize::from(left != Some(&next));
    let stranded = free_round(head).filter(|&passed| free_round(passed).next().is_none()).count();
    (4 + parted - joined) as f32 + STRANDING * stranded as f32
}

fn fading(position: &Position) -> f32 {
    1.0 - 1.0 / position.length() as f32
}

impl GoalBeam {
    pub fn new(position: &Position) -> Self {
        Self {
            settings: BeamSettings { width: 1, per_cell: 1, may_eat: false },
            max_depth: 0,
            clear: vec![0; position.size().id_count()],
            beam: Beam::new(position.size(), MAX_WIDTH, MAX_DEPTH),
            random: FixedRandom::default(),
        }
    }

    /// Begins a search of up to `max_depth` moves.
    pub fn start(&mut self, goal: BeamGoal, position: &Position, settings: BeamSettings, max_depth: usize) {
        (self.settings, self.max_depth) = (settings, max_depth.min(MAX_DEPTH));
        let body = position.body();
        write_clear_times(&mut self.clear, position.grid().wall_ids(), body.iter().rev());
        let streak = body.iter().skip(1).zip(body).take_while(|&(&from, &to)| follows(goal, from, to)).count() as u32;
        let state = State { neck: body[1], streak, meals: 0 };
        self.beam.start(Route { head: body[0], cost: 0.0, branch: Branch::default(), state });
    }

    /// The work of the next step. Forks copy more on a large board.
    pub fn next_work(&self, position: &Position) -> usize {
        WORK_PER_ROUTE * self.beam.routes.len() * (1 + position.floor_cells() / 4096)
    }

    /// Extends every route by one move, and says if that ends the search.
    pub fn step(&mut self, goal: BeamGoal, position: &Position) -> Option<BeamEnd> {
        self.expand(goal, position);
        let (candidates, links) = (&self.beam.candidates.routes, position.length() as u32 - 1);
        if candidates.is_empty() {
            return Some(BeamEnd::Trapped);
        }
        if let Some(&arrived) =
            candidates.iter().find(|route| route.state.streak >= links + u32::from(route.state.meals))
        {
            self.beam.tree.grow(&[arrived.branch]);
            return Some(BeamEnd::Reached);
        }
        self.beam.select(self.settings.width, self.settings.per_cell);
        (self.beam.tree.depth() == self.max_depth).then_some(BeamEnd::OutOfMoves)
    }

    /// Writes the moves of the best route, last first.
    pub fn best(&self, moves: &mut Vec<Direction>) {
        moves.clear();
        moves.extend(self.beam.tree.choices_back(self.beam.tree.depth(), 0).map(|choice| Direction::ALL[choice]));
    }

    fn expand(&mut self, goal: BeamGoal, position: &Position) {
        let (now, length, fading) = (self.beam.tree.depth() as i32 + 1, position.length() as i32, fading(position));
        for (index, route) in self.beam.routes.iter().enumerate() {
            let (entered, State { neck, streak, meals }) = (self.beam.tree.marks(index), route.state);
            let is_free = |id: CellId| {
                let clear = match entered[id.index()] {
                    0 => self.clear[id.index()],
                    time => i32::from(time) + length,
                };
                clear == 0 || clear + i32::from(meals) <= now
            };
            for (choice, next) in position.topology().neighbours(route.head).into_iter().enumerate() {
                let eats = position.has_food(next) && entered[next.index()] == 0;
                if !is_free(next) || next == neck || (eats && !self.settings.may_eat) {
                    continue;
                }
                let jitter = self.random.below(65_536) as f32 * (JITTER / 65_536.0);
                let follows = follows(goal, route.head, next);
                let cost = match goal {
                    BeamGoal::Gather => scattering(position, [route.head, next], now - i32::from(meals), is_free),
                    _ if follows => 0.0,
                    _ => WRONG_WAY,
                };
                let cost = route.cost * fading + jitter + cost;
                let state = State {
                    neck: route.head,
                    streak: if follows { streak + 1 } else { 0 },
                    meals: meals + u8::from(eats),
                };
                self.beam.candidates.add(cost, Route { head: next, cost, branch: Branch::new(index, choice), state });
            }
        }
    }
}
