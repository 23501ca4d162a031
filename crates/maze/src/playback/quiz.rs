//! Guessing the cell that a search turns to next.

use tailchaser_common::{count, words};
use tailchaser_grid::{Cell, Direction};

use super::{Action, Mark, Playback};
use crate::{Compass, Coordinates, Frontier};

impl Playback {
    /// Whether the search moves from cell to neighbour, and does not take its cells out of a list.
    fn walks(&self) -> bool {
        matches!(self.solver.frontier(), Frontier::Stack | Frontier::Nothing) && !self.recording.has_visits
    }

    /// Whether the solver has a choice to make after this many steps. What it adds to a list is none.
    fn has_question(&self, step: usize) -> bool {
        step > 0 && self.recording.actions.get(step).is_some_and(|action| self.walks() || !action.is_arrival())
    }

    /// The first step from `step` on that has a question, or else the last.
    pub fn question_from(&self, step: usize) -> usize {
        (step..self.step_count()).find(|&step| self.has_question(step)).unwrap_or(self.step_count())
    }

    /// The last step before `step` that has a question.
    pub fn question_before(&self, step: usize) -> Option<usize> {
        (0..step).rev().find(|&step| self.has_question(step))
    }

    /// What there is to guess at the present step.
    pub fn question(&self) -> Option<String> {
        let here = Coordinates(self.tip().unwrap_or(self.maze.entrance()));
        self.has_question(self.step).then(|| match self.solver.frontier() {
            Frontier::Nothing => tr!("It stands at {here}. Which cell does it step to next?"),
            _ if self.walks() => tr!("{here} is on top of the stack. Which cell is pushed or popped next?"),
            frontier => tr!("Which cell comes out of the {frontier} next?", frontier = frontier.in_words()),
        })
    }

    /// A right guess takes the step and gets its sentence. A wrong one is told why, but not the answer.
    pub fn guess(&mut self, guess: Cell) -> Result<String, String> {
        let action = self.recording.actions.get(self.step).ok_or(tr!("the search is over"))?;
        let arrival = if action.is_arrival() { self.arrivals } else { self.recording.removed[self.step] as usize };
        let answer = self.recording.cells[arrival];
        // To point at where a pop leads back to is to have seen the dead end.
        if guess == answer || (*action == Action::Pop && self.walks() && self.parent(answer) == Some(guess)) {
            self.seek(self.step + 1);
            return Ok(self.sentence());
        }
        Err(match self.tip().filter(|_| self.walks()) {
            _ if self.mark(guess) == Mark::Wall => tr!("{cell} is a wall", cell = Coordinates(guess)),
            Some(here) => self.why_not_step(here, guess),
            None => self.why_not_taken(guess, answer),
        })
    }

    fn why_not_step(&self, here: Cell, guess: Cell) -> String {
        let cell = Coordinates(guess);
        let is_move = |direction: &Compass| self.options.moves.step(self.maze.grid(), here, *direction).is_some();
        match (Compass::between(here, guess).filter(is_move), self.solver.frontier()) {
            (None, Frontier::Stack) if guess == here => {
                tr!("{cell} still has an unvisited neighbour, so it is not popped")
            }
            (None, _) if guess == here => tr!("{cell} is where it stands"),
            (None, _) => tr!("{cell} is not one move from {here}", here = Coordinates(here)),
            (Some(_), Frontier::Nothing) => match self.heading(0) {
                Some(facing) => {
                    tr!(
                        "{cell} is open, but facing {facing} it tries left, ahead, right and back, in that order",
                        facing = facing.in_words()
                    )
                }
                None => tr!("{cell} is open, but it sets off with a wall on its left"),
            },
            (Some(_), _) if self.mark(guess) != Mark::Passage => tr!("{cell} has been visited already"),
            (Some(direction), _) => {
                let order = words::list(self.options.order.directions().map(Direction::in_words));
                let direction = direction.in_words();
                tr!("{cell} is open, but so is a way that comes before {direction}: it tries {order} first to last")
            }
        }
    }

    fn why_not_taken(&self, guess: Cell, answer: Cell) -> String {
        let (cell, kind) = (Coordinates(guess), self.solver.frontier());
        let frontier = kind.in_words();
        let scores = self.score(guess).zip(self.score(answer)).filter(|_| kind == Frontier::Heap);
        match (self.frontier_position(guess), scores) {
            (None, _) if self.arrival(guess).is_none() => tr!("{cell} is not in the {frontier}: it has not been added"),
            (None, _) => tr!("{cell} has come out of the {frontier} already"),
            // An added solver may keep another order than the one that is shown.
            _ if self.frontier_position(answer) != Some(0) => tr!("{cell} is not the cell that it takes next"),
            (Some(_), Some((own, best))) if own.value == best.value => {
                tr!("{cell} ties for the lowest, with {own}, but of equals the newest comes out first")
            }
            (Some(_), Some((own, best))) => {
                tr!("{cell} has {own}, but another cell has only {best}", best = best.value)
            }
            (Some(position), None) if kind == Frontier::Queue => {
                tr!("{cell} is behind {cells} that joined the queue before it", cells = count::cells(position))
            }
            (Some(position), None) => tr!("{cell} lies under {cells} that came later", cells = count::cells(position)),
        }
    }
}
