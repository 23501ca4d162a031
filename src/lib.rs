//! Snake, strategies that play it, and the tools to watch and measure them.
//!
//! This package holds the window and the commands. It re-exports the packages in `crates/`, each of which can also be
//! used alone.

#[macro_use]
extern crate tailchaser_common;

#[cfg(feature = "gui")]
mod app;
pub mod cli;
#[cfg(feature = "gui")]
mod exercise;
mod language;
#[cfg(feature = "gui")]
mod launch;
#[cfg(feature = "gui")]
mod lesson;
mod level;
#[cfg(feature = "gui")]
mod link;

pub use tailchaser_grid::{self as grid, pathfinding};
pub use tailchaser_maze as maze;
pub use tailchaser_snake::{benchmark, game, playthrough, replay, strategy};
