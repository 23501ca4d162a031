//! Play among walls that allow no streets: chase the tail, and when that is out of reach, look for the
//! longest life.

use super::{
    SLICE, reaches_tail,
    search::{Attempt, Search},
};
use crate::{
    game::Position,
    grid::Direction,
    strategy::{Answer, Decision, Explanation, Strategy, tail_chase},
};

const ATTEMPT: Attempt = Attempt { width: 256, per_cell: 4, may_eat: true };

pub(in crate::strategy::guarantee) struct Streetless {
    chase: Box<dyn Strategy>,
    /// Built when first needed.
    search: Option<Search>,
    searching: bool,
    /// The moves of an escape, last first, with the one just given.
    escape: Vec<Direction>,
    /// The snake's length when the escape was found.
    length: usize,
}

impl Streetless {
    pub fn new() -> Self {
        Self { chase: tail_chase::entry().build(), search: None, searching: false, escape: Vec::new(), length: 0 }
    }

    /// Does a slice of the search for an escape, and says whether that ended it.
    fn think(&mut self, position: &Position) -> bool {
        let search = self.search.get_or_insert_with(|| Search::new(position));
        if !std::mem::replace(&mut self.searching, true) {
            // A route as long as the floor is in no dead end.
            search.start(None, position, ATTEMPT, position.floor_cells());
        }
        let mut work = 0;
        while work < SLICE {
            work += search.next_work(position);
            if search.step(None, position).is_some() {
                search.best(&mut self.escape);
                (self.searching, self.length) = (false, position.length());
                return true;
            }
        }
        false
    }
}

impl Strategy for Streetless {
    fn decide(&mut self, position: &Position) -> Answer {
        self.escape.pop();
        if !self.searching && reaches_tail(position) {
            self.escape.clear();
        } else if self.escape.is_empty() || self.length != position.length() {
            self.escape.clear();
            if !self.think(position) {
                return Answer::Thinking;
            }
            self.chase = tail_chase::entry().build();
        }
        match self.escape.last() {
            Some(&direction) => Decision::new(direction, "tail out of reach: the longest way out").into(),
            None => self.chase.decide(position),
        }
    }

    fn explain(&self, position: &Position) -> Explanation {
        if self.escape.is_empty() {
            return self.chase.explain(position);
        }
        super::route_of(position, self.escape.iter().rev().copied())
    }
}
