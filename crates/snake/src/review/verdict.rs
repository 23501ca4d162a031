use borsh::{BorshDeserialize, BorshSerialize};
use tailchaser_common::{count, words::capitalised};
use tailchaser_grid::{Cell, Direction};

use super::pocket::pockets_of;
use crate::{
    game::Position,
    strategy::way_out::{self, SearchBudget, WayOut, WayOutResult},
};

/// A move that the snake could make.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Choice {
    /// The way that it goes.
    pub direction: Direction,
    /// What it leads to.
    pub verdict: Verdict,
}

/// What a move leads to, if no new food appears.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Verdict {
    /// The snake dies at once.
    Crash,
    /// No way out begins with the move.
    Trap {
        /// The free cells that it leads into.
        cells: Vec<Cell>,
        /// One way to use them up, from the move itself to the last before the crash.
        last_moves: Vec<Direction>,
    },
    /// This way out begins with the move.
    Safe(WayOut),
    /// The search used up its budget.
    Unknown,
}

/// A choice for each direction but the one into the neck, unless the game is over.
pub fn choices(position: &Position, budget: SearchBudget) -> Vec<Choice> {
    let open = position.turns().filter(|_| !position.is_over());
    open.map(|direction| Choice::of(position, direction, budget)).collect()
}

impl Choice {
    /// Searches for what this move leads to.
    pub fn of(position: &Position, direction: Direction, budget: SearchBudget) -> Self {
        let next = position.neighbour(position.head(), direction).filter(|_| position.is_safe(direction));
        let verdict = next.map_or(Verdict::Crash, |next| match way_out::search(position, direction, budget) {
            WayOutResult::WayOut(way_out) => Verdict::Safe(way_out),
            WayOutResult::Trap(last_moves) => {
                Verdict::Trap { cells: pockets_of(&position.distances_from(next)), last_moves }
            }
            WayOutResult::GaveUp => Verdict::Unknown,
        });
        Self { direction, verdict }
    }

    /// Such as "Up crashes into a wall", with no full stop.
    pub fn sentence(&self, position: &Position) -> String {
        let way = capitalised(self.direction.in_words());
        match &self.verdict {
            Verdict::Crash => tr!("{way} crashes into {obstacle}", obstacle = position.obstacle(self.direction)),
            Verdict::Trap { cells, .. } => {
                tr!(
                    "{way} is a trap: it leads into {cells}, and no way out opens in time",
                    cells = count::free_cells(cells.len())
                )
            }
            Verdict::Safe(WayOut { moves, through_free_cells }) => match *through_free_cells {
                0 => tr!("{way} is safe: the tail leaves that cell just in time"),
                free if free < moves.len() => {
                    tr!(
                        "{way} is safe: after {moves} it can follow where its tail has been",
                        moves = count::moves(free)
                    )
                }
                free if way_out::wins(position, free) => tr!("{way} is safe: it wins"),
                free => {
                    tr!("{way} is safe: it can go on for at least {moves}, its own length", moves = count::moves(free))
                }
            },
            Verdict::Unknown => tr!("{way} is in doubt: the search found no way out, but could not rule one out"),
        }
    }
}

impl Verdict {
    /// As `review` prints it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Trap { .. } => "trap",
            Self::Safe(_) => "safe",
            Self::Unknown => "unknown",
        }
    }

    /// The cells of a trap. Any other verdict has none.
    pub fn trap_cells(&self) -> &[Cell] {
        if let Self::Trap { cells, .. } = self { cells } else { &[] }
    }

    /// The moves that show what comes of the choice.
    pub fn moves(&self) -> &[Direction] {
        match self {
            Self::Trap { last_moves, .. } => last_moves,
            Self::Safe(way_out) => way_out.first_moves(),
            Self::Crash | Self::Unknown => &[],
        }
    }
}

/// Whether some way out begins with one of a position's choices.
pub(super) enum PositionVerdict {
    /// The one that is out of danger soonest.
    WayOut(WayOut),
    Lost,
    Unknown,
}

impl PositionVerdict {
    pub fn of(choices: Vec<Choice>) -> Self {
        let is_certain = choices.iter().all(|choice| choice.verdict != Verdict::Unknown);
        let ways = choices.into_iter().filter_map(|choice| match choice.verdict {
            Verdict::Safe(way_out) => Some(way_out),
            _ => None,
        });
        match ways.min_by_key(|way_out| way_out.through_free_cells) {
            Some(way_out) => Self::WayOut(way_out),
            None if is_certain => Self::Lost,
            None => Self::Unknown,
        }
    }
}
