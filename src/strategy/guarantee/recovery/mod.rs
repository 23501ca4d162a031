//! Taking over: from any position back onto the streets, staying alive on the way.
//!
//! A round tries ever wider searches, on the streets and on their reverse, and on a nearly full board an
//! [`Endgame`]. If all fall short, the snake makes the part of a route after which it can still reach its tail, or chases its tail for a
//! while, and another round begins.

mod endgame;
mod search;
mod streetless;

pub(super) use streetless::Streetless;

use self::{
    endgame::{Endgame, Finding},
    search::{Attempt, Ending, MAX_WIDTH, Search},
};
use super::{Streets, assured};
use crate::{
    game::{Position, Step, TailReach},
    grid::{Direction, Spot},
    strategy::{Answer, Assurance, Decision, Explanation, Strategy, tail_chase},
};

/// Each is tried on the streets that fit the body better, then on their reverse.
const ATTEMPTS: [Attempt; 4] = [
    Attempt { width: 96, per_cell: 1, may_eat: false },
    Attempt { width: 256, per_cell: 4, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 24, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 12, may_eat: true },
];

/// The endgame's turn comes after this many searches: before any that would eat.
const BEFORE_ENDGAME: usize = 6;

/// The routes extended before the window gets its turn.
const SLICE: usize = 16_000;

/// Where a recovery ends.
pub(super) enum Arrival {
    Streets(Streets),
    /// A tour of the whole floor that begins with the body, tail first.
    Tour(Vec<Spot>),
}

pub(super) struct Recovery {
    /// The streets that fit the body better, then their reverse.
    both_ways: [Streets; 2],
    /// Built when first needed: most games start on the streets.
    search: Option<Search>,
    /// The searches that this round has begun.
    begun: usize,
    searching: bool,
    endgame: Option<Endgame>,
    /// The free cells that will close a tour after `plan`, if the endgame found one.
    closing: Option<Vec<Spot>>,
    /// The moves to make, last first, and the one just given.
    plan: Vec<Direction>,
    given: Option<Direction>,
    /// Whether `plan` ends on the streets, with nothing unknown on the way.
    certain: bool,
    /// The most useful moves of this round's searches that fell short, last first.
    reserve: Reserve,
    cautious: Box<dyn Strategy>,
    /// The moves still to be left to `cautious`.
    cautious_moves: usize,
    /// The snake's length and the move count at the last meal, or at the takeover.
    last_meal: (usize, u64),
}

#[derive(Default)]
struct Reserve {
    plan: Vec<Direction>,
    /// Whether the tail is in reach after `plan`.
    safe: bool,
}

impl Recovery {
    pub fn new(both_ways: [Streets; 2], position: &Position) -> Self {
        Self {
            both_ways,
            search: None,
            begun: 0,
            searching: false,
            endgame: None,
            closing: None,
            plan: Vec::new(),
            given: None,
            certain: false,
            reserve: Reserve::default(),
            cautious: tail_chase::entry().build(),
            cautious_moves: 0,
            last_meal: (position.length(), position.moves()),
        }
    }

    /// What carries the snake to the win, once something does.
    pub fn arrival(&self, position: &Position) -> Option<Arrival> {
        if let Some(streets) = self.both_ways.iter().find(|streets| streets.carry(position)) {
            return Some(Arrival::Streets(streets.clone()));
        }
        let closing = self.closing.as_ref().filter(|_| self.plan.is_empty())?;
        Some(Arrival::Tour(position.body().iter().rev().chain(closing).copied().collect()))
    }

