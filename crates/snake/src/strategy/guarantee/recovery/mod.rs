//! Taking over: from any position to a [`Plan`], staying alive on the way.
//!
//! A round first asks the [`PlanFinder`] for a plan. Then it tries ever wider searches for moves that gather
//! the free cells, then for moves that put the body on the streets or along the floor's tour, and on a nearly full
//! board an [`Endgame`]. If all fall short, the snake makes the part of a route after which it can still reach its
//! tail, or chases its tail for a while, and another round begins. All the way, the plan finder keeps looking
//! for a tour, and the [`TrapGuard`] checks each move.

mod endgame;
mod free_cells;
mod plan_finder;

use std::ops::ControlFlow;

use tailchaser_grid::Direction;

use self::{
    endgame::Endgame,
    free_cells::MAX_FREE,
    plan_finder::{PlanFinder, Thoroughness},
};
use super::{
    FloorAnalysis, Plan,
    lookahead::{Hunger, after, reaches_tail, unpaired_cells},
    trap_guard::{self, GuardResult, TrapGuard},
};
use crate::{
    game::{Position, Step},
    strategy::{
        Answer, Assurance, Decision, Explanation, Strategy,
        routes::{AllowedMoves, BeamEnd, BeamGoal, BeamSettings, GoalBeam, MAX_WIDTH, SLICE, wrong_way_cost},
        tail_chase,
    },
};

const GATHERINGS: [BeamSettings; 3] = [
    BeamSettings { width: 128, per_cell: 16, may_eat: false },
    BeamSettings { width: MAX_WIDTH, per_cell: 64, may_eat: false },
    BeamSettings { width: MAX_WIDTH, per_cell: 64, may_eat: true },
];

/// Each is tried with the preferred moves that fit the body better, then with their reverse.
const SEARCHES: [BeamSettings; 4] = [
    BeamSettings { width: 96, per_cell: 1, may_eat: false },
    BeamSettings { width: 256, per_cell: 4, may_eat: false },
    BeamSettings { width: MAX_WIDTH, per_cell: 24, may_eat: false },
    BeamSettings { width: MAX_WIDTH, per_cell: 12, may_eat: true },
];

/// The endgame's turn comes after this many searches: before any that would eat.
const BEFORE_ENDGAME: usize = 6;

/// A move is made between looks for a tour for each this many floor cells.
const CELLS_PER_LOOK: usize = 256;
const WORK_PER_CELL: usize = 125;
const REASON: &str = msgid!("getting back onto a tour");

enum Stage {
    /// Making `moves`, or leaving them to `tail_chase`.
    Moving,
    /// The guard is looking at the next move, which has this reason.
    Checking(&'static str),
    FindingPlan,
    /// Between two searches of a round.
    Choosing,
    /// The search with this index of [`GATHERINGS`] is under way.
    Gathering(usize),
    Searching,
    Endgame(Box<Endgame>),
}

pub(super) struct Recovery {
    pub hunger: Hunger,
    stage: Stage,
    pub plan_finder: PlanFinder,
    /// The move count at which the plan finder next looks for a tour.
    next_look: u64,
    /// The search, and the preferred moves that fit the body better, then their reverse. Most games never need them.
    beam: Option<(GoalBeam, [AllowedMoves; 2])>,
    /// The searches that this round has begun.
    begun: usize,
    /// The moves to make, last first, and the one just given.
    moves: Vec<Direction>,
    given: Option<Direction>,
    /// The most useful moves of this round's searches that fell short, last first.
    best: BestSoFar,
    tail_chase: Box<dyn Strategy>,
    /// The moves still to be left to `tail_chase`.
    tail_chase_moves: usize,
    /// Whether the move just given was one of those.
    is_chasing_tail: bool,
    guard: TrapGuard,
}

#[derive(Default)]
struct BestSoFar {
    moves: Vec<Direction>,
    /// Whether the tail is in reach after `moves`.
    safe: bool,
}

impl Recovery {
    pub fn new(floor: FloorAnalysis, position: &Position) -> Self {
        Self {
            hunger: Hunger::new(position),
            stage: Stage::Moving,
            plan_finder: PlanFinder::new(floor, position),
            next_look: 0,
            beam: None,
            begun: 0,
            moves: Vec::new(),
            given: None,
            best: BestSoFar::default(),
            tail_chase: tail_chase::entry().build(),
            tail_chase_moves: 0,
            is_chasing_tail: false,
            guard: TrapGuard::default(),
        }
    }

