//! The rules of Snake, strategies that play it, and the tools to record, explain and measure their games.
//!
//! ```
//! use tailchaser_grid::Grid;
//! use tailchaser_snake::{game::{Game, Seed}, playthrough::Playthrough, strategy::Catalog};
//!
//! let game = Game::new(&Grid::open("10x10".parse()?), Seed(1))?;
//! let mut playthrough = Playthrough::new(game, Catalog::default().find("scout")?.clone());
//! playthrough.finish()?;
//! assert!(playthrough.position().length() > 50);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
extern crate tailchaser_common;

pub mod benchmark;
pub mod game;
pub mod playthrough;
pub mod race;
pub mod replay;
pub mod review;
pub mod strategy;
