//! Play on a floor with no tour: grow for as long as it can.
//!
//! The invariant is that the snake holds a [`LoopRoute`]: moves that lead onto a loop which it can go round for ever,
//! with the food that is on the board. So each move has a way out. Once the whole body lies on the loop no new food
//! can break that, since the cells from the head to the tail are free, and a meal only uses one up.
//!
//! To eat, it swaps its route for one that passes a food: by a [`DirectSearch`] while it is short, then by having the
//! [`LoopOptimiser`] keep the loop long and bend it, and failing that by one of the [`Detours`], back to its own loop
//! or on to an [`OtherLoop`]. A snake that has no such route is left to [`Escape`].

mod circuit;
mod detour;
mod direct;
mod escape;
mod loop_route;
mod optimiser;
mod other_loop;
mod segment;

use self::{
    circuit::Circuit, detour::Detours, direct::DirectSearch, escape::Escape, loop_route::LoopRoute,
    optimiser::LoopOptimiser, other_loop::OtherLoop, segment::Segment,
};
use super::lookahead::Hunger;
use crate::{
    game::Position,
    strategy::{
        Answer, Assurance, Decision, Explanation, Strategy,
        routes::{FixedRandom, SLICE},
    },
};

/// The work of optimising the loop for each floor cell after a meal, and for each move while no food is on the loop.
const OPTIMISING_PER_CELL: usize = 400;
const OPTIMISING_PER_MOVE: usize = 10_000;
/// The slack that a detour needs at first. It needs one less after each lap without a meal.
const MARGIN: usize = 4;
const WORK_PER_CELL: usize = 20;

/// The steps towards one move, in their order. Most are skipped.
enum Stage {
    Starting,
    Searching,
    /// This much work is left for it.
    Optimising(usize),
    Growing(Box<OtherLoop>),
    Detouring,
    Escaping,
    Decided(Decision),
}

/// What is forgotten at each meal.
#[derive(Default)]
struct SinceMeal {
    /// The hunger at which it next looks for a direct route, and for another loop.
    next_search: usize,
    next_other_loop: usize,
    other_loops_tried: usize,
    other_loop: Option<Circuit>,
    has_optimised: bool,
}

pub(super) struct Survival {
    stage: Stage,
    hunger: Hunger,
    since_meal: SinceMeal,
    route: Option<LoopRoute>,
    direct: DirectSearch,
    optimiser: LoopOptimiser,
    detours: Detours,
    escape: Escape,
    random: FixedRandom,
}

impl Survival {
    pub fn new(position: &Position) -> Self {
        Self {
            stage: Stage::Starting,
            hunger: Hunger::new(position),
            since_meal: SinceMeal::default(),
            route: None,
            direct: DirectSearch::new(position),
            optimiser: LoopOptimiser::new(position),
            detours: Detours::default(),
            escape: Escape::new(position),
            random: FixedRandom::default(),
        }
    }

    /// Does the next small piece, and returns the next stage.
    fn advance(&mut self, position: &Position, work: &mut usize) -> Stage {
        match std::mem::replace(&mut self.stage, Stage::Starting) {
            Stage::Starting => self.start(position, work),
            Stage::Searching => match self.direct.step(position, self.hunger.moves_to_stall(position), work) {
                None => Stage::Searching,
                Some(Some(route)) => self.take(route, position),
                Some(None) => self.begin_optimising(position, work),
            },
            Stage::Optimising(left) => self.optimise(left, position, work),
            Stage::Growing(other_loop) => self.grow(other_loop, position, work),
            Stage::Detouring => self.detour(position, work),
            Stage::Escaping => self.escape.step(position, work).map_or(Stage::Escaping, Stage::Decided),
            Stage::Decided(_) => {
                self.note_move(position);
                Stage::Starting
            }
        }
    }

    fn note_move(&mut self, position: &Position) {
        match &mut self.route {
            Some(route) => route.note_move(position),
            None => self.escape.note_move(),
        }
        if self.hunger.note_meal(position) {
            self.since_meal = SinceMeal::default();
            self.escape.clear();
            self.route.take_if(|route| !route.holds(position));
        }
    }

    fn start(&mut self, position: &Position, work: &mut usize) -> Stage {
        if self.escape.is_on_last_meal() {
            return Stage::Escaping;
        } else if self.route.is_none() {
            *work += WORK_PER_CELL * position.floor_cells();
            self.route = Circuit::along_body(position).map(|circuit| LoopRoute::new(position, Vec::new(), circuit));
        }
        let may_gain = |route: &LoopRoute| {
            let is_stuck = || self.laps(position) >= 2 && !route.passes_food(position);
            !route.leads_to_food(position) && (is_short(position) || is_stuck())
        };
        let hunger = self.hunger(position);
        if hunger < self.since_meal.next_search || !self.route.as_ref().is_none_or(may_gain) {
            return self.begin_optimising(position, work);
        }
        // The longer the food has been out of the question, the less often it looks again.
        self.since_meal.next_search = hunger + 2 + position.length() / 4 + hunger / 4;
        *work += self.direct.start(position);
        Stage::Searching
    }

