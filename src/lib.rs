//! Snake, strategies that play it, and the tools to watch and measure them.
//!
//! ```
//! use tailchaser::{
//!     game::{Game, Seed},
//!     grid::Grid,
//!     playthrough::Playthrough,
//!     strategy::Catalog,
//! };
//!
//! let game = Game::new(&Grid::open("10x10".parse()?), Seed(1))?;
//! let mut playthrough = Playthrough::new(game, Catalog::default().find("scout")?.clone());
//! playthrough.finish()?;
//! assert!(playthrough.position().length() > 50);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Imports point down this list and never up.
pub mod cli;

#[cfg(feature = "gui")]
mod app;

#[cfg(feature = "workers")]
mod by_name;

mod launch;

mod link;

mod lesson;

mod export;

mod scene;

mod review;

pub mod benchmark;

mod race;

pub mod playthrough;

pub mod replay;

mod level;

pub mod strategy;

pub mod maze;

pub mod game;

pub mod pathfinding;

pub mod grid;

mod meter;

mod words;

mod hashing;

mod files;
