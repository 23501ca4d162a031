//! Taking over: from any position to a [`Plan`], staying alive on the way.
//!
//! A round first asks the [`Closer`] for a plan. Then it tries ever wider searches for moves that gather
//! the free cells, then for moves that put the body in the floor's lanes, and on a nearly full board an [`Endgame`]. If all fall short, the snake makes
//! the part of a route after which it can still reach its tail, or chases its tail for a while, and another
//! round begins. All the way, the closer keeps looking for a tour, and the [`Guard`] checks each move.

mod closer;
mod endgame;

use tailchaser_grid::Direction;

use self::{
    closer::{Closer, Reach},
    endgame::{Endgame, Finding, MAX_FREE},
};
use super::{
    Plan, Survey,
    guard::{self, Guard, Ruling},
    moves::{Hunger, after, ids_of, reaches_tail, strays},
};
use crate::{
    game::{Position, Step},
    strategy::{
        Answer, Assurance, Decision, Explanation, Strategy,
        routes::{Attempt, Ending, Goal, Lanes, MAX_WIDTH, Roam, SLICE, misfit},
        tail_chase,
    },
};

const GATHERINGS: [Attempt; 3] = [
    Attempt { width: 128, per_cell: 16, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 64, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 64, may_eat: true },
];

/// Each is tried in the lanes that fit the body better, then in their reverse.
const ATTEMPTS: [Attempt; 4] = [
    Attempt { width: 96, per_cell: 1, may_eat: false },
    Attempt { width: 256, per_cell: 4, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 24, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 12, may_eat: true },
];

/// The endgame's turn comes after this many searches: before any that would eat.
const BEFORE_ENDGAME: usize = 6;

/// A move is made between looks for a tour for each this many floor cells.
const CELLS_PER_LOOK: usize = 256;
const WORK_PER_CELL: usize = 125;
const REASON: &str = "getting back onto a tour";

pub(super) enum Progress {
    Answer(Answer),
    Arrived(Box<Plan>),
}

enum Stage {
    /// Making the moves of the plan, or leaving them to `cautious`.
    Moving,
    /// The guard is looking at the next move, which has this reason.
    Vetting(&'static str),
    Closing,
    /// Between two searches of a round.
    Choosing,
    /// The search with this index of [`GATHERINGS`] is under way.
    Gathering(usize),
    Roaming,
    Endgame(Box<Endgame>),
}

pub(super) struct Recovery {
    pub survey: Survey,
    pub hunger: Hunger,
    stage: Stage,
    closer: Closer,
    /// The move count at which the closer next looks for a tour.
    next_look: u64,
    /// The search, and the lanes that fit the body better, then their reverse. Most games never need them.
    roam: Option<(Roam, [Lanes; 2])>,
    /// The searches that this round has begun.
    begun: usize,
    /// The moves to make, last first, and the one just given.
    plan: Vec<Direction>,
    given: Option<Direction>,
    /// The most useful moves of this round's searches that fell short, last first.
    reserve: Reserve,
    cautious: Box<dyn Strategy>,
    /// The moves still to be left to `cautious`.
    cautious_moves: usize,
    /// Whether the move just given was one of those.
    is_cautious: bool,
    guard: Guard,
}

#[derive(Default)]
struct Reserve {
    plan: Vec<Direction>,
    /// Whether the tail is in reach after `plan`.
    safe: bool,
}

impl Recovery {
    pub fn new(survey: Survey, position: &Position) -> Self {
        Self {
            survey,
            hunger: Hunger::new(position),
            stage: Stage::Moving,
            closer: Closer::new(position),
            next_look: 0,
            roam: None,
            begun: 0,
            plan: Vec::new(),
            given: None,
            reserve: Reserve::default(),
            cautious: tail_chase::entry().build(),
            cautious_moves: 0,
            is_cautious: false,
            guard: Guard::default(),
        }
    }

