//! Taking over: from any position back onto the streets, staying alive on the way.
//!
//! A round tries ever wider searches, on the streets and on their reverse. If none gets there, the
//! snake makes the part of a route after which it can still reach its tail, or chases its tail for a
//! while, and another round begins.

mod search;

use self::search::{Attempt, Ending, MAX_WIDTH, Search};
use super::{Streets, assured};
use crate::{
    game::{Position, Step, TailReach},
    grid::Direction,
    strategy::{Answer, Assurance, Decision, Explanation, Strategy, tail_chase},
};

/// Each is tried on the streets that fit the body better, then on their reverse.
const ATTEMPTS: [Attempt; 4] = [
    Attempt { width: 96, per_cell: 1, may_eat: false },
    Attempt { width: 256, per_cell: 4, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 24, may_eat: false },
    Attempt { width: MAX_WIDTH, per_cell: 12, may_eat: true },
];

/// The routes extended before the window gets its turn.
const SLICE: usize = 16_000;

pub(super) struct Recovery {
    /// The streets that fit the body better, then their reverse.
    both_ways: [Streets; 2],
    /// Built when first needed: most games start on the streets.
    search: Option<Search>,
    /// The searches that this round has begun.
    begun: usize,
    searching: bool,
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
            plan: Vec::new(),
            given: None,
            certain: false,
            reserve: Reserve::default(),
            cautious: tail_chase::entry().build(),
            cautious_moves: 0,
            last_meal: (position.length(), position.moves()),
        }
    }

    /// The streets that carry the snake, once some do, and the moves since it ate or was taken over.
    pub fn arrival(&self, position: &Position) -> Option<(Streets, u64)> {
        let streets = self.both_ways.iter().find(|streets| streets.carry(position))?;
        Some((streets.clone(), self.hunger(position)))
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
        let (size, mut head) = (position.size(), position.head_spot());
        let route = std::iter::once(given).chain(self.plan.iter().rev().copied()).map(|direction| {
            head = size.step(head, direction);
            size.cell(head)
        });
        Explanation::of_route(route.collect())
    }

    fn hunger(&self, position: &Position) -> u64 {
        if self.last_meal.0 == position.length() { position.moves() - self.last_meal.1 } else { 0 }
    }

    /// Does a slice of the round's work, and says whether that ended the round.
    fn think(&mut self, position: &Position) -> bool {
        let mut work = 0;
        while work < SLICE {
            let search = self.search.get_or_insert_with(|| Search::new(position));
            if !self.searching {
                let [first, second] = &self.both_ways;
                if self.begun == 0 && search::misfit(second, position) < search::misfit(first, position) {
                    self.both_ways.swap(0, 1);
                }
                search.start(&self.both_ways[self.begun % 2], position, ATTEMPTS[self.begun / 2]);
                (self.begun, self.searching) = (self.begun + 1, true);
            }
            // Forks copy more on a large board.
            work += search.width() * (1 + position.floor_cells() / 4096);
            if let Some(ending) = search.step(&self.both_ways[(self.begun - 1) % 2], position) {
                search.best(&mut self.plan);
                self.searching = false;
                work += position.floor_cells();
                if self.conclude(ending, position) {
                    self.begun = 0;
                    self.reserve = Reserve::default();
                    return true;
                }
                self.plan.clear();
            }
        }
        false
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

fn reaches_tail(position: &Position) -> bool {
    matches!(position.tail_reach(), TailReach::Route(_))
}
