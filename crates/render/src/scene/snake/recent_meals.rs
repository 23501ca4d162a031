//! What the snake has just swallowed.

use tailchaser_snake::replay::Replay;

/// The meals of the last few moves. A scene that has it shows a snake that gapes and swallows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecentMeals(u8);

impl RecentMeals {
    /// A bulge has gone by this many cells behind the head.
    pub(super) const CELLS: usize = u8::BITS as usize;

    /// After this many moves of a game.
    pub fn of(replay: &Replay, moves: u64) -> Self {
        let recent = replay.meals_after(moves.saturating_sub(Self::CELLS as u64));
        Self(recent.iter().take_while(|&&meal| meal <= moves).fold(0, |bits, meal| bits | 1 << (moves - meal)))
    }

    /// Whether the body's cell with this number, from the head, had a food.
    pub(super) fn ate_at(self, index: usize) -> bool {
        index < Self::CELLS && self.0 >> index & 1 == 1
    }
}
