//! Searches for routes in all four directions, and what every search for routes is built from.
//!
//! They go forward in time, so the tail's retreat is exact. None of them promises a win.

mod arrivals;
mod beam;
mod food_beam;
mod forest;
mod lanes;
mod noise;
mod roam;
mod trail;

pub(super) use arrivals::Arrivals;
pub(super) use food_beam::{Breadth, FoodBeam, Prices};
pub(super) use forest::{Branch, Finish, Forest};
pub(super) use lanes::Lanes;
pub(super) use noise::Noise;
pub(super) use roam::{Attempt, Ending, Goal, MAX_WIDTH, Roam, misfit};
pub(super) use trail::{NEVER, Trail, write_clear_times};

use tailchaser_grid::{CellId, Grid};

/// The work done before the window gets its turn, in about a nanosecond each.
pub(super) const SLICE: usize = 2_000_000;

pub(super) fn floor_ids(grid: &Grid) -> impl Iterator<Item = CellId> + '_ {
    grid.wall_ids().iter().enumerate().filter(|(_, wall)| !**wall).map(|(index, _)| CellId::from_index(index))
}
