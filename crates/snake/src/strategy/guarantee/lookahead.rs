//! Looking ahead, for play that has no tour to rely on: where moves lead, and how long until the game stalls.

use tailchaser_grid::{CellId, Direction};

use crate::{
    game::{Position, TailReach},
    strategy::routes::floor_ids,
};

/// Counts the moves since the snake ate or was taken over, as the rule against stalling does.
pub(super) struct Hunger {
    length: usize,
    since: u64,
}

impl Hunger {
    pub fn new(position: &Position) -> Self {
        Self { length: position.length(), since: position.moves() }
    }

    /// Starts again if the snake has eaten, and says whether it has.
    pub fn note_meal(&mut self, position: &Position) -> bool {
        let ate = self.length != position.length();
        if ate {
            *self = Self::new(position);
        }
        ate
    }

    pub fn moves(&self, position: &Position) -> u64 {
        position.moves() - self.since
    }

    pub fn moves_to_stall(&self, position: &Position) -> usize {
        position.stall_limit().saturating_sub(self.moves(position)) as usize
    }
}

pub(super) fn after(position: &Position, moves: impl Iterator<Item = Direction>) -> Position {
    let mut imagined = position.clone();
    for direction in moves {
        imagined.step(direction);
    }
    imagined
}

pub(super) fn reaches_tail(position: &Position) -> bool {
    matches!(position.tail_reach(), TailReach::Route(_))
}

/// The free cells that have no partner of the other colour in their pocket. A tour takes cells in by pairs.
pub(super) fn unpaired_cells(position: &Position) -> usize {
    let (mut seen, mut stack) = (position.blocked().to_vec(), Vec::new());
    let surplus = |first: CellId| {
        let mut by_colour = [0_usize; 2];
        stack.push((first, 0));
        while let Some((id, colour)) = stack.pop() {
            if !std::mem::replace(&mut seen[id.index()], true) {
                by_colour[colour] += 1;
                stack.extend(position.topology().neighbours(id).map(|next| (next, 1 - colour)));
            }
        }
        by_colour[0].abs_diff(by_colour[1])
    };
    floor_ids(position.grid()).map(surplus).sum()
}