    /// Breaks with a plan once it has found one. Until then it answers as a strategy does.
    pub fn decide(&mut self, position: &Position, mut work: usize) -> ControlFlow<Box<Plan>, Answer> {
        if self.hunger.note_meal(position) {
            self.moves.clear();
            self.tail_chase_moves = 0;
        }
        while work < SLICE {
            let idle = self.is_idle();
            match &mut self.stage {
                Stage::Moving if idle => self.look_for_plan(position, &[], Thoroughness::AfterFood),
                Stage::Moving if position.moves() >= self.next_look => {
                    self.look_for_plan(position, &[], Thoroughness::Quick)
                }
                Stage::Moving => self.stage = Stage::Checking(self.propose(position)),
                &mut Stage::Checking(reason) => {
                    if let Some(decision) = self.check(reason, position, &mut work) {
                        return ControlFlow::Continue(decision.into());
                    }
                }
                Stage::FindingPlan => match self.plan_finder.step(position, &mut work) {
                    Some(Some(plan)) => return ControlFlow::Break(Box::new(plan)),
                    Some(None) => self.stage = if idle { self.begin_gathering(0, position) } else { Stage::Moving },
                    None => {}
                },
                Stage::Choosing => self.begin_search(position),
                &mut Stage::Gathering(index) => self.gather(index, position, &mut work),
                Stage::Searching => self.search(position, &mut work),
                Stage::Endgame(endgame) => match endgame.step(position, &mut work) {
                    Some(Some(moves)) => {
                        self.moves = moves;
                        self.end_round(position);
                    }
                    Some(None) => self.stage = Stage::Choosing,
                    None => {}
                },
            }
        }
        ControlFlow::Continue(Answer::Thinking)
    }

    pub fn explain(&self, position: &Position) -> Explanation {
        let Some(given) = self.given.filter(|_| !self.is_chasing_tail) else {
            return self.tail_chase.explain(position);
        };
        let ids = position.ids_along(std::iter::once(given).chain(self.moves.iter().rev().copied()));
        Explanation::of_route(ids.map(|id| position.size().cell(id)).collect())
    }

    fn is_idle(&self) -> bool {
        self.moves.is_empty() && self.tail_chase_moves == 0
    }

    /// Makes sure that there is a move to make, and gives the reason for it.
    fn propose(&mut self, position: &Position) -> &'static str {
        self.is_chasing_tail = self.moves.is_empty();
        if self.is_chasing_tail {
            self.tail_chase_moves = self.tail_chase_moves.saturating_sub(1);
            if let Answer::Decided(decision) = self.tail_chase.decide(position) {
                self.moves.push(decision.direction);
                return decision.reason;
            }
        }
        REASON
    }

    /// Gives the next move, once the guard has checked it.
    fn check(&mut self, mut reason: &'static str, position: &Position, work: &mut usize) -> Option<Decision> {
        if self.guard.check(position, &mut self.moves, work)? == GuardResult::Replaced {
            (self.is_chasing_tail, self.tail_chase_moves, reason) = (false, 0, trap_guard::REASON);
        }
        (self.given, self.stage) = (self.moves.pop(), Stage::Moving);
        Some(Decision::new(self.given.unwrap_or(position.heading()), reason).with_assurance(Assurance::Recovering))
    }

    /// Has the plan finder look for a tour after `moves`, given last first.
    fn look_for_plan(&mut self, position: &Position, moves: &[Direction], thoroughness: Thoroughness) {
        self.plan_finder.start(position, position.ids_along(moves.iter().rev().copied()), thoroughness);
        self.next_look = position.moves() + 1 + (position.floor_cells() / CELLS_PER_LOOK) as u64;
        self.stage = Stage::FindingPlan;
    }

    /// Begins the search with this index, unless they are used up or the endgame would do better.
    fn begin_gathering(&mut self, index: usize, position: &Position) -> Stage {
        let Some(&settings) = GATHERINGS.get(index).filter(|_| position.free_cells() > MAX_FREE) else {
            return Stage::Choosing;
        };
        let floor = &self.plan_finder.floor;
        let (beam, _) = self.beam.get_or_insert_with(|| (GoalBeam::new(position), floor.preferred_moves(position)));
        beam.start(BeamGoal::Gather, position, settings, position.length());
        Stage::Gathering(index)
    }

    fn gather(&mut self, index: usize, position: &Position, work: &mut usize) {
        let Some((beam, _)) = &mut self.beam else { return self.begin_search(position) };
        *work += 2 * beam.next_work(position);
        if beam.step(BeamGoal::Gather, position).is_none() {
            return;
        }
        beam.best(&mut self.moves);
        *work += WORK_PER_CELL * position.floor_cells();
        let ate = self.cut_at_meal(position);
        if self.cut_to_safety(position) {
            let gathered = after(position, self.moves.iter().rev().copied());
            // A lap that leaves as many unpaired cells may still have moved them.
            let fresh = self.hunger.moves(position) < 2 * position.floor_cells() as u64;
            let patient = fresh && !ate && self.moves.len() > position.length() / 2;
            if unpaired_cells(&gathered) < unpaired_cells(position) + usize::from(patient) {
                return self.end_round(position);
            }
        }
        self.moves.clear();
        self.stage = self.begin_gathering(index + 1, position);
    }