    pub fn decide(&mut self, position: &Position, mut work: usize) -> Progress {
        if self.hunger.note_meal(position) {
            self.plan.clear();
            self.cautious_moves = 0;
        }
        while work < SLICE {
            let idle = self.is_idle();
            match &mut self.stage {
                Stage::Moving if idle => self.close(position, &[], Reach::Food),
                Stage::Moving if position.moves() >= self.next_look => self.close(position, &[], Reach::Glance),
                Stage::Moving => self.stage = Stage::Vetting(self.propose(position)),
                &mut Stage::Vetting(reason) => {
                    if let Some(decision) = self.vet(reason, position, &mut work) {
                        return Progress::Answer(decision.into());
                    }
                }
                Stage::Closing => match self.closer.step(position, &mut self.survey, &mut work) {
                    Some(Some(plan)) => return Progress::Arrived(Box::new(plan)),
                    Some(None) => self.stage = if idle { self.begin_gathering(0, position) } else { Stage::Moving },
                    None => {}
                },
                Stage::Choosing => self.begin_search(position),
                &mut Stage::Gathering(index) => self.gather(index, position, &mut work),
                Stage::Roaming => self.roam(position, &mut work),
                Stage::Endgame(endgame) => match endgame.step(position, &mut work) {
                    Some(Finding::Tour(plan) | Finding::Meal(plan)) => {
                        self.plan = plan;
                        self.end_round(position);
                    }
                    Some(Finding::Nothing) => self.stage = Stage::Choosing,
                    None => {}
                },
            }
        }
        Progress::Answer(Answer::Thinking)
    }

    pub fn explain(&self, position: &Position) -> Explanation {
        let Some(given) = self.given.filter(|_| !self.is_cautious) else { return self.cautious.explain(position) };
        let ids = ids_of(position, std::iter::once(given).chain(self.plan.iter().rev().copied()));
        Explanation::of_route(ids.map(|id| position.size().cell(id)).collect())
    }

    fn is_idle(&self) -> bool {
        self.plan.is_empty() && self.cautious_moves == 0
    }

    /// Makes sure that the plan has a move, and gives the reason for it.
    fn propose(&mut self, position: &Position) -> &'static str {
        self.is_cautious = self.plan.is_empty();
        if self.is_cautious {
            self.cautious_moves = self.cautious_moves.saturating_sub(1);
            if let Answer::Decided(decision) = self.cautious.decide(position) {
                self.plan.push(decision.direction);
                return decision.reason;
            }
        }
        REASON
    }

    /// Gives the next move, once the guard has ruled on it.
    fn vet(&mut self, mut reason: &'static str, position: &Position, work: &mut usize) -> Option<Decision> {
        if self.guard.vet(position, &mut self.plan, work)? == Ruling::Replaced {
            (self.is_cautious, self.cautious_moves, reason) = (false, 0, guard::REASON);
        }
        (self.given, self.stage) = (self.plan.pop(), Stage::Moving);
        Some(Decision::new(self.given.unwrap_or(position.heading()), reason).with_assurance(Assurance::Recovering))
    }

    /// Has the closer look for a tour after `moves`, given last first.
    fn close(&mut self, position: &Position, moves: &[Direction], reach: Reach) {
        self.closer.start(position, ids_of(position, moves.iter().rev().copied()), reach);
        self.next_look = position.moves() + 1 + (position.floor_cells() / CELLS_PER_LOOK) as u64;
        self.stage = Stage::Closing;
    }

    /// Begins the search with this index, unless they are used up or the endgame would do better.
    fn begin_gathering(&mut self, index: usize, position: &Position) -> Stage {
        let Some(&attempt) = GATHERINGS.get(index).filter(|_| position.free_cells() > MAX_FREE) else {
            return Stage::Choosing;
        };
        let (roam, _) = self.roam.get_or_insert_with(|| (Roam::new(position), self.survey.lanes(position)));
        roam.start(Goal::Gathering, position, attempt, position.length());
        Stage::Gathering(index)
    }

    fn gather(&mut self, index: usize, position: &Position, work: &mut usize) {
        let Some((roam, _)) = &mut self.roam else { return self.begin_search(position) };
        *work += 2 * roam.next_work(position);
        if roam.step(Goal::Gathering, position).is_none() {
            return;
        }
        roam.best(&mut self.plan);
        *work += WORK_PER_CELL * position.floor_cells();
        let ate = self.cut_at_meal(position);
        if self.cut_to_safety(position) {
            let gathered = after(position, self.plan.iter().rev().copied());
            // A lap that leaves as many strays may still have moved them.
            let fresh = self.hunger.moves(position) < 2 * position.floor_cells() as u64;
            let patient = fresh && !ate && self.plan.len() > position.length() / 2;
            if strays(&gathered) < strays(position) + usize::from(patient) {
                return self.end_round(position);
            }
        }
        self.plan.clear();
        self.stage = self.begin_gathering(index + 1, position);
    }

