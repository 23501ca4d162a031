//! Searches for routes in all four directions, and what every search for routes is built from.
//!
//! They go forward in time, so the tail's retreat is exact. None of them promises a win.

mod allowed_moves;
mod arrivals;
mod beam;
mod fixed_random;
mod food_beam;
mod goal_beam;
mod route_tree;
mod trail;

pub(super) use allowed_moves::AllowedMoves;
pub(super) use arrivals::Arrivals;
pub(super) use fixed_random::FixedRandom;
pub(super) use food_beam::{BeamSize, FoodBeam, Prices};
pub(super) use goal_beam::{BeamEnd, BeamGoal, BeamSettings, GoalBeam, MAX_WIDTH, wrong_way_cost};
pub(super) use route_tree::{Branch, FinishedRoute, RouteTree};
pub(super) use trail::{NEVER, Trail, write_clear_times};

use tailchaser_grid::{CellId, Grid};

/// The work done before the window gets its turn, in about a nanosecond each.
pub(super) const SLICE: usize = 2_000_000;

pub(super) fn floor_ids(grid: &Grid) -> impl Iterator<Item = CellId> + '_ {
    grid.wall_ids().iter().enumerate().filter(|(_, wall)| !**wall).map(|(index, _)| CellId::from_index(index))
}