    fn begin_search(&mut self, position: &Position) {
        let floor = &self.plan_finder.floor;
        let (beam, allowed) =
            self.beam.get_or_insert_with(|| (GoalBeam::new(position), floor.preferred_moves(position)));
        if self.begun == 0 && wrong_way_cost(&allowed[1], position) < wrong_way_cost(&allowed[0], position) {
            allowed.swap(0, 1);
        }
        let goal = BeamGoal::Follow(&allowed[self.begun % 2]);
        beam.start(goal, position, SEARCHES[self.begun / 2], 3 * position.length() + 16);
        (self.begun, self.stage) = (self.begun + 1, Stage::Searching);
    }

    fn search(&mut self, position: &Position, work: &mut usize) {
        let Some((beam, allowed)) = &mut self.beam else { return self.begin_search(position) };
        *work += beam.next_work(position);
        let Some(end) = beam.step(BeamGoal::Follow(&allowed[(self.begun - 1) % 2]), position) else { return };
        beam.best(&mut self.moves);
        *work += WORK_PER_CELL * position.floor_cells();
        if self.judge(end, position) {
            return self.end_round(position);
        }
        self.moves.clear();
        let moves_to_stall = self.hunger.moves_to_stall(position);
        let endgame = (self.begun == BEFORE_ENDGAME).then(|| Endgame::new(position, moves_to_stall)).flatten();
        self.stage = endgame.map_or(Stage::Choosing, |endgame| Stage::Endgame(Box::new(endgame)));
    }

    fn end_round(&mut self, position: &Position) {
        (self.begun, self.best) = (0, BestSoFar::default());
        // Another round from the same position would end as this one did.
        self.tail_chase_moves += usize::from(self.is_idle());
        self.look_for_plan(position, &self.moves.clone(), Thoroughness::Thorough);
    }

    /// Judges the route of a search that has ended, and says whether the round is over.
    fn judge(&mut self, end: BeamEnd, position: &Position) -> bool {
        let found = self.moves.len();
        let ate = self.cut_at_meal(position);
        if end == BeamEnd::Reached && !ate && self.plan_finder.floor.streets.is_some() {
            return true;
        }
        let whole = self.moves.clone();
        let safe = self.cut_to_safety(position);
        let hungry = self.hunger.moves(position) > position.stall_limit() / 2;
        let promising = match end {
            BeamEnd::Reached => self.moves.len() == whole.len(),
            // No one route could have been long enough.
            BeamEnd::OutOfMoves => found < 3 * position.length() && self.moves.len() >= found / 2 && !hungry,
            BeamEnd::Trapped => false,
        };
        if safe && promising {
            return true;
        }
        let moves = if safe { self.moves.clone() } else { whole };
        if (safe, moves.len()) > (self.best.safe, self.best.moves.len()) {
            self.best = BestSoFar { moves, safe };
        }
        if self.begun < 2 * SEARCHES.len() {
            return false;
        }

        let worthwhile = self.best.safe && !hungry && self.best.moves.len() >= position.length() / 4;
        let needed = !reaches_tail(position) && !self.best.moves.is_empty();
        if worthwhile || needed {
            self.moves = std::mem::take(&mut self.best.moves);
        } else {
            self.moves.clear();
            self.tail_chase = tail_chase::entry().build();
            self.tail_chase_moves = position.length();
        }
        true
    }

    /// Drops the moves after a meal, since the next food could be in their way. Says if there is one.
    fn cut_at_meal(&mut self, position: &Position) -> bool {
        let mut imagined = position.clone();
        let meal = self.moves.iter().rposition(|&direction| imagined.step(direction) == Step::Ate);
        self.moves.drain(..meal.unwrap_or(0));
        meal.is_some()
    }

    /// Drops last moves until the tail is in reach after the rest. Says whether any are left.
    fn cut_to_safety(&mut self, position: &Position) -> bool {
        while !self.moves.is_empty() {
            let imagined = after(position, self.moves.iter().rev().copied());
            if imagined.is_won() || reaches_tail(&imagined) {
                return true;
            }
            self.moves.drain(..self.moves.len().div_ceil(4));
        }
        false
    }
}
