//! The moves of a snake that has no loop route: it is looking for one, or has given its own up for a last meal.

use tailchaser_grid::{CellId, Direction};

use super::loop_route::shortest_lead_in;
use crate::{
    game::Position,
    strategy::{
        Decision,
        guarantee::trap_guard::{self, GuardResult, TrapGuard},
        routes::{BeamEnd, BeamGoal, BeamSettings, GoalBeam},
    },
};

const ESCAPING: BeamSettings = BeamSettings { width: 256, per_cell: 4, may_eat: true };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Moving,
    Searching,
    LastMeal,
}

pub(super) struct Escape {
    stage: Stage,
    beam: GoalBeam,
    guard: TrapGuard,
    /// The moves to make, last first, with the one just given.
    moves: Vec<Direction>,
    reason: &'static str,
}

impl Escape {
    pub fn new(position: &Position) -> Self {
        Self {
            stage: Stage::Moving,
            beam: GoalBeam::new(position),
            guard: TrapGuard::default(),
            moves: Vec::new(),
            reason: "",
        }
    }

    /// Does the next small piece, adds to `work`, and gives the move once it has one.
    pub fn step(&mut self, position: &Position, work: &mut usize) -> Option<Decision> {
        match self.stage {
            Stage::Moving if self.moves.is_empty() => {
                // A route longer than the floor is in no dead end.
                self.beam.start(BeamGoal::StayAlive, position, ESCAPING, position.floor_cells() + 1);
                self.stage = Stage::Searching;
                return None;
            }
            Stage::Searching => {
                self.search(position, work);
                let is_shut_in = self.stage == Stage::Moving && self.moves.is_empty();
                if !is_shut_in {
                    return None;
                }
            }
            Stage::Moving => {
                if self.guard.check(position, &mut self.moves, work)? == GuardResult::Replaced {
                    self.reason = trap_guard::REASON;
                }
            }
            Stage::LastMeal => {}
        }
        Some(Decision::new(self.moves.last().copied().unwrap_or(position.heading()), self.reason))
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
        self.moves.pop();
    }

    pub fn clear(&mut self) {
        self.moves.clear();
        self.stage = Stage::Moving;
    }

    pub fn route(&self, position: &Position) -> Vec<CellId> {
        position.ids_along(self.moves.iter().rev().copied()).collect()
    }

    fn search(&mut self, position: &Position, work: &mut usize) {
        *work += self.beam.next_work(position);
        let Some(end) = self.beam.step(BeamGoal::StayAlive, position) else { return };
        self.stage = Stage::Moving;
        self.reason = if end == BeamEnd::Trapped && self.head_for_food(position) {
            msgid!("no way to a loop found: eating while it can")
        } else {
            self.beam.best(&mut self.moves);
            msgid!("tail out of reach: the longest way out")
        };
    }

    fn head_for_food(&mut self, position: &Position) -> bool {
        let Some(mut ids) = shortest_lead_in(position, |id| position.has_food(id)) else { return false };
        ids.insert(0, position.head_id());
        self.moves = ids.windows(2).rev().filter_map(|link| position.topology().direction(link[0], link[1])).collect();
        true
    }
}