    fn begin_optimising(&mut self, position: &Position, work: &mut usize) -> Stage {
        // A long loop is slow, so a short snake first gives the other ways time.
        let is_due = !is_short(position) || self.hunger(position) > 2 * position.length() + 16;
        let Some(route) = &mut self.route else { return Stage::Escaping };
        if !is_due || !route.is_settled(position) || (self.since_meal.has_optimised && route.passes_food(position)) {
            return self.seek_loop(position, work);
        }
        let segment = Segment::ahead(position, 0);
        *work += segment.inflate(&mut route.circuit, position.floor_cells());
        *work += self.optimiser.start(&route.circuit, segment);
        let is_first = !std::mem::replace(&mut self.since_meal.has_optimised, true);
        Stage::Optimising(if is_first { OPTIMISING_PER_CELL * position.floor_cells() } else { OPTIMISING_PER_MOVE })
    }

    fn optimise(&mut self, left: usize, position: &Position, work: &mut usize) -> Stage {
        let laps = self.laps(position);
        let Some(route) = self.route.as_mut().filter(|_| left > 0) else {
            return self.seek_loop(position, work);
        };
        // For one lap the loop must keep its length. After that it may give up more and more of its room.
        let food_worth = 1 + laps * (route.circuit.len() - position.length() + 2) / 2;
        let done = self.optimiser.kick(&mut route.circuit, Segment::ahead(position, food_worth));
        *work += done;
        Stage::Optimising(left.saturating_sub(done))
    }

    fn seek_loop(&mut self, position: &Position, work: &mut usize) -> Stage {
        let (hunger, turn) = (self.hunger(position), self.since_meal.other_loops_tried);
        if self.route.as_ref().is_some_and(|route| route.passes_food(position)) {
            return self.follow_route(position);
        } else if hunger < self.since_meal.next_other_loop {
            return Stage::Detouring;
        }
        (self.since_meal.next_other_loop, self.since_meal.other_loops_tried) = (hunger + 4 + turn, turn + 1);
        let other_loop = OtherLoop::seed(position, turn, &mut self.random, &mut self.optimiser, work);
        other_loop.map_or(Stage::Detouring, |other_loop| Stage::Growing(Box::new(other_loop)))
    }

    fn grow(&mut self, mut other_loop: Box<OtherLoop>, position: &Position, work: &mut usize) -> Stage {
        if self.is_past_optimising(position) && other_loop.grow(position, &mut self.optimiser, work) {
            return Stage::Growing(other_loop);
        }
        // It may take a lap to come to the way there.
        self.since_meal.next_other_loop += other_loop.circuit.len();
        if other_loop.circuit.len() > position.length() {
            self.since_meal.other_loop = Some(other_loop.circuit);
        }
        Stage::Detouring
    }

    fn detour(&mut self, position: &Position, work: &mut usize) -> Stage {
        let own = self.route.as_ref().map(|route| &route.circuit).filter(|_| self.is_past_optimising(position));
        let (mut circuits, margin) =
            (own.into_iter().chain(&self.since_meal.other_loop), MARGIN.saturating_sub(self.laps(position)));
        if let Some(route) = circuits.find_map(|circuit| self.detours.join(position, circuit, margin, work)) {
            return self.take(route, position);
        }
        // Within a lap the head comes to the free cells round a food, and within another it crosses them.
        let is_starving = self.hunger.moves_to_stall(position) <= 2 * position.floor_cells();
        let wins = position.free_cells() == 1;
        let reason = if wins { msgid!("the last food") } else { msgid!("a last meal, before the game stalls") };
        if (is_starving || wins) && self.escape.begin_last_meal(position, reason) {
            self.route = None;
        }
        self.follow_route(position)
    }

    fn take(&mut self, route: LoopRoute, position: &Position) -> Stage {
        self.route = Some(route);
        self.follow_route(position)
    }

    fn follow_route(&mut self, position: &Position) -> Stage {
        let Some(route) = &self.route else { return Stage::Escaping };
        self.escape.clear();
        let reason = if route.leads_to_food(position) {
            msgid!("a loop to go round after eating")
        } else if route.passes_food(position) {
            msgid!("keeping to a loop that passes a food")
        } else {
            msgid!("no safe way to a food found: keeping to a loop")
        };
        let way = route.ids(position).next().and_then(|next| position.topology().direction(position.head_id(), next));
        Stage::Decided(Decision::new(way.unwrap_or(position.heading()), reason))
    }

    fn hunger(&self, position: &Position) -> usize {
        self.hunger.moves(position) as usize
    }

    /// The laps of its loop that the snake could have made since it ate.
    fn laps(&self, position: &Position) -> usize {
        self.route.as_ref().map_or(0, |route| self.hunger(position) / route.circuit.len())
    }

    /// Optimising is never a risk, so a long snake tries that for a lap before it puts much work into a detour.
    fn is_past_optimising(&self, position: &Position) -> bool {
        is_short(position) || self.laps(position) > 0
    }
}

fn is_short(position: &Position) -> bool {
    2 * position.length() < position.floor_cells()
}

impl Strategy for Survival {
    fn decide(&mut self, position: &Position) -> Answer {
        let mut work = 0;
        while work < SLICE {
            self.stage = self.advance(position, &mut work);
            if let Stage::Decided(decision) = self.stage {
                return decision.with_assurance(Assurance::NotOnThisLevel).into();
            }
        }
        Answer::Thinking
    }

    fn explain(&self, position: &Position) -> Explanation {
        let ids = self.route.as_ref().map_or_else(|| self.escape.route(position), |route| route.to_food(position));
        Explanation::of_route(ids.into_iter().map(|id| position.size().cell(id)).collect())
    }
}
