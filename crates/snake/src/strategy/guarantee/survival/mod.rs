//! Play on a floor with no tour: grow for as long as it can.
//!
//! The invariant is that the snake holds a [`Lasso`]: moves that lead onto a loop which it can go round for ever,
//! with the food that is on the board. So each move has a way out. Once the whole body lies on the loop no new food
//! can break that, since the cells from the head to the tail are free, and a meal only uses one up.
//!
//! To eat, it swaps its lasso for one that passes a food: by a [`DirectSearch`] while it is short, then by having the
//! [`Bender`] keep the loop long and bend it, and failing that by one of the [`Detours`], back to its own loop or on
//! to a [`Refuge`]. A snake that has no lasso is left to [`Drift`].

mod bender;
mod circuit;
mod detour;
mod direct;
mod drift;
mod lasso;
mod refuge;
mod stretch;

use self::{
    bender::Bender, circuit::Circuit, detour::Detours, direct::DirectSearch, drift::Drift, lasso::Lasso,
    refuge::Refuge, stretch::Stretch,
};
use super::moves::Hunger;
use crate::{
    game::Position,
    strategy::{
        Answer, Assurance, Decision, Explanation, Strategy,
        routes::{Noise, SLICE},
    },
};

/// The work of bending for each floor cell after a meal, and for each move while no food is on the loop.
const BENDING_PER_CELL: usize = 400;
const BENDING_PER_MOVE: usize = 10_000;
/// The slack that a detour needs at first. It needs one less after each lap without a meal.
const MARGIN: usize = 4;
const WORK_PER_CELL: usize = 20;

/// The steps towards one move, in their order. Most are skipped.
enum Stage {
    Starting,
    Searching,
    /// This much work is left for it.
    Bending(usize),
    Growing(Box<Refuge>),
    Detouring,
    Drifting,
    Decided(Decision),
}

/// What is forgotten at each meal.
#[derive(Default)]
struct Hunt {
    /// The hunger at which it next looks for a direct route, and for a refuge.
    next_search: usize,
    next_refuge: usize,
    refuges_tried: usize,
    refuge: Option<Circuit>,
    has_bent: bool,
}

pub(super) struct Survival {
    stage: Stage,
    hunger: Hunger,
    hunt: Hunt,
    lasso: Option<Lasso>,
    direct: DirectSearch,
    bender: Bender,
    detours: Detours,
    drift: Drift,
    noise: Noise,
}

impl Survival {
    pub fn new(position: &Position) -> Self {
        Self {
            stage: Stage::Starting,
            hunger: Hunger::new(position),
            hunt: Hunt::default(),
            lasso: None,
            direct: DirectSearch::new(position),
            bender: Bender::new(position),
            detours: Detours::default(),
            drift: Drift::new(position),
            noise: Noise::default(),
        }
    }

    /// Does the next small piece, and returns the next stage.
    fn advance(&mut self, position: &Position, work: &mut usize) -> Stage {
        match std::mem::replace(&mut self.stage, Stage::Starting) {
            Stage::Starting => self.start(position, work),
            Stage::Searching => match self.direct.step(position, self.moves_to_stall(position), work) {
                None => Stage::Searching,
                Some(Some(lasso)) => self.take(lasso, position),
                Some(None) => self.begin_bending(position, work),
            },
            Stage::Bending(left) => self.bend(left, position, work),
            Stage::Growing(refuge) => self.grow(refuge, position, work),
            Stage::Detouring => self.detour(position, work),
            Stage::Drifting => self.drift.step(position, work).map_or(Stage::Drifting, Stage::Decided),
            Stage::Decided(_) => {
                self.note_move(position);
                Stage::Starting
            }
        }
    }

    fn note_move(&mut self, position: &Position) {
        match &mut self.lasso {
            Some(lasso) => lasso.note_move(position),
            None => self.drift.note_move(),
        }
        if self.hunger.note_meal(position) {
            self.hunt = Hunt::default();
            self.drift.drop_plan();
            self.lasso.take_if(|lasso| !lasso.holds(position));
        }
    }

    fn start(&mut self, position: &Position, work: &mut usize) -> Stage {
        if self.drift.is_on_last_meal() {
            return Stage::Drifting;
        } else if self.lasso.is_none() {
            *work += WORK_PER_CELL * position.floor_cells();
            self.lasso = Circuit::along_body(position).map(|circuit| Lasso::new(position, Vec::new(), circuit));
        }
        let may_gain = |lasso: &Lasso| {
            let is_stuck = || self.laps(position) >= 2 && !lasso.passes_food(position);
            !lasso.leads_to_food(position) && (is_short(position) || is_stuck())
        };
        let hunger = self.hunger(position);
        if hunger < self.hunt.next_search || !self.lasso.as_ref().is_none_or(may_gain) {
            return self.begin_bending(position, work);
        }
        // The longer the food has been out of the question, the less often it looks again.
        self.hunt.next_search = hunger + 2 + position.length() / 4 + hunger / 4;
        *work += self.direct.start(position);
        Stage::Searching
    }

