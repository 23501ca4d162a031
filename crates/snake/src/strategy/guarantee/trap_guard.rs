//! Keeps a snake that has no proof of its own out of traps.
//!
//! The invariant is that no move that it lets through is a proven trap while another has a way out. It runs the
//! search behind a review's verdicts, with the same budget, so the two cannot disagree.

use tailchaser_grid::Direction;

use super::lookahead::{after, reaches_tail};
use crate::{
    game::Position,
    strategy::way_out::{SearchBudget, WayOutResult, WayOutSearch},
};

pub(super) const REASON: &str = msgid!("keeping out of a trap");
const WORK_PER_CELL: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GuardResult {
    Allowed,
    /// The moves began with a trap, and are now the start of a way out.
    Replaced,
}

#[derive(Default)]
pub(super) struct TrapGuard {
    /// The rest of a route that ends well, last move first, and the move count and length from which it starts.
    cleared: Vec<Direction>,
    cleared_from: (u64, usize),
    search: Option<(Direction, WayOutSearch)>,
    /// The moves to search if that one is a trap, last first.
    untried: Vec<Direction>,
}

impl TrapGuard {
    /// Does the next small piece, and adds to `work`. Once it is done, it has checked the next of `moves`, which are
    /// given last first. That move must then be made.
    pub fn check(&mut self, position: &Position, moves: &mut Vec<Direction>, work: &mut usize) -> Option<GuardResult> {
        let proposed = moves.last().copied();
        let Some((direction, search)) = &mut self.search else {
            if self.is_cleared(position, moves, work) {
                return Some(GuardResult::Allowed);
            }
            self.untried = position.turns().filter(|&way| position.is_safe(way)).collect();
            self.untried.sort_by_key(|&way| Some(way) == proposed);
            let has_choice = self.untried.iter().any(|&way| Some(way) != proposed);
            return if has_choice { self.search_next(position, work) } else { Some(GuardResult::Allowed) };
        };
        let (result, is_proposed) = (search.step(work)?, Some(*direction) == proposed);
        self.search = None;
        match result {
            WayOutResult::WayOut(_) | WayOutResult::GaveUp if is_proposed => Some(GuardResult::Allowed),
            WayOutResult::WayOut(way_out) => {
                *moves = way_out.first_moves().iter().rev().copied().collect();
                Some(GuardResult::Replaced)
            }
            WayOutResult::Trap(_) | WayOutResult::GaveUp => self.search_next(position, work),
        }
    }

    /// With no move left to search, none is safe, and the route stands.
    fn search_next(&mut self, position: &Position, work: &mut usize) -> Option<GuardResult> {
        let Some(direction) = self.untried.pop() else { return Some(GuardResult::Allowed) };
        *work += WORK_PER_CELL * position.floor_cells();
        self.search = Some((direction, WayOutSearch::new(position, direction, SearchBudget::THOROUGH)));
        None
    }

    /// Whether the route itself shows that its next move needs no search.
    fn is_cleared(&mut self, position: &Position, moves: &[Direction], work: &mut usize) -> bool {
        let is_known =
            self.cleared_from == (position.moves(), position.length()) && self.cleared.last() == moves.last();
        if !is_known {
            *work += WORK_PER_CELL * position.floor_cells();
            let end = after(position, moves.iter().rev().copied());
            self.cleared.clear();
            if end.crash().is_some() {
                return false;
            } else if !(end.is_won() || reaches_tail(&end) || wins_next(position, &end)) {
                return moves.len() >= position.length();
            }
            self.cleared.extend_from_slice(moves);
        }
        self.cleared_from = (position.moves() + 1, position.length());
        self.cleared.pop().is_some()
    }
}

/// Whether the last food must fall beside the head. A verdict counts on no new food, so it may call that win a trap.
fn wins_next(start: &Position, end: &Position) -> bool {
    let around = end.topology().neighbours(end.head_id());
    let has_just_eaten = start.has_food(end.head_id());
    has_just_eaten
        && start.free_cells() == 2
        && end.free_cells() == 1
        && around.iter().any(|id| !end.blocked()[id.index()])
}