    fn begin_search(&mut self, position: &Position) {
        let (roam, lanes) = self.roam.get_or_insert_with(|| (Roam::new(position), self.survey.lanes(position)));
        if self.begun == 0 && misfit(&lanes[1], position) < misfit(&lanes[0], position) {
            lanes.swap(0, 1);
        }
        roam.start(Goal::Lanes(&lanes[self.begun % 2]), position, ATTEMPTS[self.begun / 2], 3 * position.length() + 16);
        (self.begun, self.stage) = (self.begun + 1, Stage::Roaming);
    }

    fn roam(&mut self, position: &Position, work: &mut usize) {
        let Some((roam, lanes)) = &mut self.roam else { return self.begin_search(position) };
        *work += roam.next_work(position);
        let Some(ending) = roam.step(Goal::Lanes(&lanes[(self.begun - 1) % 2]), position) else { return };
        roam.best(&mut self.plan);
        *work += WORK_PER_CELL * position.floor_cells();
        if self.conclude(ending, position) {
            return self.end_round(position);
        }
        self.plan.clear();
        let moves_left = position.stall_limit().saturating_sub(self.hunger.moves(position)) as usize;
        let endgame = (self.begun == BEFORE_ENDGAME).then(|| Endgame::new(position, moves_left)).flatten();
        self.stage = endgame.map_or(Stage::Choosing, |endgame| Stage::Endgame(Box::new(endgame)));
    }

    fn end_round(&mut self, position: &Position) {
        (self.begun, self.reserve) = (0, Reserve::default());
        // Another round from the same position would end as this one did.
        self.cautious_moves += usize::from(self.is_idle());
        self.close(position, &self.plan.clone(), Reach::Thorough);
    }

    /// Judges the route of a search that has ended, and says whether the round is over.
    fn conclude(&mut self, ending: Ending, position: &Position) -> bool {
        let found = self.plan.len();
        let ate = self.cut_at_meal(position);
        if ending == Ending::InLane && !ate && self.survey.streets.is_some() {
            return true;
        }
        let whole = self.plan.clone();
        let safe = self.cut_to_safety(position);
        let hungry = self.hunger.moves(position) > position.stall_limit() / 2;
        let promising = match ending {
            Ending::InLane => self.plan.len() == whole.len(),
            // No one plan could have been long enough.
            Ending::OutOfMoves => found < 3 * position.length() && self.plan.len() >= found / 2 && !hungry,
            Ending::Trapped => false,
        };
        if safe && promising {
            return true;
        }
        let plan = if safe { self.plan.clone() } else { whole };
        if (safe, plan.len()) > (self.reserve.safe, self.reserve.plan.len()) {
            self.reserve = Reserve { plan, safe };
        }
        if self.begun < 2 * ATTEMPTS.len() {
            return false;
        }

        let worthwhile = self.reserve.safe && !hungry && self.reserve.plan.len() >= position.length() / 4;
        let needed = !reaches_tail(position) && !self.reserve.plan.is_empty();
        if worthwhile || needed {
            self.plan = std::mem::take(&mut self.reserve.plan);
        } else {
            self.plan.clear();
            self.cautious = tail_chase::entry().build();
            self.cautious_moves = position.length();
        }
        true
    }

    /// Drops the moves after a meal, since the next food could be in their way. Says if there is one.
    fn cut_at_meal(&mut self, position: &Position) -> bool {
        let mut imagined = position.clone();
        let meal = self.plan.iter().rposition(|&direction| imagined.step(direction) == Step::Ate);
        self.plan.drain(..meal.unwrap_or(0));
        meal.is_some()
    }

    /// Drops last moves until the tail is in reach after the rest. Says whether any are left.
    fn cut_to_safety(&mut self, position: &Position) -> bool {
        while !self.plan.is_empty() {
            let imagined = after(position, self.plan.iter().rev().copied());
            if imagined.is_won() || reaches_tail(&imagined) {
                return true;
            }
            self.plan.drain(..self.plan.len().div_ceil(4));
        }
        false
    }
}
