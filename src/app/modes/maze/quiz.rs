//! Guessing what a search does next, and the score of that.

use tailchaser_grid::Cell;
use tailchaser_maze::Playback;

use crate::lesson::Feedback;

#[derive(Default)]
pub struct Quiz {
    /// Of the questions that were answered, how many were right at the first guess, and how many of the latest.
    pub answered: u32,
    pub right: u32,
    pub streak: u32,
    /// A question before this step has been guessed at or given away, so it does not count.
    fresh_from: usize,
    pub last: Option<Guess>,
}

pub struct Guess {
    pub cell: Cell,
    pub feedback: Feedback,
    /// The step at which it is on show.
    pub step: usize,
}

impl Quiz {
    /// A right guess takes the step, and if it `goes_on`, those up to the next question.
    pub fn guess(&mut self, search: &mut Playback, cell: Cell, goes_on: bool) {
        let (step, verdict) = (search.step(), search.guess(cell));
        let is_right = verdict.is_ok();
        if step >= self.fresh_from {
            self.answered += 1;
            self.right += u32::from(is_right);
            self.streak = if is_right { self.streak + 1 } else { 0 };
            self.fresh_from = step + 1;
        }
        if is_right && goes_on {
            self.settle(search);
        }
        let text = verdict.map_or_else(|fault| tr!("No: {fault}."), |sentence| tr!("Yes: {sentence}."));
        self.last = Some(Guess { cell, feedback: Feedback { is_right, text }, step: search.step() });
    }

    /// Gives the answer away, and goes on to the next question.
    pub fn reveal(&mut self, search: &mut Playback) {
        search.seek(search.step() + 1);
        let (cell, text) = (search.current(), tr!("The answer: {sentence}.", sentence = search.sentence()));
        self.settle(search);
        self.last = cell.map(|cell| Guess { cell, feedback: Feedback { is_right: true, text }, step: search.step() });
    }

    /// Goes on to where there is something to guess.
    pub fn settle(&mut self, search: &mut Playback) {
        search.seek(search.question_from(search.step()));
        self.fresh_from = self.fresh_from.max(search.step());
    }

    /// For a search that begins anew. So does the score, or answers that have been seen would count twice.
    pub fn start_over(&mut self) {
        *self = Self::default();
    }

    pub fn score(&self) -> String {
        match (self.answered, self.streak) {
            (0, _) => tr!("No guess yet").to_owned(),
            (answered, ..=2) => tr!("{right} of {answered} right", right = self.right),
            (answered, streak) => tr!("{right} of {answered} right, {streak} in a row", right = self.right),
        }
    }
}
