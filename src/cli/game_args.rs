//! The flags that the window, `run` and `bench` share.

use anyhow::{Result, bail};

use crate::{
    game,
    grid::{Grid, Size},
    playthrough::Player,
    strategy::{self, Catalog, Effort, Entry},
};

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The board, from 3x3 to 256x256: WIDTHxHEIGHT, or one number for a square
    #[arg(long, value_name = "S", default_value = "20x20", value_parser = game::parse_size, allow_hyphen_values = true)]
    size: Size,
    /// How hard a searching strategy works, from 1 to 10
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    pub effort: Effort,
}

impl GameArgs {
    pub fn grid(&self) -> Result<Grid> {
        Ok(Grid::open(self.size))
    }

    /// The AI of this name, or the default one, at the chosen effort.
    pub fn strategy(&self, catalog: &Catalog, name: Option<&str>) -> Result<Entry> {
        let name = name.unwrap_or(strategy::DEFAULT);
        match catalog.find(name) {
            Ok(entry) => Ok(entry.clone().with_effort(self.effort)),
            Err(unknown) if names_human(name) => bail!("human plays only in the window: {}", unknown.choices()),
            Err(unknown) => Err(unknown.into()),
        }
    }
}

pub(super) fn names_human(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(Player::HUMAN)
}