    fn begin_bending(&mut self, position: &Position, work: &mut usize) -> Stage {
        // A long loop is slow, so a short snake first gives the other ways time.
        let is_due = !is_short(position) || self.hunger(position) > 2 * position.length() + 16;
        let Some(lasso) = &mut self.lasso else { return Stage::Drifting };
        if !is_due || !lasso.is_settled(position) || (self.hunt.has_bent && lasso.passes_food(position)) {
            return self.seek_refuge(position, work);
        }
        let stretch = Stretch::ahead(position, 0);
        *work += stretch.inflate(&mut lasso.circuit, position.floor_cells());
        *work += self.bender.start(&lasso.circuit, stretch);
        let is_first = !std::mem::replace(&mut self.hunt.has_bent, true);
        Stage::Bending(if is_first { BENDING_PER_CELL * position.floor_cells() } else { BENDING_PER_MOVE })
    }

    fn bend(&mut self, left: usize, position: &Position, work: &mut usize) -> Stage {
        let laps = self.laps(position);
        let Some(lasso) = self.lasso.as_mut().filter(|_| left > 0) else { return self.seek_refuge(position, work) };
        // For one lap the loop must keep its length. After that it may give up more and more of its room.
        let food_worth = 1 + laps * (lasso.circuit.len() - position.length() + 2) / 2;
        let done = self.bender.kick(&mut lasso.circuit, Stretch::ahead(position, food_worth));
        *work += done;
        Stage::Bending(left.saturating_sub(done))
    }

    fn seek_refuge(&mut self, position: &Position, work: &mut usize) -> Stage {
        let (hunger, turn) = (self.hunger(position), self.hunt.refuges_tried);
        if self.lasso.as_ref().is_some_and(|lasso| lasso.passes_food(position)) {
            return self.follow_lasso(position);
        } else if hunger < self.hunt.next_refuge {
            return Stage::Detouring;
        }
        (self.hunt.next_refuge, self.hunt.refuges_tried) = (hunger + 4 + turn, turn + 1);
        let refuge = Refuge::seed(position, turn, &mut self.noise, &mut self.bender, work);
        refuge.map_or(Stage::Detouring, |refuge| Stage::Growing(Box::new(refuge)))
    }

    fn grow(&mut self, mut refuge: Box<Refuge>, position: &Position, work: &mut usize) -> Stage {
        if self.is_past_bending(position) && refuge.grow(position, &mut self.bender, work) {
            return Stage::Growing(refuge);
        }
        // It may take a lap to come to the way there.
        self.hunt.next_refuge += refuge.circuit.len();
        if refuge.circuit.len() > position.length() {
            self.hunt.refuge = Some(refuge.circuit);
        }
        Stage::Detouring
    }

    fn detour(&mut self, position: &Position, work: &mut usize) -> Stage {
        let own = self.lasso.as_ref().map(|lasso| &lasso.circuit).filter(|_| self.is_past_bending(position));
        let (mut circuits, margin) =
            (own.into_iter().chain(&self.hunt.refuge), MARGIN.saturating_sub(self.laps(position)));
        if let Some(lasso) = circuits.find_map(|circuit| self.detours.join(position, circuit, margin, work)) {
            return self.take(lasso, position);
        }
        // Within a lap the head comes to the free cells round a food, and within another it crosses them.
        let is_starving = self.moves_to_stall(position) <= 2 * position.floor_cells();
        let wins = position.free_cells() == 1;
        let reason = if wins { "the last food" } else { "a last meal, before the game stalls" };
        if (is_starving || wins) && self.drift.begin_last_meal(position, reason) {
            self.lasso = None;
        }
        self.follow_lasso(position)
    }

    fn take(&mut self, lasso: Lasso, position: &Position) -> Stage {
        self.lasso = Some(lasso);
        self.follow_lasso(position)
    }

    fn follow_lasso(&mut self, position: &Position) -> Stage {
        let Some(lasso) = &self.lasso else { return Stage::Drifting };
        self.drift.drop_plan();
        let reason = if lasso.leads_to_food(position) {
            "a loop to go round after eating"
        } else if lasso.passes_food(position) {
            "keeping to a loop that passes a food"
        } else {
            "no safe way to a food found: keeping to a loop"
        };
        let way = lasso.ids(position).next().and_then(|next| position.topology().direction(position.head_id(), next));
        Stage::Decided(Decision::new(way.unwrap_or(position.heading()), reason))
    }

    fn hunger(&self, position: &Position) -> usize {
        self.hunger.moves(position) as usize
    }

    fn moves_to_stall(&self, position: &Position) -> usize {
        position.stall_limit().saturating_sub(self.hunger.moves(position)) as usize
    }

    /// The laps of its loop that the snake could have made since it ate.
    fn laps(&self, position: &Position) -> usize {
        self.lasso.as_ref().map_or(0, |lasso| self.hunger(position) / lasso.circuit.len())
    }

    /// A bend is never a risk, so a long snake tries one for a lap before it puts much work into a detour.
    fn is_past_bending(&self, position: &Position) -> bool {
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
        let route = self.lasso.as_ref().map_or_else(|| self.drift.route(position), |lasso| lasso.route(position));
        Explanation::of_route(route.into_iter().map(|id| position.size().cell(id)).collect())
    }
}
