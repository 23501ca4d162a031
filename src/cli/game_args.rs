//! The flags that the window, `run`, `bench` and `race` share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tailchaser_grid::{Grid, Size};
use tailchaser_maze::ReadOptions;
use tailchaser_snake::{
    game::{self, FoodCount, Rules},
    playthrough::Player,
    strategy::{self, Catalog, Effort, Entry, bot},
};

use super::{
    entrant_args::EntrantArgs,
    inputs::{self, ReadArgs},
};
use crate::level::{self, Bundled};

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The board, from 3x3 to 256x256: WIDTHxHEIGHT, or one number for a square [default: 20x20]
    #[arg(long, value_name = "S", value_parser = game::parse_size, allow_hyphen_values = true)]
    size: Option<Size>,
    #[arg(long, value_name = "FILE", conflicts_with = "size", group = "source")]
    #[arg(help = format!("Play among walls: any maze file, - for standard input, or one of {}", bundled_names()))]
    #[arg(long_help = format!("Play among walls: any maze file, - for standard input, or one of these:{}", bundled_list()))]
    level: Option<PathBuf>,
    /// Double each cell of the level to 2x2, which makes a maze winnable
    #[arg(long, requires = "level")]
    widen: bool,
    #[command(flatten)]
    read: ReadArgs,
    /// Let the head leave by one edge and come in at the opposite one
    #[arg(long)]
    wrap: bool,
    /// The foods on the board at once, from 1 to 10 [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    foods: Option<FoodCount>,
    /// How hard a searching strategy works, from 1 to 10 [default: 5]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub effort: Option<Effort>,
    #[command(flatten)]
    pub entrants: EntrantArgs,
}

/// The strategies on offer.
pub(super) struct Lineup {
    pub catalog: Catalog,
    /// The user's programs and bots among them.
    pub added: Vec<Entry>,
    effort: Effort,
}

impl Lineup {
    /// The AI of this name, at the chosen effort.
    pub fn find(&self, name: &str) -> Result<Entry> {
        match self.catalog.find(name) {
            Ok(entry) => Ok(entry.clone().with_effort(self.effort)),
            Err(unknown) if names_human(name) => {
                bail!(tr!("human plays only in the window: {choices}", choices = unknown.choices()))
            }
            Err(_) if name.trim().eq_ignore_ascii_case(bot::NAME) && self.added.is_empty() => {
                bail!(tr!("bot needs a program: add --bot COMMAND"))
            }
            Err(unknown) => Err(unknown.into()),
        }
    }

    /// Those of these names or, with none, the user's own.
    pub fn find_all(&self, names: &[String]) -> Result<Vec<Entry>> {
        if names.is_empty() { Ok(self.added.clone()) } else { names.iter().map(|name| self.find(name)).collect() }
    }

    /// The one of this name, or else the user's first, or else the default.
    pub fn first(&self, name: Option<&str>) -> Result<Entry> {
        self.find(name.or(self.added.first().map(Entry::name)).unwrap_or(strategy::DEFAULT))
    }
}

impl GameArgs {
    /// The strategies of `catalog`, and those that the flags add, for a command with no window.
    pub fn lineup(&self, catalog: Catalog) -> Result<Lineup> {
        self.entrants.check_limits_are_used()?;
        self.lineup_for_window(catalog)
    }

    pub fn lineup_for_window(&self, mut catalog: Catalog) -> Result<Lineup> {
        let added = self.entrants.add_to(&mut catalog)?;
        Ok(Lineup { catalog, added, effort: self.effort.unwrap_or_default() })
    }

    /// The board and the name of its level, if a flag chooses one.
    #[cfg(feature = "gui")]
    pub fn chosen_grid(&self) -> Result<Option<(Grid, String)>> {
        let name = self.level.as_deref().map(tailchaser_common::files::stem).unwrap_or_default();
        (self.size.is_some() || self.level.is_some()).then(|| Ok((self.grid()?, name))).transpose()
    }

    /// The rules, if a flag chooses them. One that chooses the board does too, so that it gives the game of `run`.
    #[cfg(feature = "gui")]
    pub fn chosen_rules(&self) -> Option<Rules> {
        (self.wrap || self.foods.is_some() || self.size.is_some() || self.level.is_some()).then(|| self.rules())
    }

    pub fn rules(&self) -> Rules {
        Rules::CLASSIC.with_wrap(self.wrap).with_foods(self.foods.unwrap_or_default())
    }

    pub fn grid(&self) -> Result<Grid> {
        let Some(path) = &self.level else { return Ok(Grid::open(self.size.unwrap_or(game::USUAL_SIZE))) };
        open_level(path, &self.read.options(), self.widen)
    }

    /// Refuses an output that would replace the level or a program.
    pub fn refuse_overwrite(&self, output: &Path, lineup: &Lineup) -> Result<()> {
        self.level.iter().try_for_each(|level| inputs::refuse_overwrite(level, tr!("the level"), output))?;
        let mut programs = lineup.added.iter().filter_map(|entry| entry.host()?.program());
        programs.try_for_each(|program| inputs::refuse_overwrite(program.path(), tr!("a program"), output))
    }
}

/// The playable level in a file, or else the bundled one of that name.
pub(super) fn open_level(path: &Path, options: &ReadOptions, widens: bool) -> Result<Grid> {
    let bundled = path.to_str().and_then(Bundled::find).filter(|_| !path.is_file());
    if bundled.is_none() && path != "-" && matches!(path.try_exists(), Ok(false)) {
        bail!(tr!(
            "there is no file {path}, and the bundled levels are {levels}",
            path = path.display(),
            levels = bundled_names()
        ));
    }
    let open = || {
        let grid = match bundled {
            Some(level) => level.grid(),
            None => level::read(inputs::open(path)?, options)?,
        };
        anyhow::Ok(level::playable(grid, widens)?)
    };
    open().with_context(|| tr!("cannot play on {name}", name = inputs::name(path)))
}

pub(super) fn names_human(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(Player::HUMAN)
}

fn bundled_names() -> String {
    level::BUNDLED.iter().map(|level| level.name).join(", ")
}

fn bundled_list() -> String {
    level::BUNDLED.iter().map(|level| format!("\n  {:<9}{}", level.name, level.summary)).collect()
}