    pub fn decide(&mut self, position: &Position) -> Answer {
        if self.last_meal.0 != position.length() {
            self.last_meal = (position.length(), position.moves());
            self.plan.clear();
            self.cautious_moves = 0;
        }
        if self.plan.is_empty() && self.cautious_moves == 0 && !self.think(position) {
            return Answer::Thinking;
        }
        if self.plan.is_empty() && self.closing.is_some() {
            // It has arrived without a move.
            return Answer::Thinking;
        }
        self.given = self.plan.pop();
        let Some(direction) = self.given else {
            self.cautious_moves = self.cautious_moves.saturating_sub(1);
            return assured(self.cautious.decide(position), Assurance::Recovering);
        };
        // On a board three high, even a new snake may be one move from the streets.
        let new_game = self.certain && position.length() == 2;
        let assurance = if new_game { Assurance::WinGuaranteed } else { Assurance::Recovering };
        Decision::new(direction, "getting back onto a tour").with_assurance(assurance).into()
    }

    pub fn explain(&self, position: &Position) -> Explanation {
        let Some(given) = self.given else { return self.cautious.explain(position) };
        route_of(position, std::iter::once(given).chain(self.plan.iter().rev().copied()))
    }

    /// The moves since the snake ate or was taken over.
    pub fn hunger(&self, position: &Position) -> u64 {
        if self.last_meal.0 == position.length() { position.moves() - self.last_meal.1 } else { 0 }
    }

    /// Does a slice of the round's work, and says whether that ended the round.
    fn think(&mut self, position: &Position) -> bool {
        let mut work = 0;
        while work < SLICE {
            if let Some(endgame) = &mut self.endgame {
                let Some(finding) = endgame.step(position, &mut work) else { continue };
                self.endgame = None;
                (self.plan, self.closing) = match finding {
                    Finding::Tour { plan, closing } => (plan, Some(closing)),
                    Finding::Meal(plan) => (plan, None),
                    Finding::Nothing => continue,
                };
                return self.end_round();
            }
            let search = self.search.get_or_insert_with(|| Search::new(position));
            if !self.searching {
                let [first, second] = &self.both_ways;
                if self.begun == 0 && search::misfit(second, position) < search::misfit(first, position) {
                    self.both_ways.swap(0, 1);
                }
                let (streets, attempt) = (&self.both_ways[self.begun % 2], ATTEMPTS[self.begun / 2]);
                search.start(Some(streets), position, attempt, 3 * position.length() + 16);
                (self.begun, self.searching) = (self.begun + 1, true);
            }
            work += search.next_work(position);
            if let Some(ending) = search.step(Some(&self.both_ways[(self.begun - 1) % 2]), position) {
                search.best(&mut self.plan);
                self.searching = false;
                work += position.floor_cells();
                if self.conclude(ending, position) {
                    return self.end_round();
                }
                self.plan.clear();
                if self.begun == BEFORE_ENDGAME {
                    let moves_left = position.stall_limit().saturating_sub(self.hunger(position));
                    self.endgame = Endgame::new(position, moves_left as usize);
                }
            }
        }
        false
    }

    fn end_round(&mut self) -> bool {
        self.begun = 0;
        self.reserve = Reserve::default();
        true
    }

    /// Judges the route of a search that has ended, and says whether the round is over.
    fn conclude(&mut self, ending: Ending, position: &Position) -> bool {
        let found = self.plan.len();
        let ate = self.cut_at_meal(position);
        self.certain = ending == Ending::OnStreets && !ate;
        if self.certain {
            return true;
        }
        let whole = self.plan.clone();
        let safe = self.cut_to_safety(position);
        let hungry = self.hunger(position) > position.stall_limit() / 2;
        let promising = match ending {
            Ending::OnStreets => self.plan.len() == whole.len(),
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
            let mut imagined = position.clone();
            for &direction in self.plan.iter().rev() {
                imagined.step(direction);
            }
            if imagined.is_won() || reaches_tail(&imagined) {
                return true;
            }
            self.plan.drain(..self.plan.len().div_ceil(4));
        }
        false
    }
}

fn route_of(position: &Position, moves: impl Iterator<Item = Direction>) -> Explanation {
    let (size, mut head) = (position.size(), position.head_spot());
    let route = moves.map(|direction| {
        head = size.step(head, direction);
        size.cell(head)
    });
    Explanation::of_route(route.collect())
}

fn reaches_tail(position: &Position) -> bool {
    matches!(position.tail_reach(), TailReach::Route(_))
}
