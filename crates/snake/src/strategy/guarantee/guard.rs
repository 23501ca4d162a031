//! Keeps a snake that has no proof of its own out of traps.
//!
//! The invariant is that no move that it lets through is a proven trap while another has a way out. It runs the
//! search behind a review's verdicts, with the same patience, so the two cannot disagree.

use tailchaser_grid::Direction;

use super::moves::{after, reaches_tail};
use crate::{
    game::Position,
    strategy::way_out::{Finding, Search, SearchBudget},
};

pub(super) const REASON: &str = "keeping out of a trap";
const WORK_PER_CELL: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ruling {
    Allowed,
    /// The plan began with a trap, and is now the start of a way out.
    Replaced,
}

#[derive(Default)]
pub(super) struct Guard {
    /// The rest of a plan that ends well, last move first, and the move count and length from which it starts.
    cleared: Vec<Direction>,
    cleared_from: (u64, usize),
    search: Option<(Direction, Search)>,
    /// The moves to search if that one is a trap, last first.
    untried: Vec<Direction>,
}

impl Guard {
    /// Does the next small piece, and adds to `work`. Once it is done, it rules on the next move of `plan`, which is
    /// given last move first. That move must then be made.
    pub fn vet(&mut self, position: &Position, plan: &mut Vec<Direction>, work: &mut usize) -> Option<Ruling> {
        let proposed = plan.last().copied();
        let Some((direction, search)) = &mut self.search else {
            if self.is_cleared(position, plan, work) {
                return Some(Ruling::Allowed);
            }
            self.untried = position.turns().filter(|&way| position.is_safe(way)).collect();
            self.untried.sort_by_key(|&way| Some(way) == proposed);
            let has_choice = self.untried.iter().any(|&way| Some(way) != proposed);
            return if has_choice { self.search_next(position, work) } else { Some(Ruling::Allowed) };
        };
        let (finding, is_proposed) = (search.step(work)?, Some(*direction) == proposed);
        self.search = None;
        match finding {
            Finding::WayOut(_) | Finding::GaveUp if is_proposed => Some(Ruling::Allowed),
            Finding::WayOut(way_out) => {
                *plan = way_out.gist().iter().rev().copied().collect();
                Some(Ruling::Replaced)
            }
            Finding::Trap(_) | Finding::GaveUp => self.search_next(position, work),
        }
    }

    /// With no move left to search, none is safe, and the plan stands.
    fn search_next(&mut self, position: &Position, work: &mut usize) -> Option<Ruling> {
        let Some(direction) = self.untried.pop() else { return Some(Ruling::Allowed) };
        *work += WORK_PER_CELL * position.floor_cells();
        self.search = Some((direction, Search::new(position, direction, SearchBudget::THOROUGH)));
        None
    }

    /// Whether the plan itself shows that its next move needs no search.
    fn is_cleared(&mut self, position: &Position, plan: &[Direction], work: &mut usize) -> bool {
        let is_known = self.cleared_from == (position.moves(), position.length()) && self.cleared.last() == plan.last();
        if !is_known {
            *work += WORK_PER_CELL * position.floor_cells();
            let end = after(position, plan.iter().rev().copied());
            self.cleared.clear();
            if end.crash().is_some() {
                return false;
            } else if !(end.is_won() || reaches_tail(&end) || wins_next(position, &end)) {
                return plan.len() >= position.length();
            }
            self.cleared.extend_from_slice(plan);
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
