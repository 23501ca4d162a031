//! The board and seed that new games start from.

use anyhow::Result;

use super::{action::Action, intent::Intent};
use crate::{
    game::{Game, Seed},
    grid::{Grid, Size},
};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Board {
    pub grid: Grid,
    /// What to call the walls, if there are any.
    pub level: Option<String>,
    pub seed: Seed,
}

impl Board {
    pub fn new(grid: Grid, level: &str, seed: Seed) -> Self {
        let level = grid.walls().next().map(|_| level.to_owned());
        Self { grid, level, seed }
    }

    pub fn new_game(&self) -> Result<Game> {
        Ok(Game::new(&self.grid, self.seed)?)
    }

    /// The board of the new game that `intent` asks for, if it asks for one.
    pub fn after(&self, intent: &Intent) -> Option<Self> {
        let open = |size: Size| Self::new(Grid::open(size), "", self.seed);
        Some(match intent {
            Intent::Act(Action::Restart) => self.clone(),
            Intent::Act(Action::NewSeed) => Self { seed: Seed::random(), ..self.clone() },
            Intent::SetSeed(seed) => Self { seed: *seed, ..self.clone() },
            Intent::SetSize(size) => open(*size),
            Intent::SetLevel(name, grid) => Self::new(grid.clone(), name, self.seed),
            _ => return None,
        })
    }
}
