//! The moves of a snake that has no lasso: it is looking for one, or has given its own up for a last meal.

use tailchaser_grid::{CellId, Direction};

use super::lasso::shortest_lead;
use crate::{
    game::Position,
    strategy::{
        Decision,
        guarantee::{
            guard::{self, Guard, Ruling},
            moves::ids_of,
        },
        routes::{Attempt, Ending, Goal, Roam},
    },
};

const ESCAPING: Attempt = Attempt { width: 256, per_cell: 4, may_eat: true };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Moving,
    Roaming,
    LastMeal,
}

pub(super) struct Drift {
    stage: Stage,
    roam: Roam,
    guard: Guard,
    /// The moves to make, last first, with the one just given.
    plan: Vec<Direction>,
    reason: &'static str,
}

impl Drift {
    pub fn new(position: &Position) -> Self {
        Self { stage: Stage::Moving, roam: Roam::new(position), guard: Guard::default(), plan: Vec::new(), reason: "" }
    }

    /// Does the next small piece, adds to `work`, and gives the move once it has one.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Decision> {
        match self.stage {
            Stage::Moving if self.plan.is_empty() => {
                // A route longer than the floor is in no dead end.
                self.roam.start(Goal::Life, position, ESCAPING, position.floor_cells() + 1);
                self.stage = Stage::Roaming;
                return None;
            }
            Stage::Roaming => {
                self.roam(position, work);
                if !self.is_shut_in() {
                    return None;
                }
            }
            Stage::Moving => {
                if self.guard.vet(position, &mut self.plan, work)? == Ruling::Replaced {
                    self.reason = guard::REASON;
                }
            }
            Stage::LastMeal => {}
        }
        Some(Decision::new(self.plan.last().copied().unwrap_or(position.heading()), self.reason))
    }

    /// Sets out for a food whatever comes of it, and says whether there is a way.
    pub fn begin_last_meal(&mut self, position: &Position, reason: &'static str) -> bool {
        let has_way = self.head_for_food(position);
        if has_way {
            (self.stage, self.reason) = (Stage::LastMeal, reason);
        }
        has_way
    }

    pub fn is_on_last_meal(&self) -> bool {
        self.stage == Stage::LastMeal
    }

    pub fn note_move(&mut self) {
        self.plan.pop();
    }

    pub fn drop_plan(&mut self) {
        self.plan.clear();
        self.stage = Stage::Moving;
    }

    pub fn route(&self, position: &Position) -> Vec<CellId> {
        ids_of(position, self.plan.iter().rev().copied()).collect()
    }

    fn roam(&mut self, position: &Position, work: &mut usize) {
        *work += self.roam.next_work(position);
        let Some(ending) = self.roam.step(Goal::Life, position) else { return };
        self.stage = Stage::Moving;
        self.reason = if ending == Ending::Trapped && self.head_for_food(position) {
            "no way to a loop found: eating while it can"
        } else {
            self.roam.best(&mut self.plan);
            "tail out of reach: the longest way out"
        };
    }

    /// Whether the search has ended without a single move.
    fn is_shut_in(&self) -> bool {
        self.stage == Stage::Moving && self.plan.is_empty()
    }

    fn head_for_food(&mut self, position: &Position) -> bool {
        let Some(mut ids) = shortest_lead(position, |id| position.has_food(id)) else { return false };
        ids.insert(0, position.head_id());
        self.plan = ids.windows(2).rev().filter_map(|link| position.topology().direction(link[0], link[1])).collect();
        true
    }
}
